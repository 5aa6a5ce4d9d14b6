"""What a reader runs by hand obeys the reader, says what it used, and harms nothing."""

import os
import re
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import semlenia as sl
from compendium import runs
from compendium.__main__ import _draw
from compendium.srt.evaluation import offer
from compendium.study import Study, start
from tests.compendium.scratch import add_run, call, edit, study_with


def made(study, name, **given):
    return (runs.stored(study, name, **given) / "out.txt").read_text()


def store(name, text):
    """As if the pipeline had made it."""
    (folder := Path("data/smoke", name)).mkdir(parents=True)
    (folder / "out.txt").write_text(text)
    runs.keep_inputs(Study())
    call("dvc", "commit", "--force", f"run_{name}")


def test_a_parameter_that_is_edited_and_saved_is_what_runs(checkout, capsys):
    _draw(checkout, "figure2", {})
    edit("notebooks/02_phenotypes.ipynb", "seed = None", "seed = 7")
    _draw(checkout, "figure2", {})
    captions = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Drawn from")]
    assert "trial; seed 7; sampling.seed = 7" in captions[1]
    seeds = [sl.Sweep.load(path).to_frame()["seed"].unique().tolist() for path in Path("trials").rglob("grid.parquet")]
    assert sorted(seeds) == [[7]] * 2 + [[42]] * 2
    assert len({path.read_bytes() for path in Path("trials").rglob("figure2.png")}) == 2  # neither replaced the other
    assert all(re.match(r"sweeps-\w+-computer", path.name) for path in Path("trials/runs").iterdir())  # and no judge
    assert not {"figures", "dvc.lock"} & {*os.listdir()}


def test_the_stored_run_is_used_until_its_settings_or_its_code_change(checkout, capsys):
    add_run("plain", "(value, word)", ["semlenia/method"])
    store("plain", "stored")
    assert made(study_with(sampling__seed=42, grid__mu__count=9), "plain", word="own") == "stored"
    assert made(study_with(sampling__seed=7), "plain") == "(7, 'own')"
    assert made(Study(), "plain", word="other") == "(42, 'other')"
    assert made(study := Study(), "plain") == "stored"
    edit("semlenia/method/growth.py", "2 * arrays.exp", "3 * arrays.exp")
    os.utime("semlenia/method/growth.py", (1, 1))  # as if it was edited before this process began
    assert made(study, "plain") == "(42, 'own')"
    assert "DVC finds semlenia/method modified" in capsys.readouterr().err


def test_only_a_run_notebooks_code_decides_its_run(checkout):
    add_run("plain", "value")
    store("plain", "stored")
    notebook = nbformat.read(path := "notebooks/run/plain.ipynb", 4)
    notebook.metadata["language_info"] = {"name": "python", "version": "3.11.7"}  # as JupyterLab saves it
    notebook.cells[0].metadata["scrolled"], notebook.cells[0].execution_count = True, 1
    notebook.cells += [nbformat.v4.new_markdown_cell("A remark."), nbformat.v4.new_code_cell("")]
    nbformat.write(notebook, path)
    assert made(Study(), "plain") == "stored"
    edit(path, "str(value)", "str(value + 1)")
    assert made(Study(), "plain") == "43"


def test_a_long_trial_is_not_started_until_it_is_allowed(checkout):
    add_run("first", "value")
    add_run("second", "(stored(study, 'first') / 'out.txt').read_text()", ["data/${profile}/first"], "geometry")
    for name in ("first", "second"):
        notebook = nbformat.read(path := f"notebooks/run/{name}.ipynb", 4)
        notebook.cells.append(nbformat.v4.new_markdown_cell("**Cost.** 270 MB, then 2 to 3 minutes."))
        nbformat.write(notebook, path)
    with pytest.raises(ValueError, match=r"(?s)sampling.seed = 7.*about 6 minutes.*max_minutes = 6.*To go back"):
        made(study_with(sampling__seed=7, max_minutes=5), "second")
    assert not Path("trials").exists()
    assert made(study_with(sampling__seed=7, max_minutes=6), "second") == "7"
    assert made(study_with(sampling__seed=7, max_minutes=5), "second") == "7"  # by now it costs nothing


def test_a_parameter_that_is_set_too_late_is_not_passed_over(checkout):
    study = start("test", variables := {"seed": None}, seed="sampling.seed")
    variables["seed"] = 7
    with pytest.raises(ValueError, match="`seed` was set after"):
        runs.stored(study, "sweep")


