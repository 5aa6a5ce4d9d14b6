"""A table as people save it: CSV, TSV, JSONL or Excel, with its header wherever it is."""

import csv
import io
import json
import re
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from bs4 import UnicodeDammit

from ..common.files import Place

MAX_BYTES = 500 * 2**20
_HEADER_ROWS = 50  # how far down the header may be
_END = "\uffff"  # fed in as a last line: a quotation that swallows it was never closed

Rows = Iterable[tuple[int, Sequence[Any]]]  # each with its line number


def read_table(
    source: Place | pd.DataFrame, required: Sequence[str], optional: Sequence[str] = (), encoding: str | None = None
) -> pd.DataFrame:
    """The named columns as stripped text, indexed by line. Names match whatever their case and spacing."""
    wanted, nearest, tables = {_key(name) for name in required}, list[str](), []
    if isinstance(source, pd.DataFrame):
        label = "The frame"
        layouts: Iterable[Rows] = [enumerate([source.columns, *source.itertuples(index=False)])]
    else:
        label, layouts = Path(source).name, _layouts(Path(source), encoding, wanted)
    for rows in map(iter, layouts):
        for _, row in islice(rows, _HEADER_ROWS):
            header = [_key(cell) for cell in row]
            if wanted <= set(header):
                tables.append(_body(rows, header, [*required, *optional], label))
                break
            nearest = max(nearest, [_text(cell)[:30] for cell in row if _text(cell)], key=len)
    if not tables:
        missing = [name for name in required if _key(name) not in map(_key, nearest)]
        raise ValueError(
            f"{label} has no column named {' or '.join(map(repr, missing or required))}. Found: {nearest[:20]}."
        )
    if len(tables) > 1:
        raise ValueError(f"{label} has {len(tables)} sheets with these columns: pass one, read with pandas.read_excel.")
    return tables[0]


def read_text(path: Path, encoding: str | None = None) -> str:
    _require_size(path, path.stat().st_size)
    return (
        UnicodeDammit(
            path.read_bytes(), [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"]
        ).unicode_markup
        or ""
    )


def _require_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{path.name} holds more than the limit of {MAX_BYTES // 2**20} MB: take a sample of it.")


def _layouts(path: Path, encoding: str | None, wanted: set[str]) -> list[Rows]:
    """The rows of each sheet. A text file has one."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{path.name} is in a format that is not read: save it as .xlsx or .csv.")
    if suffix in (".xlsx", ".xlsm"):
        return _sheets(path)
    text = read_text(path, encoding)
    return [_records(text, path.name) if suffix in (".jsonl", ".ndjson", ".json") else _delimited(text, path, wanted)]


def _sheets(path: Path) -> list[Rows]:
    try:
        with zipfile.ZipFile(path) as packed:
            _require_size(path, sum(part.file_size for part in packed.infolist()))
        sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="openpyxl")
    except (zipfile.BadZipFile, KeyError):
        raise ValueError(f"{path.name} is damaged, or is not an Excel workbook.") from None
    return [enumerate(sheet.itertuples(index=False), 1) for sheet in sheets.values()]


def _records(text: str, name: str) -> Rows:
    listed = text.lstrip().startswith("[")  # one JSON array, in place of a record a line
    records = {}
    for number, line in enumerate([text] if listed else text.split("\n"), 1):
        try:
            found = enumerate(json.loads(line), 1) if listed else [(number, json.loads(line))] if line.strip() else []
            records.update({place: {_key(key): value for key, value in record.items()} for place, record in found})
        except (ValueError, AttributeError):
            raise ValueError(f"{name}, line {number}: not a JSON object.") from None
    header = list(dict.fromkeys(key for record in records.values() for key in record))
    return [(0, header), *((number, [record.get(key) for key in header]) for number, record in records.items())]


def _delimited(text: str, path: Path, wanted: set[str]) -> Iterator[tuple[int, list[str]]]:
    """From the header on. That is the line, and the separator, which give most of the wanted names."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline=None).readlines()

    def fit(place: tuple[int, str]) -> tuple[int, bool]:
        cells = next(csv.reader([lines[place[0]][:10_000]], delimiter=place[1], skipinitialspace=True), [])
        return len(wanted & set(map(_key, cells))), len(cells) > 1

    above, separator = max(product(range(min(len(lines), _HEADER_ROWS)), ",;\t|"), key=fit, default=(0, ","))
    # A tab-separated line that opens a quotation is usually plain text, unless every such quotation is well formed.
    plain = separator == "\t" and not _well_quoted(lines[above:], separator)
    quoting: Literal[0, 3] = csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL
    reader = csv.reader([*lines[above:], "\n", _END], delimiter=separator, skipinitialspace=True, quoting=quoting)
    start = above + 1
    for row in reader:
        if row and row[-1].endswith(_END):
            if row != [_END]:
                raise ValueError(f"{path.name}, line {start}: a quotation mark opens here and never closes.")
            return
        yield start, row
        start = above + reader.line_num + 1


def _well_quoted(lines: list[str], separator: str) -> bool:
    try:
        deque(csv.reader(lines, delimiter=separator, strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def _body(rows: Rows, header: list[str], names: list[str], label: str) -> pd.DataFrame:
    if twice := [name for name in names if header.count(_key(name)) > 1]:
        raise ValueError(f"{label} has two columns named {twice[0]!r}.")
    places = {name: header.index(_key(name)) for name in names if _key(name) in header}
    body = {}
    for number, row in rows:
        if any(map(_text, row[len(header) :])):
            raise ValueError(f"{label}, line {number}: more fields than the header has. Is a text missing its quotes?")
        cells = [_text(row[place]) if place < len(row) else "" for place in places.values()]
        repeated = all(_key(cell[:100]) == _key(name) for cell, name in zip(cells, places, strict=True))
        if any(cells) and not repeated:
            body[number] = cells
    return pd.DataFrame(list(body.values()), list(body), list(places), dtype=str)


def _text(cell: Any) -> str:
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _key(name: Any) -> str:
    return re.sub(r"[\s_-]+", " ", _text(name).casefold())
