"""The named columns of a table, however and wherever it was saved."""

import os
import re
import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from _semlenia_shared.files import Place

from ..data.text import COMPRESSED, read_text
from . import layouts
from .layouts import HEADER_ROWS, Rows

Source: TypeAlias = Place | Sequence[Place] | pd.DataFrame

SPREADSHEET_ERRORS = [
    "#DIV/0!",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#SPILL!",
    "#CALC!",
    "#ERROR!",
]
_JSON, _EXCEL = (".jsonl", ".ndjson", ".json"), (".xlsx", ".xlsm")
_UNREAD = (".xls", ".ods", ".numbers", ".zip", ".zst", ".7z", ".tar")
_TABLES = (*_JSON, *_EXCEL, *_UNREAD, ".csv", ".tsv", ".parquet")  # in a folder, any other file may be something else
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_table(
    source: Source,
    required: Sequence[str],
    optional: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """The named columns as stripped text, indexed by line. Names match whatever their case and spacing.

    A name such as `member.party` reaches into a nested record. `attrs["notes"]` names the files that were left out.
    """
    if isinstance(source, pd.DataFrame):
        return _found(
            {"": enumerate([source.columns, *source.itertuples(index=False)])}, required, optional, "The frame"
        )
    given = [Path(one).expanduser() for one in ([source] if isinstance(source, str | os.PathLike) else source)]
    tables, notes = {}, []
    for path in dict.fromkeys(path for one in given for path in (_inside(one) if one.is_dir() else [one])):
        try:
            tables[path] = _found(_layouts(path, encoding, sheet, required), required, optional, path.name)
        except ValueError as error:
            if path in given or _kind(path) in _TABLES:
                raise
            notes.append(f"Left out {path.name}, which is no table of these columns. {str(error)[:200]}")
    if not tables:
        raise ValueError(" ".join([f"There is no table in {source}.", *notes[:3]]))
    if len(tables) > 1:
        home = os.path.commonpath([path.absolute() for path in tables])  # a note names no folder above the files
        names = {path: os.path.relpath(path, home) for path in tables}
        tables = {
            path: own.set_axis([f"{line} of {names[path]}" for line in own.index]) for path, own in tables.items()
        }
    table = pd.concat(tables.values()).fillna("")
    table.attrs["notes"] = notes
    return table


def _kind(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSED else path).suffix.lower()


def _inside(folder: Path) -> list[Path]:
    """Less hidden files, and those that Excel keeps beside an open workbook."""
    found = (path for path in folder.rglob("*") if path.is_file() and (_kind(path) in _TABLES or path.stat().st_size))
    return sorted(path for path in found if not any(p.startswith((".", "~$")) for p in path.relative_to(folder).parts))


def _layouts(path: Path, encoding: str | None, sheet: str | int | None, required: Sequence[str]) -> dict[str, Rows]:
    kind, wanted = _kind(path), set(map(_key, required))
    if kind in _UNREAD:
        raise ValueError(f"{path.name} is in a format that is not read: unpack it, or save it as .xlsx or .csv.")
    if kind in _EXCEL:
        return layouts.sheets(path, sheet)
    if sheet is not None:
        raise ValueError(f"{path.name} is no workbook, so it has no sheet {sheet!r}.")
    if kind in (".parquet", ".pq"):
        return {"": layouts.parquet(path)}
    text = read_text(path, encoding)
    if text.startswith("window.YTD."):
        raise ValueError(
            f"{path.name} is part of a Twitter archive, which is JavaScript, and holds one author's posts. "
            "Make a table of them, with a column for the community."
        )
    is_json = kind in _JSON or (kind not in _TABLES and re.match(r"\s*[\[{]", text))
    return {"": (layouts.records if is_json else layouts.delimited)(text, path.name, _key, wanted)}


def _found(sheets: dict[str, Rows], required: Sequence[str], optional: Sequence[str], label: str) -> pd.DataFrame:
    tables, nearest = {}, list[str]()
    for name, rows in sheets.items():
        for _, row in islice(rows := iter(rows), HEADER_ROWS):
            if _is_header(row, required):
                tables[name] = _body(rows, row, required, optional, label)
                break
            nearest = max(
                nearest, [cell.strip()[:30] for cell in row if isinstance(cell, str) and cell.strip()], key=len
            )
    if not tables:
        missing = [name for name in required if name not in _places(nearest, required)] or required
        raise ValueError(
            f"{label} has no column named {' or '.join(map(repr, missing))}, in a header within the limit of "
            f"{HEADER_ROWS} rows from its top. Found: {nearest[:20]}."
        )
    if len(tables) > 1:
        raise ValueError(
            f"{label} has {len(tables)} sheets with these columns, {list(tables)}: choose one with `sheet`."
        )
    return next(iter(tables.values()))


def _is_header(row: Sequence[Any], required: Sequence[str]) -> bool:
    return len(_places(row, required)) == len(required)


def _places(header: Sequence[Any], names: Sequence[str]) -> dict[str, tuple[int, list[str]]]:
    """Each name's column, and the keys that lead on from it."""
    keys, found = [_key(cell) if isinstance(cell, str | int) and len(str(cell)) < 100 else "" for cell in header], {}
    for name in names:
        first, *rest = [_key(name)] if _key(name) in keys else _key(name).split(".")
        if first in keys:
            found[name] = keys.index(first), rest
    return found


def _body(
    rows: Rows, header: Sequence[Any], required: Sequence[str], optional: Sequence[str], label: str
) -> pd.DataFrame:
    """A header that comes again, as where files were joined, says where the columns are from then on."""
    names, lines, body, start = [*required, *optional], list[int](), list[dict[str, str]](), 0
    places = _columns(header, names, label)
    for number, row in rows:
        if _is_header(row, required):
            header, places, start = row, _columns(row, names, label), len(body)
            continue
        if len(body) <= start + 1 and any(isinstance(cell, str) and cell.startswith('{"ImportId"') for cell in row):
            del lines[start:], body[start:]  # Qualtrics puts the questions, and then this row, under its header
            continue
        try:
            if any(_text(cell, "a cell") for cell in row[len(header) :]):
                raise ValueError("more fields than the header has. Is a text missing its quotes?")
            cells = {name: _text(_reach(row, *place, name), name) for name, place in places.items()}
        except ValueError as error:
            raise ValueError(f"{label}, line {number}: {error}") from None
        if any(cells.values()):
            lines.append(number)
            body.append(cells)
    present = [name for name in names if name in places or any(name in cells for cells in body)]
    if halved := [
        line for line, cells in zip(lines, body, strict=True) if any(map(_HALF_CHARACTER.search, cells.values()))
    ]:
        warnings.warn(f"{label}: half of an emoji or other character became � in lines {halved[:10]}.", stacklevel=5)
        body = [{name: _HALF_CHARACTER.sub("\ufffd", cell) for name, cell in cells.items()} for cells in body]
    return pd.DataFrame(body, lines, present, dtype=str).fillna("")


def _columns(header: Sequence[Any], names: list[str], label: str) -> dict[str, tuple[int, list[str]]]:
    places = _places(header, names)
    for name, (column, _) in places.items():
        if _places(header[column + 1 :], [name]).get(name, (0, None))[1] == places[name][1]:
            raise ValueError(f"{label} has two columns named {name!r}.")
    return places


def _reach(row: Sequence[Any], column: int, keys: list[str], name: str) -> Any:
    cell = row[column] if column < len(row) else None
    for key in keys:
        if not isinstance(cell, Mapping):
            if _text(cell, name):
                raise ValueError(f"{name} needs a nested record, and finds {cell!r:.40}.")
            return None
        cell = next((value for own, value in cell.items() if _key(own) == key), None)
    return cell


def _text(cell: Any, name: str) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, Mapping):
        raise ValueError(f"{name} holds a record. Name one of its fields: {[f'{name}.{key}' for key in cell][:8]}.")
    if isinstance(cell, bytes) or not pd.api.types.is_scalar(cell):
        raise ValueError(f"{name} holds a {type(cell).__name__}, where it needs a text or a number.")
    return "" if pd.isna(cell) else str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


@lru_cache(maxsize=4096)
def _key(name: Any) -> str:
    return re.sub(r"[\s_-]+", " ", str(name).casefold()).strip(' \ufeff"')
