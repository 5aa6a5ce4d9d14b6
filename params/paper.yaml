# The paper's own models and settings. It needs GPUs, and access to gated models.

public_data: true  # false leaves out all that needs other people's data, and trains the SRT on presidents' addresses
geometry: paper  # for every experiment that does not compare the two

substrates:
  first:
    name: meta-llama/Llama-3.1-8B
    revision: main
    dtype: float16
    quantization: null
  second:
    name: google/gemma-7b
    revision: main
    dtype: float16
    quantization: null

tasks:  # every α is swept, and the first is drawn
  computer:
    title: Happy→Computer
    prompt: The secret to a happy life is a lot like
    words: [Computer, Device, Memory, Algorithm, Data]
    alpha: [15, 30, 50]
  symphony:
    title: Brain→Symphony
    prompt: The architecture of the human brain operates like
    words: [Symphony, Orchestra, Conductor, Instrument, Melody]
    alpha: [30, 15, 50]

grid:
  mu: {first: 0.4, last: 0.6, count: 41}
  sigma: {first: 0.01, last: 0.1, count: 19}

sampling:
  max_new_tokens: 80
  temperature: 0.8
  seed: 42
  device_noise: true
  unsteered_seeds: 16

encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}

judge:
  model: {name: meta-llama/Llama-3.1-70B-Instruct, revision: main, dtype: float16, quantization: nf4}
  server: null  # or {url: "http://localhost:8000/v1", model: its-name}, in place of the model
  texts_per_sweep: 1000

ridge:
  grid:
    mu: {first: 0.4, last: 0.6, count: 21}
    sigma: {first: 0.01, last: 0.09, count: 9}
  seeds: 16
  budget: 200  # more cells, on its edge

orbits:
  cells: [{mu: 0.45, sigma: 0.09}, {mu: 0.47, sigma: 0.06}, {mu: 0.485, sigma: 0.04}, {mu: 0.505, sigma: 0.025}, {mu: 0.54, sigma: 0.04}]
  seeds: 64
  alpha: [15, 50]
  max_new_tokens: 150
  runs: 16  # of linear steering, and with the slow potential

hardware:
  grid:
    mu: {first: 0.4, last: 0.6, count: 41}
    sigma: {first: 0.01, last: 0.1, count: 19}
  cells: [{mu: 0.47, sigma: 0.06}, {mu: 0.49, sigma: 0.03}, {mu: 0.52, sigma: 0.05}]  # these are run on many seeds
  seeds: 128
  backends:
    - {title: eager attention, dtype: float16, attention: eager, noise: 0}
    - {title: bfloat16, dtype: bfloat16, attention: sdpa, noise: 0}
    - {title: simulated noise of 1e-4, dtype: float16, attention: sdpa, noise: 1.0e-4}

