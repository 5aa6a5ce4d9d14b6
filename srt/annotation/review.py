"""Annotation phase 2: a spreadsheet for a person to correct, and the way back into the schema."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ..common.files import Place, replacing
from ..data.schema import Attractor, Chain, Document, Interpretant, complaint
from ..data.tables import read_table

FIELDS = ["interpretant", "chain", "figure", "order", "valence", "basin", "r", "verdict", "note"]
_FORMULA = r"\s*[=+\-@']"


def export_review(documents: Sequence[Document], path: Place) -> None:
    """Write a sheet with a row for each interpretant. The reviewer edits it, and sets `verdict` to keep or drop.

    Args:
        documents: those to review.
        path: the CSV file.
    """
    rows = [row for document in documents for row in _rows(document.model_dump())]
    sheet = pd.DataFrame(rows, columns=["item", "sign", "text", "community", *FIELDS], dtype=object)
    write_sheet(sheet, path)


def write_sheet(sheet: pd.DataFrame, path: Place) -> None:
    """A CSV file that a spreadsheet opens with its letters intact, and with no text taken for a formula."""
    inert = sheet.map(lambda cell: f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell)
    with replacing(path) as scratch:
        inert.to_csv(scratch, index=False, encoding="utf-8-sig")


def read_sheet(path: Place) -> pd.DataFrame:
    """The rows that have a verdict, by line, with numbers as numbers and None for what is blank."""
    sheet = read_table(path, ["item", *FIELDS]).replace(f"^'(?={_FORMULA})", "", regex=True).astype(object)
    sheet["verdict"], sheet["basin"] = sheet["verdict"].str.lower(), sheet["basin"].str.lower()
    sheet["basin"] = sheet["basin"].replace({"basin a": "basin A", "basin b": "basin B"})
    sheet = sheet[sheet["verdict"] != ""].copy()
    refuse(path, sheet["verdict"][~sheet["verdict"].isin(["keep", "drop"])], "keep, drop or blank")
    refuse(path, sheet["item"][sheet["item"].duplicated()], "new: it has two rows")
    for name in ("order", "valence", "r"):  # none can reach 1,000, so a comma is a decimal mark
        numbers = pd.to_numeric(sheet[name].replace({",": ".", "−": "-"}, regex=True), errors="coerce")
        refuse(path, sheet[name][numbers.isna() & (sheet[name] != "")], "a number")
        sheet[name] = numbers
    return sheet.astype(object).where(sheet.notna() & (sheet != ""), None)


def import_review(documents: Sequence[Document], path: Place, reviewer: str) -> list[Document]:
    """Apply a sheet's corrections. A row with no verdict changes nothing.

    Args:
        documents: those that the sheet was exported from.
        path: the filled sheet.
        reviewer: the name to credit in each document's `origin`.

    Returns:
        The corrected documents.
    """
    sheet = read_sheet(path)
    records = [document.model_dump() for document in documents]
    items = {name: (record, *parts) for record in records for name, *parts in _items(record)}
    refuse(path, sheet["item"][~sheet["item"].isin(list(items))], "in these documents")
    for line, row in sheet.iterrows():
        record, triple, reading = items[row["item"]]
        try:
            _apply(row, record, triple, reading)
        except ValueError as error:
            raise ValueError(f"{Path(path).name}, line {line}: {complaint(error)}.") from None
        if not record["origin"].endswith(credit := f", reviewed by {reviewer}"):
            record["origin"] += credit
        record["notes"] += [f"{reviewer}: {row['note']}"] if row["note"] else []
        record["metapragmatics"] |= {"indexing_gap": None, "enregisterment_divergence": None}  # now out of date
    for record in records:
        record["triples"] = [triple for triple in record["triples"] if triple["interpretants"]]
    return [Document.model_validate(record) for record in records]


def _items(record: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
    for first, triple in enumerate(record["triples"]):
        for second, reading in enumerate(triple["interpretants"]):
            yield f"{record['id']} #{first}.{second}", triple, reading


def _at(spans: list[dict[str, Any]], **wanted: Any) -> dict[str, Any]:
    return next((span for span in spans if wanted.items() <= span.items()), {})


def _rows(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The basin and r belong to the sign, so only its first row has them."""
    for name, triple, reading in _items(record):
        span = {"start": triple["start"], "end": triple["end"]}
        links = _at(record["chains"], **span, community=reading["community"]).get("links", [])
        label = _at(record["attractors"], **span) if reading is triple["interpretants"][0] else {}
        shown = {"item": name, "sign": triple["sign"], "text": record["text"], "interpretant": reading["text"]}
        yield reading | label | shown | {"chain": " > ".join(link["text"] for link in links)}


def _apply(row: pd.Series, record: dict[str, Any], triple: dict[str, Any], reading: dict[str, Any]) -> None:
    span = {"start": triple["start"], "end": triple["end"]}
    old = _at(record["chains"], **span, community=reading["community"])
    links = [link.strip() for link in re.split("-?>|→", row["chain"] or "") if link.strip()]
    if row["verdict"] == "drop":
        triple["interpretants"], links = [one for one in triple["interpretants"] if one is not reading], []
    else:
        changes = {
            "text": row["interpretant"],
            "figure": row["figure"],
            "order": row["order"] or 1,
            "valence": row["valence"],
        }
        reading |= Interpretant.model_validate(reading | changes).model_dump()
        if row["basin"] or row["r"] is not None:
            if not (label := _at(record["attractors"], **span)):
                record["attractors"].append(label)
            label |= Attractor.model_validate(label | span | {"basin": row["basin"], "r": row["r"]}).model_dump()
    if links != [link["text"] for link in old.get("links", [])]:
        new = span | {"community": reading["community"], "links": [{"text": link} for link in links]}
        record["chains"] = [chain for chain in record["chains"] if chain is not old]
        record["chains"] += [Chain.model_validate(new).model_dump()] if links else []


def refuse(path: Place, bad: pd.Series, expected: str) -> None:
    if len(bad):
        raise ValueError(f"{Path(path).name}, line {bad.index[0]}: {bad.name} {bad.iloc[0]!r} is not {expected}.")
