"""What is committed agrees with itself: the notebooks, dvc.yaml, the code and the stored results."""

import ast
import cProfile
import json
import os
import pstats
import re
import subprocess
import sys
from pathlib import Path

import pytest
from dvc.repo import Repo

import semlenia as sl
from compendium import runs
from compendium.__main__ import offered
from compendium.notebooks import Notebook
from compendium.reads import PLUMBING
from compendium.settings import inside, values_in
from compendium.study import Study
from tests import tiny
from tests.compendium.imports import modules_used

ROOT = Path(__file__).parents[2]
NOTEBOOKS = Notebook.every(ROOT, "[0-9]*") + Notebook.every(ROOT, "run/*")
STUDY = Study("laptop")
STAGES = STUDY.pipeline.stages
# What the plumbing hands to a notebook. An SRT's run takes only the model out of its substrate.
HANDED_OVER = {
    "job.sweep(": "semlenia.engine.sweeps",
    "with_control(": "semlenia.engine.sweeps",
    "study.load(": "_semlenia_shared.models.loading",
    "study.encoder(": "semlenia.analysis.encoder",
}
# These write files, name caches, ask a server or draw. None changes what a model writes, or a score.
IDLE = [
    *(path.removesuffix(".py").replace("/", ".") for path in PLUMBING),
    *(f"_semlenia_shared.{name}" for name in ("chat", "files", "identity", "marks", "progress")),
    *("semlenia.version", "srt.signs.plots"),
]
DOSE = [f"semlenia.dose.{path.stem}" for path in ROOT.glob("semlenia/dose/*.py")]
# What a stage imports by the way, and does not call for anything that it stores.
UNCALLED = {
    "label": ["semlenia.phenotypes.judge", *DOSE],
    "score_blends": [name for name in DOSE if "keywords" not in name],
    "score_together": ["semlenia.engine.substrate", "srt.evaluation.statistics"],
    "score_srt_writing": ["semlenia.engine.substrate"],
    "run_srt_signs": ["_semlenia_shared.bootstrap", "srt.annotation.review", "srt.annotation.agreement"],
    "run_srt_writing": [
        "srt.inference.briefs",
        "srt.inference.analysis",
        "srt.signs.measures.discovery",
        "srt.annotation.proposals",
        "srt.corpus.reading",
        "srt.corpus.terms",
    ],
}


def notebook_of(stage):
    name = f"run/{stage.run}" if stage.run else Path(stage.deps[0]).stem
    return Notebook.open(ROOT, name)


def code_of(stage):
    if " score " in stage.command:
        return "import semlenia.analysis.encoder, compendium." + stage.command.split()[-1].partition(":")[0]
    code = "\n".join(cell.source for cell in notebook_of(stage).code)
    return code + "".join(f"\nimport {module}" for call, module in HANDED_OVER.items() if call in code)


def test_dvc_deletes_no_result_before_a_rerun():
    assert all(out.persist and not out.use_cache for out in Repo(str(ROOT)).index.outs)


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda notebook: notebook.name)
def test_a_notebook_has_a_stage_a_cost_and_a_last_assertion_and_ties_each_open_parameter(notebook):
    assert any(f" {notebook.name} " in f"{stage.command} " for stage in STAGES.values())
    assert notebook.cost
    assert any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(notebook.code[-1].source)))
    assert {name for name, value in notebook.parameters.items() if value == "None"} - {"max_minutes"} == {
        "profile",
        *notebook.settings,
    }
    assert not any(cell.get("outputs") for cell in json.loads(notebook.path.read_text())["cells"])


@pytest.mark.parametrize("stage", [one for one in STAGES.values() if one.name != "inputs"], ids=lambda one: one.name)
def test_a_stage_depends_on_all_the_code_that_it_uses(stage):
    skipped = IDLE * bool(stage.inputs) + UNCALLED.get(re.sub(r"^label.*", "label", stage.name), [])
    skipped += ["semlenia.engine.substrate"] * stage.run.startswith("srt_")
    skipped += DOSE * (stage.run not in ("", "blends", "explorer"))
    used = (path.relative_to(ROOT).as_posix() for path in modules_used(ROOT, code_of(stage), skipped))
    assert not [path for path in used if not stage.reads(path)]
    assert stage.reads("requirements-models.lock") == bool(stage.inputs)


@pytest.mark.parametrize("rule", [{"mu": 0.5, "sigma": 0.1, "alpha": 3}, {"rule": "lenia"}, {"rule": "none"}, {}])
def test_only_the_dose_rule_calls_the_code_of_its_folder(llama, rule):
    """So the runs of the paper's rules need not depend on that folder."""
    with cProfile.Profile() as profile:
        sl.sweep(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), max_new_tokens=5, **rule)
    assert any("/semlenia/dose/" in file for file, _, _ in pstats.Stats(profile).stats) == (not rule)


