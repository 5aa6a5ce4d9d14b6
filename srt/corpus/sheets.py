"""Spreadsheets that people fill in."""

import re
from pathlib import Path

import pandas as pd

from _semlenia_shared.files import Place, replacing

FORMULA = r"\s*[=+\-@']"


def sheet_bytes(sheet: pd.DataFrame) -> bytes:
    """A CSV file that a spreadsheet opens with its letters intact, and with no text taken for a formula."""
    inert = sheet.map(lambda cell: f"'{cell}" if isinstance(cell, str) and re.match(FORMULA, cell) else cell)
    return inert.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def write_sheet(sheet: pd.DataFrame, path: Place, overwrite: bool) -> None:
    """Any difference from a file that is there may be someone's work, so it takes `overwrite` to replace that."""
    if (path := Path(path).expanduser()).suffix.lower() in (".xlsx", ".xls", ".json", ".jsonl", ".parquet", ".gz"):
        raise ValueError(f"A sheet is written as CSV, so {path.name} needs a name that ends in .csv.")
    written = sheet_bytes(sheet)
    if not overwrite and path.is_file() and path.read_bytes() not in (b"", written):
        raise FileExistsError(
            f"{path} may hold someone's work, such as verdicts. Choose another name, or pass overwrite=True."
        )
    with replacing(path) as scratch:
        scratch.write_bytes(written)


def refuse(path: Place, bad: pd.Series, expected: str) -> None:
    if len(bad):
        raise ValueError(f"{Path(path).name}, line {bad.index[0]}: {bad.name} {bad.iloc[0]!r} is not {expected}.")
