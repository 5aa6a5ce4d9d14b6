# The paper's own models and settings. It needs GPUs, and access to gated models.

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

speed:
  loop_cells: 6
