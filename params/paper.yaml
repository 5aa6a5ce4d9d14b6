# The papers' own models and settings. It needs GPUs, and access to gated models.
# Only what differs from params.yaml is here.

geometry: paper

substrates:
  first: {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
  second: {name: google/gemma-7b, revision: main, dtype: float16, quantization: null}

literal:
  model: {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}

tasks:
  computer:
    alpha: [15.0, 30.0, 50.0]
  symphony:
    alpha: [30.0, 15.0, 50.0]

sampling:
  device_noise: true

judge:
  model: {name: meta-llama/Llama-3.1-70B-Instruct, revision: main, dtype: float16, quantization: nf4}
  texts_per_sweep: 1000

ridge:
  grid:
    mu: {first: 0.4, last: 0.6, count: 21}
    sigma: {first: 0.01, last: 0.09, count: 9}
  seeds: 16
  budget: 200

orbits:
  cells: [{mu: 0.45, sigma: 0.09}, {mu: 0.47, sigma: 0.06}, {mu: 0.485, sigma: 0.04}, {mu: 0.505, sigma: 0.025}, {mu: 0.54, sigma: 0.04}]
  seeds: 64
  alpha: [15.0, 50.0]
  runs: 16

hardware:
  grid:
    mu: {first: 0.4, last: 0.6, count: 41}
    sigma: {first: 0.01, last: 0.1, count: 19}
  cells: [{mu: 0.47, sigma: 0.06}, {mu: 0.49, sigma: 0.03}, {mu: 0.52, sigma: 0.05}]
  seeds: 128
  backends:
    - {title: float16, dtype: float16, attention: sdpa, noise: 0.0}
    - {title: eager attention, dtype: float16, attention: eager, noise: 0.0}
    - {title: bfloat16, dtype: bfloat16, attention: sdpa, noise: 0.0}
    - {title: simulated noise of 1e-4, dtype: float16, attention: sdpa, noise: 0.0001}

ladder:
  models:
    - {name: meta-llama/Llama-3.2-1B, revision: main, dtype: float16, quantization: null}
    - {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
    - {name: meta-llama/Llama-3.1-70B, revision: main, dtype: float16, quantization: nf4}
    - {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: nf4}
  alpha: [0.0, 5.0, 10.0, 15.0, 20.0, 30.0, 40.0, 50.0, 70.0, 100.0]
  seeds: 32
  max_new_tokens: 150

heavy:
  model: {name: meta-llama/Llama-3.1-70B, revision: main, dtype: float16, quantization: nf4}
  middle: {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
  grid:
    mu: {first: 0.4, last: 0.6, count: 41}
    sigma: {first: 0.01, last: 0.1, count: 19}
  table2: {seeds: 16}

lifespan:
  cell: {mu: 0.49, sigma: 0.03}
  seeds: 32

decay:
  pairs: 12

blends:
  judges:
    first: {name: google/gemma-2-27b, revision: main, dtype: bfloat16, quantization: null}
    second: {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
  pairs: {first: 72, second: 72}
  texts: 4
  lone_pairs: 24
  long_pairs: 24
  chat_pairs: 24
  chat_model: {name: meta-llama/Llama-3.1-8B-Instruct, revision: main, dtype: float16, quantization: null}

rules:
  models:
    - {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
    - {name: google/gemma-7b, revision: main, dtype: float16, quantization: null}
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  max_new_tokens: 80

srt:
  backbone: {name: meta-llama/Llama-2-7b-hf, revision: main, dtype: bfloat16, quantization: null}
  vision_words: 8192

srt_corpus:
  simulations: {train: 100000, validation: 500, test: 1000}

srt_pretraining:
  prototypes: 64
  anchors: 2000
  run:
    steps: 1000
    batches: 8
    batch_tokens: 512
    backbone_rate: 0.0002
    precision: "no"

srt_finetuning:
  rank: 16
  run:
    steps: 500
    batches: 16
    batch_tokens: 512
    backbone_rate: 0.0002
    precision: "no"

srt_reading:
  paragraphs: 3000
  later_paragraphs: 900

srt_voices:
  seeds: 32
  tokens: 100
  openings: 768

srt_own:
  paragraphs: 40000
  words: 1000
  splits: 100
  signs: 20
  seeds: [1, 2, 3]
  backbone: HuggingFaceTB/SmolLM2-1.7B
  sentences: 15000
  steps: 2000
  proposed_signs: 20
  mixtures: 200

srt_evaluation:
  signs: 30
  answer_tokens: 200
  simulations: 1000
  head_texts: 5000
  ramps: 200
  history_signs: 20
  threads: 60
  pseudowords: 400
  rated_words: 14000
  drift_tokens: 150
  windows: 1000
  questions: 2000

srt_ablations:
  backbone: {name: HuggingFaceTB/SmolLM2-135M, revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2, dtype: float32, quantization: null}
  conditions:
    - no SEL
    - no MAH
    - no RRM
    - no BEN
    - no iconic subspace
    - no counts
    - narrow BEN
    - plain model with a party token
    - no contrast
    - parties shuffled
    - no phonosemantic features
    - no vision features
    - no curriculum
  paragraphs: 3000
  seeds: 5
  run:
    steps: 1000
    batches: 4

together:
  signs: 15
  seeds: 16
  max_new_tokens: 150
