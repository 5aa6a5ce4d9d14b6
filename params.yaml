# Every setting, with the values of the committed results: small models that run on two cores.
# A value's type is checked against the one here, so write 15.0 where a fraction is allowed.

# `laptop` takes these values. `smoke`, `paper` or a name of your own adds the changes in params/<name>.yaml.
profile: laptop

max_minutes: 5  # a notebook that you run yourself starts no trial that would take longer
public_data: true  # false leaves out all that needs other people's data, and trains the SRT on presidents' addresses
geometry: whitened  # our variant, for the ridge and the ladder

# Orbits, hardware and lifespans are measured with the equations as written, on a model that they steer. Its unsteered
# U is 0.405, where the paper's models have 0.5, so the cells of those three experiments lie lower by about as much.
literal:
  model: {name: openai-community/gpt2, revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e, dtype: float32, quantization: null}
  geometry: paper

substrates:
  first:
    name: HuggingFaceTB/SmolLM2-135M
    revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2
    dtype: float32
    quantization: null
  second:
    name: openai-community/gpt2
    revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e
    dtype: float32
    quantization: null

tasks:  # every α is swept, and the first is drawn
  computer:
    title: Happy→Computer
    prompt: The secret to a happy life is a lot like
    words: [Computer, Device, Memory, Algorithm, Data]
    alpha: [15.0]
  symphony:
    title: Brain→Symphony
    prompt: The architecture of the human brain operates like
    words: [Symphony, Orchestra, Conductor, Instrument, Melody]
    alpha: [30.0]

grid:
  mu: {first: 0.4, last: 0.6, count: 41}
  sigma: {first: 0.01, last: 0.1, count: 19}

sampling:
  max_new_tokens: 80
  temperature: 0.8
  seed: 42
  device_noise: false
  unsteered_seeds: 16

encoder: {name: sentence-transformers/all-MiniLM-L6-v2, revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41}

judge:
  model: {name: HuggingFaceTB/SmolLM2-135M-Instruct, revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac, dtype: float32, quantization: null}
  server: null  # or {url: "http://localhost:8000/v1", model: its-name}, in place of the model
  texts_per_sweep: 2  # of data/labels: enough to show how it works

ridge:
  grid:
    mu: {first: 0.4, last: 0.6, count: 11}
    sigma: {first: 0.01, last: 0.09, count: 5}
  seeds: 8
  budget: 30  # more cells, on its edge

orbits:
  cells: [{mu: 0.365, sigma: 0.09}, {mu: 0.38, sigma: 0.06}, {mu: 0.395, sigma: 0.03}, {mu: 0.425, sigma: 0.04}]
  seeds: 32
  alpha: [15.0]
  max_new_tokens: 150
  runs: 8  # of linear steering

hardware:
  grid:
    mu: {first: 0.4, last: 0.6, count: 21}
    sigma: {first: 0.01, last: 0.1, count: 10}
  cells: [{mu: 0.395, sigma: 0.03}, {mu: 0.425, sigma: 0.04}]  # these are run on many seeds
  seeds: 24
  backends:  # the others are compared with the first
    - {title: float32, dtype: float32, attention: sdpa, noise: 0.0}
    - {title: eager attention, dtype: float32, attention: eager, noise: 0.0}
    - {title: bfloat16, dtype: bfloat16, attention: sdpa, noise: 0.0}
    - {title: float16, dtype: float16, attention: sdpa, noise: 0.0}
    - {title: simulated noise of 1e-4, dtype: float32, attention: sdpa, noise: 1.0e-4}

ladder:
  models:  # a size that appears again is a control for quantization, and stays out of the fit
    - {name: HuggingFaceTB/SmolLM2-135M, revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2, dtype: float32, quantization: null}
    - {name: HuggingFaceTB/SmolLM2-360M, revision: f8027fd0eaeea54caa13c31d31b9fdc459c38b49, dtype: float32, quantization: null}
    - {name: HuggingFaceTB/SmolLM2-1.7B, revision: effd688a12921b4cc83e3312b6feb579f70f9c71, dtype: float32, quantization: null}
    - {name: HuggingFaceTB/SmolLM2-135M, revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2, dtype: float32, quantization: nf4}
  prompts:  # with the two tasks' own, on the first model
    - Thank you very much for your
    - The capital of France is
    - Water is made of hydrogen and
    - Yesterday I
    - The most interesting thing about
    - In the end, everyone agreed that
  cell: {mu: 0.49, sigma: 0.03}
  alpha: [0.0, 5.0, 8.0, 12.0, 17.0, 24.0, 34.0, 50.0]
  seeds: 10
  max_new_tokens: 24

heavy:
  model: {name: HuggingFaceTB/SmolLM2-1.7B, revision: effd688a12921b4cc83e3312b6feb579f70f9c71, dtype: float32, quantization: null}
  middle: {name: HuggingFaceTB/SmolLM2-360M, revision: f8027fd0eaeea54caa13c31d31b9fdc459c38b49, dtype: float32, quantization: null}
  grid:  # every other row and column of the paper's
    mu: {first: 0.4, last: 0.6, count: 21}
    sigma: {first: 0.01, last: 0.1, count: 10}
  alpha: 30.0  # Figure 5's. Both models also sweep the grid at the first task's α
  max_new_tokens: 80
  table_tokens: 150
  table2: {alpha: 50.0, seeds: 2, cells: [{mu: 0.46, sigma: 0.055}, {mu: 0.41, sigma: 0.08}, {mu: 0.46, sigma: 0.06}]}
  table3:
    - {mu: 0.49, sigma: 0.03, alpha: 15.0}
    - {mu: 0.49, sigma: 0.03, alpha: 30.0}
    - {mu: 0.49, sigma: 0.03, alpha: 50.0}
    - {mu: 0.46, sigma: 0.055, alpha: 50.0}

