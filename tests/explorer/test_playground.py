"""The widget of notebook 00: as an object, and in a JupyterLab that the test starts."""

import json
import os
import subprocess
import sys
import time
from html import escape
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import semlenia as sl
from semlenia.playground import Playground
from tests import tiny

ROOT = Path(__file__).parents[2]


@pytest.fixture
def playground(llama):
    return Playground(llama, tiny.PROMPT, tiny.WORDS)


def test_it_follows_its_controls_and_explains_bad_input(playground, llama):
    playground.controls["manual"].value = True
    cell = {"mu": 0.5, "sigma": 0.04, "alpha": 15}
    for name, value in cell.items():
        playground.controls[name].value = value
    expected = sl.generate(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), **cell, max_new_tokens=60)
    assert playground.view.value == expected._repr_html_()
    playground.controls["words"].value = ""
    assert "concept is empty" in playground.status.value
    assert playground.view.value == ""


def test_text_streams_in_and_only_sliders_that_are_in_use_show(playground):
    shown = []
    playground.view.observe(lambda change: shown.append(change["new"]), "value")
    playground.controls["best_of"].value = 1
    assert len(shown) > len(playground.run.tokens) / 2
    assert playground.status.value == ""
    for name in ("mu", "sigma", "alpha"):
        assert playground.controls[name].disabled
    row = next(row for row in playground.children if playground.controls["mu"] in getattr(row, "children", ()))
    assert row.layout.display == "none"
    playground.controls["manual"].value = True
    assert row.layout.display is None
    assert playground.run.mu == playground.controls["mu"].value


def test_an_interrupt_does_not_leave_it_writing(playground):
    shown = []

    def interrupt(change):
        if "▍" in change["new"]:
            shown.append(change["new"])
            raise KeyboardInterrupt

    playground.view.observe(interrupt, "value")
    with pytest.raises(KeyboardInterrupt):
        playground.controls["seed"].value = 1
    assert "Stopped" in playground.status.value
    assert playground.view.value == shown[-1].replace("▍", "")


def test_only_commas_part_words_and_the_others_are_at_hand(playground):
    playground.controls["words"].value = "w1 w2"
    assert playground.run.provenance["words"] == ["w1 w2"]
    assert len(playground.run.candidates) > 1
    assert all(text in playground.view.value for text in playground.run.candidates["text"].map(escape))


def test_no_cell_keeps_the_kernel_from_the_widget():
    cells = nbformat.read(ROOT / "notebooks/00_start_here.ipynb", 4).cells
    *checks, shown = cells[-1].source.splitlines()
    assert all(line.startswith("assert ") for line in checks)
    assert shown.startswith("Tab([steering, reading]")


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook that holds the widget."""
    source = "from semlenia.playground import Playground\nfrom tests import tiny\n"
    source += "Playground(tiny.substrate(), tiny.PROMPT, tiny.WORDS)"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)], metadata=kernel), tmp_path / "one.ipynb"
    )
    places = {
        f"JUPYTER{name}_DIR": str(tmp_path / name) for name in ("_RUNTIME", "_CONFIG", "LAB_WORKSPACES", "LAB_SETTINGS")
    }
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.news_url=None"]
    options += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command, variables = [sys.executable, "-m", "jupyterlab", *options], os.environ | places | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, cwd=tmp_path, env=variables) as server:
        try:
            while not list(tmp_path.glob("_RUNTIME/jpserver-*.html")):
                assert server.poll() is None
                time.sleep(0.2)
            about = json.loads(next(tmp_path.glob("_RUNTIME/jpserver-*.json")).read_text())
            yield f"{about['url']}lab/tree/one.ipynb?token={about['token']}"
        finally:
            server.terminate()


@pytest.mark.slow
def test_in_jupyterlab(browser, lab, llama):
    page, patience = browser.new_page(), {"timeout": 180_000}
    page.goto(lab, **patience)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'", **patience
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    output, concept = page.locator(".jp-OutputArea"), page.get_by_label("Concept")
    for words in (tiny.WORDS, ["w3", "w4"]):
        concept.fill(", ".join(words), **patience)
        concept.press("Enter")
        run = sl.generate(llama, tiny.PROMPT, llama.kernel(words), max_new_tokens=60)
        expect(output).to_contain_text(run.text, **patience)
        expect(output).to_contain_text(f"a dose of {run.mu:.1%}", **patience)
        expect(output).not_to_contain_text("Writing…", **patience)
    concept.fill("")
    concept.press("Enter")
    expect(output.get_by_role("alert")).to_contain_text("concept is empty", **patience)
