"""The paper's own sweeps (Kayama, CC BY 4.0), read into the columns that ours have."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd

from _semlenia_shared.files import Place

from .taxonomy import PHENOTYPE_OF

_NUMBERS = ["mu", "sigma", "mean_u", "ppl_var", "ppl_max"]
_OTHERS = {
    "text": ["output_text", "text", "text_snippet"],
    "label": ["corrected_state", "label"],
}  # the first that is there


def read_published(path: Place) -> pd.DataFrame:
    """Read a sweep in the author's layout.

    Args:
        path: a CSV or JSONL file.

    Returns:
        A row a cell, with `phenotype` if the file has labels. That is NaN where the label is `unknown`.
    """
    path = Path(path)
    cells = _rows(path).rename(columns=lambda name: str(name).strip().lower())
    if missing := [name for name in _NUMBERS if name not in cells]:
        raise ValueError(f"{path.name} has no column named {missing[0]!r}.")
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


def _rows(path: Path) -> pd.DataFrame:
    """The cells as text, by their line. A CSV file's header is its first line that names mean_u."""
    text = path.expanduser().read_text("utf-8-sig", errors="replace")
    above = text.count("\n", 0, max(text.lower().find("mean_u"), 0))
    try:
        if path.suffix.lower() == ".jsonl":
            rows = pd.read_json(io.StringIO(text), lines=True, dtype=False, precise_float=True)
        else:
            rows = pd.read_csv(
                io.StringIO(text), sep=None, engine="python", skiprows=above, skip_blank_lines=False, dtype=str
            )
            above += 1
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path.name} cannot be read as a table: {error}") from None
    rows.index += above + 1
    rows = rows.fillna("").map(lambda cell: str(cell).strip())
    return rows[rows.ne("").any(axis=1)]


def _refuse(path: Path, bad: pd.Series, expected: str) -> None:
    if len(bad):
        raise ValueError(f"{path.name}, line {bad.index[0]}: {bad.name} is '{bad.iloc[0]}', which is not {expected}.")