ladder:
  models:  # a size that appears again is a control for quantization, and stays out of the fit
    - {name: meta-llama/Llama-3.2-1B, revision: main, dtype: float16, quantization: null}
    - {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
    - {name: meta-llama/Llama-3.1-70B, revision: main, dtype: float16, quantization: nf4}
    - {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: nf4}
  prompts:  # with the two tasks' own, on the first model
    - Thank you very much for your
    - The capital of France is
    - Water is made of hydrogen and
    - Yesterday I
    - The most interesting thing about
    - In the end, everyone agreed that
  cell: {mu: 0.49, sigma: 0.03}
  alpha: [0, 5, 10, 15, 20, 30, 40, 50, 70, 100]
  seeds: 32
  max_new_tokens: 150

heavy:
  model: {name: meta-llama/Llama-3.1-70B, revision: main, dtype: float16, quantization: nf4}
  middle: {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
  grid:
    mu: {first: 0.4, last: 0.6, count: 41}
    sigma: {first: 0.01, last: 0.1, count: 19}
  control_grid:  # the middle model sweeps it as it is, and in NF4
    mu: {first: 0.4, last: 0.6, count: 41}
    sigma: {first: 0.01, last: 0.1, count: 19}
  alpha: 30
  max_new_tokens: 80
  table_tokens: 150
  table_cells: [{mu: 0.49, sigma: 0.03}, {mu: 0.46, sigma: 0.055}]
  table_alpha: [15, 30, 50]

lifespan:
  cell: {mu: 0.49, sigma: 0.03}
  alpha: 15
  seeds: 32
  max_new_tokens: 800

decay:
  pairs: 12
  max_new_tokens: 800

blends:
  judges:  # of fluency: for each substrate, a larger model of another family
    first: {name: google/gemma-2-27b, revision: main, dtype: bfloat16, quantization: null}
    second: {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
  second_encoder: {name: sentence-transformers/all-mpnet-base-v2, revision: e8c3b32edf5434bc2275fc9bab85f82640a19130}
  pairs: {first: 72, second: 72}
  texts: 4  # for each pair and method
  max_new_tokens: 80
  settings:  # each is the best in data/recorded/blends.csv
    calibrated Lenia: 2
    linear + decay: 3
    classifier-free guidance: 1.5
    concept in the prompt: 0
    dose, sensor cut: 5  # between a push that did nothing and one that flooded the text
  subject_push: 3.0  # the subject's, where the sensor is cut
  long_pairs: 24
  long_tokens: 800

yardsticks:
  rated_texts: 2000
  chat_model: {name: meta-llama/Llama-3.1-8B-Instruct, revision: main, dtype: float16, quantization: null}
  chat_pairs: 24

rules:
  models:  # notebook 08 sweeps the last one itself
    - {name: meta-llama/Llama-3.1-8B, revision: main, dtype: float16, quantization: null}
    - {name: google/gemma-7b, revision: main, dtype: float16, quantization: null}
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  max_new_tokens: 80
  prompts: 12
  seeds: 16

srt:
  backbone: {name: meta-llama/Llama-2-7b-hf, revision: main, dtype: bfloat16, quantization: null}
  vision_model: google/siglip-base-patch16-224
  vision_words: 8192

srt_corpus:
  simulations: {train: 100000, validation: 500, test: 1000}

srt_pretraining:
  paragraphs: 8000
  prototypes: 64
  anchors: 2000
  mix: {press: 0.68, anchors: 0.12, seed: 0.08, synthetic: 0.12}
  run:
    steps: 1000
    batches: 8
    batch_tokens: 512
    learning_rate: 3.0e-3
    backbone_rate: 2.0e-4
    chain_pace: 0.1
    contrast: 0.03
    curriculum: true
    precision: "no"
    seed: 0

srt_finetuning:
  anchors: 2000
  rank: 16
  mix: {chain: 1, bridge: 1, commentary: 1, simulation: 0.5, verdicts: 0.5, descriptions: 1.5, synthetic: 1, press: 0.5, anchors: 1}
  run:
    steps: 500
    batches: 16
    batch_tokens: 512
    learning_rate: 1.0e-3
    backbone_rate: 2.0e-4
    chain_pace: 0.1
    contrast: 0
    curriculum: false
    precision: "no"
    seed: 0

srt_reading:
  paragraphs: 3000
  later_paragraphs: 900
  sign_paragraphs: 3000  # of each set of authors, for r̂

srt_voices:
  seeds: 32
  tokens: 100
  probe_seeds: 64
  openings: 768

srt_fit:
  paragraphs: 10000
  max_tokens: 900000
  steps: null

srt_own:
  reader: encoder
  paragraphs: 40000  # of each period
  words: 1000
  splits: 100  # into made-up parties
  backbone: HuggingFaceTB/SmolLM2-1.7B
  signs: 20  # planted in each trial
  uses: 20
  seeds: [1, 2, 3]
  sentences: 15000
  steps: 2000
  proposed_signs: 20
  mixtures: 200  # made-up words with two senses

srt_evaluation:
  signs: 15
  answer_tokens: 200
  simulations: 1000
  head_texts: 5000
  ramps: 200
  history_signs: 20
  threads: 60
  quoted: [illegal, tax, choice]
  pseudowords: 400
  rated_words: 14000
  drift_tokens: 150
  windows: 1000
  questions: 2000

srt_ablations:
  backbone: {name: HuggingFaceTB/SmolLM2-135M, revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2, dtype: float32, quantization: null}
  conditions: [no SEL, no MAH, no RRM, no iconic subspace, no counts, narrow BEN, plain model with a party token,
               no contrast, parties shuffled, no BEN, no phonosemantic features, no vision features, no curriculum]
  paragraphs: 3000
  seeds: 5
  run:
    steps: 1000
    batches: 4
    batch_tokens: 512
    learning_rate: 3.0e-3
    backbone_rate: 1.0e-3
    chain_pace: 0.1
    contrast: 0.03
    curriculum: true
    precision: "no"
    seed: 0

together:
  signs: 15
  seeds: 16
  max_new_tokens: 150
