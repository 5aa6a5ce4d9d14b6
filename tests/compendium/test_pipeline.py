"""DVC itself, and the Makefile, on a scratch copy of the project."""

import json
import re
import sys
from pathlib import Path

import pandas as pd
import pytest
from safetensors import safe_open

import semlenia as sl
from compendium import runs
from compendium.lenia.labelled import labelled
from compendium.study import Study
from tests.compendium.scratch import add_run, add_stage, call, edit, make, write_notebook

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


def recipe(heading, language):
    section = (ROOT / "docs" / "extending.md").read_text().partition(f"## {heading}")[2].partition("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.S)


def without_stages():
    text = Path("dvc.yaml").read_text()
    Path("dvc.yaml").write_text(text[: text.index("  # Semantic Lenia's runs")] + "\nplots: []\n")


def test_a_figure_follows_an_edit_of_the_growth_function(checkout):
    assert call("dvc", "repro", "figure3").count("Running stage") == 3
    assert "Running stage" not in call("dvc", "repro", "figure3")
    assert "Drawn from orbits: stored; seed 42; nothing changed." in make("figure", "FIG=3")

    edit("semlenia/method/growth.py", "2 * arrays.exp", "3 * arrays.exp")
    said = make("figure", "FIG=3")
    assert "Drawn from orbits: trial; seed 42; DVC finds semlenia/method modified." in said
    assert Path(re.search(r"Saved as (\S+)", said)[1]).read_bytes() != Path("figures/smoke/figure3.png").read_bytes()
    assert "run_orbits" in make("status", fails=True)

    # This process still holds the old function, as a kernel would.
    edit("semlenia/method/growth.py", "3 * arrays.exp", "4 * arrays.exp")
    grid = sl.Sweep.load(runs.stored(Study(), "orbits") / "grid.parquet")
    assert max(run.growth.max() for run in grid) > 2


def test_the_docs_recipe_adds_a_figure(checkout):
    write_notebook("17_repetition", *recipe("A new figure", "py"))
    add_stage(recipe("A new figure", "yaml")[0])
    call("dvc", "repro", "17_repetition")
    assert Path("figures/smoke/repetition.png").read_bytes().startswith(b"\x89PNG")

    edit("notebooks/17_repetition.ipynb", "seed = None", "seed = 7")
    assert "change sampling.seed in params.yaml" in call("dvc", "repro", "17_repetition", fails=True)
    assert Path("figures/smoke/repetition.png").exists()


def test_a_stage_names_the_file_or_helper_that_it_lacks_and_takes_magics(checkout):
    Path("compendium/helper.py").write_text("WORD = 'helped'")
    Path("data/own.txt").write_text("data")
    work = "from compendium.helper import WORD\nprint(WORD + ' ' + open('data/own.txt').read() + '!')"
    write_notebook("23_own", "profile = None", "%matplotlib inline\n" + work, tags=["own"])
    outs = "outs: [figures/smoke/notebooks/23_own.ipynb: *kept]"
    add_stage(f"  own:\n    cmd: ${{notebook}} 23_own\n    deps: [notebooks/23_own.ipynb]\n    {outs}")
    for lacking in ("compendium/helper.py", "data/own.txt"):
        assert f"The stage own reads {lacking}. Add that" in call("dvc", "repro", "own", fails=True)
        edit("dvc.yaml", "deps: [notebooks/23_own.ipynb", f"deps: [notebooks/23_own.ipynb, {lacking}")
    call("dvc", "repro", "own")
    assert "helped data!" in Path("figures/smoke/notebooks/23_own.ipynb").read_text()
    assert "helped data!" in call(sys.executable, "-m", "compendium", "draw", "own")


def test_with_no_network_a_fresh_run_stops_and_the_congress_model_stays(checkout):
    edit("params/smoke.yaml", "public_data: false", "public_data: true")
    _, *models = stored = [Path(f"data/smoke/srt_{name}/weights") for name in ("corpus", "pretrained", "congress")]
    for path in stored:
        path.parent.mkdir(parents=True)
        path.write_text("trained on press releases")
    call("dvc", "repro", "inputs")
    call("dvc", "commit", "--force", "run_srt_congress")
    assert "out of reach" in make("repro", "FRESH=1", fails=True)
    assert "up to date" in call("dvc", "status", "run_srt_congress")
    assert "Could not get 2021-08.jsonl" in call("dvc", "repro", "--force", "run_srt_congress", fails=True)
    assert [model.read_text() for model in models] == ["trained on press releases"] * 2


def test_a_fresh_run_discards_unfinished_work_and_a_plain_one_resumes_it(checkout):
    without_stages()
    others = [Path("data", name, "checkpoints/plain-0/work") for name in ("paper", "mine")]
    for path in others:
        path.parent.mkdir(parents=True)
        path.touch()
    steps = "job.folder / 'steps'"
    add_run("plain", f"[open({steps}, 'a').write('x'), open('.go'), ({steps}).read_text()][-1]")
    for words, expected in ((["repro"], "xx"), (["repro", "FRESH=1"], "x")):
        make("repro", "FRESH=1", fails=True)
        Path(".go").touch()
        make(*words)
        assert Path("data/smoke/plain/out.txt").read_text() == expected
        Path(".go").unlink()
    assert all(path.exists() for path in others)


def test_with_no_model_in_reach_a_fresh_run_changes_nothing(checkout, monkeypatch, tmp_path):
    without_stages()
    add_run("plain", "value", setting="substrates.first")
    make("repro")
    (work := Path("data/smoke/checkpoints/plain-0")).mkdir(parents=True)
    lock = Path("dvc.lock").read_text()
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert "pythia-14m is out of reach" in make("repro", "FRESH=1", fails=True)
    assert (Path("dvc.lock").read_text(), work.exists()) == (lock, True)


def test_a_notebook_runs_in_this_environment_whatever_the_kernels_and_the_tmpdir(checkout, monkeypatch, tmp_path):
    (other := tmp_path / "jupyter/kernels/python3").mkdir(parents=True)
    (other / "kernel.json").write_text(json.dumps({"argv": ["false"], "display_name": "other", "language": "python"}))
    (long := tmp_path / ("x" * 104)).mkdir()
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    monkeypatch.setenv("TMPDIR", str(long))
    write_notebook("23_own", "profile = None", "import sys\nopen('where', 'w').write(sys.prefix)")
    call(sys.executable, "-m", "compendium", "notebook", "23_own")
    assert Path("where").read_text() == sys.prefix


def test_the_docs_recipe_adds_a_task(checkout):
    edit("params.yaml", "  symphony:", recipe("A new prompt", "yaml")[0] + "  symphony:")
    call("dvc", "repro", "label_sweep@first-sea-whitened")
    cells = labelled(Study().root / "data/smoke/sweeps/first-sea-whitened")
    assert (cells.grid.provenance["words"][0], cells.cells["default"].notna().all()) == ("ocean", True)
    assert "run_sweep@second-sea-paper" in Study().pipeline.stages


def test_the_docs_recipe_adds_a_growth_function(checkout):
    write_notebook("18_thermostat", *recipe("A new growth function", "py"))
    add_stage(recipe("A new growth function", "yaml")[0])
    call("dvc", "repro", "18_thermostat")
    assert Path("figures/smoke/thermostat.png").read_bytes().startswith(b"\x89PNG")


def test_the_recipe_for_several_processes_gives_the_losses_of_one(checkout, monkeypatch):
    """The commands of docs/training.md, on two CPU processes."""
    monkeypatch.setenv("ACCELERATE_USE_CPU", "true")
    call("dvc", "repro", "run_srt_corpus")
    several = ["env", "DVC_STAGE=run_srt_pretrained", "torchrun", "--master-addr=127.0.0.1", "--nproc-per-node=2"]
    call(*several, "-m", "compendium", "notebook", "run/srt_pretrained")
    (kept,) = Path("data/smoke").glob("checkpoints/srt_pretrained-*/partial/*.safetensors")
    with safe_open(kept, "pt") as file:
        shared = pd.DataFrame(json.loads(file.metadata()["run"])["history"])
    call("dvc", "repro", "run_srt_pretrained")
    finished = runs.table(Path("data/smoke/srt_pretrained"), "curves")
    assert finished["language"].tolist() == shared["language"].tolist()  # it took up their checkpoint
    assert not kept.exists()
    call("dvc", "repro", "--force", "--single-item", "run_srt_pretrained")
    anew = runs.table(Path("data/smoke/srt_pretrained"), "curves")
    assert anew["language"].tolist() == pytest.approx(shared["language"].tolist(), rel=0.01)
