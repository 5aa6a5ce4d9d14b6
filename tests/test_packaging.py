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
