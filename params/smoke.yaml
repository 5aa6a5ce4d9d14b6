# For tests: every stage in minutes. The results show that the code runs, and nothing else.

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

speed:
  loop_cells: 2
