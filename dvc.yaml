# A stage for each notebook. docs/extending.md says how to add one.
# Git holds the default profile's results, so DVC keeps no copy. It also deletes none: a stage that fails loses nothing.
vars:
  - notebook: env PATH=".venv/bin:$PATH" python -m compendium notebook
  - draw: env PATH=".venv/bin:$PATH" python -m compendium draw

stages:
  # Semantic Lenia's runs. Each lists the settings that it uses, and only the code that could change it.
  run_sweep:
    matrix:
      role: [first, second]
      task: [computer, symphony]
      geometry: [whitened, paper]
    cmd: ${notebook} run/sweep -p role ${item.role} -p task ${item.task} -p geometry ${item.geometry}
    deps: [notebooks/run/sweep.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/phenotypes/reader.py,
           semlenia/phenotypes/rule.py, semlenia/analysis/encoder.py, semlenia/analysis/lifespan.py,
           semlenia/analysis/intervals.py]
    params:
      - params/${profile}.yaml: ["substrates.${item.role}", "tasks.${item.task}.prompt", "tasks.${item.task}.words",
                                 "tasks.${item.task}.alpha", grid, sampling, encoder]
    outs:
      - data/${profile}/sweeps/${key}: &kept {cache: false, persist: true}

  run_judge:
    cmd: ${notebook} run/judge
    deps: [notebooks/run/judge.ipynb, "data/${profile}/sweeps/first-computer-whitened",
           "data/${profile}/sweeps/first-computer-paper", data/labels, _semlenia_shared, semlenia/method,
           semlenia/engine, semlenia/analysis, semlenia/phenotypes, compendium/lenia/labelled.py,
           compendium/lenia/reference.py]
    params: [{"params/${profile}.yaml": [geometry, judge, encoder]}]
    outs: ["data/${profile}/judge": *kept]

  run_explorer:
    cmd: ${notebook} run/explorer
    deps: [notebooks/run/explorer.ipynb, "data/${profile}/sweeps", _semlenia_shared, semlenia/method, semlenia/engine,
           semlenia/analysis, semlenia/phenotypes, compendium/lenia/labelled.py, semlenia/explorer/data.py]
    params: [{"params/${profile}.yaml": [substrates, tasks, geometry]}]
    outs: ["data/${profile}/explorer": *kept]

  run_ridge:
    cmd: ${notebook} run/ridge
    deps: [notebooks/run/ridge.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           semlenia/phenotypes, compendium/lenia/labelled.py]
    params: [{"params/${profile}.yaml": [ridge, substrates.first, tasks.computer.alpha, tasks.computer.prompt,
             tasks.computer.words, geometry, sampling, encoder]}]
    outs: ["data/${profile}/ridge": *kept]

  run_orbits:
    cmd: ${notebook} run/orbits
    deps: [notebooks/run/orbits.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           semlenia/phenotypes, compendium/lenia/labelled.py, compendium/lenia/slow.py]
    params: [{"params/${profile}.yaml": [orbits, substrates.first, tasks.computer.prompt, tasks.computer.words,
             geometry, sampling.seed, sampling.temperature, sampling.device_noise,
             sampling.unsteered_seeds, encoder]}]
    outs: ["data/${profile}/orbits": *kept]

  run_hardware:
    cmd: ${notebook} run/hardware
    deps: [notebooks/run/hardware.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           semlenia/phenotypes, compendium/lenia/labelled.py]
    params: [{"params/${profile}.yaml": [hardware, substrates.first, tasks.computer.alpha, tasks.computer.prompt,
             tasks.computer.words, geometry, sampling, encoder]}]
    outs: ["data/${profile}/hardware": *kept]

  run_heavy:
    cmd: ${notebook} run/heavy
    deps: [notebooks/run/heavy.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           semlenia/phenotypes, compendium/lenia/labelled.py]
    params: [{"params/${profile}.yaml": [heavy.model, heavy.middle, heavy.grid, heavy.control_grid, heavy.alpha,
             heavy.max_new_tokens, tasks.computer.prompt, tasks.computer.words, sampling.seed,
             sampling.temperature, sampling.device_noise, sampling.unsteered_seeds, encoder]}]
    outs: ["data/${profile}/heavy": *kept]

  run_table3:
    cmd: ${notebook} run/table3
    deps: [notebooks/run/table3.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           semlenia/phenotypes, compendium/lenia/labelled.py]
    params: [{"params/${profile}.yaml": [heavy.model, heavy.table_cells, heavy.table_alpha, heavy.table_tokens,
             substrates.first, tasks.computer.prompt, tasks.computer.words, geometry,
             sampling.seed, sampling.temperature, sampling.device_noise,
             sampling.unsteered_seeds, encoder]}]
    outs: ["data/${profile}/table3": *kept]

  run_ladder:
    cmd: ${notebook} run/ladder
    deps: [notebooks/run/ladder.ipynb, _semlenia_shared, semlenia/method, semlenia/engine]
    params: [{"params/${profile}.yaml": [ladder, tasks.symphony.prompt, tasks.symphony.words, tasks.computer.prompt,
             tasks.computer.words, geometry, sampling.seed, sampling.temperature,
             sampling.device_noise]}]
    outs: ["data/${profile}/ladder": *kept]

  run_lifespan:
    cmd: ${notebook} run/lifespan
    deps: [notebooks/run/lifespan.ipynb, _semlenia_shared, semlenia/method, semlenia/engine]
    params: [{"params/${profile}.yaml": [lifespan, substrates.first, tasks.computer.prompt, tasks.computer.words,
             geometry, sampling.seed, sampling.temperature, sampling.device_noise]}]
    outs: ["data/${profile}/lifespan": *kept]

  run_decay:
    cmd: ${notebook} run/decay
    deps: [notebooks/run/decay.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, compendium/lenia/steering]
    params: [{"params/${profile}.yaml": [decay, substrates.first, sampling.temperature]}]
    outs: ["data/${profile}/decay": *kept]

  run_blends:
    cmd: ${notebook} run/blends
    deps: [notebooks/run/blends.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           compendium/lenia/steering]
    params: [{"params/${profile}.yaml": [blends, substrates, sampling.temperature, encoder]}]
    outs: ["data/${profile}/blends": *kept]

  run_yardsticks:
    cmd: ${notebook} run/yardsticks
    deps: [notebooks/run/yardsticks.ipynb, data/sources.csv, _semlenia_shared, semlenia/method, semlenia/engine,
           semlenia/analysis, compendium/lenia/steering]
    params: [{"params/${profile}.yaml": [yardsticks, blends.judges, blends.max_new_tokens, sampling.temperature,
             encoder, public_data]}]
    outs: ["data/${profile}/yardsticks": *kept]

  run_rules:
    cmd: ${notebook} run/rules
    deps: [notebooks/run/rules.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           semlenia/phenotypes, compendium/lenia/labelled.py]
    params: [{"params/${profile}.yaml": [rules.models, rules.max_new_tokens, encoder]}]
    outs: ["data/${profile}/rules": *kept]

  run_concepts:
    cmd: ${notebook} run/concepts
    deps: [notebooks/run/concepts.ipynb, _semlenia_shared, semlenia/method, semlenia/engine, semlenia/analysis,
           compendium/lenia/steering, compendium/lenia/topics.py]
    params: [{"params/${profile}.yaml": [rules.prompts, rules.seeds, blends.max_new_tokens, blends.judges.first,
             substrates.first]}]
    outs: ["data/${profile}/concepts": *kept]

  # The SRT's runs. Each model is loaded by semlenia/engine/loading.py.
  run_srt_corpus:
    cmd: ${notebook} run/srt_corpus
    deps: [notebooks/run/srt_corpus.ipynb, _semlenia_shared, srt, semlenia/engine/loading.py,
           semlenia/analysis/encoder.py, data/seed/signs.yaml, compendium/srt/seed.py]
    params: [{"params/${profile}.yaml": [srt_corpus, encoder]}]
    outs: ["data/${profile}/srt_corpus": *kept]

  run_srt_pretrained:
    cmd: ${notebook} run/srt_pretrained
    deps: [notebooks/run/srt_pretrained.ipynb, "data/${profile}/srt_corpus", data/sources.csv, _semlenia_shared, srt,
           semlenia/engine/loading.py, semlenia/analysis/encoder.py, semlenia/analysis/intervals.py,
           compendium/srt/annotated.py, compendium/srt/contested.py, compendium/srt/lessons.py,
           compendium/srt/models.py, compendium/srt/press.py, compendium/srt/speeches.py, compendium/srt/losses.py,
           compendium/srt/parties.py]
    params: [{"params/${profile}.yaml": [srt, srt_pretraining, srt_reading.paragraphs, encoder, public_data]}]
    outs: ["data/${profile}/srt_pretrained": *kept]

  run_srt_blind:
    cmd: ${notebook} run/srt_blind
    deps: [notebooks/run/srt_blind.ipynb, "data/${profile}/srt_corpus", data/sources.csv, _semlenia_shared, srt,
           semlenia/engine/loading.py, semlenia/analysis/encoder.py, compendium/srt/annotated.py,
           compendium/srt/contested.py, compendium/srt/lessons.py, compendium/srt/models.py, compendium/srt/press.py,
           compendium/srt/speeches.py, compendium/srt/parties.py]
    params: [{"params/${profile}.yaml": [srt, srt_pretraining, srt_reading.paragraphs, encoder, public_data]}]
    outs: ["data/${profile}/srt_blind": *kept]

  run_srt_congress:
    cmd: ${notebook} run/srt_congress
    deps: [notebooks/run/srt_congress.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_pretrained",
           data/sources.csv, _semlenia_shared, srt, semlenia/engine/loading.py, semlenia/analysis/encoder.py,
           compendium/srt/annotated.py, compendium/srt/contested.py, compendium/srt/lessons.py,
           compendium/srt/models.py, compendium/srt/press.py, compendium/srt/speeches.py]
    params: [{"params/${profile}.yaml": [srt_finetuning, srt_pretraining.paragraphs, srt_corpus, encoder, public_data]}]
    outs: ["data/${profile}/srt_congress": *kept]

  run_srt_control:
    cmd: ${notebook} run/srt_control
    deps: [notebooks/run/srt_control.ipynb, "data/${profile}/srt_corpus", data/sources.csv, _semlenia_shared, srt,
           semlenia/engine/loading.py, semlenia/analysis/encoder.py, compendium/srt/annotated.py,
           compendium/srt/contested.py, compendium/srt/lessons.py, compendium/srt/models.py, compendium/srt/press.py,
           compendium/srt/speeches.py, compendium/srt/systems.py]
    params: [{"params/${profile}.yaml": [srt.backbone, srt_finetuning, srt_pretraining.paragraphs,
             srt_corpus, srt_evaluation.signs, srt_evaluation.answer_tokens, encoder, public_data]}]
    outs: ["data/${profile}/srt_control": *kept]

  run_srt_reading:
    cmd: ${notebook} run/srt_reading
    deps: [notebooks/run/srt_reading.ipynb, "data/${profile}/srt_congress", "data/${profile}/srt_pretrained",
           "data/${profile}/srt_blind", data/sources.csv, _semlenia_shared, srt, semlenia/engine/loading.py,
           compendium/srt/contested.py, compendium/srt/models.py, compendium/srt/parties.py, compendium/srt/tables.py,
           compendium/srt/press.py, compendium/srt/speeches.py]
    params: [{"params/${profile}.yaml": [srt_reading, srt_pretraining.paragraphs, public_data]}]
    outs: ["data/${profile}/srt_reading": *kept]

  run_srt_voices:
    cmd: ${notebook} run/srt_voices
    deps: [notebooks/run/srt_voices.ipynb, "data/${profile}/srt_congress", data/sources.csv, _semlenia_shared, srt,
           semlenia/engine/loading.py, semlenia/engine/text.py, compendium/srt/models.py, compendium/srt/parties.py,
           compendium/srt/tables.py, compendium/srt/press.py, compendium/srt/speeches.py]
    params: [{"params/${profile}.yaml": [srt_voices, public_data]}]
    outs: ["data/${profile}/srt_voices": *kept]

  run_srt_fit:
    cmd: ${notebook} run/srt_fit
    deps: [notebooks/run/srt_fit.ipynb, data/sources.csv, _semlenia_shared, srt, semlenia/engine/loading.py,
           compendium/srt/parties.py, compendium/srt/tables.py, compendium/srt/press.py, compendium/srt/speeches.py]
    params: [{"params/${profile}.yaml": [srt_own.backbone, srt_fit, srt_reading.paragraphs, public_data]}]
    outs: ["data/${profile}/srt_fit": *kept]

  run_srt_signs:
    cmd: ${notebook} run/srt_signs
    deps: [notebooks/run/srt_signs.ipynb, data/sources.csv, _semlenia_shared, srt, semlenia/engine/loading.py,
           semlenia/analysis/intervals.py, compendium/srt/made_up.py, compendium/srt/press.py,
           compendium/srt/senses.py, compendium/srt/speeches.py]
    params: [{"params/${profile}.yaml": [srt_own, judge.model, public_data]}]
    outs: ["data/${profile}/srt_signs": *kept]

  run_srt_quotes:
    cmd: ${notebook} run/srt_quotes
    deps: [notebooks/run/srt_quotes.ipynb, "data/${profile}/srt_congress", data/sources.csv, _semlenia_shared, srt,
           semlenia/engine/loading.py, compendium/srt/models.py, compendium/srt/press.py, compendium/srt/speeches.py]
    params: [{"params/${profile}.yaml": [srt_evaluation.quoted, srt_own.reader, public_data]}]
    outs: ["data/${profile}/srt_quotes": *kept]

  run_srt_report:
    cmd: ${notebook} run/srt_report
    deps: [notebooks/run/srt_report.ipynb, data/sources.csv, _semlenia_shared, srt, compendium/srt/press.py, compendium/srt/speeches.py]
    params: [{"params/${profile}.yaml": [srt_own.paragraphs, srt_own.words, srt_own.reader, public_data]}]
    outs: ["data/${profile}/srt_report": *kept]

  run_srt_monitor:
    cmd: ${notebook} run/srt_monitor
    deps: [notebooks/run/srt_monitor.ipynb, "data/${profile}/srt_congress", data/sources.csv, _semlenia_shared, srt,
           semlenia/engine/loading.py, semlenia/analysis/intervals.py, compendium/srt/datasets.py,
           compendium/srt/models.py, compendium/srt/press.py, compendium/srt/speeches.py, compendium/srt/threads.py]
    params: [{"params/${profile}.yaml": [srt_evaluation.threads, srt_pretraining.paragraphs, public_data]}]
    outs: ["data/${profile}/srt_monitor": *kept]

  run_srt_writing:
    cmd: ${notebook} run/srt_writing
    deps: [notebooks/run/srt_writing.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_congress",
           "data/${profile}/srt_control", _semlenia_shared, srt, semlenia/engine/loading.py,
           semlenia/analysis/encoder.py, compendium/srt/annotated.py, compendium/srt/models.py,
           compendium/srt/systems.py]
    params: [{"params/${profile}.yaml": [srt_corpus, srt_evaluation.signs,
             srt_evaluation.answer_tokens, encoder]}]
    outs: ["data/${profile}/srt_writing": *kept]

  run_srt_bifurcation:
    cmd: ${notebook} run/srt_bifurcation
    deps: [notebooks/run/srt_bifurcation.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_congress",
           data/sources.csv, _semlenia_shared, srt, semlenia/engine/loading.py, data/seed/pairs-test.csv,
           compendium/srt/annotated.py, compendium/srt/datasets.py, compendium/srt/history.py, compendium/srt/models.py,
           compendium/srt/speeches.py, compendium/srt/tables.py]
    params: [{"params/${profile}.yaml": [srt_evaluation.signs, srt_evaluation.simulations,
             srt_evaluation.head_texts, srt_evaluation.ramps, srt_evaluation.history_signs, public_data]}]
    outs: ["data/${profile}/srt_bifurcation": *kept]

  run_srt_iconic:
    cmd: ${notebook} run/srt_iconic
    deps: [notebooks/run/srt_iconic.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_congress",
           data/sources.csv, _semlenia_shared, srt, semlenia/engine/loading.py, compendium/srt/annotated.py,
           compendium/srt/datasets.py, compendium/srt/models.py, compendium/srt/systems.py, compendium/srt/tables.py]
    params: [{"params/${profile}.yaml": [srt_evaluation.signs, srt_evaluation.pseudowords, srt_evaluation.rated_words,
             srt_evaluation.drift_tokens, public_data]}]
    outs: ["data/${profile}/srt_iconic": *kept]

  run_srt_language:
    cmd: ${notebook} run/srt_language
    deps: [notebooks/run/srt_language.ipynb, "data/${profile}/srt_congress", data/sources.csv, _semlenia_shared, srt,
           semlenia/engine/loading.py, compendium/srt/annotated.py, compendium/srt/datasets.py,
           compendium/srt/models.py, compendium/srt/speeches.py, compendium/srt/systems.py, compendium/srt/tables.py]
    params: [{"params/${profile}.yaml": [srt_evaluation.windows, srt_evaluation.questions,
             public_data]}]
    outs: ["data/${profile}/srt_language": *kept]

  run_srt_ablations:
    cmd: ${notebook} run/srt_ablations
    deps: [notebooks/run/srt_ablations.ipynb, data/sources.csv, _semlenia_shared, srt, semlenia/engine/loading.py,
           compendium/srt/ablations.py, compendium/srt/annotated.py, compendium/srt/contested.py,
           compendium/srt/lessons.py, compendium/srt/models.py, compendium/srt/press.py, compendium/srt/speeches.py,
           compendium/srt/parties.py, compendium/srt/systems.py]
    params: [{"params/${profile}.yaml": [srt_ablations, srt.vision_model, srt.vision_words, srt_pretraining.paragraphs,
             srt_pretraining.anchors, public_data]}]
    outs: ["data/${profile}/srt_ablations": *kept]

  run_together:
    cmd: ${notebook} run/together
    deps: [notebooks/run/together.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_congress", _semlenia_shared,
           srt, semlenia/method, semlenia/engine, semlenia/reflexive.py,
           semlenia/analysis/encoder.py, compendium/srt/annotated.py, compendium/srt/contested.py,
           compendium/srt/lessons.py, compendium/srt/models.py, compendium/srt/press.py, compendium/srt/speeches.py,
           compendium/srt/parties.py, compendium/srt/together.py]
    params: [{"params/${profile}.yaml": [together, encoder]}]
    outs: ["data/${profile}/together": *kept]

  # The Lenia paper's five figures, each drawn alone by the cells that are tagged with its name.
  figure1:
    cmd: ${draw} figure1
    deps: [notebooks/01_sweeps.ipynb, "data/${profile}/sweeps", "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia]
    outs: ["figures/${profile}/figure1.png": *kept, "figures/${profile}/figure1.pdf": *kept]

  figure2:
    cmd: ${draw} figure2
    deps: [notebooks/02_phenotypes.ipynb, "data/${profile}/sweeps/first-computer-whitened",
           "data/${profile}/sweeps/first-computer-paper", "data/${profile}/sweeps/second-computer-whitened",
           "data/${profile}/sweeps/second-computer-paper", data/sources.csv, "params/${profile}.yaml", compendium,
           _semlenia_shared, semlenia]
    outs: ["figures/${profile}/figure2.png": *kept, "figures/${profile}/figure2.pdf": *kept]

  figure3:
    cmd: ${draw} figure3
    deps: [notebooks/03_orbits.ipynb, "data/${profile}/orbits", "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia]
    outs: ["figures/${profile}/figure3.png": *kept, "figures/${profile}/figure3.pdf": *kept]

  figure4:
    cmd: ${draw} figure4
    deps: [notebooks/04_hardware.ipynb, "data/${profile}/hardware", "data/${profile}/sweeps/first-computer-whitened",
           "data/${profile}/sweeps/first-computer-paper", "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia]
    outs: ["figures/${profile}/figure4.png": *kept, "figures/${profile}/figure4.pdf": *kept]

  figure5:
    cmd: ${draw} figure5
    deps: [notebooks/05_scaling.ipynb, "data/${profile}/heavy", data/sources.csv, "params/${profile}.yaml", compendium,
           _semlenia_shared, semlenia]
    outs: ["figures/${profile}/figure5.png": *kept, "figures/${profile}/figure5.pdf": *kept]

  # The numbered notebooks. They take seconds, so any change to the settings or the code reruns them.
  00_start_here:
    cmd: ${notebook} 00_start_here
    deps: [notebooks/00_start_here.ipynb, docs/widget.png, "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia, srt]
    outs: ["figures/${profile}/notebooks/00_start_here.ipynb": *kept]

  01_sweeps:
    cmd: ${notebook} 01_sweeps
    deps: [notebooks/01_sweeps.ipynb, "data/${profile}/sweeps", "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia]
    outs: ["figures/${profile}/notebooks/01_sweeps.ipynb": *kept, "figures/${profile}/diagram.png": *kept,
           "figures/${profile}/diagram.pdf": *kept, "figures/${profile}/trajectory.png": *kept,
           "figures/${profile}/trajectory.pdf": *kept, "figures/${profile}/reach.csv": *kept]

  02_phenotypes:
    cmd: ${notebook} 02_phenotypes
    deps: [notebooks/02_phenotypes.ipynb, "data/${profile}/sweeps", "data/${profile}/judge", "data/${profile}/explorer",
           "data/${profile}/ridge", data/labels, data/sources.csv, "figures/${profile}/reach.csv",
           "params/${profile}.yaml", compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/notebooks/02_phenotypes.ipynb": *kept, "figures/${profile}/labellers.png": *kept,
           "figures/${profile}/labellers.pdf": *kept, "figures/${profile}/variances.png": *kept,
           "figures/${profile}/variances.pdf": *kept, "figures/${profile}/agreement.csv": *kept,
           "figures/${profile}/cart.csv": *kept, "figures/${profile}/table1.csv": *kept,
           "figures/${profile}/published_rule.csv": *kept, "figures/${profile}/explorer.html": *kept,
           "figures/${profile}/ridge.png": *kept, "figures/${profile}/ridge.pdf": *kept,
           "figures/${profile}/crystal_test.csv": *kept]

  03_orbits:
    cmd: ${notebook} 03_orbits
    deps: [notebooks/03_orbits.ipynb, "data/${profile}/orbits", "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia]
    outs: ["figures/${profile}/notebooks/03_orbits.ipynb": *kept, "figures/${profile}/autocorrelation.png": *kept,
           "figures/${profile}/autocorrelation.pdf": *kept, "figures/${profile}/table2.csv": *kept,
           "figures/${profile}/slow_orbits.csv": *kept, "figures/${profile}/orbit_gaps.csv": *kept]

  04_hardware:
    cmd: ${notebook} 04_hardware
    deps: [notebooks/04_hardware.ipynb, "data/${profile}/hardware", "data/${profile}/sweeps/first-computer-whitened",
           "data/${profile}/sweeps/first-computer-paper", "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia]
    outs: ["figures/${profile}/notebooks/04_hardware.ipynb": *kept, "figures/${profile}/divergence.csv": *kept,
           "figures/${profile}/precisions.csv": *kept]

  05_scaling:
    cmd: ${notebook} 05_scaling
    deps: [notebooks/05_scaling.ipynb, "data/${profile}/heavy", "data/${profile}/table3", "data/${profile}/ladder",
           "data/${profile}/sweeps/first-computer-paper", data/sources.csv,
           "params/${profile}.yaml", compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/notebooks/05_scaling.ipynb": *kept, "figures/${profile}/inertia.png": *kept,
           "figures/${profile}/inertia.pdf": *kept, "figures/${profile}/table3.csv": *kept,
           "figures/${profile}/inertia_models.csv": *kept, "figures/${profile}/inertia_prompts.csv": *kept,
           "figures/${profile}/inertia_fits.csv": *kept]

  06_lifespan:
    cmd: ${notebook} 06_lifespan
    deps: [notebooks/06_lifespan.ipynb, "data/${profile}/lifespan", "data/${profile}/decay", "params/${profile}.yaml",
           compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/notebooks/06_lifespan.ipynb": *kept, "figures/${profile}/lifespan.png": *kept,
           "figures/${profile}/lifespan.pdf": *kept, "figures/${profile}/survival.png": *kept,
           "figures/${profile}/survival.pdf": *kept, "figures/${profile}/lifespan.csv": *kept,
           "figures/${profile}/survival.csv": *kept, "figures/${profile}/lifespan_gaps.csv": *kept]

  07_steering:
    cmd: ${notebook} 07_steering
    deps: [notebooks/07_steering.ipynb, "data/${profile}/blends", "data/${profile}/yardsticks",
           data/recorded/blends.csv, data/recorded/shown.csv, "params/${profile}.yaml", compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/notebooks/07_steering.ipynb": *kept, "figures/${profile}/blends.png": *kept,
           "figures/${profile}/blends.pdf": *kept, "figures/${profile}/doses.png": *kept,
           "figures/${profile}/doses.pdf": *kept, "figures/${profile}/blends.csv": *kept,
           "figures/${profile}/blend_ratings.csv": *kept, "figures/${profile}/blend_lenia.csv": *kept,
           "figures/${profile}/blend_spread.csv": *kept, "figures/${profile}/blend_long.csv": *kept,
           "figures/${profile}/blend_chat.csv": *kept]

  08_own_rules:
    cmd: ${notebook} 08_own_rules
    deps: [notebooks/08_own_rules.ipynb, "data/${profile}/rules", "data/${profile}/concepts", "params/${profile}.yaml",
           compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/notebooks/08_own_rules.ipynb": *kept, "figures/${profile}/suggested.png": *kept,
           "figures/${profile}/suggested.pdf": *kept, "figures/${profile}/rules.png": *kept,
           "figures/${profile}/rules.pdf": *kept, "figures/${profile}/suggested.csv": *kept,
           "figures/${profile}/avoidance.csv": *kept, "figures/${profile}/dial.csv": *kept,
           "figures/${profile}/both.csv": *kept]

  09_srt_modules:
    cmd: ${notebook} 09_srt_modules
    deps: [notebooks/09_srt_modules.ipynb, "data/${profile}/srt_congress", data/recorded/phonetics.csv,
           "params/${profile}.yaml", compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/notebooks/09_srt_modules.ipynb": *kept, "figures/${profile}/srt_parameters.csv": *kept,
           "figures/${profile}/srt_architecture.png": *kept, "figures/${profile}/srt_architecture.pdf": *kept]

  10_srt_training:
    cmd: ${notebook} 10_srt_training
    deps: [notebooks/10_srt_training.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_pretrained",
           "data/${profile}/srt_congress", data/sources.csv, "params/${profile}.yaml", compendium, _semlenia_shared,
           semlenia, srt]
    outs: ["figures/${profile}/notebooks/10_srt_training.ipynb": *kept, "figures/${profile}/pitchfork.png": *kept,
           "figures/${profile}/pitchfork.pdf": *kept, "figures/${profile}/srt_pretraining.png": *kept,
           "figures/${profile}/srt_pretraining.pdf": *kept, "figures/${profile}/srt_finetuning.png": *kept,
           "figures/${profile}/srt_finetuning.pdf": *kept, "figures/${profile}/srt_held_out.csv": *kept,
           "figures/${profile}/srt_pretrained_curves.csv": *kept, "figures/${profile}/srt_finetuned_curves.csv": *kept]

  11_srt_communities:
    cmd: ${notebook} 11_srt_communities
    deps: [notebooks/11_srt_communities.ipynb, "data/${profile}/srt_congress", "data/${profile}/srt_reading",
           "data/${profile}/srt_voices", "data/${profile}/srt_fit", "params/${profile}.yaml", compendium,
           _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/notebooks/11_srt_communities.ipynb": *kept, "figures/${profile}/srt_congress.png": *kept,
           "figures/${profile}/srt_congress.pdf": *kept, "figures/${profile}/srt_congress.csv": *kept]

  12_contested_words:
    cmd: ${notebook} 12_contested_words
    deps: [notebooks/12_contested_words.ipynb, "data/${profile}/srt_signs", "data/${profile}/srt_quotes",
           "data/${profile}/srt_report", "params/${profile}.yaml", compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/notebooks/12_contested_words.ipynb": *kept, "figures/${profile}/signs.png": *kept,
           "figures/${profile}/signs.pdf": *kept, "figures/${profile}/polarization.png": *kept,
           "figures/${profile}/polarization.pdf": *kept, "figures/${profile}/srt_signs.csv": *kept,
           "figures/${profile}/srt_made_up.csv": *kept, "figures/${profile}/srt_planted.csv": *kept,
           "figures/${profile}/srt_polarization.csv": *kept, "figures/${profile}/srt_senses.csv": *kept]

  13_srt_polarization:
    cmd: ${notebook} 13_srt_polarization
    deps: [notebooks/13_srt_polarization.ipynb, "data/${profile}/srt_bifurcation", "data/${profile}/srt_reading",
           "data/${profile}/srt_monitor", "params/${profile}.yaml", compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/srt_monitor.csv": *kept,
           "figures/${profile}/notebooks/13_srt_polarization.ipynb": *kept, "figures/${profile}/srt_warning.png": *kept,
           "figures/${profile}/srt_warning.pdf": *kept, "figures/${profile}/srt_bifurcation.png": *kept,
           "figures/${profile}/srt_bifurcation.pdf": *kept, "figures/${profile}/srt_bifurcation.csv": *kept]

  14_srt_evaluation:
    cmd: ${notebook} 14_srt_evaluation
    deps: [notebooks/14_srt_evaluation.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_writing",
           "data/${profile}/srt_iconic", "data/${profile}/srt_language", "data/${profile}/srt_ablations",
           "params/${profile}.yaml", compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/notebooks/14_srt_evaluation.ipynb": *kept, "figures/${profile}/srt_writing.png": *kept,
           "figures/${profile}/srt_writing.pdf": *kept, "figures/${profile}/srt_iconic.png": *kept,
           "figures/${profile}/srt_iconic.pdf": *kept, "figures/${profile}/srt_language.png": *kept,
           "figures/${profile}/srt_language.pdf": *kept, "figures/${profile}/srt_ablations.png": *kept,
           "figures/${profile}/srt_ablations.pdf": *kept, "figures/${profile}/srt_writing.csv": *kept,
           "figures/${profile}/srt_writing_b6.csv": *kept, "figures/${profile}/srt_tasks.csv": *kept,
           "figures/${profile}/srt_iconic.csv": *kept, "figures/${profile}/srt_language.csv": *kept,
           "figures/${profile}/srt_ablations.csv": *kept]

  15_together:
    cmd: ${notebook} 15_together
    deps: [notebooks/15_together.ipynb, "data/${profile}/srt_corpus", "data/${profile}/together",
           "params/${profile}.yaml", compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/notebooks/15_together.ipynb": *kept, "figures/${profile}/together.png": *kept,
           "figures/${profile}/together.pdf": *kept, "figures/${profile}/together.csv": *kept]

  16_claims:
    cmd: ${notebook} 16_claims
    deps: [notebooks/16_claims.ipynb, "figures/${profile}/reach.csv", "figures/${profile}/agreement.csv",
           "figures/${profile}/cart.csv", "figures/${profile}/published_rule.csv", "figures/${profile}/table1.csv",
           "figures/${profile}/table2.csv", "figures/${profile}/slow_orbits.csv", "figures/${profile}/divergence.csv",
           "figures/${profile}/inertia_fits.csv", "figures/${profile}/inertia_models.csv",
           "figures/${profile}/lifespan.csv", "figures/${profile}/lifespan_gaps.csv", "figures/${profile}/blend_lenia.csv",
           "figures/${profile}/crystal_test.csv", "figures/${profile}/orbit_gaps.csv", "figures/${profile}/precisions.csv",
           "figures/${profile}/inertia_prompts.csv", "figures/${profile}/srt_parameters.csv",
           "figures/${profile}/srt_writing.csv",
           "figures/${profile}/srt_writing_b6.csv", "figures/${profile}/srt_bifurcation.csv",
           "figures/${profile}/srt_iconic.csv", "figures/${profile}/srt_language.csv",
           "figures/${profile}/srt_ablations.csv", "params/${profile}.yaml", compendium, _semlenia_shared, semlenia,
           srt]
    outs: ["figures/${profile}/notebooks/16_claims.ipynb": *kept, "figures/${profile}/claims.json": *kept,
           "figures/${profile}/srt_shuffled.csv": *kept]

plots:
  - SRT, pretrained:
      x: step
      y: {"figures/${profile}/srt_pretrained_curves.csv": [language, first link, basin, r, alignment]}
  - SRT, finetuned:
      x: step
      y: {"figures/${profile}/srt_finetuned_curves.csv": [language, coverage, completeness, outcome]}
