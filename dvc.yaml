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

  runs:
    foreach: [orbits, hardware, ladder, heavy, lifespan]
    do:
      desc: The generated texts behind notebooks 03 to 06.
      cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook runs -p experiment ${item}
      deps:
        - notebooks/runs.ipynb
        - semlenia/method
        - semlenia/engine
        - semlenia/analysis/noise.py
        - semlenia/pipeline/experiments.py
        - semlenia/pipeline/sweeps.py
      params:
        - params/${profile}.yaml: [geometry, substrates.first, tasks, sampling, "${item}"]
      outs:
        - data/${profile}/${item}

  diagram:
    desc: The phase diagram of `make run`.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} draw diagram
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

  public:
    desc: The author's published sweeps, the party platforms and the evaluation sets, if they can be reached.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} fetch
    deps:
      - semlenia/pipeline/public.py
      - data/sources.csv
    outs:
      - data/${profile}/public: {cache: false, persist: true}
      - data/${profile}/platforms: {cache: false, persist: true}
      - data/${profile}/evaluation: {cache: false, persist: true}
      - data/${profile}/public.status: {cache: false}

  public_retry:
    desc: While a file is missing, leave `public` out of date, so that the next run tries again.
    cmd: grep -q complete data/${profile}/public.status || echo retry >> data/${profile}/public.status
    deps:
      - data/${profile}/public.status

  judge:
    desc: The language-model judge's verdicts.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} judge
    deps:
      - data/${profile}/sweeps/first-computer-whitened
      - data/${profile}/sweeps/first-computer-paper
      - data/labels
      - semlenia/phenotypes/backends.py
      - semlenia/phenotypes/judge.py
      - semlenia/phenotypes/taxonomy.py
    params:
      - params/${profile}.yaml: [geometry, judge]
    outs:
      - data/${profile}/judge.json

  figure2:
    desc: Figure 2 alone, which needs no judge.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} draw figure2
    deps:
      - data/${profile}/sweeps/first-computer-whitened
      - data/${profile}/sweeps/first-computer-paper
      - data/${profile}/sweeps/second-computer-whitened
      - data/${profile}/sweeps/second-computer-paper
      - data/${profile}/public
      - semlenia/phenotypes
      - semlenia/pipeline/labelling.py
      - semlenia/analysis/encoder.py
      - semlenia/pipeline/figures.py
      - semlenia/plots/phase.py
      - semlenia/plots/phenotypes.py
      - semlenia/plots/style.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/figure2.png: *in_git
      - figures/${profile}/figure2.pdf: *in_git

  phenotypes:
    desc: Notebook 02 and Table 1.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 02_phenotypes
    deps:
      - notebooks/02_phenotypes.ipynb
      - data/${profile}/sweeps
      - data/${profile}/judge.json
      - data/${profile}/public
      - data/labels
      - figures/${profile}/reach.csv
      - semlenia/phenotypes
      - semlenia/pipeline/labelling.py
      - semlenia/analysis/encoder.py
      - semlenia/claims/phases.py
      - semlenia/pipeline/tables.py
      - semlenia/plots/phenotypes.py
      - semlenia/plots/style.py
    params:
      - params/${profile}.yaml: [geometry, encoder]
    outs:
      - figures/${profile}/labellers.png: *in_git
      - figures/${profile}/labellers.pdf: *in_git
      - figures/${profile}/variances.png: *in_git
      - figures/${profile}/variances.pdf: *in_git
      - figures/${profile}/table1.csv: *in_git
      - figures/${profile}/agreement.csv: *in_git
      - figures/${profile}/cart.csv: *in_git
      - figures/${profile}/published_rule.csv: *in_git

  orbits:
    desc: Notebook 03, Figure 3 and Table 2.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 03_orbits
    deps:
      - notebooks/03_orbits.ipynb
      - data/${profile}/orbits
      - semlenia/analysis/orbits.py
      - semlenia/phenotypes
      - semlenia/pipeline/labelling.py
      - semlenia/analysis/encoder.py
      - semlenia/claims/dynamics.py
      - semlenia/pipeline/tables.py
      - semlenia/plots/orbits.py
      - semlenia/plots/style.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/figure3.png: *in_git
      - figures/${profile}/figure3.pdf: *in_git
      - figures/${profile}/autocorrelation.png: *in_git
      - figures/${profile}/autocorrelation.pdf: *in_git
      - figures/${profile}/table2.csv: *in_git

  hardware:
    desc: Notebook 04 and Figure 4.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 04_hardware
    deps:
      - notebooks/04_hardware.ipynb
      - data/${profile}/hardware
      - data/${profile}/sweeps/first-computer-whitened
      - data/${profile}/sweeps/first-computer-paper
      - semlenia/analysis/divergence.py
      - semlenia/phenotypes
      - semlenia/pipeline/labelling.py
      - semlenia/analysis/encoder.py
      - semlenia/claims/dynamics.py
      - semlenia/pipeline/tables.py
      - semlenia/plots/hardware.py
      - semlenia/plots/phenotypes.py
      - semlenia/plots/style.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/figure4.png: *in_git
      - figures/${profile}/figure4.pdf: *in_git
      - figures/${profile}/divergence.csv: *in_git

  figure5:
    desc: Figure 5 alone, which needs no ladder of models.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} draw figure5
    deps:
      - data/${profile}/heavy
      - data/${profile}/public
      - semlenia/phenotypes
      - semlenia/pipeline/labelling.py
      - semlenia/analysis/encoder.py
      - semlenia/pipeline/figures.py
      - semlenia/plots/phase.py
      - semlenia/plots/phenotypes.py
      - semlenia/plots/style.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/figure5.png: *in_git
      - figures/${profile}/figure5.pdf: *in_git

  scaling:
    desc: Notebook 05 and Table 3.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 05_scaling
    deps:
      - notebooks/05_scaling.ipynb
      - data/${profile}/ladder
      - data/${profile}/heavy
      - data/${profile}/public
      - semlenia/analysis/inertia.py
      - semlenia/phenotypes
      - semlenia/pipeline/labelling.py
      - semlenia/analysis/encoder.py
      - semlenia/claims/dynamics.py
      - semlenia/pipeline/tables.py
      - semlenia/plots/scaling.py
      - semlenia/plots/style.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/inertia.png: *in_git
      - figures/${profile}/inertia.pdf: *in_git
      - figures/${profile}/table3.csv: *in_git
      - figures/${profile}/inertia_models.csv: *in_git
      - figures/${profile}/inertia_prompts.csv: *in_git
      - figures/${profile}/inertia_fits.csv: *in_git

  lifespan:
    desc: Notebook 06.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 06_lifespan
    deps:
      - notebooks/06_lifespan.ipynb
      - data/${profile}/lifespan
      - semlenia/analysis/lifespan.py
      - semlenia/claims/dynamics.py
      - semlenia/pipeline/tables.py
      - semlenia/plots/lifespan.py
      - semlenia/plots/style.py
    outs:
      - figures/${profile}/lifespan.png: *in_git
      - figures/${profile}/lifespan.pdf: *in_git
      - figures/${profile}/lifespan.csv: *in_git

  contest:
    desc: The generated texts behind notebook 07.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} contest
    deps:
      - semlenia/method
      - semlenia/engine
      - semlenia/calibration.py
      - semlenia/benchmark
      - semlenia/pipeline/contest.py
    params:
      - params/${profile}.yaml: [substrates, tasks.computer, sampling, benchmark]
    outs:
      - data/${profile}/contest

  benchmark:
    desc: Notebook 07, calibrated steering against its baselines.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 07_benchmark
    deps:
      - notebooks/07_benchmark.ipynb
      - data/${profile}/contest
      - data/recorded/tuning.csv
      - semlenia/benchmark/scoring.py
      - semlenia/analysis/encoder.py
      - semlenia/analysis/lifespan.py
      - semlenia/claims/steering.py
      - semlenia/plots/benchmark.py
      - semlenia/plots/lifespan.py
      - semlenia/plots/style.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/benchmark.png: *in_git
      - figures/${profile}/benchmark.pdf: *in_git
      - figures/${profile}/probability.png: *in_git
      - figures/${profile}/probability.pdf: *in_git
      - figures/${profile}/survival.png: *in_git
      - figures/${profile}/survival.pdf: *in_git
      - figures/${profile}/benchmark.csv: *in_git
      - figures/${profile}/survival.csv: *in_git

  explorer:
    desc: Notebook 08 and the explorer page.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 08_explorer
    deps:
      - notebooks/08_explorer.ipynb
      - data/${profile}/sweeps
      - semlenia/explorer
      - semlenia/analysis/orbits.py
      - semlenia/phenotypes
      - semlenia/pipeline/labelling.py
      - semlenia/analysis/encoder.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/explorer.html: *in_git

  start:
    desc: Notebook 00.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 00_start_here
    deps:
      - notebooks/00_start_here.ipynb
      - semlenia/method
      - semlenia/engine
      - semlenia/calibration.py
      - semlenia/display.py
      - semlenia/playground.py
    params:
      - params/${profile}.yaml: [substrates.first]

  speed:
    desc: The engine beside the loop, one flat batch and the floor. Run nothing else meanwhile.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 09_speed
    deps:
      - notebooks/09_speed.ipynb
      - semlenia/method
      - semlenia/engine
      - semlenia/analysis/speed.py
      - semlenia/analysis/floor.py
      - semlenia/analysis/costs.py
    params:
      - params/${profile}.yaml: [substrates.first, tasks.computer, grid, sampling, speed]
    outs:
      - figures/${profile}/speed.csv: *in_git
      - figures/${profile}/speed_sizes.csv: *in_git

  srt_modules:
    desc: Notebook 10, the SRT's architecture.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 10_srt_modules
    deps:
      - notebooks/10_srt_modules.ipynb
      - srt/model.py
      - srt/modules
      - srt/wiring.py
      - srt/analysis.py
      - srt/cost.py
      - srt/grounding
      - srt/view.py
      - data/recorded/phonetics.csv
      - semlenia/claims/architecture.py
    params:
      - params/${profile}.yaml: [srt]
    outs:
      - figures/${profile}/srt_parameters.csv: *in_git

  srt_speed:
    desc: Notebook 11, the SRT beside its bare backbone. Run nothing else meanwhile.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 11_srt_speed
    deps:
      - notebooks/11_srt_speed.ipynb
      - srt/model.py
      - srt/modules
      - srt/wiring.py
      - srt/cost.py
      - srt/generation.py
    params:
      - params/${profile}.yaml: [srt]
    outs:
      - figures/${profile}/srt_speed.csv: *in_git

  srt_corpus:
    desc: The SRT's documents, in the annotation schema.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} srt-corpus
    deps:
      - data/${profile}/platforms
      - data/seed/signs.yaml
      - srt/data/metapragmatics.py
      - srt/data/pitchfork.py
      - srt/data/seed.py
      - srt/data/sentences.py
      - srt/data/speeches.py
      - srt/data/synthetic.py
      - semlenia/pipeline/srt_corpus.py
    params:
      - params/${profile}.yaml: [encoder, srt_corpus]
    outs:
      - data/${profile}/srt_corpus

  srt_data:
    desc: Notebook 12, the schema, the simulator and the corpora.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 12_srt_data
    deps:
      - notebooks/12_srt_data.ipynb
      - data/${profile}/srt_corpus
      - semlenia/plots/training.py
    params:
      - params/${profile}.yaml: [srt_corpus]
    outs:
      - figures/${profile}/pitchfork.png: *in_git
      - figures/${profile}/pitchfork.pdf: *in_git
      - figures/${profile}/srt_corpus.csv: *in_git

  srt_pretrain:
    desc: Train the SRT's own modules on a frozen backbone.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} srt-pretrain
    deps:
      - data/${profile}/srt_corpus
      - srt/modules
      - srt/wiring.py
      - srt/training
      - srt/grounding
      - semlenia/pipeline/srt_models.py
    params:
      - params/${profile}.yaml: [encoder, srt.backbone, srt.vision_model, srt.vision_words, srt_pretraining]
    outs:
      - data/${profile}/srt_pretrained
      - figures/${profile}/srt_pretrained_curves.csv: *in_git

  srt_training:
    desc: Notebook 13, the held-out losses and the gates.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 13_srt_training
    deps:
      - notebooks/13_srt_training.ipynb
      - data/${profile}/srt_pretrained
      - figures/${profile}/srt_pretrained_curves.csv
      - semlenia/pipeline/srt_tables.py
      - semlenia/plots/training.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/srt_pretraining.png: *in_git
      - figures/${profile}/srt_pretraining.pdf: *in_git
      - figures/${profile}/srt_held_out.csv: *in_git
      - figures/${profile}/srt_gates.csv: *in_git

  srt_finetune:
    desc: Fine-tune it on the four tasks, with LoRA.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} srt-finetune
    deps:
      - data/${profile}/srt_pretrained
      - srt/modules
      - srt/wiring.py
      - srt/training
      - semlenia/pipeline/srt_models.py
    params:
      - params/${profile}.yaml: [encoder, srt_finetuning]
    outs:
      - data/${profile}/srt_finetuned
      - figures/${profile}/srt_finetuned_curves.csv: *in_git

  srt_tasks:
    desc: Notebook 14, the four tasks.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 14_srt_tasks
    deps:
      - notebooks/14_srt_tasks.ipynb
      - data/${profile}/srt_finetuned
      - figures/${profile}/srt_finetuned_curves.csv
      - srt/writing.py
      - semlenia/pipeline/srt_tables.py
      - semlenia/plots/training.py
    params:
      - params/${profile}.yaml: [encoder]
    outs:
      - figures/${profile}/srt_finetuning.png: *in_git
      - figures/${profile}/srt_finetuning.pdf: *in_git
      - figures/${profile}/srt_tasks.csv: *in_git

  srt_own:
    desc: Notebook 15, from a plain corpus to contested signs and their annotation.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 15_srt_own_corpus
    deps:
      - notebooks/15_srt_own_corpus.ipynb
      - data/${profile}/platforms
      - srt/modules
      - srt/wiring.py
      - srt/training
      - srt/annotation
      - srt/data
      - srt/fitting.py
      - semlenia/pipeline/srt_tables.py
      - semlenia/plots/training.py
    params:
      - params/${profile}.yaml: [judge.model, srt_corpus.first_year, srt_own]
    outs:
      - figures/${profile}/planted.png: *in_git
      - figures/${profile}/planted.pdf: *in_git
      - figures/${profile}/srt_planted.csv: *in_git
      - figures/${profile}/srt_signs.csv: *in_git

  srt_control:
    desc: The same fine-tuning with no SRT, which is the paper's baseline B6.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} srt-control
    deps:
      - data/${profile}/srt_pretrained
      - srt/training
      - semlenia/pipeline/srt_models.py
    params:
      - params/${profile}.yaml: [encoder, srt_finetuning]
    outs:
      - data/${profile}/srt_control
      - figures/${profile}/srt_control_curves.csv: *in_git

  srt_writing:
    desc: Notebook 16, bridges and commentaries.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 16_srt_writing
    deps:
      - notebooks/16_srt_writing.ipynb
      - semlenia/claims/falsification.py
      - data/${profile}/srt_pretrained
      - data/${profile}/srt_finetuned
      - data/${profile}/srt_control
      - srt/evaluation/responses.py
      - srt/evaluation/proxies.py
      - srt/evaluation/ratings.py
      - srt/evaluation/statistics.py
      - srt/evaluation/probes.py
      - semlenia/pipeline/srt_evaluation.py
      - semlenia/plots/evaluation.py
    params:
      - params/${profile}.yaml: [encoder, srt_evaluation.signs, srt_evaluation.answer_tokens]
    outs:
      - data/${profile}/srt_ratings
      - figures/${profile}/srt_writing.png: *in_git
      - figures/${profile}/srt_writing.pdf: *in_git
      - figures/${profile}/srt_writing.csv: *in_git

  srt_bifurcation:
    desc: Notebook 17, r̂ on simulations, unseen signs and history.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 17_srt_bifurcation
    deps:
      - notebooks/17_srt_bifurcation.ipynb
      - semlenia/claims/falsification.py
      - data/${profile}/srt_pretrained
      - data/${profile}/srt_finetuned
      - data/${profile}/platforms
      - data/${profile}/evaluation
      - data/seed/pairs-test.csv
      - srt/evaluation/bifurcation.py
      - srt/evaluation/warning.py
      - srt/evaluation/contested.py
      - srt/evaluation/history.py
      - srt/evaluation/datasets.py
      - srt/evaluation/statistics.py
      - srt/evaluation/probes.py
      - semlenia/pipeline/srt_evaluation.py
      - semlenia/plots/evaluation.py
    params:
      - params/${profile}.yaml: [srt_evaluation.signs, srt_evaluation.simulations, srt_evaluation.head_texts, srt_evaluation.ramps, srt_evaluation.history_signs]
    outs:
      - figures/${profile}/srt_warning.png: *in_git
      - figures/${profile}/srt_warning.pdf: *in_git
      - figures/${profile}/srt_bifurcation.png: *in_git
      - figures/${profile}/srt_bifurcation.pdf: *in_git
      - figures/${profile}/srt_bifurcation.csv: *in_git

  srt_iconic:
    desc: Notebook 18, iconic grounding.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 18_srt_iconic
    deps:
      - notebooks/18_srt_iconic.ipynb
      - semlenia/claims/falsification.py
      - data/${profile}/srt_pretrained
      - data/${profile}/evaluation
      - srt/evaluation/iconic.py
      - srt/evaluation/datasets.py
      - srt/evaluation/statistics.py
      - srt/evaluation/probes.py
      - semlenia/pipeline/srt_evaluation.py
      - semlenia/plots/evaluation.py
    params:
      - params/${profile}.yaml: [srt_evaluation.signs, srt_evaluation.pseudowords, srt_evaluation.rated_words, srt_evaluation.drift_tokens]
    outs:
      - figures/${profile}/srt_iconic.png: *in_git
      - figures/${profile}/srt_iconic.pdf: *in_git
      - figures/${profile}/srt_iconic.csv: *in_git

  srt_language:
    desc: Notebook 19, language ability.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 19_srt_language
    deps:
      - notebooks/19_srt_language.ipynb
      - semlenia/claims/falsification.py
      - data/${profile}/srt_pretrained
      - data/${profile}/srt_finetuned
      - data/${profile}/evaluation
      - srt/evaluation/language.py
      - srt/evaluation/datasets.py
      - semlenia/pipeline/srt_language.py
      - srt/evaluation/statistics.py
      - srt/evaluation/probes.py
      - semlenia/pipeline/srt_evaluation.py
      - semlenia/plots/evaluation.py
    params:
      - params/${profile}.yaml: [srt_evaluation.windows, srt_evaluation.questions]
    outs:
      - figures/${profile}/srt_language.png: *in_git
      - figures/${profile}/srt_language.pdf: *in_git
      - figures/${profile}/srt_language.csv: *in_git

  srt_ablations:
    desc: Notebook 20, the ablations.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 20_srt_ablations
    deps:
      - notebooks/20_srt_ablations.ipynb
      - semlenia/claims/falsification.py
      - data/${profile}/srt_pretrained
      - srt/modules
      - srt/wiring.py
      - srt/training
      - srt/evaluation/ablations.py
      - semlenia/pipeline/srt_ablations.py
      - srt/evaluation/statistics.py
      - srt/evaluation/probes.py
      - semlenia/pipeline/srt_evaluation.py
      - semlenia/plots/evaluation.py
    params:
      - params/${profile}.yaml: [encoder, srt_ablations, srt_evaluation.signs]
    outs:
      - figures/${profile}/srt_ablations.png: *in_git
      - figures/${profile}/srt_ablations.pdf: *in_git
      - figures/${profile}/srt_ablations.csv: *in_git

  together:
    desc: Notebook 21, the homeostatic loop on an SRT.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 21_together
    deps:
      - notebooks/21_together.ipynb
      - data/${profile}/srt_pretrained
      - semlenia/method
      - semlenia/engine
      - semlenia/calibration.py
      - semlenia/reflexive.py
      - semlenia/pipeline/together.py
      - srt/evaluation/proxies.py
      - srt/evaluation/responses.py
      - srt/evaluation/statistics.py
      - srt/evaluation/probes.py
      - semlenia/pipeline/srt_evaluation.py
      - semlenia/plots/evaluation.py
    params:
      - params/${profile}.yaml: [encoder, together, srt_evaluation.signs]
    outs:
      - figures/${profile}/together.png: *in_git
      - figures/${profile}/together.pdf: *in_git
      - figures/${profile}/together.csv: *in_git

  claims:
    desc: Notebook 22, claims.json and docs/claims.md.
    cmd: ${python} -m semlenia.pipeline --profile ${profile} notebook 22_claims
    deps:
      - notebooks/22_claims.ipynb
      - semlenia/claims
      - figures/${profile}/reach.csv
      - figures/${profile}/table1.csv
      - figures/${profile}/agreement.csv
      - figures/${profile}/cart.csv
      - figures/${profile}/published_rule.csv
      - figures/${profile}/table2.csv
      - figures/${profile}/divergence.csv
      - figures/${profile}/inertia_models.csv
      - figures/${profile}/inertia_fits.csv
      - figures/${profile}/lifespan.csv
      - figures/${profile}/benchmark.csv
      - figures/${profile}/survival.csv
      - figures/${profile}/srt_parameters.csv
      - figures/${profile}/srt_writing.csv
      - figures/${profile}/srt_bifurcation.csv
      - figures/${profile}/srt_iconic.csv
      - figures/${profile}/srt_language.csv
      - figures/${profile}/srt_ablations.csv
    outs:
      - figures/${profile}/srt_shuffled.csv: *in_git
      - figures/${profile}/claims.json: *in_git

plots:
  - SRT pretraining:
      x: step
      y: {"figures/${profile}/srt_pretrained_curves.csv": [language, first link, basin, r, alignment]}
  - SRT fine-tuning:
      x: step
      y: {"figures/${profile}/srt_finetuned_curves.csv": [language, coverage, completeness, outcome]}
