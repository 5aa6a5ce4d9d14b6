"""A stage may open no file of the checkout that dvc.yaml does not list for it. DVC would miss a change to that file."""

import os
import sys
from pathlib import Path
from typing import Any

from .settings import inside
from .stages import Pipeline, checkout

# These say where things go and which settings apply. They decide no run, so a run need not list them.
PLUMBING = [
    f"compendium/{name}.py"
    for name in ("notebooks", "public", "reads", "runs", "settings", "stages", "study", "timing", "verdicts")
]
# Importing a library opens all of it. A test holds the parts that each stage lists against those that it uses.
LIBRARIES = ["_semlenia_shared", "semlenia", "srt"]


def watch() -> None:
    """If this process is a stage, then from now on opening such a file is an error."""
    root = checkout().resolve()
    pipeline = Pipeline(root)
    if not (stage := pipeline.running()):
        return
    free = [
        *stage.outs,
        *PLUMBING,
        *LIBRARIES,
        "dvc.yaml",
        "dvc.lock",
        "params.yaml",
        "params",
        "trials",
        "data/public",
        "data/recorded/pipeline.csv",
    ]
    free += [pipeline.data + name for name in ("checkpoints", "inputs.yaml", "pipeline.csv", "srt_ratings")]
    free += ["semlenia.egg-info"]  # some installers leave it here, and Python reads it to list the packages
    elsewhere = (sys.prefix, os.environ.get("HF_HOME"), os.environ.get("SEMLENIA_DATA_MIRROR"))
    free += [os.path.relpath(folder, root) for folder in elsewhere if folder]

    def check(event: str, given: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(given[0], int) or given[2] & os.O_WRONLY:
            return
        if not (opened := os.path.abspath(os.fsdecode(given[0]))).startswith(f"{root}{os.sep}"):
            return
        path = _source(Path(opened)).relative_to(root)
        ours = path.suffix == ".ipynb" or path.name == "__init__.py" or any(part[0] == "." for part in path.parts)
        known = stage.reads(path.as_posix()) or any(inside(path.as_posix(), one, "/") for one in free)
        if not (ours or known) and (root / path).is_file():
            raise ValueError(f"The stage {stage.name} reads {path}. Add that to its `deps` in dvc.yaml.")

    sys.addaudithook(check)


def _source(path: Path) -> Path:
    """Python opens a module's compiled copy in its place."""
    return path.parents[1] / f"{path.name.partition('.')[0]}.py" if path.parent.name == "__pycache__" else path
