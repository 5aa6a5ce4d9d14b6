"""What is committed agrees with itself: the notebooks, the default profile, dvc.yaml and the stored runs."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
import yaml

from compendium import runs, stages
from compendium.imports import modules_used
from compendium.notebooks import Notebook
from compendium.parameters import filled
from compendium.study import Study

ROOT = Path(__file__).parents[2]
NOTEBOOKS = Notebook.every(ROOT, "[0-9]*") + Notebook.every(ROOT, "run/*")
STAGES = yaml.safe_load((ROOT / "dvc.yaml").read_text())["stages"]


@pytest.fixture
def study(monkeypatch, tmp_path):
    monkeypatch.delenv("SEMLENIA_OUTPUT", raising=False)
    monkeypatch.setenv("SEMLENIA_DATA_MIRROR", str(tmp_path))
    study = Study("laptop")
    study.trials = tmp_path  # so that only what is committed can be found
    return study


def test_dvc_yaml_follows_from_the_notebooks(study):
    assert stages.dvc_yaml(study) == (ROOT / "dvc.yaml").read_text(), "run `make stages`"


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda notebook: notebook.name)
def test_a_notebook_shows_the_default_profiles_values_and_says_what_it_costs(study, notebook):
    for name, value in filled(notebook, study.settings).items():
        written = notebook.parameters[name].default
        entries = name in ("models", "tasks", "baselines") and isinstance(value, dict)  # a profile may have more
        assert written.items() <= value.items() if entries else written == value
    assert notebook.cost


def test_every_run_is_stored_with_the_default_profiles_settings(study):
    for notebook in Notebook.every(ROOT, "run/*"):
        assert runs.find(study, notebook.path.stem), notebook.name
    for (_, model), (_, task), geometry in product(
        study.settings.substrates, study.settings.tasks, ["paper", "whitened"]
    ):
        own = {"prompt": task.prompt, "concept": task.words, "alpha": task.alpha}
        assert runs.find(study, "sweep", model=model.model_dump(), **own, geometry=geometry)


@pytest.mark.parametrize(
    ("stage", "needed", "not_needed"),
    [
        ("sweep", "semlenia/engine/calibration.py", "semlenia/plots/style.py"),
        ("sweep", "semlenia/method/growth.py", "srt/model.py"),
        ("srt_pretrain", "srt/model.py", "compendium/srt/training.py"),
        ("srt_pretrain", "srt/grounding/phonetics.safetensors", "srt/annotation/review.py"),
        ("figure2", "semlenia/plots/phenotypes.py", "data/${profile}/judge"),
        ("explorer", "semlenia/explorer/explorer.js", "semlenia/engine/tree.py"),
    ],
)
def test_a_stage_depends_on_what_it_uses_and_no_more(stage, needed, not_needed):
    def covered(path):
        return any(Path(path).is_relative_to(dep) for dep in STAGES[stage]["deps"])

    assert covered(needed)
    assert not covered(not_needed)


def test_imports_are_followed_as_grimp_follows_them():
    import grimp

    graph = grimp.build_graph("semlenia", "srt", cache_dir=None)
    reached = {"semlenia.engine.sweeps", *graph.find_upstream_modules("semlenia.engine.sweeps")}
    expected = {ROOT.joinpath(*name.split(".")).with_suffix(".py") for name in reached}
    assert modules_used(ROOT, "import semlenia as sl\nsl.sweep") == expected


def test_the_figures_are_drawn_with_no_model_in_reach(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "laptop").mkdir()
    for path in (ROOT / "data" / "laptop").iterdir():
        if path.name not in ("public", "checkpoints"):
            (tmp_path / "data" / "laptop" / path.name).symlink_to(path)
    code = "import sys; from compendium.__main__ import main\nfor n in range(1, 6):\n"
    code += " sys.argv[1:] = ['--profile', 'laptop', 'draw', f'figure{n}']; main()"
    cut_off = {"HF_HOME": tmp_path, "HF_HUB_OFFLINE": 1, "SEMLENIA_OUTPUT": tmp_path, "SEMLENIA_DATA_MIRROR": tmp_path}
    environment = os.environ | {name: str(value) for name, value in cut_off.items()}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(list((tmp_path / "figures" / "laptop").glob("figure?.png"))) == 5
