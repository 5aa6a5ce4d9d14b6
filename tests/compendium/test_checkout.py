"""What is committed agrees with itself: the notebooks, dvc.yaml, the code and the stored results."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from compendium import runs
from compendium.__main__ import offered
from compendium.notebooks import Notebook
from compendium.parameters import values_in
from compendium.reads import PLUMBING
from compendium.stages import inside
from compendium.study import Study
from tests.compendium.imports import modules_used

ROOT = Path(__file__).parents[2]
NOTEBOOKS = Notebook.every(ROOT, "[0-9]*") + Notebook.every(ROOT, "run/*")
STUDY = Study("laptop")
STAGES = STUDY.pipeline.stages
# What the plumbing hands to a notebook. An SRT's run takes only the model out of its substrate.
HANDED_OVER = {
    "job.sweep(": "semlenia.engine.sweeps",
    "sweep_and_label(": "semlenia.engine.sweeps",
    "study.load(": "semlenia.engine.loading",
    "study.encoder(": "semlenia.analysis.encoder",
}


def notebook_of(stage):
    return Notebook.open(ROOT, stage.deps[0].removeprefix("notebooks/").removesuffix(".ipynb"))


def test_dvc_yaml_is_read_as_dvc_reads_it():
    from dvc.repo import Repo

    theirs = {}
    for stage in Repo(str(ROOT)).index.stages:
        settings = [setting for own in stage.params for setting in own.params]
        deps = [dep.def_path for dep in stage.deps if dep not in stage.params]
        theirs[stage.name] = deps, settings, [out.def_path for out in stage.outs]
        assert all(out.persist and not out.use_cache for out in stage.outs), "DVC would delete it before a rerun"
    assert {name: stage[1:] for name, stage in STAGES.items()} == theirs


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda notebook: notebook.name)
def test_a_notebook_has_a_stage_a_cost_and_a_last_assertion_and_ties_each_open_parameter(notebook):
    assert any(notebook_of(stage).name == notebook.name for stage in STAGES.values())
    assert notebook.cost
    assert any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(notebook.code[-1].source)))
    assert {name for name, value in notebook.parameters.items() if value == "None"} == {"profile", *notebook.settings}
    assert not any(cell.get("outputs") for cell in json.loads(notebook.path.read_text())["cells"])


@pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)
def test_a_stage_depends_on_all_the_code_that_it_uses(stage):
    code = "\n".join(cell.source for cell in notebook_of(stage).code)
    code += "".join(f"\nimport {module}" for call, module in HANDED_OVER.items() if call in code)
    skipped = ["semlenia.version"]
    if stage.name.startswith("run_"):
        skipped += [path.removesuffix(".py").replace("/", ".") for path in PLUMBING]
        skipped += ["semlenia.engine.substrate"] * ("srt_" in stage.name)
    used = (path.relative_to(ROOT).as_posix() for path in modules_used(ROOT, code, skipped))
    assert not [path for path in used if not stage.reads(path)]


@pytest.mark.parametrize("stage", [one for one in STAGES.values() if one.settings], ids=lambda stage: stage.name)
def test_a_run_depends_on_the_settings_that_it_uses_and_no_others(stage):
    item = dict(zip(["role", "task"], stage.name.partition("@")[2].split("-"), strict=False))
    used = [setting.format(**item) for setting in notebook_of(stage).settings.values()]
    used += ["public_data"] * stage.reads("data/sources.csv")
    assert values_in(STUDY.settings, stage.settings) == values_in(STUDY.settings, used)


@pytest.mark.parametrize(
    ("stage", "not_needed"),
    [
        ("run_sweep@first-computer-paper", "semlenia/plots/style.py"),
        ("run_blends", "compendium/lenia/blends.py"),
        ("run_blends", "srt/model.py"),
        ("run_srt_voices", "semlenia/method/growth.py"),
        ("run_srt_pretrained", "compendium/srt/training.py"),
        ("figure2", "data/laptop/judge"),
        ("figure5", "data/laptop/table3"),
    ],
)
def test_slow_work_does_not_wait_on_what_it_does_not_use(stage, not_needed):
    assert (ROOT / not_needed).exists()
    assert not any(one.reads(not_needed) for one in STUDY.pipeline.with_upstream(STAGES[stage]))


@pytest.mark.parametrize("figure", [f"figure{number}" for number in range(1, 6)])
def test_a_notebook_sets_apart_the_parameters_that_its_figure_ignores(figure):
    notebook, names = offered(ROOT, figure)
    shown = notebook.code[0].source.partition(f"# Figure {figure[-1]} does not use")[0]
    assert {*re.findall(r"(?m)^(\w+) =", shown), "profile"} == {*names}


def test_imports_are_followed_as_grimp_follows_them():
    import grimp

    graph = grimp.build_graph("semlenia", "_semlenia_shared", cache_dir=None)
    reached = {"semlenia.engine.sweeps", *graph.find_upstream_modules("semlenia.engine.sweeps")}
    expected = {ROOT.joinpath(*name.split(".")).with_suffix(".py") for name in reached}
    assert modules_used(ROOT, "import semlenia as sl\nsl.sweep") == expected


def test_every_stored_result_has_a_stage_and_no_stage_owns_the_rating_sheets():
    outs = [out for stage in STAGES.values() for out in stage.outs]
    paths = [*ROOT.glob("figures/laptop/*.*"), *ROOT.glob("figures/laptop/*/*"), *ROOT.glob("data/laptop/*/*")]
    ownerless = [one for one in paths if not any(inside(STUDY.shown(one), out, "/") for out in outs)]
    assert {path.parent.name for path in ownerless} - {"checkpoints"} == {"srt_ratings"}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/executed/*")), ids=lambda path: path.stem)
def test_an_executed_notebook_shows_no_missing_number_and_no_trial(path):
    assert not re.findall(r"\bnan\b|trials/|: trial;", re.sub(r'"image/png": ".*"', "", path.read_text()))


def test_the_figures_are_drawn_with_no_model_in_reach(tmp_path):
    if faults := runs.outdated(STUDY, [stage for name, stage in STAGES.items() if name.startswith("run_")]):
        pytest.fail(f"{faults[0]}. Run `dvc repro`, or `dvc commit` if that cannot change a run.")
    code = "import sys; from compendium.__main__ import main\nfor n in range(1, 6):\n"
    code += " sys.argv[1:] = ['--profile', 'laptop', 'draw', f'figure{n}']; main()"
    cut_off = {"HF_HOME": tmp_path, "HF_HUB_OFFLINE": 1, "SEMLENIA_OUTPUT": tmp_path, "SEMLENIA_DATA_MIRROR": tmp_path}
    environment = os.environ | {name: str(value) for name, value in cut_off.items()}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("stored; seed 42; nothing changed.\nSaved as") == 5
    assert len(list((tmp_path / "figures" / "laptop").glob("figure?.png"))) == 5
