import hashlib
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

from semlenia.pipeline import public, sweeps
from semlenia.pipeline.execute import execute
from semlenia.pipeline.study import Study
from tests.analysis.test_published import CLEAN

ROOT = Path(__file__).parents[2]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the project, set to the smoke profile."""
    root = tmp_path / "checkout"
    for name in ("params", "notebooks", "semlenia"):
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
    pins.assign(sha256=hashlib.sha256(b"[]").hexdigest()).to_csv(checkout / public.PINS, index=False)
    for address in pins["address"]:
        (tmp_path / "mirror" / address).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mirror" / address).write_text("[]")
    (tmp_path / "mirror" / public.FOLDER).mkdir(parents=True)
    for name in public.SWEEPS.values():
        (tmp_path / "mirror" / public.FOLDER / name).write_text(CLEAN)
    return tmp_path / "mirror"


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
        execute(Study(), "sweep", {"geometri": "paper"})


def test_a_stored_sweep_is_reused_only_with_the_same_settings(checkout):
    first, again = (sweeps.phase_sweep(Study(), "first", "computer", "paper")[0] for _ in range(2))
    assert first.provenance == again.provenance
    edit(checkout, "seed: 42", "seed: 7")
    assert sweeps.phase_sweep(Study(), "first", "computer", "paper")[0].to_frame()["seed"].eq(7).all()


def test_dvc_draws_the_diagram_and_then_has_nothing_to_do(checkout):
    dvc("init", "--no-scm")
    assert dvc("repro", "diagram").count("Running stage") == 2
    assert (checkout / "figures" / "smoke" / "diagram.png").read_bytes().startswith(b"\x89PNG")
    assert str(checkout) not in next((checkout / "data" / "smoke" / "notebooks").iterdir()).read_text()
    assert "Running stage" not in dvc("repro", "diagram")


def test_a_later_run_picks_up_data_that_was_out_of_reach(checkout, mirror, monkeypatch):
    dvc("init", "--no-scm")
    for folder, found in ((mirror / "nothing", 0), (mirror, 2)):
        monkeypatch.setenv("SEMLENIA_DATA_MIRROR", str(folder))
        dvc("repro", "public_retry")
        assert len(public.published(Study())) == found
    assert "Running stage" not in dvc("repro", "public_retry")


def test_downloads_are_checked_before_they_are_kept(checkout, mirror, monkeypatch):
    folder = mirror / public.FOLDER
    next(folder.iterdir()).write_text("<html>Please log in</html>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=mirror)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(public, "ADDRESS", f"http://127.0.0.1:{server.server_port}/{public.FOLDER}/")
        monkeypatch.setattr(public, "GITHUB", f"http://127.0.0.1:{server.server_port}/")
        (mirror / "platforms" / "democrats.json").write_text("changed")
        public.fetch(Study())
        server.shutdown()
    assert len(public.published(Study())) == 1
    assert [path.name for path in (Study().data / "platforms").iterdir()] == ["republicans.json"]
    assert public.evaluation_file(Study(), "test.txt").read_text() == "[]"


def test_tables_hold_no_formulas(checkout):
    Study().save_table(pd.DataFrame({"text": [" =1+1", "plain"], "number": [-1, 2]}), "table")
    assert (checkout / "figures" / "smoke" / "table.csv").read_text() == "text,number\n' =1+1,-1\nplain,2\n"
