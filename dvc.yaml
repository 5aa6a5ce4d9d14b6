# The pipeline: the runs, their labels and scores, the figures, and the numbered notebooks. docs/extending.md adds to it.
# Git holds the default profile's results, so DVC keeps no copy. It also deletes none: a stage that fails loses nothing.
vars:
  - compendium: env PATH=".venv/bin:$PATH" python -m compendium
  - notebook: env PATH=".venv/bin:$PATH" python -m compendium notebook

stages:
  # DVC would hash a whole notebook, prose and all, and a whole profile. So this stage writes an entry for each run, with
  # a hash of its notebook's code and what the profile changes for it. A run depends on its own entry alone.
  inputs:
    cmd: ${compendium} inputs
    deps: [notebooks/run, params.yaml, params]
    outs:
      - data/${profile}/inputs.yaml: &kept {cache: false, persist: true}

  # Semantic Lenia's runs. Each lists the settings that it uses, and only the code that could change what the model writes.
  run_sweep:
    matrix:
      role: ${substrates}
      task: ${tasks}
      geometry: [whitened, paper]
    cmd: ${notebook} run/sweep -p role ${item.role} -p task ${item.task} -p geometry ${item.geometry}
    deps: [&pins requirements-models.lock, &models _semlenia_shared/models, semlenia/method, semlenia/engine,
           compendium/lenia/grids.py]
    params: ["substrates.${item.role}", "tasks.${item.task}.prompt", "tasks.${item.task}.words",
             "tasks.${item.task}.alpha", grid, sampling, "data/${profile}/inputs.yaml": [run/sweep]]
    outs: ["data/${profile}/sweeps/${key}": *kept]

  run_judge:
    cmd: ${notebook} run/judge
    deps: [data/labels, *pins, *models, semlenia/method, semlenia/engine, semlenia/phenotypes/judge.py,
           semlenia/phenotypes/backends.py, semlenia/phenotypes/taxonomy.py]
    params: [judge, "data/${profile}/inputs.yaml": [run/judge]]
    outs: ["data/${profile}/judge": *kept]

  run_explorer:
    cmd: ${notebook} run/explorer
    deps: ["data/${profile}/sweeps", *pins, *models, semlenia/method, semlenia/engine, semlenia/dose,
           _semlenia_shared/words.py, semlenia/analysis/orbits.py, semlenia/explorer/data.py]
    params: [substrates, "data/${profile}/inputs.yaml": [run/explorer]]
    outs: ["data/${profile}/explorer": *kept]

  run_ridge:
    cmd: ${notebook} run/ridge
    deps: [*pins, *models, semlenia/method, semlenia/engine, compendium/lenia/grids.py, semlenia/phenotypes/reader.py,
           semlenia/phenotypes/rule.py, semlenia/analysis/encoder.py, semlenia/analysis/refining.py]
    params: [substrates.first, tasks.computer.prompt, tasks.computer.words, tasks.computer.alpha, geometry, ridge,
             sampling, encoder, "data/${profile}/inputs.yaml": [run/ridge]]
    outs: ["data/${profile}/ridge": *kept]

  run_orbits:
    cmd: ${notebook} run/orbits
    deps: [*pins, *models, semlenia/method, semlenia/engine, compendium/lenia/grids.py, semlenia/phenotypes/reader.py,
           semlenia/phenotypes/rule.py, semlenia/analysis/encoder.py, semlenia/phenotypes/taxonomy.py,
           semlenia/analysis/orbits.py]
    params: [literal, tasks.computer.prompt, tasks.computer.words, orbits, sampling.seed,
             sampling.unsteered_seeds, sampling.temperature, sampling.device_noise, encoder,
             "data/${profile}/inputs.yaml": [run/orbits]]
    outs: ["data/${profile}/orbits": *kept]

  run_hardware:
    cmd: ${notebook} run/hardware
    deps: [*pins, *models, semlenia/method, semlenia/engine, compendium/lenia/grids.py, semlenia/analysis/noise.py]
    params: [literal, tasks.computer.prompt, tasks.computer.words, tasks.computer.alpha, hardware,
             sampling.max_new_tokens, sampling.seed, sampling.temperature, sampling.device_noise,
             "data/${profile}/inputs.yaml": [run/hardware]]
    outs: ["data/${profile}/hardware": *kept]

  run_heavy:
    cmd: ${notebook} run/heavy
    deps: [*pins, *models, semlenia/method, semlenia/engine, compendium/lenia/grids.py, semlenia/analysis/orbits.py]
    params: [heavy, tasks.computer.prompt, tasks.computer.words, sampling.seed, sampling.unsteered_seeds,
             sampling.temperature, sampling.device_noise, tasks.computer.alpha,
             "data/${profile}/inputs.yaml": [run/heavy]]
    outs: ["data/${profile}/heavy": *kept]

  run_ladder:
    cmd: ${notebook} run/ladder
    deps: [*pins, *models, semlenia/method, semlenia/engine]
    params: [ladder, tasks.computer.prompt, tasks.computer.words, tasks.symphony.prompt, tasks.symphony.words, geometry,
             sampling.seed, sampling.temperature, sampling.device_noise, "data/${profile}/inputs.yaml": [run/ladder]]
    outs: ["data/${profile}/ladder": *kept]

  run_lifespan:
    cmd: ${notebook} run/lifespan
    deps: [*pins, *models, semlenia/method, semlenia/engine, compendium/lenia/steering/pairs.py]
    params: [substrates.first, tasks.computer.prompt, tasks.computer.words, literal, lifespan, sampling.seed,
             sampling.temperature, sampling.device_noise, decay, "data/${profile}/inputs.yaml": [run/lifespan]]
    outs: ["data/${profile}/lifespan": *kept]

  run_blends:
    cmd: ${notebook} run/blends
    deps: [*pins, *models, semlenia/method, semlenia/engine, semlenia/dose, _semlenia_shared/words.py,
           compendium/lenia/steering/pairs.py, compendium/lenia/steering/lone.py, compendium/lenia/steering/rivals.py]
    params: [substrates, blends.pairs, blends.texts, blends.max_new_tokens, blends.settings, blends.subject_push,
             blends.long_pairs, blends.long_tokens, sampling.temperature, blends.chat_model, blends.chat_pairs,
             blends.lone_pairs, "data/${profile}/inputs.yaml": [run/blends]]
    outs: ["data/${profile}/blends": *kept]

  run_rules:
    cmd: ${notebook} run/rules
    deps: [*pins, *models, semlenia/method, semlenia/engine, compendium/lenia/grids.py]
    params: [rules, "data/${profile}/inputs.yaml": [run/rules]]
    outs: ["data/${profile}/rules": *kept]

  # The SRT's runs.
  run_srt_corpus:
    cmd: ${notebook} run/srt_corpus
    deps: [data/seed/signs.csv, data/seed/neutral.csv, *pins, *models, compendium/srt/run/seed.py,
           semlenia/analysis/encoder.py, srt/data]
    params: [srt_corpus, encoder, "data/${profile}/inputs.yaml": [run/srt_corpus]]
    outs: ["data/${profile}/srt_corpus": *kept]

  run_srt_pretrained:
    cmd: ${notebook} run/srt_pretrained
    deps: ["data/${profile}/srt_corpus", *pins, *models, data/sources.csv,
           _semlenia_shared/bootstrap.py, _semlenia_shared/words.py, compendium/srt/run/lessons.py,
           compendium/srt/run/models.py, compendium/srt/run/press.py, compendium/srt/run/seed.py,
           compendium/srt/run/stances.py, semlenia/analysis/encoder.py, srt/corpus/copies.py, srt/data, srt/grounding,
           srt/model, srt/modules, srt/training]
    params: [srt, srt_pretraining, encoder, public_data, "data/${profile}/inputs.yaml": [run/srt_pretrained, public_data]]
    outs: ["data/${profile}/srt_pretrained": *kept]

  run_srt_congress:
    cmd: ${notebook} run/srt_congress
    deps: ["data/${profile}/srt_corpus", "data/${profile}/srt_pretrained", *pins, *models,
           _semlenia_shared/bootstrap.py, _semlenia_shared/words.py, compendium/srt/run/lessons.py,
           compendium/srt/run/models.py, compendium/srt/run/press.py, compendium/srt/run/seed.py,
           compendium/srt/run/stances.py, srt/corpus/copies.py, srt/data, srt/grounding, srt/model, srt/modules,
           srt/training]
    params: [srt_finetuning, srt_corpus, "data/${profile}/inputs.yaml": [run/srt_congress]]
    outs: ["data/${profile}/srt_congress": *kept]

  run_srt_control:
    cmd: ${notebook} run/srt_control
    deps: ["data/${profile}/srt_corpus", *pins, *models, _semlenia_shared/bootstrap.py,
           _semlenia_shared/words.py, compendium/srt/run/lessons.py, compendium/srt/run/models.py,
           compendium/srt/run/press.py, compendium/srt/run/seed.py, compendium/srt/run/stances.py,
           compendium/srt/run/systems.py, srt/corpus/copies.py, srt/data, srt/evaluation/responses.py, srt/grounding,
           srt/model, srt/modules, srt/training]
    params: [srt.backbone, srt_finetuning, srt_evaluation.signs, srt_evaluation.answer_tokens,
             "data/${profile}/inputs.yaml": [run/srt_control]]
    outs: ["data/${profile}/srt_control": *kept]

  run_srt_reading:
    cmd: ${notebook} run/srt_reading
    deps: ["data/${profile}/srt_congress", *pins, *models, data/sources.csv,
           _semlenia_shared/bootstrap.py, _semlenia_shared/words.py, compendium/srt/run/models.py,
           compendium/srt/run/press.py, compendium/srt/run/reading.py, compendium/srt/run/systems.py,
           semlenia/engine/text.py, srt/corpus/copies.py, srt/data, srt/evaluation/answers.py,
           srt/evaluation/proxies.py, srt/evaluation/responses.py, srt/grounding, srt/model, srt/modules, srt/training]
    params: [srt_pretraining.paragraphs, srt_reading, srt_voices, public_data,
             "data/${profile}/inputs.yaml": [run/srt_reading, public_data]]
    outs: ["data/${profile}/srt_reading": *kept]

  run_srt_signs:
    cmd: ${notebook} run/srt_signs
    deps: ["data/${profile}/srt_pretrained", *pins, *models, data/sources.csv,
           _semlenia_shared/words.py, compendium/srt/run/made_up.py, compendium/srt/run/models.py,
           compendium/srt/run/press.py, srt/annotation/proposals.py, srt/corpus, srt/data, srt/grounding,
           srt/inference/analysis.py, srt/inference/briefs.py, srt/inference/scoring.py, srt/inference/view.py,
           srt/inference/writing.py, srt/model, srt/modules, srt/signs/measures, srt/training]
    params: [srt_own, judge.model, srt_evaluation.quoted, public_data, "data/${profile}/inputs.yaml": [run/srt_signs, public_data]]
    outs: ["data/${profile}/srt_signs": *kept]

  run_srt_writing:
    cmd: ${notebook} run/srt_writing
    deps: ["data/${profile}/srt_corpus", "data/${profile}/srt_congress", *pins, *models,
           _semlenia_shared/words.py, compendium/srt/run/models.py, compendium/srt/run/systems.py, srt/data,
           srt/evaluation/responses.py, srt/grounding, srt/inference/writing.py, srt/model, srt/modules, srt/training]
    params: [srt_evaluation.signs, srt_evaluation.answer_tokens, srt_corpus,
             "data/${profile}/inputs.yaml": [run/srt_writing]]
    outs: ["data/${profile}/srt_writing": *kept]

  run_srt_bifurcation:
    cmd: ${notebook} run/srt_bifurcation
    deps: ["data/${profile}/srt_corpus", "data/${profile}/srt_congress", data/seed/disputes-test.csv,
           data/seed/stances.csv, *pins, *models, data/sources.csv,
           _semlenia_shared/bootstrap.py, _semlenia_shared/words.py, compendium/srt/run/datasets.py,
           compendium/srt/run/history.py, compendium/srt/run/models.py, compendium/srt/run/press.py,
           compendium/srt/run/stances.py, compendium/srt/run/systems.py, compendium/srt/run/threads.py,
           srt/corpus/copies.py, srt/data, srt/evaluation/answers.py, srt/evaluation/bifurcation.py,
           srt/evaluation/contested.py, srt/evaluation/iconic.py, srt/evaluation/language.py,
           srt/evaluation/responses.py, srt/evaluation/warning.py, srt/grounding, srt/inference/scoring.py, srt/model,
           srt/modules, srt/training]
    params: [srt_evaluation.signs, srt_evaluation.simulations, srt_evaluation.head_texts, srt_evaluation.ramps,
             srt_evaluation.history_signs, srt_evaluation.threads, srt_pretraining.stances, public_data,
             "data/${profile}/inputs.yaml": [run/srt_bifurcation, public_data]]
    outs: ["data/${profile}/srt_bifurcation": *kept]

  run_srt_language:
    cmd: ${notebook} run/srt_language
    deps: ["data/${profile}/srt_corpus", "data/${profile}/srt_congress", *pins, *models,
           data/sources.csv, _semlenia_shared/words.py, compendium/srt/run/datasets.py, compendium/srt/run/models.py,
           compendium/srt/run/press.py, compendium/srt/run/systems.py, srt/corpus/copies.py, srt/data,
           srt/evaluation/answers.py, srt/evaluation/iconic.py, srt/evaluation/language.py,
           srt/evaluation/responses.py, srt/grounding, srt/model, srt/modules]
    params: [srt_evaluation.windows, srt_evaluation.questions, srt_evaluation.pseudowords, srt_evaluation.rated_words,
             srt_evaluation.signs, srt_evaluation.drift_tokens, public_data,
             "data/${profile}/inputs.yaml": [run/srt_language, public_data]]
    outs: ["data/${profile}/srt_language": *kept]

  run_srt_ablations:
    cmd: ${notebook} run/srt_ablations
    deps: [*pins, *models, data/sources.csv, _semlenia_shared/words.py,
           compendium/srt/run/ablations.py, compendium/srt/run/models.py, compendium/srt/run/press.py,
           compendium/srt/run/systems.py, srt/corpus/copies.py, srt/data, srt/evaluation/responses.py, srt/grounding,
           srt/model, srt/modules, srt/training]
    params: [srt_ablations, srt_pretraining.paragraphs, srt_pretraining.anchors, srt.vision_model, srt.vision_words,
             public_data, "data/${profile}/inputs.yaml": [run/srt_ablations, public_data]]
    outs: ["data/${profile}/srt_ablations": *kept]

  run_together:
    cmd: ${notebook} run/together
    deps: ["data/${profile}/srt_corpus", "data/${profile}/srt_congress", *pins, *models,
           _semlenia_shared/bootstrap.py, _semlenia_shared/words.py, compendium/srt/run/models.py,
           compendium/srt/run/press.py, compendium/srt/run/reading.py, compendium/srt/run/systems.py, semlenia/engine,
           semlenia/method, semlenia/reflexive.py, srt/corpus/copies.py, srt/data, srt/evaluation/answers.py,
           srt/evaluation/responses.py, srt/grounding, srt/model, srt/modules, srt/training]
    params: [together, "data/${profile}/inputs.yaml": [run/together]]
    outs: ["data/${profile}/together": *kept]

  # Labels and scores of the stored texts.
  label_sweep:
    matrix:
      role: ${substrates}
      task: ${tasks}
      geometry: [whitened, paper]
    cmd: ${compendium} score data/${profile}/sweeps/${key} lenia.labelled:labels_of
    deps: ["data/${profile}/sweeps/${key}", *pins, *models, semlenia/engine, compendium/lenia/labelled.py,
           semlenia/phenotypes/reader.py, semlenia/phenotypes/rule.py, semlenia/analysis/encoder.py, semlenia/method]
    params: [encoder, "data/${profile}/inputs.yaml": [encoder]]
    outs: ["data/${profile}/scores/sweeps/${key}": *kept]

  label:
    foreach: [ridge, hardware, heavy, rules]
    do:
      cmd: ${compendium} score data/${profile}/${item} lenia.labelled:labels_of
      deps: ["data/${profile}/${item}", *pins, *models, semlenia/engine, compendium/lenia/labelled.py,
             semlenia/phenotypes/reader.py, semlenia/phenotypes/rule.py, semlenia/analysis/encoder.py, semlenia/method]
      params: [encoder, "data/${profile}/inputs.yaml": [encoder]]
      outs: ["data/${profile}/scores/${item}": *kept]

  label_reference:
    cmd: ${compendium} score data/labels lenia.labelled:labels_of
    deps: [data/labels, *pins, *models, semlenia/engine, compendium/lenia/labelled.py, semlenia/phenotypes/reader.py,
           semlenia/phenotypes/rule.py, semlenia/analysis/encoder.py, semlenia/method]
    params: [encoder, "data/${profile}/inputs.yaml": [encoder]]
    outs: ["data/${profile}/scores/labels": *kept]

  score_blends:
    cmd: ${compendium} score data/${profile}/blends lenia.steering.scores:of_benchmark
    deps: ["data/${profile}/blends", *pins, *models, _semlenia_shared/words.py, semlenia/engine,
           semlenia/dose/keywords.py, semlenia/analysis/encoder.py, compendium/lenia/steering/pairs.py,
           compendium/lenia/steering/lone.py, compendium/lenia/steering/scores.py, semlenia/method]
    params: [encoder, blends.second_encoder, blends.judges, "data/${profile}/inputs.yaml": [encoder, blends]]
    outs: ["data/${profile}/scores/blends": *kept]

  score_srt_writing:
    cmd: ${compendium} score data/${profile}/srt_writing srt.writing:of_writing
    deps: ["data/${profile}/srt_writing", "data/${profile}/srt_corpus", "data/${profile}/srt_control", *pins, *models,
           _semlenia_shared/words.py, compendium/srt/run/models.py, compendium/srt/writing.py,
           semlenia/analysis/encoder.py, srt/data, srt/evaluation/answers.py, srt/evaluation/proxies.py, srt/grounding,
           srt/model, srt/modules]
    params: [encoder, "data/${profile}/inputs.yaml": [encoder]]
    outs: ["data/${profile}/scores/srt_writing": *kept]

  score_together:
    cmd: ${compendium} score data/${profile}/together srt.together:of_texts
    deps: ["data/${profile}/together", "data/${profile}/srt_corpus", *pins, *models, _semlenia_shared/words.py,
           compendium/srt/run/models.py, compendium/srt/run/systems.py, compendium/srt/together.py,
           semlenia/analysis/encoder.py, semlenia/engine/text.py, srt/data, srt/evaluation/answers.py,
           srt/evaluation/proxies.py, srt/evaluation/responses.py, srt/grounding, srt/model, srt/modules]
    params: [encoder, "data/${profile}/inputs.yaml": [encoder]]
    outs: ["data/${profile}/scores/together": *kept]

  # The Lenia paper's five figures, each drawn alone by the cells that are tagged with its name.
  figure1:
    cmd: ${compendium} draw figure1
    deps: [notebooks/01_sweeps.ipynb, "data/${profile}/sweeps", "data/${profile}/scores/sweeps", params.yaml, params,
           compendium, _semlenia_shared, semlenia, data/sources.csv]
    outs: ["figures/${profile}/figure1.png": *kept, "figures/${profile}/figure1.pdf": *kept]

  figure2:
    cmd: ${compendium} draw figure2
    deps: [notebooks/02_phenotypes.ipynb, "data/${profile}/sweeps/first-computer-whitened",
           "data/${profile}/scores/sweeps/first-computer-whitened", "data/${profile}/sweeps/first-computer-paper",
           "data/${profile}/scores/sweeps/first-computer-paper", "data/${profile}/sweeps/second-computer-whitened",
           "data/${profile}/scores/sweeps/second-computer-whitened", "data/${profile}/sweeps/second-computer-paper",
           "data/${profile}/scores/sweeps/second-computer-paper", data/sources.csv, params.yaml, params, compendium,
           _semlenia_shared, semlenia]
    outs: ["figures/${profile}/figure2.png": *kept, "figures/${profile}/figure2.pdf": *kept]

  figure3:
    cmd: ${compendium} draw figure3
    deps: [notebooks/03_orbits.ipynb, "data/${profile}/orbits", params.yaml, params, compendium, _semlenia_shared,
           semlenia, data/sources.csv]
    outs: ["figures/${profile}/figure3.png": *kept, "figures/${profile}/figure3.pdf": *kept]

  figure4:
    cmd: ${compendium} draw figure4
    deps: [notebooks/04_hardware.ipynb, "data/${profile}/hardware", "data/${profile}/scores/hardware",
           params.yaml, params, compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/figure4.png": *kept, "figures/${profile}/figure4.pdf": *kept]

  figure5:
    cmd: ${compendium} draw figure5
    deps: [notebooks/05_scaling.ipynb, "data/${profile}/heavy", "data/${profile}/scores/heavy", data/sources.csv,
           params.yaml, params, compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/figure5.png": *kept, "figures/${profile}/figure5.pdf": *kept]

  # The numbered notebooks. They take seconds, so any change to the settings or the code reruns them.
  00_start_here:
    cmd: ${notebook} 00_start_here
    deps: [notebooks/00_start_here.ipynb, docs/widget.png, params.yaml, params, compendium, _semlenia_shared, semlenia,
           srt]

  01_sweeps:
    cmd: ${notebook} 01_sweeps
    deps: [notebooks/01_sweeps.ipynb, "data/${profile}/sweeps", "data/${profile}/scores/sweeps", params.yaml, params,
           compendium, _semlenia_shared, semlenia, data/sources.csv]
    outs: ["figures/${profile}/diagram.png": *kept, "figures/${profile}/diagram.pdf": *kept,
           "figures/${profile}/trajectory.png": *kept, "figures/${profile}/trajectory.pdf": *kept,
           "figures/${profile}/reach.csv": *kept, "figures/${profile}/published_ridge.csv": *kept,
           "figures/${profile}/figure1_whitened.png": *kept, "figures/${profile}/figure1_whitened.pdf": *kept]

  02_phenotypes:
    cmd: ${notebook} 02_phenotypes
    deps: [notebooks/02_phenotypes.ipynb, "data/${profile}/sweeps", "data/${profile}/scores/sweeps",
           "data/${profile}/judge", "data/${profile}/explorer", "data/${profile}/ridge", "data/${profile}/scores/ridge",
           data/labels, data/sources.csv, "data/${profile}/scores/labels", params.yaml,
           params, compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/labellers.png": *kept, "figures/${profile}/labellers.pdf": *kept,
           "figures/${profile}/variances.png": *kept, "figures/${profile}/variances.pdf": *kept,
           "figures/${profile}/agreement.csv": *kept, "figures/${profile}/cart.csv": *kept,
           "figures/${profile}/table1.csv": *kept, "figures/${profile}/published_rule.csv": *kept,
           "figures/${profile}/explorer.html": *kept, "figures/${profile}/ridge.png": *kept,
           "figures/${profile}/ridge.pdf": *kept, "figures/${profile}/crystal_test.csv": *kept, "figures/${profile}/literal_rule.csv": *kept,
           "figures/${profile}/solitons.csv": *kept,
           "figures/${profile}/figure2_whitened.png": *kept, "figures/${profile}/figure2_whitened.pdf": *kept]

  03_orbits:
    cmd: ${notebook} 03_orbits
    deps: [notebooks/03_orbits.ipynb, "data/${profile}/orbits", params.yaml, params, compendium, _semlenia_shared,
           semlenia, data/sources.csv, "data/${profile}/heavy", "data/${profile}/scores/heavy",
           "figures/${profile}/solitons.csv"]
    outs: ["figures/${profile}/autocorrelation.png": *kept, "figures/${profile}/autocorrelation.pdf": *kept,
           "figures/${profile}/table2.csv": *kept, "figures/${profile}/orbit_gaps.csv": *kept,
           "figures/${profile}/orbit_kinds.csv": *kept, "figures/${profile}/published_orbit.csv": *kept,
           "figures/${profile}/orbit_measures.png": *kept, "figures/${profile}/orbit_measures.pdf": *kept]

  04_hardware:
    cmd: ${notebook} 04_hardware
    deps: [notebooks/04_hardware.ipynb, "data/${profile}/hardware", "data/${profile}/scores/hardware",
           params.yaml, params, compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/divergence.csv": *kept, "figures/${profile}/precisions.csv": *kept]

  05_scaling:
    cmd: ${notebook} 05_scaling
    deps: [notebooks/05_scaling.ipynb, "data/${profile}/heavy", "data/${profile}/scores/heavy",
           "data/${profile}/ladder", "data/${profile}/sweeps/first-computer-paper",
           "data/${profile}/scores/sweeps/first-computer-paper", data/sources.csv, params.yaml, params, compendium,
           _semlenia_shared, semlenia, "data/${profile}/sweeps/second-computer-paper",
           "data/${profile}/scores/sweeps/second-computer-paper", "figures/${profile}/published_rule.csv"]
    outs: ["figures/${profile}/inertia.png": *kept, "figures/${profile}/inertia.pdf": *kept,
           "figures/${profile}/table3.csv": *kept, "figures/${profile}/inertia_models.csv": *kept,
           "figures/${profile}/inertia_prompts.csv": *kept, "figures/${profile}/inertia_fits.csv": *kept,
           "figures/${profile}/literal.csv": *kept]

  06_lifespan:
    cmd: ${notebook} 06_lifespan
    deps: [notebooks/06_lifespan.ipynb, "data/${profile}/lifespan", params.yaml, params, compendium, _semlenia_shared,
           semlenia, "figures/${profile}/crystal_test.csv", "figures/${profile}/cart.csv"]
    outs: ["figures/${profile}/lifespan.png": *kept, "figures/${profile}/lifespan.pdf": *kept,
           "figures/${profile}/survival.png": *kept, "figures/${profile}/survival.pdf": *kept,
           "figures/${profile}/lifespan.csv": *kept, "figures/${profile}/survival.csv": *kept,
           "figures/${profile}/lifespan_gaps.csv": *kept, "figures/${profile}/quiet.csv": *kept]

  07_steering:
    cmd: ${notebook} 07_steering
    deps: [notebooks/07_steering.ipynb, "data/${profile}/blends", "data/${profile}/scores/blends",
           data/recorded/blends.csv, data/recorded/shown.csv, params.yaml, params, compendium, _semlenia_shared,
           semlenia]
    outs: ["figures/${profile}/blends.png": *kept, "figures/${profile}/blends.pdf": *kept,
           "figures/${profile}/doses.png": *kept, "figures/${profile}/doses.pdf": *kept,
           "figures/${profile}/blends.csv": *kept, "figures/${profile}/blend_lenia.csv": *kept,
           "figures/${profile}/blend_spread.csv": *kept, "figures/${profile}/blend_long.csv": *kept,
           "figures/${profile}/blend_chat.csv": *kept, "figures/${profile}/blend_lone.csv": *kept]

  08_own_rules:
    cmd: ${notebook} 08_own_rules
    deps: [notebooks/08_own_rules.ipynb, "data/${profile}/rules", "data/${profile}/scores/rules", params.yaml, params,
           compendium, _semlenia_shared, semlenia]
    outs: ["figures/${profile}/suggested.png": *kept, "figures/${profile}/suggested.pdf": *kept,
           "figures/${profile}/rules.png": *kept, "figures/${profile}/rules.pdf": *kept,
           "figures/${profile}/suggested.csv": *kept]

  09_srt_modules:
    cmd: ${notebook} 09_srt_modules
    deps: [notebooks/09_srt_modules.ipynb, "data/${profile}/srt_congress", data/recorded/phonetics.csv, params.yaml,
           params, compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/srt_parameters.csv": *kept]

  10_srt_training:
    cmd: ${notebook} 10_srt_training
    deps: [notebooks/10_srt_training.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_pretrained",
           "data/${profile}/srt_congress", data/sources.csv, "data/${profile}/srt_writing", params.yaml, params,
           compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/pitchfork.png": *kept, "figures/${profile}/pitchfork.pdf": *kept,
           "figures/${profile}/srt_pretraining.png": *kept, "figures/${profile}/srt_pretraining.pdf": *kept,
           "figures/${profile}/srt_finetuning.png": *kept, "figures/${profile}/srt_finetuning.pdf": *kept,
           "figures/${profile}/srt_held_out.csv": *kept, "figures/${profile}/srt_pretrained_curves.csv": *kept,
           "figures/${profile}/srt_finetuned_curves.csv": *kept]

  11_srt_communities:
    cmd: ${notebook} 11_srt_communities
    deps: [notebooks/11_srt_communities.ipynb, "data/${profile}/srt_congress", "data/${profile}/srt_reading",
           params.yaml, params, compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/srt_congress.png": *kept, "figures/${profile}/srt_congress.pdf": *kept,
           "figures/${profile}/srt_congress.csv": *kept]

  12_contested_words:
    cmd: ${notebook} 12_contested_words
    deps: [notebooks/12_contested_words.ipynb, "data/${profile}/srt_signs", params.yaml, params, compendium,
           _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/signs.png": *kept, "figures/${profile}/signs.pdf": *kept,
           "figures/${profile}/polarization.png": *kept, "figures/${profile}/polarization.pdf": *kept,
           "figures/${profile}/srt_signs.csv": *kept, "figures/${profile}/srt_made_up.csv": *kept,
           "figures/${profile}/srt_planted.csv": *kept, "figures/${profile}/srt_polarization.csv": *kept,
           "figures/${profile}/srt_senses.csv": *kept, "figures/${profile}/report.html": *kept]

  13_srt_polarization:
    cmd: ${notebook} 13_srt_polarization
    deps: [notebooks/13_srt_polarization.ipynb, "data/${profile}/srt_bifurcation",
           params.yaml, params, compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/srt_monitor.csv": *kept, "figures/${profile}/srt_warning.png": *kept,
           "figures/${profile}/srt_warning.pdf": *kept, "figures/${profile}/srt_bifurcation.png": *kept,
           "figures/${profile}/srt_bifurcation.pdf": *kept, "figures/${profile}/srt_bifurcation.csv": *kept]

  14_srt_evaluation:
    cmd: ${notebook} 14_srt_evaluation
    deps: [notebooks/14_srt_evaluation.ipynb, "data/${profile}/srt_corpus", "data/${profile}/srt_writing",
           "data/${profile}/scores/srt_writing", "data/${profile}/srt_language", "data/${profile}/srt_ablations",
           data/recorded/sides.csv, params.yaml, params, compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/srt_writing.png": *kept, "figures/${profile}/srt_writing.pdf": *kept,
           "figures/${profile}/srt_iconic.png": *kept, "figures/${profile}/srt_iconic.pdf": *kept,
           "figures/${profile}/srt_language.png": *kept, "figures/${profile}/srt_language.pdf": *kept,
           "figures/${profile}/srt_ablations.png": *kept, "figures/${profile}/srt_ablations.pdf": *kept,
           "figures/${profile}/srt_writing.csv": *kept, "figures/${profile}/srt_writing_b6.csv": *kept,
           "figures/${profile}/srt_tasks.csv": *kept, "figures/${profile}/srt_iconic.csv": *kept,
           "figures/${profile}/srt_language.csv": *kept, "figures/${profile}/srt_ablations.csv": *kept]

  15_together:
    cmd: ${notebook} 15_together
    deps: [notebooks/15_together.ipynb, "data/${profile}/srt_corpus", "data/${profile}/together",
           "data/${profile}/scores/together", params.yaml, params, compendium, _semlenia_shared, semlenia, srt]
    outs: ["figures/${profile}/together.png": *kept, "figures/${profile}/together.pdf": *kept,
           "figures/${profile}/together.csv": *kept]

  16_claims:
    cmd: ${notebook} 16_claims
    deps: [notebooks/16_claims.ipynb, "figures/${profile}/reach.csv", "figures/${profile}/literal_rule.csv",
           "figures/${profile}/cart.csv", "figures/${profile}/published_rule.csv", "figures/${profile}/solitons.csv",
           "figures/${profile}/orbit_kinds.csv", "figures/${profile}/divergence.csv",
           "figures/${profile}/inertia_fits.csv", "figures/${profile}/inertia_models.csv",
           "figures/${profile}/lifespan.csv", "figures/${profile}/lifespan_gaps.csv",
           "figures/${profile}/blend_lenia.csv", "figures/${profile}/crystal_test.csv",
           "figures/${profile}/orbit_gaps.csv", "figures/${profile}/precisions.csv",
           "figures/${profile}/inertia_prompts.csv", "figures/${profile}/srt_parameters.csv",
           "figures/${profile}/srt_writing.csv", "figures/${profile}/srt_writing_b6.csv",
           "figures/${profile}/srt_bifurcation.csv", "figures/${profile}/srt_iconic.csv",
           "figures/${profile}/srt_language.csv", "figures/${profile}/srt_ablations.csv",
           "figures/${profile}/blends.csv", "figures/${profile}/srt_congress.csv", params.yaml, params, compendium,
           _semlenia_shared, semlenia, srt, "figures/${profile}/published_ridge.csv",
           "figures/${profile}/published_orbit.csv", "figures/${profile}/quiet.csv",
           "figures/${profile}/literal.csv", "figures/${profile}/blend_lone.csv", "figures/${profile}/blend_chat.csv",
           "figures/${profile}/srt_tasks.csv", "figures/${profile}/srt_monitor.csv"]
    outs: ["figures/${profile}/claims.json": *kept, "figures/${profile}/srt_shuffled.csv": *kept]
    metrics: ["figures/${profile}/metrics.json": *kept]

plots:
  - SRT, pretrained:
      x: step
      y: {"figures/${profile}/srt_pretrained_curves.csv": [language, first link, basin, r, alignment]}
  - SRT, finetuned:
      x: step
      y: {"figures/${profile}/srt_finetuned_curves.csv": [language, coverage, completeness, outcome]}
