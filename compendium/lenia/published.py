"""The author's own Happy→Computer sweeps (Kayama, CC BY 4.0)."""

import pandas as pd

from semlenia.phenotypes.published import read_published

from ..public import public_file
from ..study import Study

SWEEPS = {
    "Llama-3.1-8B, α = 15": "sweep_computer_llama8b_a15.csv",
    "Llama-3.1-70B, α = 30": "sweep_computer_llama70b_a30.csv",
}
UNREACHED = "The author's published sweeps could not be downloaded, and SEMLENIA_DATA_MIRROR does not hold them."


def published(study: Study) -> dict[str, pd.DataFrame]:
    """Those that are in reach, by title."""
    paths = {title: public_file(study, name) for title, name in SWEEPS.items()}
    return {title: read_published(path) for title, path in paths.items() if path}