lifespan:
  cell: {mu: 0.395, sigma: 0.03}
  alpha: 15.0
  seeds: 10
  max_new_tokens: 800

decay:
  pairs: 4
  max_new_tokens: 800

blends:
  judges:  # of fluency: for each substrate, a larger model of another family
    first: {name: openai-community/gpt2-medium, revision: 6dcaa7a952f72f9298047fd5137cd6e4f05f41da, dtype: float32, quantization: null}
    second: {name: HuggingFaceTB/SmolLM2-360M, revision: f8027fd0eaeea54caa13c31d31b9fdc459c38b49, dtype: bfloat16, quantization: null}
  second_encoder: {name: sentence-transformers/all-mpnet-base-v2, revision: e8c3b32edf5434bc2275fc9bab85f82640a19130}
  pairs: {first: 16, second: 0}
  lone_pairs: 12  # concepts of one word or phrase, on the first model
  texts: 1  # for each pair and method
  max_new_tokens: 80
  settings:  # each is the best in data/recorded/blends.csv
    calibrated Lenia: 2.0
    linear + decay: 3.0
    classifier-free guidance: 1.5
    concept in the prompt: 0.0
    dose, sensor cut: 5.0  # between a push that did nothing and one that flooded the text
  subject_push: 3.0  # the subject's, where the sensor is cut
  long_pairs: 2
  long_tokens: 800
  chat_model: {name: HuggingFaceTB/SmolLM2-360M-Instruct, revision: a10cc1512eabd3dde888204e902eca88bddb4951, dtype: float32, quantization: null}
  chat_pairs: 6

rules:
  models:  # notebook 08 sweeps the last one itself
    - {name: HuggingFaceTB/SmolLM2-135M, revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2, dtype: float32, quantization: null}
    - {name: openai-community/gpt2, revision: 607a30d783dfa663caf39e06633721c8d4cfcd7e, dtype: float32, quantization: null}
    - {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  max_new_tokens: 60

srt:
  backbone: {name: HuggingFaceTB/SmolLM2-135M, revision: 93efa2f097d58c2a74874c7e644dbc9b0cee75a2, dtype: float32, quantization: null}
  vision_model: google/siglip-base-patch16-224
  vision_words: 256

srt_corpus:
  simulations: {train: 1200, validation: 40, test: 60}

srt_pretraining:
  paragraphs: 8000  # all are counted, and the steps read a part of them
  stances: 100  # real attacks, and as many notices, among the texts that teach r̂
  prototypes: 16
  anchors: 64
  mix: {press: 0.55, anchors: 0.2, seed: 0.1, synthetic: 0.15}
  run:
    steps: 70
    batches: 2
    batch_tokens: 384
    learning_rate: 3.0e-3
    backbone_rate: 1.0e-3
    chain_pace: 0.1
    contrast: 0.03
    curriculum: true
    precision: auto
    seed: 0

srt_finetuning:
  rank: 12
  mix: {chain: 0.64, bridge: 0.17, commentary: 0.04, simulation: 0.15}
  run:
    steps: 450
    batches: 1
    batch_tokens: 256
    learning_rate: 1.0e-3
    backbone_rate: 1.5e-3
    chain_pace: 0.1
    contrast: 0.0
    curriculum: false
    precision: auto
    seed: 0

srt_reading:
  paragraphs: 300
  later_paragraphs: 100

srt_voices:
  seeds: 3
  tokens: 48
  openings: 24

srt_own:
  reader: encoder
  paragraphs: 3000  # of each period
  words: 50  # and half as many in the earlier period
  splits: 20  # into made-up parties
  backbone: EleutherAI/pythia-14m
  signs: 8  # planted in each trial
  uses: 20
  seeds: [1, 2]
  sentences: 300
  steps: 20
  proposed_signs: 1
  mixtures: 20  # made-up words with two senses

srt_evaluation:
  signs: 20
  answer_tokens: 64
  simulations: 100
  head_texts: 100
  ramps: 16
  history_signs: 3
  threads: 24
  quoted: [illegal, tax, choice]
  pseudowords: 100
  rated_words: 2000
  drift_tokens: 32
  windows: 12
  questions: 20

srt_ablations:
  backbone: {name: EleutherAI/pythia-14m, revision: cf967c0a9a04383db6f7b1108d86b2962634b4ac, dtype: float32, quantization: null}
  conditions: [no SEL, no MAH, no RRM, no BEN, no iconic subspace, no counts, narrow BEN, plain model with a party token]
  paragraphs: 200
  seeds: 2
  run:
    steps: 24
    batches: 2
    batch_tokens: 512
    learning_rate: 3.0e-3
    backbone_rate: 1.0e-3
    chain_pace: 0.1
    contrast: 0.03
    curriculum: true
    precision: "no"
    seed: 0

together:
  signs: 8
  seeds: 2
  max_new_tokens: 40
