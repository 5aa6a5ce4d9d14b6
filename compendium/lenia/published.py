"""The author's own Happy→Computer sweeps (Kayama, CC BY 4.0)."""

import pandas as pd

from semlenia.phenotypes.published import read_published

from ..public import public_file
from ..study import Study

SWEEPS = {
    "Llama-3.1-8B, α = 15": "sweep_computer_llama8b_a15.csv",
    "Llama-3.1-70B, α = 30": "sweep_computer_llama70b_a30.csv",
}


def published(study: Study) -> dict[str, pd.DataFrame]:
    """By title. If they are out of reach, a stage stops, and a trial goes on without them and says so."""
    try:
        paths = {title: public_file(study, name) for title, name in SWEEPS.items()}
    except ConnectionError as error:
        if study.stage:
            raise
        print(f"The author's sweeps are left out. {error}")
        return {}
    return {title: read_published(path) for title, path in paths.items() if path}
