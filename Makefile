PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/.installed
export PATH := $(BIN):$(PATH)
export JUPYTER_PATH := $(abspath $(VENV))/share/jupyter:$(JUPYTER_PATH)

PYTEST := OMP_NUM_THREADS=1 "$(BIN)/pytest" -q -n 2 --dist loadgroup
FORCE := $(if $(filter-out 0,$(FRESH)),--force)

.PHONY: dvc run repro compare figure status ship site benchmark lab test test-slow test-all rehearse lint lock

run: $(READY)  ## the Happy→Computer sweep and its phase diagram, made anew and held against the stored one
	@"$(BIN)/python" -m compendium again

# Unlike `dvc repro --force`, this leaves a record of what is still to do, so plain `make repro` resumes it.
repro: dvc  ## every figure and table that is out of date; FRESH=1 first marks them all so, and the runs too
	$(if $(FORCE),"$(BIN)/python" -m compendium fresh && rm -f dvc.lock)
	"$(BIN)/dvc" repro

status: dvc  ## fails if any stage is out of date, and says why
	@"$(BIN)/dvc" status --quiet || { "$(BIN)/dvc" status; exit 1; }

compare: dvc  ## each verdict and headline score that differs from the committed one; fails if a verdict does
	@moved=$$("$(BIN)/dvc" metrics diff) && echo "$${moved:-Nothing differs.}" && ! echo "$$moved" | grep -q verdicts

figure: dvc  ## one figure of the paper, from the stored runs: make figure FIG=2; FRESH=1 recomputes those runs
	@case "$(FIG)" in [1-5]) ;; *) echo "Say which figure: make figure FIG=1, 2, 3, 4 or 5" >&2; exit 2;; esac
	$(if $(FORCE),"$(BIN)/python" -m compendium fresh figure$(FIG) && "$(BIN)/dvc" repro --force,@"$(BIN)/python" -m compendium draw) figure$(FIG)

ship: $(READY)  ## the stored Congress model and its card, into srt/pretrained/
	"$(BIN)/python" -m compendium ship

site: $(READY)  ## the docs, notebooks, API, explorer and a sample report, from the stored results, into build/site
	"$(BIN)/sphinx-build" --quiet --fail-on-warning --conf-dir docs --doctree-dir build/doctrees . build/site

benchmark: $(READY)  ## a timing or a search for constants, into data/recorded/: make benchmark WHAT=calls
	"$(BIN)/python" -m compendium.benchmarks $(WHAT)

lab: $(READY)
	"$(BIN)/jupyter" lab notebooks/00_start_here.ipynb --ServerApp.root_dir=.

test: $(READY)  ## the quick tests, and every notebook on the smoke profile, through nbval
	$(PYTEST) -m "not slow"

test-slow: $(READY)
	$(PYTEST) -m slow

test-all: test test-slow

rehearse: $(READY)  ## every stage on the paper profile, with tiny stand-in models, in a scratch folder
	"$(BIN)/python" tests/rehearse.py

lint: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

# A download has no .git folder, and DVC must be told so.
dvc: $(READY)
	$(if $(wildcard .git),,@"$(BIN)/dvc" config --local core.no_scm true)

# These packages can change what a model computes. They have a lock of their own, on which the runs depend.
MODEL_PINS := accelerate|bitsandbytes|peft|tokenizers|torch|transformers

# PyTorch pins its own CUDA libraries. Leaving them out lets a CPU build of it satisfy the lock too.
lock:  ## needs uv; keeps the pins that still fit pyproject.toml
	grep -hv '^-r' requirements.lock requirements-models.lock > requirements.tmp
	uv pip compile -q pyproject.toml --extra dev --universal --python-version 3.11 --no-annotate --no-header -o requirements.tmp
	grep -E '^($(MODEL_PINS))=' requirements.tmp > requirements-models.lock
	{ echo '-r requirements-models.lock'; grep -vE '^(cuda-|nvidia-|(triton|$(MODEL_PINS))=)' requirements.tmp; } > requirements.lock
	rm requirements.tmp

$(READY): requirements.lock requirements-models.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x "$(BIN)/python" || $(PYTHON) -m venv "$(VENV)"
	@echo "Installing the pinned packages into $(VENV). This takes a few minutes, once."
	"$(BIN)/python" -m pip install --quiet -r requirements.lock -e .
	touch $@
