import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
import pytest
from safetensors import safe_open

import semlenia as sl
from compendium import public, runs, stages
from compendium.execute import execute
from compendium.lenia.published import published
from compendium.notebooks import Notebook
from compendium.parameters import checked, filled
from compendium.study import Study, start
from tests.phenotypes.test_published import CLEAN

ROOT = Path(__file__).parents[2]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the project, set to the smoke profile."""
    root = tmp_path / "checkout"
    for name in ("params", "notebooks", "compendium", "semlenia", "srt"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("executed", "__pycache__"))
    (root / "data").mkdir()
    for name in ("dvc.yaml", ".dvcignore", public.PINS):
        shutil.copy(ROOT / name, root / name)
    (root / "params.yaml").write_text("profile: smoke\n")
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DVC_NO_ANALYTICS", "1")
    for name in ("SEMLENIA_PROFILE", "SEMLENIA_OUTPUT", "SEMLENIA_DATA_MIRROR"):
        monkeypatch.delenv(name, raising=False)
    return root


@pytest.fixture
def mirror(tmp_path, checkout):
    """Stand-ins for the public files. The copied project pins their hashes."""
    pins = pd.read_csv(checkout / public.PINS)
    pins["address"] = pins["folder"] + "/" + pins["address"].str.rpartition("/")[2]
    known = pins["sha256"].notna()
    pins.loc[known, "sha256"] = hashlib.sha256(b"[]").hexdigest()
    pins.to_csv(checkout / public.PINS, index=False)
    for address, hashed in zip(pins["address"], known, strict=True):
        (tmp_path / "mirror" / address).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mirror" / address).write_text("[]" if hashed else CLEAN)
    return tmp_path / "mirror"


def write_run(checkout, name, work):
    """A run notebook with one parameter from the profile, which writes `work` to out.txt."""
    cells = [
        ("seed = 42  # profile: sampling.seed\nprofile = None\nstored_as = None", ["parameters"]),
        (
            "from compendium.public import public_file\nfrom compendium.runs import Job, stored\n"
            f"job = Job({name!r}, globals())\nstudy = job.study\n"
            f"(job.folder / 'out.txt').write_text(str({work}))\njob.finish()",
            [],
        ),
    ]
    notebook = json.loads((checkout / "notebooks" / "run" / "sweep.ipynb").read_text())
    like = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    notebook["cells"] = [
        like | {"id": f"c{n}", "source": source, "metadata": {"tags": tags}} for n, (source, tags) in enumerate(cells)
    ]
    (checkout / "notebooks" / "run" / f"{name}.ipynb").write_text(json.dumps(notebook))


def made(name, **given):
    return (runs.stored(Study(), name, **given) / "out.txt").read_text()


def edit(checkout, old, new):
    path = checkout / "params" / "smoke.yaml"
    path.write_text(path.read_text().replace(old, new, 1))


def dvc(*arguments):
    done = subprocess.run(["dvc", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("profile", ["smoke", "laptop", "paper"])
def test_every_profile_is_valid(checkout, profile):
    grid = Study(profile).settings.grid.axes()
    assert (len(grid["mu"]) * len(grid["sigma"]) == 779) == (profile != "smoke")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("temperature:", "temprature:", "sampling.temprature is not a known setting"),
        ("seed: 42", "seed: '42'", "sampling.seed: must be a valid integer"),
        ("device_noise: false", "device_noise: no", "sampling.device_noise: must be a valid boolean"),
        ("seed: 42", "seed: 42\n  seed: 43", "duplicate key"),
        ("dtype: float32", "dtype: fp32", "substrates.first.dtype"),
    ],
)
def test_a_bad_setting_names_itself(checkout, old, new, message):
    edit(checkout, old, new)
    with pytest.raises(ValueError, match=message):
        Study()


def test_a_misspelt_notebook_parameter_stops_the_stage(checkout):
    with pytest.raises(ValueError, match="no parameter geometri"):
        execute(Study(), "run/sweep", {"geometri": "paper"})
    with pytest.raises(ValueError, match="no parameter promt"):
        runs.stored(Study(), "sweep", promt="A")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("steps", "80", "`steps`.*valid integer"), ("concept", "sea", "`concept`.*valid list"), ("model", 3, "`model`")],
)
def test_a_bad_parameter_names_itself(checkout, name, value, message):
    written = {key: one.default for key, one in Notebook.open(checkout, "03_orbits").parameters.items()}
    with pytest.raises(ValueError, match=message):
        start("03_orbits", written | {name: value})


def test_a_readers_value_stays_and_the_rest_follow_the_profile(checkout):
    variables = {key: one.default for key, one in Notebook.open(checkout, "03_orbits").parameters.items()}
    start("03_orbits", variables := variables | {"steps": 7})
    assert (variables["steps"], variables["model"]) == (7, "EleutherAI/pythia-14m")


@pytest.mark.parametrize("profile", ["smoke", "laptop", "paper"])
def test_a_model_keeps_its_pin_and_precision_on_the_way_through_a_notebook(profile):
    study = Study(profile)
    notebook = Notebook.open(study.root, "run/ladder")
    models = checked(notebook, study.settings, filled(notebook, study.settings))["models"]
    assert models == study.settings.ladder.model_dump()["models"]


def test_a_stored_sweep_is_reused_only_with_the_same_settings(checkout):
    first, again = (sl.Sweep.load(runs.stored(Study(), "sweep") / "grid.parquet") for _ in range(2))
    assert first.provenance == again.provenance
    edit(checkout, "seed: 42", "seed: 7")
    assert sl.Sweep.load(runs.stored(Study(), "sweep") / "grid.parquet").to_frame()["seed"].eq(7).all()


def test_a_run_is_redone_when_a_run_or_a_file_that_it_read_changes(checkout):
    (checkout / "word.txt").write_text("old")
    write_run(checkout, "first", "study.file('word.txt').read_text()")
    write_run(checkout, "second", "(stored(study, 'first') / 'out.txt').read_text()")
    assert made("second") == "old"
    (checkout / "word.txt").write_text("new")
    assert made("second") == "new"


def test_a_run_is_redone_when_its_data_comes_and_kept_when_it_goes(checkout, mirror, monkeypatch):
    write_run(checkout, "needy", "bool(public_file(study, 'democrats.json'))")
    for folder, had in ((mirror / "nothing", "False"), (mirror, "True"), (mirror / "nothing", "True")):
        monkeypatch.setenv("SEMLENIA_DATA_MIRROR", str(folder))
        shutil.rmtree(Study().data / "platforms", ignore_errors=True)
        assert made("needy") == had


@pytest.mark.parametrize("name", ["democrats.json", "sweep_computer_llama8b_a15.csv"])
def test_a_fetched_file_is_checked_again_when_its_pin_changes(checkout, mirror, monkeypatch, name):
    monkeypatch.setenv("SEMLENIA_DATA_MIRROR", str(mirror))
    write_run(checkout, "needy", f"public_file(study, {name!r}).read_text()[-3:]")
    assert made("needy") != "new"
    pins = pd.read_csv(checkout / public.PINS)
    row = pins["address"].str.endswith(name)
    (path := mirror / pins["address"][row].item()).write_text(path.read_text() + "new")
    if name == "democrats.json":
        pins.loc[row, "sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    else:
        pins.loc[row, "address"] = f"another-commit/{name}"
    pins.to_csv(checkout / public.PINS, index=False)
    assert made("needy") == "new"


def test_a_trial_touches_no_result_and_no_checkpoint(checkout):
    write_run(checkout, "plain", "seed")
    staged = runs.Job("plain", {"seed": 42, "profile": None, "stored_as": "plain"})
    (staged.folder / "half.txt").write_text("unfinished")
    assert [made("plain"), made("plain", seed=1)] == ["42", "1"]
    Study().save_table(pd.DataFrame({"a": [1]}), "table")
    assert [path.name for path in (checkout / "data" / "smoke").rglob("*.*")] == ["half.txt"]
    assert not (checkout / "figures").exists()


def test_what_a_run_will_cost_is_said_before_it_starts(checkout, capsys):
    with pytest.raises(OSError, match="not found"):
        runs.stored(Study(), "sweep", model=str(checkout / "nowhere"))
    assert "270 MB" in capsys.readouterr().err


def test_a_new_task_is_one_entry(checkout):
    edit(checkout, "  symphony:", "  sea: {title: Sea, prompt: Work is, words: [ocean], alpha: [15]}\n  symphony:")
    assert "sea" in filled(Notebook.open(checkout, "01_sweeps"), Study().settings)["tasks"]
    assert "sweeps/second-sea-paper" in stages.dvc_yaml(Study())


@pytest.mark.slow
def test_dvc_draws_the_diagram_and_then_has_nothing_to_do(checkout):
    dvc("init", "--no-scm")
    assert dvc("repro", "diagram").count("Running stage") == 2
    assert (checkout / "figures" / "smoke" / "diagram.png").read_bytes().startswith(b"\x89PNG")
    assert "Running stage" not in dvc("repro", "diagram")


@pytest.mark.slow
def test_a_later_run_picks_up_data_that_was_out_of_reach(checkout, mirror, monkeypatch):
    write_run(checkout, "needy", 'bool(public_file(study, "democrats.json"))')
    (checkout / "dvc.yaml").write_text(stages.dvc_yaml(Study()))
    dvc("init", "--no-scm")
    for folder, found in ((mirror / "nothing", 0), (mirror, 2)):
        monkeypatch.setenv("SEMLENIA_DATA_MIRROR", str(folder))
        dvc("repro", "public_retry", "run_needy")
        assert len(published(Study())) == found
        assert (Study().data / "needy" / "out.txt").read_text() == str(bool(found))
    assert "Running stage" not in dvc("repro", "public_retry", "run_needy")


def test_downloads_are_checked_before_they_are_kept(checkout, mirror, monkeypatch):
    next((mirror / public.AUTHORS_FOLDER).iterdir()).write_text("<html>Please log in</html>")
    (mirror / "platforms" / "democrats.json").write_text("changed")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=mirror)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(public, "GITHUB", f"http://127.0.0.1:{server.server_port}/")
        public.fetch(Study())
        assert len(published(Study())) == 1
        server.shutdown()
    assert [path.name for path in (Study().data / "platforms").iterdir()] == ["republicans.json"]
    assert public.public_file(Study(), "test.txt").read_text() == "[]"


def test_tables_hold_no_formulas(checkout):
    Study().save_table(pd.DataFrame({"text": [" =1+1", "plain"], "number": [-1, 2]}), "table")
    assert (Study().figures / "table.csv").read_text() == "text,number\n' =1+1,-1\nplain,2\n"


@pytest.mark.slow
def test_the_recipe_for_several_processes_gives_the_losses_of_one(checkout, monkeypatch):
    """The commands of docs/training.md, on two CPU processes."""
    shutil.copytree(ROOT / "data" / "seed", checkout / "data" / "seed")
    monkeypatch.setenv("SEMLENIA_DATA_MIRROR", str(checkout / "nothing"))
    monkeypatch.setenv("ACCELERATE_USE_CPU", "true")
    alone, several = [sys.executable], ["torchrun", "--master-addr=127.0.0.1", "--nproc-per-node=2"]

    def run(launcher, step):
        done = subprocess.run([*launcher, "-m", "compendium", step], capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr[-3000:]

    run(alone, "srt-corpus")
    run(several, "srt-pretrain")
    (kept,) = Study().data.glob("checkpoints/srt_pretrained-*/partial/*.safetensors")
    with safe_open(kept, "pt") as file:
        shared = pd.DataFrame(json.loads(file.metadata()["run"])["history"])
    run(alone, "srt-pretrain")
    finished = runs.table(Study().data / "srt_pretrained", "curves")
    assert finished["language"].tolist() == shared["language"].tolist()  # it took up their checkpoint
    run(alone, "srt-pretrain")
    anew = runs.table(Study().data / "srt_pretrained", "curves")
    assert anew["language"].tolist() == pytest.approx(shared["language"].tolist(), rel=0.01)
