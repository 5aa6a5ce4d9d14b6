# For tests: every stage in minutes. The results show that the code runs, and nothing else.

public_data: false  # so that the tests need no download but the models
geometry: whitened  # for every experiment that does not compare the two

substrates:
  first:
    name: EleutherAI/pythia-14m
    revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac
    dtype: float32
    quantization: null
  second:
    name: EleutherAI/pythia-14m
    revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac
    dtype: float32
    quantization: null

tasks:  # every α is swept, and the first is drawn
  computer:
    title: Happy→Computer
    prompt: The secret to a happy life is a lot like
    words: [Computer, Device, Memory, Algorithm, Data]
    alpha: [15]
  symphony:
    title: Brain→Symphony
    prompt: The architecture of the human brain operates like
    words: [Symphony, Orchestra, Conductor, Instrument, Melody]
    alpha: [30]

grid:
  mu: {first: 0.4, last: 0.6, count: 5}
  sigma: {first: 0.01, last: 0.1, count: 3}

sampling:
  max_new_tokens: 20
  temperature: 0.8
  seed: 42
  device_noise: false
  unsteered_seeds: 3

encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}

judge:
  model: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  server: null  # or {url: "http://localhost:8000/v1", model: its-name}, in place of the model
  texts_per_sweep: 2

ridge:
  grid:
    mu: {first: 0.4, last: 0.6, count: 3}
    sigma: {first: 0.01, last: 0.09, count: 2}
  seeds: 2
  budget: 2  # more cells, on its edge

orbits:
  cells: [{mu: 0.45, sigma: 0.09}, {mu: 0.5, sigma: 0.03}, {mu: 0.54, sigma: 0.04}]
  seeds: 2
  alpha: [15]
  max_new_tokens: 20
  runs: 2  # of linear steering, and with the slow potential

hardware:
  grid:
    mu: {first: 0.4, last: 0.6, count: 3}
    sigma: {first: 0.01, last: 0.1, count: 2}
  cells: [{mu: 0.47, sigma: 0.06}, {mu: 0.49, sigma: 0.03}, {mu: 0.52, sigma: 0.05}]  # these are run on many seeds
  seeds: 2
  backends:
    - {title: eager attention, dtype: float32, attention: eager, noise: 0}
    - {title: bfloat16, dtype: bfloat16, attention: sdpa, noise: 0}
    - {title: simulated noise of 1e-4, dtype: float32, attention: sdpa, noise: 1.0e-4}

ladder:
  models:  # a size that appears again is a control for quantization, and stays out of the fit
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: nf4}
  prompts:  # with the two tasks' own, on the first model
    - Thank you very much for your
    - The capital of France is
  cell: {mu: 0.49, sigma: 0.03}
  alpha: [0, 15, 50]
  seeds: 3
  max_new_tokens: 8

heavy:
  model: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: nf4}
  middle: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  grid:
    mu: {first: 0.4, last: 0.6, count: 3}
    sigma: {first: 0.01, last: 0.1, count: 2}
  control_grid:  # the middle model sweeps it as it is, and in NF4
    mu: {first: 0.4, last: 0.6, count: 3}
    sigma: {first: 0.01, last: 0.1, count: 2}
  alpha: 30
  max_new_tokens: 20
  table_tokens: 20
  table_cells: [{mu: 0.49, sigma: 0.03}, {mu: 0.46, sigma: 0.055}]
  table_alpha: [15, 30, 50]

lifespan:
  cell: {mu: 0.49, sigma: 0.03}
  alpha: 15
  seeds: 2
  max_new_tokens: 60

decay:
  pairs: 2
  max_new_tokens: 60

blends:
  judges:  # of fluency: for each substrate, a larger model of another family
    first: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
    second: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  second_encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
  pairs: {first: 2}
  texts: 1  # for each pair and method
  max_new_tokens: 10
  settings:  # each is the best in data/recorded/blends.csv
    calibrated Lenia: 2
    linear + decay: 3
    classifier-free guidance: 1.5
    concept in the prompt: 0
    dose, sensor cut: 5  # between a push that did nothing and one that flooded the text
  subject_push: 3.0  # the subject's, where the sensor is cut
  long_pairs: 2
  long_tokens: 52

yardsticks:
  rated_texts: 14
  chat_model: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  chat_pairs: 2

rules:
  models:  # notebook 08 sweeps the last one itself
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  max_new_tokens: 6
  prompts: 2
  seeds: 2

srt:
  backbone: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  vision_model: null
  vision_words: 2

srt_corpus:
  simulations: {train: 20, validation: 4, test: 4}

srt_pretraining:
  paragraphs: 48
  prototypes: 6
  anchors: 4
  mix: {press: 0.68, anchors: 0.12, seed: 0.08, synthetic: 0.12}
  run:
    steps: 3
    batches: 4
    batch_tokens: 64
    learning_rate: 3.0e-3
    backbone_rate: 1.0e-3
    chain_pace: 0.1
    contrast: 0.03
    curriculum: true
    precision: "no"
    seed: 0

srt_finetuning:
  anchors: 4
  rank: 2
  mix: {chain: 1, bridge: 1, commentary: 1, simulation: 0.5, verdicts: 0.5, descriptions: 1.5, synthetic: 1, press: 0.5, anchors: 1}
  run:
    steps: 2
    batches: 8
    batch_tokens: 64
    learning_rate: 1.0e-3
    backbone_rate: 1.5e-3
    chain_pace: 0.1
    contrast: 0
    curriculum: false
    precision: "no"
    seed: 0

srt_reading:
  paragraphs: 16
  later_paragraphs: 8
  sign_paragraphs: 16  # of each set of authors, for r̂

srt_voices:
  seeds: 1
  tokens: 6
  probe_seeds: 1
  openings: 4

srt_fit:
  paragraphs: 48
  max_tokens: 3000
  steps: 1

srt_own:
  reader: sentence-transformers/all-MiniLM-L6-v2
  paragraphs: 160  # of each period
  words: 30
  splits: 2  # into made-up parties
  backbone: EleutherAI/pythia-14m
  signs: 2  # planted in each trial
  uses: 3
  seeds: [1]
  sentences: 100
  steps: 2
  proposed_signs: 1
  mixtures: 2  # made-up words with two senses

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
  backbone: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  conditions: [no SEL, narrow BEN, plain model with a party token, parties shuffled]
  paragraphs: 8
  seeds: 2
  run:
    steps: 1
    batches: 2
    batch_tokens: 40
    learning_rate: 3.0e-3
    backbone_rate: 1.0e-3
    chain_pace: 0.1
    contrast: 0.03
    curriculum: true
    precision: "no"
    seed: 0

together:
  signs: 2
  seeds: 2
  max_new_tokens: 6
