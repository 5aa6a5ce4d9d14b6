# For tests: every stage in minutes. The results show that the code runs, and nothing else.
# Only what differs from params.yaml is here. With no public data, the tests need no download but the models.

max_minutes: 1000  # the costs that the notebooks state are not those of this profile
public_data: false

substrates:
  first: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  second: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}

literal:
  model: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  geometry: whitened

grid:
  mu: {first: 0.4, last: 0.6, count: 5}
  sigma: {first: 0.01, last: 0.1, count: 3}

sampling:
  max_new_tokens: 20
  unsteered_seeds: 3

judge:
  model: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  texts_per_sweep: 1

ridge:
  grid:
    mu: {first: 0.4, last: 0.6, count: 3}
    sigma: {first: 0.01, last: 0.09, count: 2}
  seeds: 2
  budget: 2

orbits:
  cells: [{mu: 0.45, sigma: 0.09}, {mu: 0.5, sigma: 0.03}, {mu: 0.54, sigma: 0.04}]
  seeds: 2
  max_new_tokens: 20
  runs: 2

hardware:
  grid:
    mu: {first: 0.4, last: 0.6, count: 3}
    sigma: {first: 0.01, last: 0.1, count: 2}
  cells: [{mu: 0.49, sigma: 0.03}]
  seeds: 2
  backends:
    - {title: eager attention, dtype: float32, attention: eager, noise: 0.0}
    - {title: bfloat16, dtype: bfloat16, attention: sdpa, noise: 0.0}
    - {title: simulated noise of 1e-4, dtype: float32, attention: sdpa, noise: 0.0001}

ladder:
  models:
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: nf4}
  prompts: [Thank you very much for your, The capital of France is]
  alpha: [0.0, 15.0, 50.0]
  seeds: 3
  max_new_tokens: 8

heavy:
  model: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: nf4}
  middle: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  grid:
    mu: {first: 0.4, last: 0.6, count: 3}
    sigma: {first: 0.01, last: 0.1, count: 2}
  max_new_tokens: 20
  table_tokens: 20

lifespan:
  cell: {mu: 0.49, sigma: 0.03}
  seeds: 2
  max_new_tokens: 60

decay:
  pairs: 2
  max_new_tokens: 60

blends:
  judges:
    first: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
    second: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  second_encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
  pairs: {first: 2, second: 0}
  max_new_tokens: 10
  lone_pairs: 2
  long_tokens: 52
  chat_model: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  chat_pairs: 2

rules:
  models:
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  max_new_tokens: 6

srt:
  backbone: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  vision_model: null
  vision_words: 2

srt_corpus:
  simulations: {train: 20, validation: 4, test: 4}

srt_pretraining:
  paragraphs: 48
  stances: 4
  prototypes: 6
  anchors: 4
  run:
    steps: 3
    batches: 4
    batch_tokens: 64
    precision: "no"

srt_finetuning:
  rank: 2
  run:
    steps: 2
    batches: 8
    batch_tokens: 64
    backbone_rate: 0.0015
    precision: "no"

srt_reading:
  paragraphs: 16
  later_paragraphs: 8

srt_voices:
  seeds: 1
  tokens: 6
  openings: 4

srt_own:
  reader: sentence-transformers/all-MiniLM-L6-v2
  paragraphs: 160
  words: 30
  splits: 2
  signs: 2
  uses: 3
  seeds: [1]
  sentences: 100
  steps: 2
  proposed_signs: 1
  mixtures: 2

srt_evaluation:
  signs: 2
  answer_tokens: 6
  simulations: 12
  head_texts: 10
  ramps: 2
  history_signs: 1
  threads: 2
  quoted: [people]
  pseudowords: 8
  rated_words: 200
  drift_tokens: 6
  windows: 4
  questions: 4

srt_ablations:
  conditions: [no SEL, narrow BEN, plain model with a party token, parties shuffled]
  paragraphs: 8
  run:
    steps: 1
    batch_tokens: 40

together:
  signs: 2
  seeds: 2
  max_new_tokens: 6
