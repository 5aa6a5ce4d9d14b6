"""Annotation phase 2: a spreadsheet for a person to correct, and the way back into the schema.

A row names its reading, and carries a checksum of each cell as it was exported. So only what the reviewer changed is
applied, and several reviewers' sheets can be imported one after another.
"""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from _semlenia_shared.files import Place, fingerprint

from ..corpus.sheets import FORMULA, refuse, write_sheet
from ..corpus.tables import SPREADSHEET_ERRORS, read_table
from ..data.schema import Attractor, Chain, Document, Interpretant, complaint

FIELDS = ["interpretant", "chain", "figure", "order", "valence", "basin", "r", "verdict", "note"]
_EDITABLE = ["community", *FIELDS[:-2]]
_NUMBERS = ("order", "valence", "r")
_ARROW = r"-?>|→"
_DIGITS = 6  # of each cell's checksum


class _Item(NamedTuple):
    record: dict[str, Any]
    triple: dict[str, Any]
    reading: dict[str, Any]
    name: str
    place: str  # what the first release's sheets call it


def export_review(documents: Sequence[Document], path: Place, overwrite: bool = False) -> None:
    """Write a sheet with a row for each interpretant. The reviewer edits it, and sets `verdict` to keep or drop.

    Args:
        documents: those to review.
        path: the CSV file.
        overwrite: whether to replace a file that differs from this sheet.
    """
    rows = [_row(item) for item in _items([document.model_dump() for document in documents])]
    rows = [row | {"check": _checksums(row)} for row in rows]
    write_sheet(
        pd.DataFrame(rows, columns=["item", "sign", "text", "community", *FIELDS, "check"], dtype=object),
        path,
        overwrite,
    )


def read_sheet(path: Place) -> pd.DataFrame:
    """The rows that have a verdict, by line, with numbers as numbers and None for what is blank."""
    sheet = _values(read_table(path, ["item", *FIELDS], ["sign", "text", "community", "check"]))
    if lines := sheet.index[sheet["verdict"].isna() & _begun(sheet)].tolist():
        warnings.warn(
            f"{Path(path).name}: lines {lines[:10]} have edits and no verdict, so they are skipped.", stacklevel=3
        )
    sheet = sheet[sheet["verdict"].notna()]
    refuse(path, sheet["verdict"][~sheet["verdict"].isin(["keep", "drop"])], "keep, drop or blank")
    refuse(path, sheet["item"][sheet["item"].duplicated()], "new: it has two rows")
    for name in sheet.columns.intersection([*_EDITABLE, "note"]):
        refuse(path, sheet[name][sheet[name].isin(SPREADSHEET_ERRORS)], "a value: it is a spreadsheet's error")
    for name in _NUMBERS:
        refuse(path, sheet[name][[isinstance(cell, str) for cell in sheet[name]]], "a number")
    return sheet


def import_review(documents: Sequence[Document], path: Place, reviewer: str) -> list[Document]:
    """Apply what a reviewer changed. A row with no verdict changes nothing, and a cleared cell removes its value.

    Args:
        documents: those that the sheet was exported from, or what an earlier import made of them.
        path: the filled sheet.
        reviewer: the name to credit in each document's `origin`.

    Returns:
        The corrected documents.
    """
    sheet, records = read_sheet(path), [document.model_dump() for document in documents]
    items, changes, labels = _matched(sheet, records, path), {}, dict[tuple, Any]()
    for line, item in items.items():  # all are compared before any is applied, since rows share chains and labels
        row = sheet.loc[line].to_dict()
        for name in ("sign", "text"):
            if name in row and row["verdict"] == "keep" and _plain(row[name]) != _plain(_row(item)[name]):
                raise ValueError(
                    f"{Path(path).name}, line {line}: the {name} differs from the document's. A review cannot "
                    "change it, since the labels point into it. Correct the document itself, and make the "
                    "two agree, or delete that column from the sheet."
                )
        changes[line] = {name: row[name] for name in _changed(row, row.get("check") or _checksums(_row(item)))}
    for line, item in items.items():
        try:
            for name in {"basin", "r"} & changes[line].keys():
                value = changes[line][name]
                if labels.setdefault((id(item.triple), name), value) != value and value is not None:
                    raise ValueError(f"{name}: another row gives this sign another value")
            _apply(item, None if sheet["verdict"][line] == "drop" else changes[line])
        except ValueError as error:
            raise ValueError(f"{Path(path).name}, line {line}: {complaint(error)}.") from None
        record, note = item.record, sheet["note"][line]
        if not record["origin"].endswith(credit := f", reviewed by {reviewer}"):
            record["origin"] += credit
        record["notes"] += [f"{reviewer}: {note}"] if note and f"{reviewer}: {note}" not in record["notes"] else []
    for record in records:
        record["triples"] = [triple for triple in record["triples"] if triple["interpretants"]]
        record["version"] = 2 if any(item.reading["name"] for item in _items([record])) else 1
    return [Document.model_validate(record) for record in records]


