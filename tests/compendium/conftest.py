import os
import shutil
import sys
from pathlib import Path

import pytest

from compendium.study import Study
from tests.compendium.scratch import edit

ROOT = Path(__file__).parents[2]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the project with no results, set to the smoke profile."""
    root = tmp_path / "checkout"
    code = ("_semlenia_shared", "compendium", "semlenia", "srt")
    for name in (*code, "params", "notebooks", "data/seed", "data/labels", "data/recorded"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("executed", "__pycache__", "congress"))
    for name in ("dvc.yaml", ".dvcignore", "Makefile", "params.yaml", "requirements-models.lock", "data/sources.csv"):
        shutil.copy(ROOT / name, root / name)
    (root / ".dvc").mkdir()
    (root / ".dvc" / "config").write_text("[core]\nno_scm = true\nanalytics = false\ncheck_update = false\n")
    edit(root / "params.yaml", "profile: laptop", "profile: smoke")
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "dvc"))
    for name in ("SEMLENIA_PROFILE", "SEMLENIA_OUTPUT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SEMLENIA_DATA_MIRROR", str(tmp_path / "mirror"))
    return root


@pytest.fixture(autouse=True)
def no_earlier_study():
    Study.latest = None
