"""The paper's own sweeps (Kayama, CC BY 4.0), read into the columns that ours have."""

import csv
import io
import json
import os
import re
from pathlib import Path

import numpy as np
import pandas as pd

from .taxonomy import PHENOTYPE_OF

MAX_BYTES = 200 * 2**20
_NUMBERS = ["mu", "sigma", "mean_u", "ppl_var", "ppl_max"]
_NAMES = {"output_text": "text", "text_snippet": "text", "corrected_state": "label"}


def read_published(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a sweep in the author's layout.

    Args:
        path: a CSV or JSONL file, in UTF-8.

    Returns:
        A row a cell, with `phenotype` if the file has labels. That is NaN where the label is `unknown`.
    """
    path = Path(path)
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path.name} is not UTF-8 text: save it again as UTF-8.") from None
    records = _json_lines(text, path) if path.suffix.lower() == ".jsonl" else _csv_rows(text, path)
    cells = pd.DataFrame.from_dict(records, orient="index")  # indexed by line
    cells = cells.drop(columns=["text_snippet"] if {"output_text", "text_snippet"} <= {*cells} else []).rename(
        columns=_NAMES
    )
    if missing := [name for name in _NUMBERS if name not in cells]:
        raise ValueError(f"{path.name} has no rows, or lacks the columns {missing}.")
    for name in _NUMBERS:
        numbers = pd.to_numeric(cells[name].astype(str).str.strip(), errors="coerce")
        _refuse(path, cells[name][~np.isfinite(numbers)], "a number written with a decimal point")
        cells[name] = numbers
    _refuse(path, cells["mu"][~cells["mu"].between(0, 1)], "between 0 and 1")
    _refuse(path, cells["mu"][cells.duplicated(["mu", "sigma"])], "new for its sigma: a cell appears twice")
    if "label" in cells:
        cells["label"] = cells["label"].astype(str).str.strip().str.lower().str.removesuffix(".0")
        cells["phenotype"] = cells["label"].map(PHENOTYPE_OF)
        strange = cells["phenotype"].isna() & (cells["label"] != "unknown")
        _refuse(path, cells["label"][strange], f"one of {', '.join(PHENOTYPE_OF)} or unknown")
    kept = [name for name in (*_NUMBERS, "text", "label", "phenotype") if name in cells]
    return cells[kept].sort_values(["mu", "sigma"], ignore_index=True)


def _refuse(path: Path, bad: pd.Series, expected: str) -> None:
    if len(bad):
        raise ValueError(f"{path.name}, line {bad.index[0]}: {bad.name} is '{bad.iloc[0]}', which is not {expected}.")


def _key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def _json_lines(text: str, path: Path) -> dict[int, dict]:
    records = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                records[number] = {_key(name): value for name, value in json.loads(line).items()}
            except (ValueError, AttributeError):
                raise ValueError(f"{path.name}, line {number}: not a JSON object.") from None
    return records


def _csv_rows(text: str, path: Path) -> dict[int, dict]:
    """The header is the first line that names mu and sigma, and what follows mu there is the separator."""
    found = re.search(r'^(?=.*\bsigma\b).*?\bmu"? *([,;\t|])', text, re.IGNORECASE | re.MULTILINE)
    if not found:
        raise ValueError(f"{path.name} has no header line that names mu and sigma.")
    above = text.count("\n", 0, found.start())
    reader = csv.reader(io.StringIO(text[found.start() :]), delimiter=found[1], skipinitialspace=True)
    header, records = [_key(name) for name in next(reader)], {}
    for row in reader:
        if any(field.strip() for field in row[len(header) :]):
            raise ValueError(f"{path.name}, line {above + reader.line_num}: more fields than the header has.")
        if any(field.strip() for field in row) and [_key(field) for field in row] != header:
            records[above + reader.line_num] = dict(zip(header, row, strict=False))
    return records
