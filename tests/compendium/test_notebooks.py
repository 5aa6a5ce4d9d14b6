"""nbval runs every notebook on the smoke profile, in order, in a scratch folder. They call for those in run/."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from compendium.notebooks import Notebook

ROOT = Path(__file__).parents[2]
NBVAL = [
    sys.executable,
    "-m",
    "pytest",
    "-qx",
    "--nbval-lax",
    "--nbval-current-env",
    "-p",
    "tests.compendium.one_kernel",
]

pytestmark = pytest.mark.xdist_group("notebooks")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("notebooks")


def nbval(scratch, *paths):
    smoke = {"SEMLENIA_PROFILE": "smoke", "SEMLENIA_OUTPUT": str(scratch)}
    return subprocess.run([*NBVAL, *paths], cwd=ROOT, env=os.environ | smoke, capture_output=True, text=True)


def test_every_numbered_notebook_runs(scratch):
    done = nbval(scratch, *(notebook.path for notebook in Notebook.every(ROOT, "[0-9]*")))
    assert done.returncode == 0, done.stdout[-3000:]


def test_that_ran_every_slow_notebook_too(scratch):
    ran = {folder.name.split("-")[0].replace("sweeps", "sweep") for folder in (scratch / "trials" / "runs").iterdir()}
    assert ran == {notebook.path.stem for notebook in Notebook.every(ROOT, "run/*")}


@pytest.mark.slow
def test_a_notebook_that_leans_on_an_earlier_ones_variable_fails(tmp_path):
    for name, source in (("first", "left = 1"), ("second", "assert left")):
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), tmp_path / f"{name}.ipynb")
    assert "NameError" in nbval(tmp_path, tmp_path / "first.ipynb", tmp_path / "second.ipynb").stdout
