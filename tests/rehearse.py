"""`make rehearse`: every stage on the `paper` profile, in a scratch copy, with the smoke profile's models and sizes."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from ruamel.yaml import YAML

from compendium.settings import read

ROOT = Path(__file__).parents[1]
STAND_INS = {"name", "revision", "backbone", "vision_model"}


def shrunk(paper, smoke, key=""):
    """The paper's geometry, precisions, quantization, strengths and rates stay as they are."""
    if isinstance(paper, dict):
        if paper.get("attention") == "eager":  # the stand-in's attention scores reach 400,000, which overflows float16
            paper = paper | {"dtype": "float32"}
        return {name: shrunk(value, smoke.get(name, value), name) for name, value in paper.items()}
    if isinstance(paper, list) and isinstance(paper[0], dict):
        return [shrunk(one, smoke[0]) for one in paper]
    if key in STAND_INS:
        return smoke
    return min(paper, smoke) if type(paper) is int else paper


def main():
    yaml = YAML(typ="safe")
    yaml.default_flow_style = False  # in the flow style, a long line may be wrapped inside a key
    with tempfile.TemporaryDirectory() as folder:
        for name in (
            "_semlenia_shared",
            "compendium",
            "semlenia",
            "srt",
            "notebooks",
            "params",
            "data/labels",
            "data/recorded",
            "data/seed",
        ):
            shutil.copytree(ROOT / name, Path(folder, name), ignore=shutil.ignore_patterns("executed", "__pycache__"))
        for name in ("dvc.yaml", "requirements-models.lock", ".dvcignore", "data/sources.csv", "docs/widget.png"):
            Path(folder, name).parent.mkdir(exist_ok=True)
            shutil.copy(ROOT / name, Path(folder, name))
        paper, smoke = (read(ROOT, name) for name in ("paper", "smoke"))
        small = shrunk(paper, smoke)
        small["srt_own"]["paragraphs"] = 600  # in fewer press releases, no word is frequent enough for the report
        yaml.dump(small, Path(folder, "params", "paper.yaml"))
        yaml.dump(yaml.load(ROOT / "params.yaml") | {"profile": "paper"}, Path(folder, "params.yaml"))
        subprocess.run(["dvc", "init", "--no-scm", "--quiet"], cwd=folder, check=True)
        subprocess.run(["dvc", "repro", "--keep-going"], cwd=folder, check=True)
        assert Path(folder, "figures", "paper", "claims.json").is_file()


if __name__ == "__main__":
    main()
