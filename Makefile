PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
READY := $(VENV)/.installed
export PATH := $(BIN):$(PATH)

STAGE_1 := sweeps
STAGE_2 := figure2
STAGE_3 := orbits
STAGE_4 := hardware
STAGE_5 := figure5

NBVAL := OMP_NUM_THREADS=1 SEMLENIA_PROFILE=smoke "$(BIN)/pytest" -q --nbval-lax --nbval-current-env
CLAIMS_NOTEBOOK := notebooks/22_claims.ipynb
SRT_NOTEBOOKS := $(sort $(wildcard notebooks/*_srt_*.ipynb notebooks/*_together.ipynb))
LENIA_NOTEBOOKS := $(sort $(filter-out $(SRT_NOTEBOOKS) $(CLAIMS_NOTEBOOK),$(wildcard notebooks/*.ipynb)))

.PHONY: run repro figure tune record lab test smoke-lenia smoke-srt smoke-claims rehearse lint lock

run: $(READY)  ## the Happy→Computer sweep and its phase diagram
	"$(BIN)/dvc" repro diagram settings
	@"$(BIN)/python" -m semlenia.pipeline show

repro: $(READY)  ## every figure and table
	"$(BIN)/dvc" repro

figure: $(READY)  ## one figure of the paper, and only what it needs: make figure FIG=2
	@case "$(FIG)" in [1-5]) ;; *) echo "Say which figure: make figure FIG=1, 2, 3, 4 or 5" >&2; exit 2;; esac
	"$(BIN)/dvc" repro $(STAGE_$(FIG))
	@echo "Figure $(FIG) is in figures/$$(sed -n 's/^profile: *//p' params.yaml)/figure$(FIG).png"

tune: $(READY)  ## the search behind the steering defaults, into data/recorded/tuning.csv
	"$(BIN)/python" -m semlenia.pipeline tune

record: $(READY)  ## what needs a GPU, into data/recorded/: make record WHAT=light, heavy, training or pair
	"$(BIN)/python" -m semlenia.pipeline.gpu $(WHAT)

lab: $(READY)
	"$(BIN)/jupyter" lab

test: $(READY)  ## the tests, then every notebook on the smoke profile, in a scratch folder
	OMP_NUM_THREADS=1 "$(BIN)/pytest" -q -n 2
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
	SEMLENIA_OUTPUT="$$scratch" $(MAKE) --no-print-directory -j 2 smoke-claims

# Each paper's notebooks run in order, on a core of their own. The claims need the tables of both.
smoke-lenia:
	$(NBVAL) $(LENIA_NOTEBOOKS)
smoke-srt:
	$(NBVAL) $(SRT_NOTEBOOKS)
smoke-claims: smoke-lenia smoke-srt
	$(NBVAL) $(CLAIMS_NOTEBOOK)

rehearse: $(READY)  ## every stage on the paper profile, with tiny stand-in models, in a scratch folder
	"$(BIN)/python" tests/rehearse.py

lint: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

# PyTorch pins its own CUDA libraries. Leaving them out lets a CPU build of it satisfy the lock too.
lock:  ## needs uv; keeps the pins that still fit pyproject.toml
	uv pip compile -q pyproject.toml --extra dev --universal --python-version 3.11 --no-annotate --no-header -o requirements.lock
	grep -vE '^(cuda-|nvidia-|triton=)' requirements.lock > requirements.tmp && mv requirements.tmp requirements.lock

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x "$(BIN)/python" || $(PYTHON) -m venv "$(VENV)"
	@echo "Installing the pinned packages into $(VENV). This takes a few minutes, once."
	"$(BIN)/python" -m pip install --quiet -r requirements.lock -e .
	touch $@
