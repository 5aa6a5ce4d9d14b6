# DVC does not follow imports, so each stage lists the code that decides its results.
vars:
  - python: env PATH=".venv/bin:$PATH" python  # .venv if there is one, active or not

stages:
  settings:
    desc: Stop at a misspelt or mistyped setting, before any long work.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} check
    deps:
      - params.yaml
      - params/${profile}.yaml

  sweep:
    desc: One full grid, and unsteered runs beside it.
    matrix:
      substrate: [first, second]
      task: [computer, symphony]
      geometry: [whitened, paper]
    cmd: >-
      ${python} -m semlenia.pipeline --profile ${profile} notebook sweep
      -p substrate ${item.substrate} -p task ${item.task} -p geometry ${item.geometry}
    deps:
      - notebooks/sweep.ipynb
      - semlenia/method
      - semlenia/engine
      - semlenia/pipeline/sweeps.py
    params:
      - params/${profile}.yaml:
          - substrates.${item.substrate}
          - tasks.${item.task}
          - grid
          - sampling
    outs:
      - data/${profile}/sweeps/${key}

  diagram:
    desc: The phase diagram of `make run`.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} diagram
    deps:
      - data/${profile}/sweeps/first-computer-whitened
      - semlenia/analysis/reach.py
      - semlenia/plots/phase.py
      - semlenia/plots/style.py
    outs:
      - figures/${profile}/diagram.png: &in_git {cache: false}
      - figures/${profile}/diagram.pdf: *in_git

  sweeps:
    desc: Notebook 01 and Figure 1.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 01_sweeps
    deps:
      - notebooks/01_sweeps.ipynb
      - data/${profile}/sweeps
      - semlenia/analysis/intervals.py
      - semlenia/analysis/reach.py
      - semlenia/plots/phase.py
      - semlenia/plots/style.py
      - semlenia/plots/trajectory.py
    outs:
      - figures/${profile}/figure1.png: *in_git
      - figures/${profile}/figure1.pdf: *in_git
      - figures/${profile}/trajectory.png: *in_git
      - figures/${profile}/trajectory.pdf: *in_git
      - figures/${profile}/reach.csv: *in_git

  speed:
    desc: The engine beside the cell-by-cell loop. Run nothing else meanwhile.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 09_speed
    deps:
      - notebooks/09_speed.ipynb
      - semlenia/method
      - semlenia/engine
      - semlenia/analysis/speed.py
    params:
      - params/${profile}.yaml: [substrates.first, tasks.computer, grid, sampling, speed]
    outs:
      - figures/${profile}/speed.csv: *in_git
