"""The paper's own sweeps (Kayama, CC BY 4.0), read into the columns that ours have."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from _semlenia_shared.tables import read_table

from .taxonomy import PHENOTYPE_OF

_NUMBERS = ["mu", "sigma", "mean_u", "ppl_var", "ppl_max"]
_OTHERS = {
    "text": ["output_text", "text", "text_snippet"],
    "label": ["corrected_state", "label"],
}  # the first that is there


def read_published(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a sweep in the author's layout.

    Args:
        path: a CSV or JSONL file.

    Returns:
        A row a cell, with `phenotype` if the file has labels. That is NaN where the label is `unknown`.
    """
    path = Path(path)
    cells = read_table(path, _NUMBERS, [name for names in _OTHERS.values() for name in names])  # indexed by line
    if cells.empty:
        raise ValueError(f"{path.name} has a header and no rows.")
    cells = cells.assign(
        **{ours: cells[name] for ours, names in _OTHERS.items() for name in names[::-1] if name in cells}
    )
    if cells["sigma"].str.fullmatch(r"0,\d+(?:[eE]-?\d+)?").any():  # no thousands begin with 0
        cells[_NUMBERS] = cells[_NUMBERS].map(lambda cell: cell if "." in cell else cell.replace(",", "."))
    for name in _NUMBERS:
        numbers = pd.to_numeric(cells[name], errors="coerce")
        _refuse(path, cells[name][~np.isfinite(numbers)], "a number written with a decimal point")
        cells[name] = numbers.astype(float)
    _refuse(path, cells["mu"][~cells["mu"].between(0, 1)], "between 0 and 1")
    _refuse(path, cells["mu"][cells.duplicated(["mu", "sigma"])], "new for its sigma: a cell appears twice")
    if "label" in cells:
        cells["label"] = cells["label"].str.lower().str.removesuffix(".0")
        cells["phenotype"] = cells["label"].map(PHENOTYPE_OF)
        strange = cells["phenotype"].isna() & (cells["label"] != "unknown")
        _refuse(path, cells["label"][strange], f"one of {', '.join(PHENOTYPE_OF)} or unknown")
    kept = [name for name in (*_NUMBERS, "text", "label", "phenotype") if name in cells]
    cells.attrs["labelled"] = {"phenotype": "the author's labels"}  # for a plot's title
    return cells[kept].sort_values(["mu", "sigma"], ignore_index=True)


def _refuse(path: Path, bad: pd.Series, expected: str) -> None:
    if len(bad):
        raise ValueError(f"{path.name}, line {bad.index[0]}: {bad.name} is '{bad.iloc[0]}', which is not {expected}.")
