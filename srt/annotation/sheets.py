"""Spreadsheets that people fill in."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd

from _semlenia_shared.files import Place, replacing
from _semlenia_shared.tables import read_table

FORMULA = r"\s*[=+\-@']"


def write_sheet(sheet: pd.DataFrame, path: Place) -> None:
    """A CSV file that a spreadsheet opens with its letters intact, and with no text taken for a formula."""
    if Path(path).suffix.lower() in (".xlsx", ".xls", ".json", ".jsonl", ".parquet", ".gz"):
        raise ValueError(f"A sheet is written as CSV, so {Path(path).name} needs a name that ends in .csv.")
    inert = sheet.map(lambda cell: f"'{cell}" if isinstance(cell, str) and re.match(FORMULA, cell) else cell)
    with replacing(path) as scratch:
        inert.to_csv(scratch, index=False, encoding="utf-8-sig", lineterminator="\r\n")


def keep_work(path: Place, columns: Sequence[str], holds_work: Callable[[pd.DataFrame], object]) -> None:
    """Refuse to replace a sheet that someone has begun, or a file that is no such sheet."""
    if not Path(path).expanduser().is_file() or not Path(path).expanduser().stat().st_size:
        return
    try:
        if not holds_work(read_table(path, ["item"], columns).reindex(columns=["item", *columns], fill_value="")):
            return
    except ValueError:
        pass
    raise FileExistsError(
        f"{path} holds someone's work, such as verdicts. Choose another name, or pass overwrite=True."
    )


def refuse(path: Place, bad: pd.Series, expected: str) -> None:
    if len(bad):
        raise ValueError(f"{Path(path).name}, line {bad.index[0]}: {bad.name} {bad.iloc[0]!r} is not {expected}.")
