# Written by `make stages` from the notebooks. Change those, and not this file.
vars:
- python: env PATH=".venv/bin:$PATH" python
stages:
  settings:
    desc: Stop at a misspelt or mistyped setting, before any long work.
    cmd: ${python} -m compendium --profile ${profile} check
    deps:
    - params.yaml
    - params/${profile}.yaml
  public:
    desc: Other people's data, if it can be reached. A run that lacked a file that has now come is redone.
    cmd: ${python} -m compendium --profile ${profile} fetch
    deps:
    - data/sources.csv
    outs:
    - data/${profile}/public:
        cache: false
        persist: true
    - data/${profile}/platforms:
        cache: false
        persist: true
    - data/${profile}/evaluation:
        cache: false
        persist: true
    - data/${profile}/congress:
        cache: false
        persist: true
    - data/${profile}/pins/platforms.txt: {cache: false}
    - data/${profile}/pins/evaluation.txt: {cache: false}
    - data/${profile}/pins/congress.txt: {cache: false}
    - data/${profile}/public.status: {cache: false}
  public_retry:
    desc: While a file is missing, leave `public` out of date, so that the next run tries again.
    cmd: grep -q complete data/${profile}/public.status || echo retry >> data/${profile}/public.status
    deps:
    - data/${profile}/public.status
  runs:
    foreach:
    - orbits
    - hardware
    - ladder
    - heavy
    - lifespan
    do:
      desc: Another name for run_${item}.
      cmd: echo
      deps:
      - data/${profile}/${item}/recipe.json
  run_concepts:
    desc: Run · Avoiding a topic, and holding two at once
    cmd: ${python} -m compendium --profile ${profile} notebook run/concepts
    deps:
    - notebooks/run/concepts.ipynb
    - compendium/lenia/benchmark/pairs.py
    - compendium/lenia/topics.py
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - rules.max_new_tokens
      - rules.prompts
      - rules.seeds
      - substrates.first
    outs:
    - data/${profile}/concepts: {cache: false}
  contest:
    desc: Run · Steering methods on unseen prompts
    cmd: ${python} -m compendium --profile ${profile} notebook run/contest
    deps:
    - notebooks/run/contest.ipynb
    - compendium/lenia/benchmark/arena.py
    - compendium/lenia/benchmark/contest.py
    - compendium/lenia/benchmark/methods.py
    - compendium/lenia/benchmark/pairs.py
    - compendium/lenia/benchmark/scoring.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/steering.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - benchmark.baselines
      - benchmark.grid
      - benchmark.grid_alpha
      - benchmark.grid_seeds
      - benchmark.grid_tokens
      - benchmark.long_tokens
      - benchmark.max_new_tokens
      - benchmark.pairs
      - benchmark.seeds
      - encoder
      - geometry
      - sampling.device_noise
      - sampling.seed
      - sampling.temperature
      - substrates
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - data/${profile}/contest: {cache: false}
  run_explorer:
    desc: Run · An orbit for every text
    cmd: ${python} -m compendium --profile ${profile} notebook run/explorer
    deps:
    - notebooks/run/explorer.ipynb
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - data/${profile}/sweeps/first-symphony-paper
    - data/${profile}/sweeps/first-symphony-whitened
    - data/${profile}/sweeps/second-computer-paper
    - data/${profile}/sweeps/second-computer-whitened
    - data/${profile}/sweeps/second-symphony-paper
    - data/${profile}/sweeps/second-symphony-whitened
    - compendium/lenia/labelled.py
    - compendium/lenia/lookup.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/orbits.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/explorer/data.py
    - semlenia/explorer/draw.js
    - semlenia/explorer/explorer.css
    - semlenia/explorer/explorer.html
    - semlenia/explorer/explorer.js
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - grid
      - sampling.max_new_tokens
      - sampling.seed
      - substrates
      - tasks
    outs:
    - data/${profile}/explorer: {cache: false}
  run_hardware:
    desc: Run · One grid in several kinds of arithmetic
    cmd: ${python} -m compendium --profile ${profile} notebook run/hardware
    deps:
    - notebooks/run/hardware.ipynb
    - compendium/lenia/labelled.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/noise.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - encoder
      - geometry
      - hardware.backends
      - hardware.grid
      - sampling.device_noise
      - sampling.max_new_tokens
      - sampling.seed
      - sampling.temperature
      - sampling.unsteered_seeds
      - substrates.first
      - tasks.computer.alpha
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - data/${profile}/hardware: {cache: false}
  run_heavy:
    desc: Run · A larger model, in four bits
    cmd: ${python} -m compendium --profile ${profile} notebook run/heavy
    deps:
    - notebooks/run/heavy.ipynb
    - compendium/lenia/labelled.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - encoder
      - geometry
      - heavy.alpha
      - heavy.grid
      - heavy.max_new_tokens
      - heavy.model
      - heavy.table_alpha
      - heavy.table_cells
      - heavy.table_tokens
      - sampling.device_noise
      - sampling.seed
      - sampling.temperature
      - sampling.unsteered_seeds
      - substrates.first
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - data/${profile}/heavy: {cache: false}
  judge:
    desc: Run · A language model as the judge
    cmd: ${python} -m compendium --profile ${profile} notebook run/judge
    deps:
    - notebooks/run/judge.ipynb
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - data/labels
    - compendium/lenia/labelled.py
    - compendium/lenia/reference.py
    - semlenia/analysis/divergence.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/backends.py
    - semlenia/phenotypes/judge.py
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/chat.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - encoder
      - geometry
      - grid
      - judge.model
      - judge.server
      - judge.texts_per_sweep
      - sampling.max_new_tokens
      - sampling.seed
      - substrates.first
      - tasks.computer.alpha
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - data/${profile}/judge: {cache: false}
  run_ladder:
    desc: Run · Rising α, on several models and prompts
    cmd: ${python} -m compendium --profile ${profile} notebook run/ladder
    deps:
    - notebooks/run/ladder.ipynb
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/version.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - ladder.alpha
      - ladder.cell
      - ladder.max_new_tokens
      - ladder.models
      - ladder.prompts
      - ladder.seeds
      - sampling.device_noise
      - sampling.seed
      - sampling.temperature
      - tasks.computer.prompt
      - tasks.computer.words
      - tasks.symphony.prompt
      - tasks.symphony.words
    outs:
    - data/${profile}/ladder: {cache: false}
  run_lifespan:
    desc: Run · Long texts
    cmd: ${python} -m compendium --profile ${profile} notebook run/lifespan
    deps:
    - notebooks/run/lifespan.ipynb
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/version.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - lifespan.alpha
      - lifespan.cell
      - lifespan.max_new_tokens
      - lifespan.seeds
      - sampling.device_noise
      - sampling.seed
      - sampling.temperature
      - substrates.first
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - data/${profile}/lifespan: {cache: false}
  run_orbits:
    desc: Run · The states of a few runs of each kind
    cmd: ${python} -m compendium --profile ${profile} notebook run/orbits
    deps:
    - notebooks/run/orbits.ipynb
    - compendium/lenia/labelled.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/orbits.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - encoder
      - geometry
      - orbits.alpha
      - orbits.grid
      - orbits.max_new_tokens
      - orbits.runs
      - sampling.device_noise
      - sampling.seed
      - sampling.temperature
      - sampling.unsteered_seeds
      - substrates.first
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - data/${profile}/orbits: {cache: false}
  run_rules:
    desc: Run · First diagrams on three model families, and a callable's cost
    cmd: ${python} -m compendium --profile ${profile} notebook run/rules
    deps:
    - notebooks/run/rules.ipynb
    - compendium/lenia/labelled.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/grids.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - encoder
      - rules.max_new_tokens
      - rules.models
      - rules.repeats
    outs:
    - data/${profile}/rules: {cache: false}
  run_speed:
    desc: Run · Timing a sweep
    cmd: ${python} -m compendium --profile ${profile} notebook run/speed
    deps:
    - notebooks/run/speed.ipynb
    - compendium/lenia/speed/costs.py
    - compendium/lenia/speed/floor.py
    - compendium/lenia/speed/rivals.py
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - grid
      - sampling.device_noise
      - sampling.max_new_tokens
      - sampling.seed
      - sampling.temperature
      - speed.loop_cells
      - speed.memory_gb
      - speed.small_mu
      - speed.small_tokens
      - substrates.first
      - tasks.computer.alpha
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - data/${profile}/speed: {cache: false}
  run_srt_ablations:
    desc: Run · A small SRT, trained without each of its parts
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_ablations
    deps:
    - notebooks/run/srt_ablations.ipynb
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_corpus
    - data/${profile}/srt_pretrained
    - compendium/srt/ablations.py
    - compendium/srt/annotated.py
    - compendium/srt/corpus.py
    - compendium/srt/models.py
    - compendium/srt/speeches.py
    - compendium/srt/systems.py
    - semlenia/analysis/encoder.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - encoder
      - srt_ablations.depth
      - srt_ablations.run
      - srt_ablations.seeds
      - srt_ablations.simulations
      - srt_ablations.vision_words
      - srt_ablations.vocabulary
      - srt_ablations.width
      - srt_evaluation.signs
    outs:
    - data/${profile}/srt_ablations: {cache: false}
  run_srt_bifurcation:
    desc: Run · r̂ on simulations, unseen signs and history
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_bifurcation
    deps:
    - notebooks/run/srt_bifurcation.ipynb
    - data/${profile}/pins/evaluation.txt
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_congress
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - data/seed/pairs-test.csv
    - compendium/srt/annotated.py
    - compendium/srt/corpus.py
    - compendium/srt/datasets.py
    - compendium/srt/history.py
    - compendium/srt/models.py
    - compendium/srt/speeches.py
    - compendium/srt/tables.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/bifurcation.py
    - srt/evaluation/contested.py
    - srt/evaluation/iconic.py
    - srt/evaluation/language.py
    - srt/evaluation/probes.py
    - srt/evaluation/statistics.py
    - srt/evaluation/warning.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_evaluation.head_texts
      - srt_evaluation.history_signs
      - srt_evaluation.ramps
      - srt_evaluation.signs
      - srt_evaluation.simulations
    outs:
    - data/${profile}/srt_bifurcation: {cache: false}
  run_srt_congress:
    desc: Run · An SRT that reads as a party does
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_congress
    deps:
    - notebooks/run/srt_congress.ipynb
    - data/${profile}/pins/congress.txt
    - data/${profile}/pins/platforms.txt
    - compendium/srt/models.py
    - compendium/srt/parties.py
    - compendium/srt/press.py
    - compendium/srt/speeches.py
    - compendium/srt/tables.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt.backbone
      - srt_congress.controls
      - srt_congress.own_samples
      - srt_congress.paragraphs
      - srt_congress.reading_dtype
    outs:
    - data/${profile}/srt_congress: {cache: false}
  srt_control:
    desc: Run · The same fine-tuning, with no SRT
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_control
    deps:
    - notebooks/run/srt_control.ipynb
    - data/${profile}/pins/congress.txt
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_congress
    - data/${profile}/srt_corpus
    - data/${profile}/srt_pretrained
    - compendium/srt/annotated.py
    - compendium/srt/models.py
    - compendium/srt/press.py
    - compendium/srt/speeches.py
    - compendium/srt/tasks.py
    - semlenia/analysis/encoder.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - encoder
      - srt.backbone
      - srt_corpus.simulations
      - srt_finetuning.anchors
      - srt_finetuning.mix
      - srt_finetuning.rank
      - srt_finetuning.run
    outs:
    - data/${profile}/srt_control: {cache: false}
  srt_corpus:
    desc: Run · The SRT's documents
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_corpus
    deps:
    - notebooks/run/srt_corpus.ipynb
    - data/${profile}/pins/platforms.txt
    - data/seed/signs.yaml
    - compendium/srt/annotated.py
    - compendium/srt/corpus.py
    - compendium/srt/seed.py
    - compendium/srt/speeches.py
    - semlenia/analysis/encoder.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/sentences.py
    - srt/data/synthetic.py
    - srt/data/text.py
    params:
    - params/${profile}.yaml:
      - encoder
      - srt_corpus.first_year
      - srt_corpus.sentences
      - srt_corpus.simulations
    outs:
    - data/${profile}/srt_corpus: {cache: false}
  srt_finetune:
    desc: Run · Fine-tuning on the four tasks
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_finetuned
    deps:
    - notebooks/run/srt_finetuned.ipynb
    - data/${profile}/pins/congress.txt
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_congress
    - data/${profile}/srt_corpus
    - data/${profile}/srt_pretrained
    - compendium/srt/annotated.py
    - compendium/srt/losses.py
    - compendium/srt/models.py
    - compendium/srt/press.py
    - compendium/srt/speeches.py
    - compendium/srt/tasks.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/analysis.py
    - srt/annotation/findings.py
    - srt/annotation/proposals.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/chat.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training
    - srt/view.py
    - srt/wiring.py
    - srt/writing.py
    params:
    - params/${profile}.yaml:
      - encoder
      - srt.backbone
      - srt_corpus.simulations
      - srt_finetuning.anchors
      - srt_finetuning.mix
      - srt_finetuning.rank
      - srt_finetuning.run
    outs:
    - data/${profile}/srt_finetuned: {cache: false}
  run_srt_fit:
    desc: Run · `srt.fit`, in our form and in the paper's
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_fit
    deps:
    - notebooks/run/srt_fit.ipynb
    - data/${profile}/pins/congress.txt
    - data/${profile}/pins/platforms.txt
    - compendium/srt/parties.py
    - compendium/srt/press.py
    - compendium/srt/speeches.py
    - compendium/srt/tables.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/language.py
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_congress.fit_tokens
      - srt_congress.paper_form_steps
      - srt_congress.paragraphs
      - srt_own.backbone
    outs:
    - data/${profile}/srt_fit: {cache: false}
  run_srt_iconic:
    desc: Run · The iconic subspace, on words and in generation
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_iconic
    deps:
    - notebooks/run/srt_iconic.ipynb
    - data/${profile}/pins/evaluation.txt
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - compendium/srt/annotated.py
    - compendium/srt/datasets.py
    - compendium/srt/models.py
    - compendium/srt/systems.py
    - compendium/srt/tables.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/iconic.py
    - srt/evaluation/language.py
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_evaluation.drift_tokens
      - srt_evaluation.pseudowords
      - srt_evaluation.rated_words
      - srt_evaluation.signs
    outs:
    - data/${profile}/srt_iconic: {cache: false}
  run_srt_language:
    desc: Run · Language ability, before and after
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_language
    deps:
    - notebooks/run/srt_language.ipynb
    - data/${profile}/pins/evaluation.txt
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_congress
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - data/${profile}/srt_pretrained
    - compendium/srt/annotated.py
    - compendium/srt/corpus.py
    - compendium/srt/datasets.py
    - compendium/srt/models.py
    - compendium/srt/speeches.py
    - compendium/srt/systems.py
    - compendium/srt/tables.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/iconic.py
    - srt/evaluation/language.py
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_evaluation.questions
      - srt_evaluation.windows
    outs:
    - data/${profile}/srt_language: {cache: false}
  srt_pretrain:
    desc: Run · Training an SRT
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_pretrained
    deps:
    - notebooks/run/srt_pretrained.ipynb
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_corpus
    - compendium/srt/annotated.py
    - compendium/srt/corpus.py
    - compendium/srt/losses.py
    - compendium/srt/models.py
    - compendium/srt/speeches.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/scoring.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - encoder
      - srt.backbone
      - srt.vision_model
      - srt.vision_words
      - srt_pretraining.mix
      - srt_pretraining.prototypes
      - srt_pretraining.run
    outs:
    - data/${profile}/srt_pretrained: {cache: false}
  run_srt_signs:
    desc: Run · Contested signs, planted and real
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_signs
    deps:
    - notebooks/run/srt_signs.ipynb
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_corpus
    - compendium/srt/annotated.py
    - compendium/srt/corpus.py
    - compendium/srt/planted.py
    - compendium/srt/speeches.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/annotation/discovery.py
    - srt/annotation/divergence.py
    - srt/annotation/proposals.py
    - srt/annotation/uses.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/chat.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - judge.model
      - srt_corpus.first_year
      - srt_own.backbone
      - srt_own.proposed_signs
      - srt_own.seeds
      - srt_own.sentences
      - srt_own.signs
      - srt_own.steps
      - srt_own.uses
    outs:
    - data/${profile}/srt_signs: {cache: false}
  run_srt_speed:
    desc: Run · Timing the SRT
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_speed
    deps:
    - notebooks/run/srt_speed.ipynb
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/provenance.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - semlenia/version.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/cost.py
    - srt/data/sentences.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt.backbone
      - srt.decode_tokens
      - srt.forward_tokens
      - srt.memory_tokens
      - srt.repeats
    outs:
    - data/${profile}/srt_speed: {cache: false}
  run_srt_voices:
    desc: Run · The SRT writes as each party
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_voices
    deps:
    - notebooks/run/srt_voices.ipynb
    - data/${profile}/pins/congress.txt
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_congress
    - compendium/srt/models.py
    - compendium/srt/parties.py
    - compendium/srt/press.py
    - compendium/srt/speeches.py
    - compendium/srt/tables.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/probes.py
    - srt/evaluation/proxies.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_congress.probe_seeds
      - srt_congress.seeds
      - srt_congress.tokens
    outs:
    - data/${profile}/srt_voices: {cache: false}
  run_srt_writing:
    desc: Run · Bridges and commentaries by each system
    cmd: ${python} -m compendium --profile ${profile} notebook run/srt_writing
    deps:
    - notebooks/run/srt_writing.ipynb
    - data/${profile}/srt_control
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - data/${profile}/srt_pretrained
    - compendium/srt/annotated.py
    - compendium/srt/models.py
    - compendium/srt/systems.py
    - semlenia/analysis/encoder.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/probes.py
    - srt/evaluation/proxies.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - encoder
      - srt_evaluation.answer_tokens
      - srt_evaluation.signs
    outs:
    - data/${profile}/srt_writing: {cache: false}
  sweep:
    matrix:
      substrate:
      - first
      - second
      task:
      - computer
      - symphony
      geometry:
      - whitened
      - paper
    desc: Run · One phase diagram
    cmd: ${python} -m compendium --profile ${profile} notebook run/sweep -p substrate ${item.substrate} -p task ${item.task} -p geometry ${item.geometry}
    deps:
    - notebooks/run/sweep.ipynb
    - semlenia/analysis/encoder.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/version.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - encoder
      - grid
      - sampling.device_noise
      - sampling.max_new_tokens
      - sampling.seed
      - sampling.temperature
      - sampling.unsteered_seeds
      - substrates.${item.substrate}
      - tasks.${item.task}.alpha
      - tasks.${item.task}.prompt
      - tasks.${item.task}.words
    outs:
    - data/${profile}/sweeps/${key}: {cache: false}
  run_together:
    desc: Run · An SRT writes between two readings
    cmd: ${python} -m compendium --profile ${profile} notebook run/together
    deps:
    - notebooks/run/together.ipynb
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - compendium/srt/annotated.py
    - compendium/srt/models.py
    - compendium/srt/together.py
    - semlenia/analysis/encoder.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/steering.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/reflexive.py
    - semlenia/version.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/evaluation/probes.py
    - srt/evaluation/proxies.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - encoder
      - together.max_new_tokens
      - together.seeds
      - together.signs
    outs:
    - data/${profile}/together: {cache: false}
  diagram:
    desc: diagram alone
    cmd: ${python} -m compendium --profile ${profile} draw diagram
    deps:
    - notebooks/01_sweeps.ipynb
    - data/${profile}/sweeps/first-computer-whitened
    - compendium/lenia/labelled.py
    - compendium/lenia/lookup.py
    - compendium/lenia/sweeps.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/style.py
    - semlenia/plots/trajectory.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - grid
      - sampling.max_new_tokens
      - sampling.seed
      - sampling.temperature
      - substrates
      - tasks
    outs:
    - figures/${profile}/diagram.png: {cache: false}
    - figures/${profile}/diagram.pdf: {cache: false}
  figure1:
    desc: figure1 alone
    cmd: ${python} -m compendium --profile ${profile} draw figure1
    deps:
    - notebooks/01_sweeps.ipynb
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - data/${profile}/sweeps/first-symphony-paper
    - data/${profile}/sweeps/first-symphony-whitened
    - data/${profile}/sweeps/second-computer-paper
    - data/${profile}/sweeps/second-computer-whitened
    - data/${profile}/sweeps/second-symphony-paper
    - data/${profile}/sweeps/second-symphony-whitened
    - compendium/lenia/labelled.py
    - compendium/lenia/lookup.py
    - compendium/lenia/sweeps.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/style.py
    - semlenia/plots/trajectory.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - grid
      - sampling.max_new_tokens
      - sampling.seed
      - sampling.temperature
      - substrates
      - tasks
    outs:
    - figures/${profile}/figure1.png: {cache: false}
    - figures/${profile}/figure1.pdf: {cache: false}
  figure2:
    desc: figure2 alone
    cmd: ${python} -m compendium --profile ${profile} draw figure2
    deps:
    - notebooks/02_phenotypes.ipynb
    - data/${profile}/public
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - data/${profile}/sweeps/second-computer-paper
    - data/${profile}/sweeps/second-computer-whitened
    - data/labels
    - compendium/lenia/labelled.py
    - compendium/lenia/lookup.py
    - compendium/lenia/phenotypes.py
    - compendium/lenia/published.py
    - compendium/lenia/reference.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/published.py
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/scores.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/layouts.py
    - srt/data/sentences.py
    - srt/data/tables.py
    - srt/data/text.py
    params:
    - params/${profile}.yaml:
      - geometry
      - grid
      - judge.model
      - judge.server
      - sampling.max_new_tokens
      - sampling.seed
      - substrates
      - tasks
    outs:
    - figures/${profile}/figure2.png: {cache: false}
    - figures/${profile}/figure2.pdf: {cache: false}
  figure3:
    desc: figure3 alone
    cmd: ${python} -m compendium --profile ${profile} draw figure3
    deps:
    - notebooks/03_orbits.ipynb
    - data/${profile}/orbits
    - compendium/lenia/orbits.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/orbits.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/orbits.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - orbits.alpha
      - orbits.grid
      - orbits.max_new_tokens
      - orbits.runs
      - sampling.seed
      - substrates.first
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - figures/${profile}/figure3.png: {cache: false}
    - figures/${profile}/figure3.pdf: {cache: false}
  figure4:
    desc: figure4 alone
    cmd: ${python} -m compendium --profile ${profile} draw figure4
    deps:
    - notebooks/04_hardware.ipynb
    - data/${profile}/hardware
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - compendium/lenia/hardware.py
    - compendium/lenia/labelled.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/divergence.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - hardware.backends
      - hardware.grid
      - sampling.max_new_tokens
      - sampling.seed
      - substrates.first
      - tasks.computer.alpha
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - figures/${profile}/figure4.png: {cache: false}
    - figures/${profile}/figure4.pdf: {cache: false}
  figure5:
    desc: figure5 alone
    cmd: ${python} -m compendium --profile ${profile} draw figure5
    deps:
    - notebooks/05_scaling.ipynb
    - data/${profile}/heavy
    - data/${profile}/public
    - compendium/lenia/labelled.py
    - compendium/lenia/published.py
    - compendium/lenia/scaling.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/inertia.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/published.py
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/layouts.py
    - srt/data/sentences.py
    - srt/data/tables.py
    - srt/data/text.py
    params:
    - params/${profile}.yaml:
      - heavy.grid
      - heavy.model
      - heavy.table_cells
      - ladder.alpha
      - ladder.cell
      - ladder.max_new_tokens
      - ladder.models
      - ladder.prompts
      - ladder.seeds
      - tasks.computer.prompt
      - tasks.computer.title
      - tasks.computer.words
    outs:
    - figures/${profile}/figure5.png: {cache: false}
    - figures/${profile}/figure5.pdf: {cache: false}
  start:
    desc: '00 · Start here: steer a text toward a concept'
    cmd: ${python} -m compendium --profile ${profile} notebook 00_start_here
    deps:
    - notebooks/00_start_here.ipynb
    - semlenia/analysis/intervals.py
    - semlenia/analysis/reach.py
    - semlenia/display.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/streaming.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/playground.py
    - semlenia/plots/phase.py
    - semlenia/plots/style.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - sampling.max_new_tokens
      - sampling.seed
      - substrates.first
    outs:
    - figures/${profile}/notebooks/00_start_here.ipynb: {cache: false}
  sweeps:
    desc: '01 · Sweeps: can feedback hold a text near a concept?'
    cmd: ${python} -m compendium --profile ${profile} notebook 01_sweeps
    deps:
    - notebooks/01_sweeps.ipynb
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - data/${profile}/sweeps/first-symphony-paper
    - data/${profile}/sweeps/first-symphony-whitened
    - data/${profile}/sweeps/second-computer-paper
    - data/${profile}/sweeps/second-computer-whitened
    - data/${profile}/sweeps/second-symphony-paper
    - data/${profile}/sweeps/second-symphony-whitened
    - compendium/lenia/labelled.py
    - compendium/lenia/lookup.py
    - compendium/lenia/sweeps.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/style.py
    - semlenia/plots/trajectory.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - grid
      - sampling.max_new_tokens
      - sampling.seed
      - sampling.temperature
      - substrates
      - tasks
    outs:
    - figures/${profile}/trajectory.png: {cache: false}
    - figures/${profile}/trajectory.pdf: {cache: false}
    - figures/${profile}/reach.csv: {cache: false}
    - figures/${profile}/notebooks/01_sweeps.ipynb: {cache: false}
  phenotypes:
    desc: '02 · Phenotypes: what did each cell write?'
    cmd: ${python} -m compendium --profile ${profile} notebook 02_phenotypes
    deps:
    - notebooks/02_phenotypes.ipynb
    - data/${profile}/judge
    - data/${profile}/public
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - data/${profile}/sweeps/first-symphony-paper
    - data/${profile}/sweeps/first-symphony-whitened
    - data/${profile}/sweeps/second-computer-paper
    - data/${profile}/sweeps/second-computer-whitened
    - data/${profile}/sweeps/second-symphony-paper
    - data/${profile}/sweeps/second-symphony-whitened
    - data/labels
    - compendium/lenia/labelled.py
    - compendium/lenia/lookup.py
    - compendium/lenia/phenotypes.py
    - compendium/lenia/published.py
    - compendium/lenia/reference.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/published.py
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/scores.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/layouts.py
    - srt/data/sentences.py
    - srt/data/tables.py
    - srt/data/text.py
    - figures/${profile}/reach.csv
    params:
    - params/${profile}.yaml:
      - geometry
      - grid
      - judge.model
      - judge.server
      - sampling.max_new_tokens
      - sampling.seed
      - substrates
      - tasks
    outs:
    - figures/${profile}/labellers.png: {cache: false}
    - figures/${profile}/labellers.pdf: {cache: false}
    - figures/${profile}/variances.png: {cache: false}
    - figures/${profile}/variances.pdf: {cache: false}
    - figures/${profile}/agreement.csv: {cache: false}
    - figures/${profile}/cart.csv: {cache: false}
    - figures/${profile}/table1.csv: {cache: false}
    - figures/${profile}/published_rule.csv: {cache: false}
    - figures/${profile}/notebooks/02_phenotypes.ipynb: {cache: false}
  orbits:
    desc: '03 · Orbits: is a soliton a limit cycle?'
    cmd: ${python} -m compendium --profile ${profile} notebook 03_orbits
    deps:
    - notebooks/03_orbits.ipynb
    - data/${profile}/orbits
    - compendium/lenia/orbits.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/orbits.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/orbits.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - orbits.alpha
      - orbits.grid
      - orbits.max_new_tokens
      - orbits.runs
      - sampling.seed
      - substrates.first
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - figures/${profile}/autocorrelation.png: {cache: false}
    - figures/${profile}/autocorrelation.pdf: {cache: false}
    - figures/${profile}/table2.csv: {cache: false}
    - figures/${profile}/notebooks/03_orbits.ipynb: {cache: false}
  hardware:
    desc: '04 · Hardware: how much does rounding matter?'
    cmd: ${python} -m compendium --profile ${profile} notebook 04_hardware
    deps:
    - notebooks/04_hardware.ipynb
    - data/${profile}/hardware
    - data/${profile}/sweeps/first-computer-paper
    - data/${profile}/sweeps/first-computer-whitened
    - compendium/lenia/hardware.py
    - compendium/lenia/labelled.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/divergence.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - hardware.backends
      - hardware.grid
      - sampling.max_new_tokens
      - sampling.seed
      - substrates.first
      - tasks.computer.alpha
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - figures/${profile}/divergence.csv: {cache: false}
    - figures/${profile}/notebooks/04_hardware.ipynb: {cache: false}
  scaling:
    desc: '05 · Scaling: do larger models and stiffer prompts resist more?'
    cmd: ${python} -m compendium --profile ${profile} notebook 05_scaling
    deps:
    - notebooks/05_scaling.ipynb
    - data/${profile}/heavy
    - data/${profile}/ladder
    - data/${profile}/public
    - compendium/lenia/labelled.py
    - compendium/lenia/published.py
    - compendium/lenia/scaling.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/inertia.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/phenotypes/published.py
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/layouts.py
    - srt/data/sentences.py
    - srt/data/tables.py
    - srt/data/text.py
    params:
    - params/${profile}.yaml:
      - heavy.grid
      - heavy.model
      - heavy.table_cells
      - ladder.alpha
      - ladder.cell
      - ladder.max_new_tokens
      - ladder.models
      - ladder.prompts
      - ladder.seeds
      - tasks.computer.prompt
      - tasks.computer.title
      - tasks.computer.words
    outs:
    - figures/${profile}/inertia.png: {cache: false}
    - figures/${profile}/inertia.pdf: {cache: false}
    - figures/${profile}/inertia_prompts.csv: {cache: false}
    - figures/${profile}/table3.csv: {cache: false}
    - figures/${profile}/inertia_fits.csv: {cache: false}
    - figures/${profile}/inertia_models.csv: {cache: false}
    - figures/${profile}/notebooks/05_scaling.ipynb: {cache: false}
  lifespan:
    desc: '06 · Lifespan: how long does a steered text last?'
    cmd: ${python} -m compendium --profile ${profile} notebook 06_lifespan
    deps:
    - notebooks/06_lifespan.ipynb
    - data/${profile}/lifespan
    - compendium/lenia/lifespan.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/method
    - semlenia/plots/lifespan.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - lifespan.alpha
      - lifespan.cell
      - lifespan.max_new_tokens
      - lifespan.seeds
      - substrates.first
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - figures/${profile}/lifespan.png: {cache: false}
    - figures/${profile}/lifespan.pdf: {cache: false}
    - figures/${profile}/lifespan.csv: {cache: false}
    - figures/${profile}/notebooks/06_lifespan.ipynb: {cache: false}
  benchmark:
    desc: '07 · Benchmark: does steering work without a sweep?'
    cmd: ${python} -m compendium --profile ${profile} notebook 07_benchmark
    deps:
    - notebooks/07_benchmark.ipynb
    - data/${profile}/contest
    - data/recorded/tuning.csv
    - compendium/lenia/benchmark/arena.py
    - compendium/lenia/benchmark/claims.py
    - compendium/lenia/benchmark/contest.py
    - compendium/lenia/benchmark/methods.py
    - compendium/lenia/benchmark/pairs.py
    - compendium/lenia/benchmark/plots.py
    - compendium/lenia/benchmark/scoring.py
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/steering.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/method
    - semlenia/plots/lifespan.py
    - semlenia/plots/phase.py
    - semlenia/plots/style.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - benchmark.baselines
      - benchmark.grid
      - benchmark.long_tokens
      - benchmark.max_new_tokens
      - benchmark.pairs
      - benchmark.seeds
      - substrates
      - tasks.computer.title
    outs:
    - figures/${profile}/benchmark.png: {cache: false}
    - figures/${profile}/benchmark.pdf: {cache: false}
    - figures/${profile}/probability.png: {cache: false}
    - figures/${profile}/probability.pdf: {cache: false}
    - figures/${profile}/survival.png: {cache: false}
    - figures/${profile}/survival.pdf: {cache: false}
    - figures/${profile}/survival.csv: {cache: false}
    - figures/${profile}/benchmark.csv: {cache: false}
    - figures/${profile}/notebooks/07_benchmark.ipynb: {cache: false}
  rules:
    desc: 07b · Can you change the concept, the rule and the sampler?
    cmd: ${python} -m compendium --profile ${profile} notebook 07b_rules
    deps:
    - notebooks/07b_rules.ipynb
    - data/${profile}/concepts
    - data/${profile}/rules
    - compendium/lenia/labelled.py
    - compendium/lenia/rules.py
    - compendium/lenia/topics.py
    - compendium/prose.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/frontier.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/spread.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/sweeps.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/engine/tree.py
    - semlenia/method
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - semlenia/version.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - rules.max_new_tokens
      - rules.models
    outs:
    - figures/${profile}/suggested.png: {cache: false}
    - figures/${profile}/suggested.pdf: {cache: false}
    - figures/${profile}/rules.png: {cache: false}
    - figures/${profile}/rules.pdf: {cache: false}
    - figures/${profile}/suggested.csv: {cache: false}
    - figures/${profile}/avoidance.csv: {cache: false}
    - figures/${profile}/both.csv: {cache: false}
    - figures/${profile}/notebooks/07b_rules.ipynb: {cache: false}
  explorer:
    desc: 08 · The explorer
    cmd: ${python} -m compendium --profile ${profile} notebook 08_explorer
    deps:
    - notebooks/08_explorer.ipynb
    - data/${profile}/explorer
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/text.py
    - semlenia/explorer/draw.js
    - semlenia/explorer/explorer.css
    - semlenia/explorer/explorer.html
    - semlenia/explorer/explorer.js
    - semlenia/explorer/page.py
    - semlenia/method
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/data/sentences.py
    params:
    - params/${profile}.yaml:
      - geometry
      - grid
      - sampling.max_new_tokens
      - sampling.seed
      - substrates
      - tasks
    outs:
    - figures/${profile}/explorer.html: {cache: false}
    - figures/${profile}/notebooks/08_explorer.ipynb: {cache: false}
  speed:
    desc: '09 · Speed: what does a sweep cost?'
    cmd: ${python} -m compendium --profile ${profile} notebook 09_speed
    deps:
    - notebooks/09_speed.ipynb
    - data/${profile}/speed
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - srt/common/bootstrap.py
    params:
    - params/${profile}.yaml:
      - grid
      - sampling.max_new_tokens
      - speed.loop_cells
      - substrates.first
      - tasks.computer.prompt
      - tasks.computer.words
    outs:
    - figures/${profile}/speed_sizes.csv: {cache: false}
    - figures/${profile}/speed.csv: {cache: false}
    - figures/${profile}/notebooks/09_speed.ipynb: {cache: false}
  srt_modules:
    desc: 10 · The Semiotic-Reflexive Transformer, module by module
    cmd: ${python} -m compendium --profile ${profile} notebook 10_srt_modules
    deps:
    - notebooks/10_srt_modules.ipynb
    - data/${profile}/srt_pretrained
    - data/recorded/phonetics.csv
    - compendium/prose.py
    - compendium/srt/models.py
    - compendium/srt/modules.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - srt/adapters.py
    - srt/analysis.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/cost.py
    - srt/data/copies.py
    - srt/data/corpus.py
    - srt/data/dates.py
    - srt/data/evidence.py
    - srt/data/layouts.py
    - srt/data/metapragmatics.py
    - srt/data/schema.py
    - srt/data/sentences.py
    - srt/data/tables.py
    - srt/data/text.py
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/view.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt.backbone
    outs:
    - figures/${profile}/srt_parameters.csv: {cache: false}
    - figures/${profile}/notebooks/10_srt_modules.ipynb: {cache: false}
  srt_speed:
    desc: 11 · What does the SRT cost in time and memory?
    cmd: ${python} -m compendium --profile ${profile} notebook 11_srt_speed
    deps:
    - notebooks/11_srt_speed.ipynb
    - data/${profile}/srt_speed
    - compendium/prose.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - srt/common/bootstrap.py
    params:
    - params/${profile}.yaml:
      - srt.backbone
      - srt.decode_tokens
      - srt.forward_tokens
      - srt.memory_tokens
      - srt.repeats
    outs:
    - figures/${profile}/srt_speed.csv: {cache: false}
    - figures/${profile}/notebooks/11_srt_speed.ipynb: {cache: false}
  srt_data:
    desc: 12 · What does an SRT learn from?
    cmd: ${python} -m compendium --profile ${profile} notebook 12_srt_data
    deps:
    - notebooks/12_srt_data.ipynb
    - data/${profile}/srt_corpus
    - compendium/prose.py
    - compendium/srt/simulator.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/files.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/text.py
    params:
    - params/${profile}.yaml:
      - srt_corpus.first_year
      - srt_corpus.sentences
      - srt_corpus.simulations
    outs:
    - figures/${profile}/pitchfork.png: {cache: false}
    - figures/${profile}/pitchfork.pdf: {cache: false}
    - figures/${profile}/srt_corpus.csv: {cache: false}
    - figures/${profile}/notebooks/12_srt_data.ipynb: {cache: false}
  srt_training:
    desc: 13 · Does the paper's SRT learn, and does it use the community?
    cmd: ${python} -m compendium --profile ${profile} notebook 13_srt_training
    deps:
    - notebooks/13_srt_training.ipynb
    - data/${profile}/srt_corpus
    - data/${profile}/srt_pretrained
    - compendium/prose.py
    - compendium/srt/annotated.py
    - compendium/srt/models.py
    - compendium/srt/training.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/analysis.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data
    - srt/fitting.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/check.py
    - srt/training/checkpoints.py
    - srt/training/communities.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/settings.py
    - srt/training/signs.py
    - srt/training/states.py
    - srt/view.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt.backbone
      - srt_pretraining.mix
      - srt_pretraining.run
    outs:
    - figures/${profile}/srt_pretraining.png: {cache: false}
    - figures/${profile}/srt_pretraining.pdf: {cache: false}
    - figures/${profile}/srt_held_out.csv: {cache: false}
    - figures/${profile}/srt_gates.csv: {cache: false}
    - figures/${profile}/srt_pretrained_curves.csv: {cache: false}
    - figures/${profile}/notebooks/13_srt_training.ipynb: {cache: false}
  srt_congress:
    desc: 13b · Can an SRT really read as a community does?
    cmd: ${python} -m compendium --profile ${profile} notebook 13b_srt_congress
    deps:
    - notebooks/13b_srt_congress.ipynb
    - data/${profile}/pins/congress.txt
    - data/${profile}/pins/platforms.txt
    - data/${profile}/srt_congress
    - data/${profile}/srt_fit
    - data/${profile}/srt_voices
    - compendium/prose.py
    - compendium/srt/party_claims.py
    - compendium/srt/press.py
    - compendium/srt/results.py
    - compendium/srt/scores.py
    - compendium/srt/speeches.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/engine/attention.py
    - semlenia/engine/head.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/substrate.py
    - semlenia/method/geometry.py
    - semlenia/method/kernel.py
    - semlenia/method/spelling.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/analysis.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data/copies.py
    - srt/data/schema.py
    - srt/data/sentences.py
    - srt/data/text.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/view.py
    - srt/widget.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt.backbone
      - srt_congress.paragraphs
    outs:
    - figures/${profile}/srt_congress.png: {cache: false}
    - figures/${profile}/srt_congress.pdf: {cache: false}
    - figures/${profile}/srt_congress.csv: {cache: false}
    - figures/${profile}/notebooks/13b_srt_congress.ipynb: {cache: false}
  srt_tasks:
    desc: 14 · Can an SRT learn the four tasks?
    cmd: ${python} -m compendium --profile ${profile} notebook 14_srt_tasks
    deps:
    - notebooks/14_srt_tasks.ipynb
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - compendium/prose.py
    - compendium/srt/annotated.py
    - compendium/srt/losses.py
    - compendium/srt/training.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/config.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/synthetic.py
    - srt/data/text.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/examples.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/scoring.py
    - srt/training/settings.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt.backbone
      - srt_finetuning.mix
      - srt_finetuning.rank
      - srt_finetuning.run
    outs:
    - figures/${profile}/srt_finetuning.png: {cache: false}
    - figures/${profile}/srt_finetuning.pdf: {cache: false}
    - figures/${profile}/srt_finetuned_curves.csv: {cache: false}
    - figures/${profile}/srt_tasks.csv: {cache: false}
    - figures/${profile}/notebooks/14_srt_tasks.ipynb: {cache: false}
  srt_own:
    desc: '15 · Your own corpus: which words are contested?'
    cmd: ${python} -m compendium --profile ${profile} notebook 15_srt_own_corpus
    deps:
    - notebooks/15_srt_own_corpus.ipynb
    - data/${profile}/srt_signs
    - compendium/prose.py
    - compendium/srt/signs.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/annotation/review.py
    - srt/annotation/sheets.py
    - srt/common/bootstrap.py
    - srt/common/files.py
    - srt/data/layouts.py
    - srt/data/schema.py
    - srt/data/tables.py
    - srt/data/text.py
    params:
    - params/${profile}.yaml:
      - srt_own.backbone
      - srt_own.seeds
      - srt_own.sentences
      - srt_own.signs
      - srt_own.steps
      - srt_own.uses
    outs:
    - figures/${profile}/planted.png: {cache: false}
    - figures/${profile}/planted.pdf: {cache: false}
    - figures/${profile}/srt_planted.csv: {cache: false}
    - figures/${profile}/srt_signs.csv: {cache: false}
    - figures/${profile}/notebooks/15_srt_own_corpus.ipynb: {cache: false}
  srt_writing:
    desc: 16 · Does an SRT write better bridges and commentaries?
    cmd: ${python} -m compendium --profile ${profile} notebook 16_srt_writing
    deps:
    - notebooks/16_srt_writing.ipynb
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - data/${profile}/srt_writing
    - compendium/prose.py
    - compendium/srt/annotated.py
    - compendium/srt/results.py
    - compendium/srt/scores.py
    - compendium/srt/systems.py
    - compendium/srt/tables.py
    - compendium/srt/writing.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/annotation/agreement.py
    - srt/annotation/review.py
    - srt/annotation/sheets.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/config.py
    - srt/data/layouts.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/sentences.py
    - srt/data/synthetic.py
    - srt/data/tables.py
    - srt/data/text.py
    - srt/evaluation/probes.py
    - srt/evaluation/proxies.py
    - srt/evaluation/ratings.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/examples.py
    - srt/training/prototypes.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_evaluation.answer_tokens
      - srt_evaluation.signs
    outs:
    - figures/${profile}/srt_writing.png: {cache: false}
    - figures/${profile}/srt_writing.pdf: {cache: false}
    - figures/${profile}/srt_writing.csv: {cache: false}
    - figures/${profile}/srt_writing_b6.csv: {cache: false}
    - data/${profile}/srt_ratings: {cache: false}
    - figures/${profile}/notebooks/16_srt_writing.ipynb: {cache: false}
  srt_bifurcation:
    desc: 17 · Does r̂ measure polarization?
    cmd: ${python} -m compendium --profile ${profile} notebook 17_srt_bifurcation
    deps:
    - notebooks/17_srt_bifurcation.ipynb
    - data/${profile}/srt_bifurcation
    - data/${profile}/srt_congress
    - compendium/prose.py
    - compendium/srt/bifurcation.py
    - compendium/srt/results.py
    - compendium/srt/scores.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/config.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/synthetic.py
    - srt/data/text.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/examples.py
    - srt/training/prototypes.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_evaluation.history_signs
      - srt_evaluation.ramps
      - srt_evaluation.simulations
    outs:
    - figures/${profile}/srt_warning.png: {cache: false}
    - figures/${profile}/srt_warning.pdf: {cache: false}
    - figures/${profile}/srt_bifurcation.png: {cache: false}
    - figures/${profile}/srt_bifurcation.pdf: {cache: false}
    - figures/${profile}/srt_bifurcation.csv: {cache: false}
    - figures/${profile}/notebooks/17_srt_bifurcation.ipynb: {cache: false}
  srt_iconic:
    desc: 18 · Does iconic grounding do anything?
    cmd: ${python} -m compendium --profile ${profile} notebook 18_srt_iconic
    deps:
    - notebooks/18_srt_iconic.ipynb
    - data/${profile}/srt_finetuned
    - data/${profile}/srt_iconic
    - compendium/prose.py
    - compendium/srt/iconic.py
    - compendium/srt/results.py
    - compendium/srt/scores.py
    - compendium/srt/systems.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/config.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/synthetic.py
    - srt/data/text.py
    - srt/evaluation/iconic.py
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/examples.py
    - srt/training/prototypes.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_evaluation.drift_tokens
      - srt_evaluation.pseudowords
      - srt_evaluation.rated_words
    outs:
    - figures/${profile}/srt_iconic.png: {cache: false}
    - figures/${profile}/srt_iconic.pdf: {cache: false}
    - figures/${profile}/srt_iconic.csv: {cache: false}
    - figures/${profile}/notebooks/18_srt_iconic.ipynb: {cache: false}
  srt_language:
    desc: 19 · Is the language model as good as it was?
    cmd: ${python} -m compendium --profile ${profile} notebook 19_srt_language
    deps:
    - notebooks/19_srt_language.ipynb
    - data/${profile}/srt_congress
    - data/${profile}/srt_finetuned
    - data/${profile}/srt_language
    - compendium/prose.py
    - compendium/srt/language.py
    - compendium/srt/results.py
    - compendium/srt/scores.py
    - compendium/srt/systems.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/config.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/synthetic.py
    - srt/data/text.py
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/examples.py
    - srt/training/prototypes.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_evaluation.questions
      - srt_evaluation.windows
    outs:
    - figures/${profile}/srt_language.png: {cache: false}
    - figures/${profile}/srt_language.pdf: {cache: false}
    - figures/${profile}/srt_language.csv: {cache: false}
    - figures/${profile}/notebooks/19_srt_language.ipynb: {cache: false}
  srt_ablations:
    desc: 20 · Which parts of the SRT matter?
    cmd: ${python} -m compendium --profile ${profile} notebook 20_srt_ablations
    deps:
    - notebooks/20_srt_ablations.ipynb
    - data/${profile}/srt_ablations
    - compendium/prose.py
    - compendium/srt/ablation_verdicts.py
    - compendium/srt/ablations.py
    - compendium/srt/results.py
    - compendium/srt/scores.py
    - compendium/srt/systems.py
    - compendium/srt/tables.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/config.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/synthetic.py
    - srt/data/text.py
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/evaluation/statistics.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/auxiliary.py
    - srt/training/batches.py
    - srt/training/checkpoints.py
    - srt/training/examples.py
    - srt/training/loop.py
    - srt/training/losses.py
    - srt/training/objective.py
    - srt/training/prototypes.py
    - srt/training/scoring.py
    - srt/training/settings.py
    - srt/training/tasks.py
    - srt/wiring.py
    params:
    - params/${profile}.yaml:
      - srt_ablations.depth
      - srt_ablations.run
      - srt_ablations.seeds
      - srt_ablations.width
    outs:
    - figures/${profile}/srt_ablations.png: {cache: false}
    - figures/${profile}/srt_ablations.pdf: {cache: false}
    - figures/${profile}/srt_ablations.csv: {cache: false}
    - figures/${profile}/notebooks/20_srt_ablations.ipynb: {cache: false}
  together:
    desc: 21 · The two papers together
    cmd: ${python} -m compendium --profile ${profile} notebook 21_together
    deps:
    - notebooks/21_together.ipynb
    - data/${profile}/srt_corpus
    - data/${profile}/srt_finetuned
    - data/${profile}/together
    - compendium/prose.py
    - compendium/srt/annotated.py
    - compendium/srt/scores.py
    - compendium/srt/tables.py
    - compendium/srt/together.py
    - compendium/verdicts.py
    - semlenia/analysis/intervals.py
    - semlenia/plots/style.py
    - srt/common/bootstrap.py
    - srt/common/files.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/sentences.py
    - srt/data/synthetic.py
    - srt/data/text.py
    - srt/evaluation/statistics.py
    params:
    - params/${profile}.yaml:
      - together.max_new_tokens
      - together.seeds
      - together.signs
    outs:
    - figures/${profile}/together.png: {cache: false}
    - figures/${profile}/together.pdf: {cache: false}
    - figures/${profile}/together.csv: {cache: false}
    - figures/${profile}/notebooks/21_together.ipynb: {cache: false}
  claims:
    desc: '22 · Claims: what held?'
    cmd: ${python} -m compendium --profile ${profile} notebook 22_claims
    deps:
    - notebooks/22_claims.ipynb
    - data/${profile}/pins/congress.txt
    - data/${profile}/pins/platforms.txt
    - data/${profile}/public
    - compendium/claims.py
    - compendium/lenia/benchmark/arena.py
    - compendium/lenia/benchmark/claims.py
    - compendium/lenia/benchmark/contest.py
    - compendium/lenia/benchmark/methods.py
    - compendium/lenia/benchmark/pairs.py
    - compendium/lenia/benchmark/scoring.py
    - compendium/lenia/hardware.py
    - compendium/lenia/labelled.py
    - compendium/lenia/lifespan.py
    - compendium/lenia/orbits.py
    - compendium/lenia/phenotypes.py
    - compendium/lenia/published.py
    - compendium/lenia/scaling.py
    - compendium/lenia/sweeps.py
    - compendium/prose.py
    - compendium/srt/ablation_verdicts.py
    - compendium/srt/bifurcation.py
    - compendium/srt/iconic.py
    - compendium/srt/language.py
    - compendium/srt/modules.py
    - compendium/srt/party_claims.py
    - compendium/srt/press.py
    - compendium/srt/results.py
    - compendium/srt/speeches.py
    - compendium/srt/systems.py
    - compendium/srt/writing.py
    - compendium/verdicts.py
    - semlenia/analysis/divergence.py
    - semlenia/analysis/encoder.py
    - semlenia/analysis/inertia.py
    - semlenia/analysis/intervals.py
    - semlenia/analysis/lifespan.py
    - semlenia/analysis/reach.py
    - semlenia/engine/attention.py
    - semlenia/engine/cache.py
    - semlenia/engine/calibration.py
    - semlenia/engine/head.py
    - semlenia/engine/identity.py
    - semlenia/engine/keywords.py
    - semlenia/engine/loading.py
    - semlenia/engine/loops.py
    - semlenia/engine/plan.py
    - semlenia/engine/provenance.py
    - semlenia/engine/request.py
    - semlenia/engine/results.py
    - semlenia/engine/sampling.py
    - semlenia/engine/steering.py
    - semlenia/engine/storage.py
    - semlenia/engine/substrate.py
    - semlenia/engine/table.py
    - semlenia/engine/text.py
    - semlenia/engine/traces.py
    - semlenia/method
    - semlenia/phenotypes/published.py
    - semlenia/phenotypes/reader.py
    - semlenia/phenotypes/rule.py
    - semlenia/phenotypes/taxonomy.py
    - semlenia/plots/phase.py
    - semlenia/plots/phenotypes.py
    - semlenia/plots/style.py
    - semlenia/version.py
    - srt/adapters.py
    - srt/backbone.py
    - srt/common/bootstrap.py
    - srt/common/caches.py
    - srt/common/compiled.py
    - srt/common/files.py
    - srt/common/matmul.py
    - srt/config.py
    - srt/data/copies.py
    - srt/data/layouts.py
    - srt/data/metapragmatics.py
    - srt/data/pitchfork.py
    - srt/data/schema.py
    - srt/data/sentences.py
    - srt/data/synthetic.py
    - srt/data/tables.py
    - srt/data/text.py
    - srt/evaluation/probes.py
    - srt/evaluation/responses.py
    - srt/generation.py
    - srt/grounding/lexicon.py
    - srt/grounding/phonetics.py
    - srt/grounding/phonetics.safetensors
    - srt/memory.py
    - srt/model.py
    - srt/modes.py
    - srt/modules
    - srt/outputs.py
    - srt/storage.py
    - srt/training/examples.py
    - srt/training/prototypes.py
    - srt/training/tasks.py
    - srt/wiring.py
    - figures/${profile}/agreement.csv
    - figures/${profile}/benchmark.csv
    - figures/${profile}/cart.csv
    - figures/${profile}/divergence.csv
    - figures/${profile}/inertia_fits.csv
    - figures/${profile}/inertia_models.csv
    - figures/${profile}/lifespan.csv
    - figures/${profile}/published_rule.csv
    - figures/${profile}/reach.csv
    - figures/${profile}/srt_ablations.csv
    - figures/${profile}/srt_bifurcation.csv
    - figures/${profile}/srt_congress.csv
    - figures/${profile}/srt_iconic.csv
    - figures/${profile}/srt_language.csv
    - figures/${profile}/srt_parameters.csv
    - figures/${profile}/srt_writing.csv
    - figures/${profile}/srt_writing_b6.csv
    - figures/${profile}/survival.csv
    - figures/${profile}/table1.csv
    - figures/${profile}/table2.csv
    outs:
    - figures/${profile}/srt_shuffled.csv: {cache: false}
    - figures/${profile}/claims.json: {cache: false}
    - figures/${profile}/notebooks/22_claims.ipynb: {cache: false}
plots:
- SRT, pretrained:
    x: step
    y:
      figures/${profile}/srt_pretrained_curves.csv:
      - language
      - first link
      - basin
      - r
      - alignment
- SRT, finetuned:
    x: step
    y:
      figures/${profile}/srt_finetuned_curves.csv:
      - language
      - coverage
      - completeness
      - outcome
