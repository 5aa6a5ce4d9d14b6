"""Other people's data: from the folder in SEMLENIA_DATA_MIRROR if that is set, else from its pinned address."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
import pooch

from ..analysis.published import read_published
from ..engine.files import atomic
from .study import Study

# The commit is the pin: no hash of these files has been published.
ADDRESS = "https://raw.githubusercontent.com/y-kayama/semantic-lenia/c33a5f0a915f7444eb1f8255e67d2e24b578762e/data/"
FOLDER = "kayama2026"
SWEEPS = {
    "Llama-3.1-8B, α = 15": "sweep_computer_llama8b_a15.csv",
    "Llama-3.1-70B, α = 30": "sweep_computer_llama70b_a30.csv",
}
GITHUB = "https://raw.githubusercontent.com/"
PINS = "data/sources.csv"  # every other file: its folder in a mirror, its address under GITHUB, and its SHA-256
UNREACHED = "The author's published sweeps could not be downloaded, and SEMLENIA_DATA_MIRROR does not hold them."


def fetch(study: Study) -> None:
    """Get what is missing. What cannot be had is noted, and is no error."""
    # Reading a sweep stands in for its hash: a login page is not a sweep.
    got = [_get(ADDRESS, FOLDER, study.data / "public" / FOLDER / name, read_published) for name in SWEEPS.values()]
    for pin in pd.read_csv(study.root / PINS).itertuples():
        address, _, name = pin.address.rpartition("/")
        target = study.data / ("platforms" if pin.folder == "platforms" else "evaluation") / name
        got.append(_get(f"{GITHUB}{address}/", pin.folder, target, partial(_require_hash, pin.sha256)))
    with atomic(study.data / "public.status") as scratch:
        scratch.write_text("complete\n" if all(got) else "missing\n")


def _get(address: str, mirrored: str, target: Path, check: Callable[[Path], object]) -> bool:
    if target.exists():
        return True
    try:
        with atomic(target) as scratch:
            if mirror := os.environ.get("SEMLENIA_DATA_MIRROR"):
                shutil.copyfile(Path(mirror, mirrored, target.name), scratch)
            else:
                pooch.HTTPDownloader(timeout=20)(address + target.name, scratch, None)
            check(scratch)
    except (OSError, ValueError):
        print(f"{target.name} is out of reach. The pipeline goes on without it, and tries next time.", file=sys.stderr)
        return False
    return True


def _require_hash(digest: str, path: Path) -> None:
    if pooch.file_hash(path) != digest:
        raise ValueError(f"{path.name} is not the pinned file.")


def published(study: Study) -> dict[str, pd.DataFrame]:
    """Those of the author's Happy→Computer sweeps that have been fetched, by title."""
    paths = {title: study.data / "public" / FOLDER / name for title, name in SWEEPS.items()}
    return {title: read_published(path) for title, path in paths.items() if path.exists()}


def evaluation_file(study: Study, name: str) -> Path | None:
    """One of the SRT's evaluation sets, if it has been fetched."""
    return path if (path := study.data / "evaluation" / name).exists() else None
