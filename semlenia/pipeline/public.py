"""Other people's data: from the folder in SEMLENIA_DATA_MIRROR if that is set, else from its pinned address."""

import os
import shutil
import sys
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
UNREACHED = "The author's published sweeps could not be downloaded, and SEMLENIA_DATA_MIRROR does not hold them."


def fetch(study: Study) -> None:
    """Get what is missing. What cannot be had is noted, and is no error."""
    folder = study.data / "public" / FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    missing = [name for name in SWEEPS.values() if not ((folder / name).exists() or _get(name, folder))]
    with atomic(study.data / "public.status") as scratch:
        scratch.write_text("missing\n" if missing else "complete\n")


def _get(name: str, folder: Path) -> bool:
    try:
        with atomic(folder / name) as scratch:
            if mirror := os.environ.get("SEMLENIA_DATA_MIRROR"):
                shutil.copyfile(Path(mirror, FOLDER, name), scratch)
            else:
                pooch.HTTPDownloader(timeout=20)(ADDRESS + name, scratch, None)
            read_published(scratch)  # a login page is not a sweep
    except (OSError, ValueError):
        print(f"{name} is out of reach. The claims that need it will say 'not run'.", file=sys.stderr)
        return False
    return True


def published(study: Study) -> dict[str, pd.DataFrame]:
    """Those of the author's Happy→Computer sweeps that have been fetched, by title."""
    paths = {title: study.data / "public" / FOLDER / name for title, name in SWEEPS.items()}
    return {title: read_published(path) for title, path in paths.items() if path.exists()}
