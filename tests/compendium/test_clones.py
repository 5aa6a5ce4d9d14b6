"""The committed results stay current in a copy of the project, however it was made and whatever cannot change them."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.compendium.scratch import call, edit, make

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("clones")]
ROOT = Path(__file__).parents[2]
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A repository of the files as they now are."""
    folder = tmp_path_factory.mktemp("origin")
    call("git", "init", folder)
    call(*GIT, f"--git-dir={folder}/.git", f"--work-tree={ROOT}", "add", "--all")
    call(*GIT, "-C", folder, "commit", "--quiet", "-m", "All")
    return folder


@pytest.fixture
def clone(origin, tmp_path, monkeypatch):
    call("git", "clone", "-c", "core.autocrlf=true", "-c", "core.symlinks=false", origin, tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "dvc"))


def stale():
    return list(json.loads(call("dvc", "status", "--json")))


def stale_runs():
    return [name for name in stale() if name.startswith("run_")]


def test_line_ends_links_litter_and_the_lack_of_git_make_nothing_stale(clone):
    for folder in ("semlenia/engine", "srt/model", "notebooks/run", "data/laptop/sweeps/first-computer-paper"):
        Path(folder, ".DS_Store").write_text("litter")
    assert stale() == []
    shutil.rmtree(".git")
    make("status")


def test_a_style_sheet_a_plot_an_interval_or_a_chat_client_reruns_no_model(clone):
    styles = ["srt/signs/report.css", "semlenia/explorer/explorer.css", "semlenia/plots/semlenia.mplstyle"]
    plots = ["semlenia/plots/phase.py", "srt/signs/plots.py", "compendium/lenia/blends.py"]
    intervals = ["semlenia/analysis/intervals.py", "srt/evaluation/statistics.py"]
    for name in [*styles, *plots, *intervals, "_semlenia_shared/chat.py"]:
        Path(name).write_text(Path(name).read_text() + "\n")
    assert "12_contested_words" in (names := stale())
    assert not [name for name in names if name.startswith(("run_", "label", "score"))]


def test_the_grid_and_the_pins_do(clone):
    edit("compendium/lenia/grids.py", "round(9)", "round(2)")
    assert "run_sweep@first-computer-paper" in stale_runs()
    edit("requirements-models.lock", "transformers==", "transformers>=")
    assert len(stale_runs()) == len(list(Path("notebooks/run").glob("*.ipynb"))) + 7  # there are eight sweeps


def test_dvc_shows_settings_and_verdicts_and_what_moved(clone):
    assert "verdicts.L01" in call("dvc", "metrics", "show")
    assert "Nothing differs" in make("compare")
    edit("params.yaml", "  alpha: 15.0\n  seeds: ", "  alpha: 15.0\n  seeds: 1")
    assert "lifespan.seeds" in call("dvc", "params", "diff")
    assert stale_runs() == ["run_lifespan"]
    edit("figures/laptop/metrics.json", '"blends": 0.', '"blends": 0.0')
    assert "scores.blends" in make("compare")
    edit("figures/laptop/metrics.json", '"not run"', '"reproduced"')
    assert "reproduced" in make("compare", fails=True)