def _items(records: list[dict[str, Any]]) -> Iterator[_Item]:
    """A reading is named for what it holds. One that a review changes keeps its old name."""
    for record in records:
        seen = Counter[str]()
        for first, triple in enumerate(record["triples"]):
            for second, reading in enumerate(triple["interpretants"]):
                key = fingerprint([triple["start"], triple["end"], reading["community"], reading["text"]])[:8]
                seen[key] += 1
                name = reading["name"] or key + (f"-{seen[key]}" if seen[key] > 1 else "")
                yield _Item(record, triple, reading, name, f"{record['id']} #{first}.{second}")


def _matched(sheet: pd.DataFrame, records: list[dict[str, Any]], path: Place) -> dict[Any, _Item]:
    """Each line's reading. Once a document has been reviewed, a place in it says nothing, and the row's cells must."""
    known, found = {_plain(record["id"]): record for record in records}, dict[Any, _Item]()
    for line, row in sheet.iterrows():
        document, _, name = (row["item"] or "").rpartition(" #")
        if not (record := known.get(_plain(document))):
            refuse(path, sheet["item"][[line]], "in these documents")
        assert record
        own, reviewed = list(_items([record])), ", reviewed by " in record["origin"]
        fits = [
            item for item in own if name.lower() == item.name or (not reviewed and item.place.endswith(f" #{name}"))
        ]
        if reviewed and re.fullmatch(r"\d+\.\d+", name):
            fits = _by_cells(own, row, sheet, path)
        if not fits and not reviewed:
            refuse(path, sheet["item"][[line]], "in these documents")
        if not fits and row["verdict"] == "keep":
            warnings.warn(
                f"{Path(path).name}, line {line}: an earlier review dropped this reading, so it is skipped.",
                stacklevel=3,
            )
        found |= {line: fits[0]} if fits else {}
    return found


def _by_cells(items: list[_Item], row: pd.Series, sheet: pd.DataFrame, path: Place) -> list[_Item]:
    fits = [
        item
        for item in items
        if (item.triple["sign"], item.reading["community"]) == (row.get("sign"), row.get("community"))
    ]
    same = [item for item in fits if item.reading["text"] == row["interpretant"]]
    rivals = sheet["item"].str.startswith(row["item"].rpartition("#")[0] + "#") & (
        sheet.get("community") == row.get("community")
    )
    in_place = len(fits) == 1 and (fits[0].place == row["item"] or row["verdict"] == "keep") and rivals.sum() == 1
    if len(same) != 1 and not in_place and (fits or "community" not in row):
        refuse(
            path, sheet["item"][[row.name]], "certain to be one reading, after an earlier import. Export a new sheet"
        )
    return same if len(same) == 1 else fits


def _at(spans: list[dict[str, Any]], **wanted: Any) -> dict[str, Any]:
    return next((span for span in spans if wanted.items() <= span.items()), {})


def _row(item: _Item) -> dict[str, Any]:
    """The basin and r belong to the sign, so only its first row has them."""
    record, triple, reading, name, _ = item
    span = {"start": triple["start"], "end": triple["end"]}
    links = _at(record["chains"], **span, community=reading["community"]).get("links", [])
    label = _at(record["attractors"], **span) if reading is triple["interpretants"][0] else {}
    shown = {"item": f"{record['id']} #{name}", "sign": triple["sign"], "text": record["text"]}
    return (
        reading
        | label
        | shown
        | {"interpretant": reading["text"], "chain": " > ".join(_escaped(one["text"]) for one in links)}
    )


def _escaped(link: str) -> str:
    return re.sub(r"([\\>→])", r"\\\1", link)


def _links(cell: str, old: list[str]) -> list[str]:
    """A backslash keeps an arrow inside a link. So does its being in one already, in a sheet with no backslashes."""
    for link in old:
        cell = cell.replace(link, _escaped(link)) if _escaped(link) not in cell else cell
    parts = re.findall(rf"(?s)((?:\\.|(?!{_ARROW}).)*)(?:{_ARROW}|\Z)", cell)
    return [re.sub(r"\\([\\>→])", r"\1", part).strip() for part in parts if part.strip()]


