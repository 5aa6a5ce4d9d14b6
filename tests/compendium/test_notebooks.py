"""Every notebook on the smoke profile, in order, in a scratch folder. The numbered ones call for those in run/."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import torch
from IPython.core.formatters import DisplayFormatter

from compendium.notebooks import Notebook
from compendium.runs import recipe

ROOT = Path(__file__).parents[2]
READING = Notebook.every(ROOT, "[0-9]*")

pytestmark = pytest.mark.xdist_group("notebooks")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("notebooks")


@pytest.fixture(autouse=True)
def smoke(scratch, monkeypatch):
    monkeypatch.setenv("SEMLENIA_PROFILE", "smoke")
    monkeypatch.setenv("SEMLENIA_OUTPUT", str(scratch))
    monkeypatch.setenv("SEMLENIA_DATA_MIRROR", os.environ.get("SEMLENIA_DATA_MIRROR", str(scratch / "nothing")))
    monkeypatch.chdir(ROOT / "notebooks")
    with torch.enable_grad(), pd.option_context("display.max_colwidth", 50):  # notebooks change both
        yield


@pytest.mark.parametrize("notebook", READING, ids=lambda notebook: notebook.name)
def test_a_notebook_runs_and_shows_its_results(notebook):
    """In this process, since a kernel for each would spend minutes on imports."""
    variables = {}
    for cell in notebook.code:
        *body, last = ast.parse(cell.source).body
        shown = isinstance(last, ast.Expr)
        exec(compile(ast.Module(body if shown else [*body, last], []), notebook.name, "exec"), variables)
        if shown:
            value = eval(compile(ast.Expression(last.value), notebook.name, "eval"), variables)
            assert DisplayFormatter().format(value)[0]
    assert any(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(notebook.code[-1].source)))


def test_that_ran_every_slow_notebook_too(scratch):
    ran = {recipe(folder)["notebook"] for folder in (scratch / "trials" / "runs").iterdir()}
    assert ran == {notebook.path.stem for notebook in Notebook.every(ROOT, "run/*")}


@pytest.mark.slow
def test_they_run_in_real_kernels():
    command = [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env"]
    done = subprocess.run([*command, *(notebook.path for notebook in READING)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:]
