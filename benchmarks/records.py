"""Keeping a benchmark's table."""

import sys

import pandas as pd

from _semlenia_shared.files import write_text
from compendium.study import Study


def record(study: Study, table: pd.DataFrame, name: str) -> None:
    """Print it, and write data/recorded/<name>.csv."""
    write_text(table.to_csv(index=False, float_format="%.5g"), study.root / "data" / "recorded" / f"{name}.csv")
    print(table.T.to_string(header=False) if len(table) < 3 else table.round(3).to_string(index=False))


def gigabytes(most_resident: int) -> float:
    """From `ru_maxrss`, whose unit depends on the system."""
    return most_resident * (1 if sys.platform == "darwin" else 1024) / 1e9