def _plain(value: Any) -> str:
    """The same for a value and for what a spreadsheet makes of it."""
    if isinstance(value, int | float):
        return f"{value + 0.0:.6g}"
    return " ".join(unicodedata.normalize("NFC", value or "").split()).lstrip("' ")


def _checksums(row: Mapping[str, Any]) -> str:
    return "x" + "".join(fingerprint(_plain(row.get(name)))[:_DIGITS] for name in _EDITABLE)


def _changed(row: Mapping[str, Any], exported: str) -> list[str]:
    now, then = (re.findall("." * _DIGITS, sums.lower()[1:]) for sums in (_checksums(row), exported))
    return [name for name, own, old in zip(_EDITABLE, now, then + [""] * 8, strict=False) if name in row and own != old]


def _begun(sheet: pd.DataFrame) -> pd.Series:
    edited = [bool(row.get("check") and _changed(row, row["check"])) for row in sheet.to_dict("records")]
    return sheet[["verdict", "note"]].notna().any(axis=1) | pd.Series(edited, sheet.index, bool)


def _values(sheet: pd.DataFrame) -> pd.DataFrame:
    sheet = sheet.astype(object).map(lambda cell: re.sub(f"^'(?={FORMULA})", "", cell))
    sheet["verdict"] = sheet["verdict"].map(str.lower)
    sheet["basin"] = sheet["basin"].map(
        lambda cell: re.sub(" [ab]$", lambda side: side[0].upper(), " ".join(cell.lower().split()))
    )
    for name in _NUMBERS:  # none can reach 1,000, so a comma is a decimal mark
        numbers = pd.to_numeric(sheet[name].map(lambda cell: cell.replace(",", ".").replace("−", "-")), errors="coerce")
        sheet[name] = numbers.astype(float).astype(object).where(numbers.notna(), sheet[name])
    return sheet.astype(object).where(sheet != "", None)


def _apply(item: _Item, changes: dict[str, Any] | None) -> None:
    """No `changes` at all drops the reading."""
    record, triple, reading = item[:3]
    if changes == {}:
        return
    for other in list(_items([record])):  # twins are told apart by their order, which is about to change
        other.reading["name"] = other.name if "-" in other.name else other.reading["name"]
    record["metapragmatics"] |= {"indexing_gap": None, "enregisterment_divergence": None}  # now out of date
    span, was = {"start": triple["start"], "end": triple["end"]}, reading["community"]
    old = _at(record["chains"], **span, community=was)
    if changes is None:
        triple["interpretants"] = [one for one in triple["interpretants"] if one is not reading]
    else:
        own = {{"interpretant": "text"}.get(name, name): value for name, value in changes.items()}
        own = {name: value for name, value in own.items() if name in reading} | (
            {"name": item.name} if {"text", "community"} & own.keys() else {}
        )
        if blank := [name for name in ("interpretant", "community") if changes.get(name, "given") is None]:
            raise ValueError(f"{blank[0]} is empty: to remove the reading, set its verdict to drop")
        reading |= Interpretant.model_validate(
            reading | own | {"order": 1 if own.get("order", 1) is None else (reading | own)["order"]}
        ).model_dump()
        _relabel(record["attractors"], span, {name: changes[name] for name in ("basin", "r") if name in changes})
    if all(one["community"] != was for one in triple["interpretants"]):
        record["chains"] = [chain for chain in record["chains"] if chain is not old]
    if changes and {"chain", "community"} & changes.keys():
        kept = {link["text"]: link for link in old.get("links", [])}
        texts = (
            _links(changes["chain"] or "", list(kept))
            if "chain" in changes
            else [one["text"] for one in old.get("links", [])]
        )
        new = span | {"community": reading["community"], "links": [kept.get(text, {"text": text}) for text in texts]}
        present = _at(record["chains"], **span, community=reading["community"])
        if present and present is not old and not texts:
            return
        if present is old and present and texts:
            present |= Chain.model_validate(new).model_dump()
        else:
            record["chains"] = [chain for chain in record["chains"] if chain is not old or chain is not present]
            record["chains"] += [Chain.model_validate(new).model_dump()] if texts else []


def _relabel(labels: list[dict[str, Any]], span: dict[str, int], changes: dict[str, Any]) -> None:
    if changes:
        if not (label := _at(labels, **span)):
            labels.append(label)
        label |= Attractor.model_validate(label | span | changes).model_dump()
        labels[:] = [one for one in labels if one is not label or one["basin"] or one["r"] is not None]
