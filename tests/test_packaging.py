import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EVERY_MODULE = """import importlib, pkgutil, sys, {0}
for module in pkgutil.walk_packages({0}.__path__, "{0}."):
    importlib.import_module(module.name)
assert not {{"compendium", "{1}"}} & sys.modules.keys()
"""
AS_A_USER = """import os, sys
sys.modules["compendium"] = None
import semlenia as sl, srt
assert all(os.path.abspath(package.__file__).startswith(os.getcwd()) for package in (sl, srt))
model = sl.Substrate.load("EleutherAI/pythia-14m")
sweep = sl.sweep(model, "Life is", model.kernel(["ocean"]), mu=[0.4, 0.5], sigma=[0.1, 0.2], alpha=9, max_new_tokens=5)
sweep.to_html("sweep.html", model)
sweep.plot()
assert "loss_Democrat" in srt.analyze(srt.load_pretrained("congress"), "The southern border").to_frame()
"""


def test_semlenia_works_beside_the_subtitle_parser_called_srt(tmp_path):
    (tmp_path / "srt.py").write_text("SUBTITLES = True")
    code = EVERY_MODULE.format("semlenia", "srt") + "import srt; assert srt.SUBTITLES"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


@pytest.mark.slow
def test_the_wheel_holds_the_libraries_with_their_data_and_nothing_else(tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True)
    names = [name for name in zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist() if "dist-info" not in name]
    assert {name.partition("/")[0] for name in names} == {"_semlenia_shared", "semlenia", "srt"}
    assert {"semlenia/explorer/explorer.js", "srt/pretrained/congress/srt_config.json"} <= {*names}
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    subprocess.run([sys.executable, "-c", AS_A_USER], cwd=tmp_path, check=True)