@pytest.mark.parametrize("stage", [one for one in STAGES.values() if one.run], ids=lambda stage: stage.name)
def test_a_run_depends_on_the_settings_that_it_uses_and_no_others(stage):
    used = [setting.format(**stage.item) for setting in notebook_of(stage).settings.values()]
    used += ["public_data"] * stage.reads("data/sources.csv")
    assert values_in(STUDY.settings, stage.settings) == values_in(STUDY.settings, used)
    assert stage.inputs == [f"run/{stage.run}"] + ["public_data"] * stage.reads("data/sources.csv")


@pytest.mark.parametrize(
    ("stage", "not_needed"),
    [
        ("run_sweep@first-computer-paper", "semlenia/plots/style.py"),
        ("run_blends", "compendium/lenia/blends.py"),
        ("run_blends", "srt/model"),
        ("run_srt_reading", "semlenia/method/growth.py"),
        ("run_srt_pretrained", "compendium/srt/training.py"),
        ("figure2", "data/laptop/judge"),
        ("figure5", "data/laptop/ladder"),
        ("run_sweep@first-computer-paper", "semlenia/phenotypes/reader.py"),
        ("run_heavy", "semlenia/dose/rule.py"),
        ("run_blends", "compendium/lenia/steering/scores.py"),
        ("run_srt_congress", "srt/signs/measures/divergence.py"),
        ("run_srt_congress", "srt/corpus/tables.py"),
    ],
)
def test_slow_work_does_not_wait_on_what_it_does_not_use(stage, not_needed):
    assert (ROOT / not_needed).exists()
    assert not any(one.reads(not_needed) for one in STUDY.pipeline.with_upstream(STAGES[stage]))


@pytest.mark.parametrize("figure", [f"figure{number}" for number in range(1, 6)])
def test_a_notebook_sets_apart_the_parameters_that_its_figure_ignores(figure):
    notebook, names = offered(ROOT, figure)
    shown = notebook.code[0].source.partition(f"# Figure {figure[-1]} does not use")[0]
    assert {*re.findall(r"(?m)^(\w+) =", shown), "profile", "max_minutes"} == {*names}


def test_imports_are_followed_as_grimp_follows_them():
    import grimp

    graph = grimp.build_graph("semlenia", "_semlenia_shared", cache_dir=None)
    reached = {"semlenia.engine.sweeps", *graph.find_upstream_modules("semlenia.engine.sweeps")}
    expected = {ROOT.joinpath(*name.split(".")).with_suffix(".py") for name in reached}
    assert modules_used(ROOT, "import semlenia as sl\nsl.sweep") == expected


def test_every_stored_result_has_a_stage_and_no_stage_owns_the_rating_sheets():
    outs = [out for stage in STAGES.values() for out in stage.outs]
    paths = [*ROOT.glob("figures/laptop/*.*"), *ROOT.glob("data/laptop/*/**/*.*")]
    ownerless = [one for one in paths if not any(inside(STUDY.shown(one), out, "/") for out in outs)]
    assert {path.relative_to(ROOT).parts[2] for path in ownerless} - {"checkpoints"} == {"srt_ratings"}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/executed/*")), ids=lambda path: path.stem)
def test_an_executed_notebook_shows_no_missing_number_and_no_trial(path):
    assert not re.findall(r"\bnan\b|trials/|: trial;", re.sub(r'"image/png": ".*"', "", path.read_text()))


def test_the_figures_are_drawn_with_no_model_in_reach(tmp_path):
    if faults := runs.outdated(STUDY, [stage for stage in STAGES.values() if stage.inputs]):
        pytest.fail(f"{faults[0]}. Run `dvc repro`, or `dvc commit` if that cannot change a run.")
    code = "import sys; from compendium.__main__ import main\nfor n in range(1, 6):\n"
    code += " sys.argv[1:] = ['--profile', 'laptop', 'draw', f'figure{n}']; main()"
    cut_off = {"HF_HOME": tmp_path, "HF_HUB_OFFLINE": 1, "SEMLENIA_OUTPUT": tmp_path, "SEMLENIA_DATA_MIRROR": tmp_path}
    environment = os.environ | {name: str(value) for name, value in cut_off.items()}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("stored; seed 42; nothing changed.\nSaved as") == 5
    assert len(list((tmp_path / "figures" / "laptop").glob("figure?.png"))) == 5