@pytest.mark.parametrize(
    "change", [("params.yaml", "seed: 42", "seed: 7"), ("params/smoke.yaml", "sampling:", "sampling:\n  seed: 7")]
)
def test_a_stored_run_of_edited_settings_is_not_used(checkout, change):
    add_run("plain", "value")
    store("plain", "stored")
    edit(*change)
    assert made(Study(), "plain") == "7"


def test_a_change_reaches_the_runs_that_follow_from_it(checkout):
    Path("word.txt").write_text("old")
    add_run("first", "(value, (study.root / 'word.txt').read_text())", ["word.txt"])
    add_run("second", "(stored(study, 'first') / 'out.txt').read_text()", ["data/${profile}/first"], "geometry")
    assert made(Study(), "second") == "(42, 'old')"
    assert made(study_with(sampling__seed=7), "second") == "(7, 'old')"
    Path("word.txt").write_text("new")
    assert made(Study(), "second") == "(42, 'new')"


@pytest.mark.parametrize(
    ("typed", "following", "others"),
    [
        ({"blends__max_new_tokens": 9}, ["blends"], ["lifespan"]),
        ({"srt__backbone": "any/model"}, ["srt_congress", "srt_reading", "srt_writing"], ["srt_ablations"]),
        ({"srt_pretraining__paragraphs": 9}, ["srt_pretrained", "srt_congress", "srt_reading"], ["srt_corpus"]),
    ],
)
def test_a_parameter_reaches_the_runs_that_follow_from_it(typed, following, others):
    study = study_with(**typed)
    assert [name for name in following + others if runs.Plan(study, name, {}).changes()] == following


def test_a_task_of_the_readers_own_is_swept(checkout):
    sea = {"title": "Sea", "prompt": "Work is", "words": ["ocean"], "alpha": [15]}
    study = study_with(tasks=Study().value("tasks") | {"sea": sea})
    assert sl.Sweep.load(runs.stored(study, "sweep", task="sea") / "grid.parquet").provenance["prompt"] == "Work is"


def test_a_model_in_a_folder_is_noticed_when_it_changes(checkout):
    add_run("plain", "(study.root / word / 'srt_config.json').read_text()")
    Path("mine").mkdir()
    for text in ("old", "newer"):
        Path("mine/srt_config.json").write_text(text)
        assert made(Study(), "plain", word="mine") == text


def test_a_run_that_was_saved_with_a_value_of_its_own_does_not_pass_for_the_one_asked_for(checkout):
    add_run("plain", "value")
    edit("notebooks/run/plain.ipynb", "value = None", "value = 7")
    with pytest.raises(ValueError, match="gives `value` a value of its own"):
        made(Study(), "plain")


def test_unfinished_work_is_resumed_only_by_the_same_code_and_settings(checkout):
    add_run("plain", "value", ["semlenia/method"])

    def job(value=None):
        return runs.Job("plain", {"value": value, "word": "own"}, value="sampling.seed")

    first = job().folder
    assert job().folder == first != job(7).folder
    edit("semlenia/method/growth.py", "2 * arrays.exp", "3 * arrays.exp")
    assert job().folder != first
    assert not Path("data/smoke").exists()


def test_a_run_may_not_use_a_setting_that_its_stage_lacks(checkout):
    add_run("plain", "value")
    edit("notebooks/run/plain.ipynb", "sampling.seed", "geometry")
    with pytest.raises(ValueError, match="run_plain uses geometry"):
        made(Study(), "plain")


def test_what_a_run_will_cost_is_said_before_it_starts(checkout, capsys):
    with pytest.raises(OSError, match="not found"):
        runs.stored(study_with(substrates__first=str(checkout / "nowhere")), "sweep")
    assert "270 MB" in capsys.readouterr().err


def test_a_parameter_that_a_figure_ignores_is_refused(checkout):
    said = call(sys.executable, "-m", "compendium", "draw", "figure2", "-p", "judge", "any", fails=True)
    assert "figure2 does not use judge. It takes models, task, prompt" in said


def test_a_sheet_is_never_replaced(tmp_path):
    texts = pd.DataFrame({"system": ["a", "b"], "task": "bridge", "id": "freedom", "text": ["One.", "Two."]})
    offer(texts, tmp_path, "Bridge").write_text("a day's work")
    names = [offer(own, tmp_path, "Bridge").name for own in (texts, texts.assign(text=["Three.", "Four."]), texts)]
    assert names == ["Bridge.csv", "Bridge-2.csv", "Bridge.csv"]
    assert (tmp_path / "Bridge.csv").read_text() == "a day's work"
    assert "Three." in (tmp_path / "Bridge-2.csv").read_text()
