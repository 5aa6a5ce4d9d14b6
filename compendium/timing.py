"""The pipeline's own record of how long each stage took, at which commit and on which CPU."""

import csv
import os
import subprocess
import time
from pathlib import Path
from typing import Any

import archspec.cpu
import psutil

from _semlenia_shared.files import locked, replacing

from .settings import DEFAULT_PROFILE


def machine() -> dict[str, Any]:
    """The CPU's design, such as zen3, and how many threads may work."""
    return {"cpu": archspec.cpu.host().name, "threads": os.environ.get("OMP_NUM_THREADS") or os.cpu_count()}


def table_of(root: Path, profile: str) -> Path:
    return root / "data" / ("recorded" if profile == DEFAULT_PROFILE else profile) / "pipeline.csv"


def record_stage(root: Path, profile: str, stage: str) -> None:
    """Replace the stage's row with the time since this process began. A download has no commit."""
    seconds = round(time.time() - psutil.Process().create_time())
    commit = subprocess.run("git rev-parse --short HEAD", shell=True, capture_output=True, text=True).stdout.strip()
    row, path = {"stage": stage, "seconds": seconds, "commit": commit} | machine(), table_of(root, profile)
    with locked(path.parent), replacing(path) as scratch, scratch.open("w") as file:
        earlier = csv.DictReader(path.read_text().splitlines() if path.exists() else [])
        writer = csv.DictWriter(file, list(row), lineterminator="\n")
        writer.writeheader()
        writer.writerows([*(one for one in earlier if one["stage"] != stage), row])
