# The committed results: small models that run on two cores. docs/reproducing.md explains each setting.

geometry: whitened  # for every experiment that does not compare the two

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
    alpha: [15]
  symphony:
    title: Brain→Symphony
    prompt: The architecture of the human brain operates like
    words: [Symphony, Orchestra, Conductor, Instrument, Melody]
    alpha: [30]

grid:
  mu: {first: 0.4, last: 0.6, count: 41}
  sigma: {first: 0.01, last: 0.1, count: 19}

sampling:
  max_new_tokens: 80
  temperature: 0.8
  seed: 42
  device_noise: false
  unsteered_seeds: 16

speed:
  loop_cells: 6
