"""The rows of each kind of file, each with the number by which a person would find it."""

import csv
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, product
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from ..data.text import json_values, require_size

HEADER_ROWS = 50  # how far down the header may be
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
Rows = Iterable[tuple[int, Sequence[Any]]]


def sheets(path: Path, chosen: str | int | None) -> dict[str, Rows]:
    """A workbook's sheets by name, or the chosen one. Numbers count from 0."""
    try:
        with path.open("rb") as file:
            archive = zipfile.ZipFile(file)
            require_size(path, sum(part.file_size for part in archive.infolist()))
            book = {own.title: own for own in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets}
            names = [one for n, one in enumerate(book) if chosen in (None, n) or str(chosen).lower() == one.lower()]
            for own in book.values():
                own.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
            found = {name: _unmerged(book[name], archive) for name in names}
    except FileNotFoundError:
        raise
    except Exception as error:  # a damaged workbook fails in any of a dozen ways
        raise ValueError(f"{path.name} cannot be read as an Excel workbook: {error}") from None
    if not found:
        raise ValueError(f"{path.name} has no sheet {chosen!r}. Its sheets are {list(book)}.")
    return {
        name: enumerate(([unescape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows), 1)
        for name, rows in found.items()
    }


def _unmerged(sheet: Any, archive: zipfile.ZipFile) -> list[list[Any]]:
    """A cell that is merged down some rows has its value in each of those that hold anything else.

    openpyxl lists such cells only if it loads the whole workbook, which takes many times the memory.
    """
    rows = [list(row) for row in sheet.values]
    filled = [any(cell is not None for cell in row) for row in rows]
    for cells in re.findall(rb'mergeCell [^>]*ref="(\w+:\w+)"', archive.read(sheet._worksheet_path)):
        left, top, _, bottom = range_boundaries(cells.decode())
        for row in compress(rows[top:bottom], filled[top:bottom]):
            row += [None] * (left - len(row))
            row[left - 1] = rows[top - 1][left - 1] if left <= len(rows[top - 1]) else None
    return rows


def parquet(path: Path) -> Rows:
    """In a partitioned set, folders with names such as date=2024-03-31 stand for columns."""
    try:
        with path.open("rb") as file:
            stored = pq.ParquetFile(file)
            require_size(path, sum(stored.metadata.row_group(n).total_byte_size for n in range(stored.num_row_groups)))
            table = stored.read()
        for name, _, value in (unquote(folder.name).partition("=") for folder in path.parents if "=" in folder.name):
            if name not in table.column_names:
                table = table.append_column(name, pa.repeat(value.replace(_NO_PARTITION, ""), len(table)))
        return [(0, table.column_names), *enumerate(zip(*(own.to_pylist() for own in table), strict=True), 1)]
    except FileNotFoundError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise ValueError(f"{path.name} cannot be read as a Parquet file: {error}") from None


def records(text: str, name: str, key: Callable[[Any], str], wanted: set[str]) -> Rows:
    """From JSONL, or from JSON in any of the forms that pandas writes. In the latter, a line is a record's number."""
    values = list(json_values(text, name))
    if len(values) == 1 and (table := _table_in(values[0][1], key, wanted)) is not None:
        values = list(enumerate(table, 1))
    if values and all(isinstance(row, list) and dict not in map(type, row) for _, row in values):
        return values
    values = [(line, one) for line, value in values for one in (value if isinstance(value, list) else [value])]
    header: dict[tuple[str, int], str] = {}
    rows = []
    for line, record in values:
        if not isinstance(record, dict):
            raise ValueError(f"{name}, line {line}: not a JSON object.")
        row: dict[tuple[str, int], Any] = {}
        for field, value in record.items():  # "Text" and "text" are one column, unless a record has both
            place = key(field), int((key(field), 0) in row)
            row[place] = value
            header.setdefault(place, field)
        rows.append((line, row))
    return [(0, list(header.values())), *((line, [row.get(place) for place in header]) for line, row in rows)]


def _table_in(value: Any, key: Callable[[Any], str], wanted: set[str]) -> list[Any] | None:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    kinds, named = {type(part) for part in value.values()}, {key(name.partition(".")[0]) for name in value}
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    if named & {name.partition(".")[0] for name in wanted}:
        if kinds == {list} and len({len(part) for part in value.values()}) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
        if kinds == {dict}:
            labels = dict.fromkeys(label for part in value.values() for label in part)
            return [{name: part.get(label) for name, part in value.items()} for label in labels]
        return None
    lists = [part for part in value.values() if isinstance(part, list) and part and isinstance(part[0], dict)]
    if isinstance(value.get("data"), list) or len(lists) == 1:
        return value["data"] if isinstance(value.get("data"), list) else lists[0]
    return list(value.values()) if kinds == {dict} else None


def delimited(text: str, name: str, key: Callable[[Any], str], wanted: set[str]) -> Rows:
    """From the header on. That is the line, and the separator, which give most of the wanted names."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    lines = [line + "\n" for line in text.split("\n")]

    def fit(place: tuple[int, str]) -> tuple[int, bool]:
        cells = next(csv.reader([lines[place[0]][:10_000]], delimiter=place[1], skipinitialspace=True), [])
        return len(wanted & set(map(key, cells))), len(cells) > 1

    above, separator = max(product(range(min(len(lines), HEADER_ROWS)), ",;\t|"), key=fit)
    if not fit((above, separator))[0]:
        return [(above + 1, lines[above].split(separator))]
    try:
        return list(_quoted(lines, above, separator, name))
    except ValueError:
        if separator != "\t":
            raise
    return [(number, line.split("\t")) for number, line in enumerate(lines[above:], above + 1)]  # no quoting at all


def _quoted(lines: list[str], start: int, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """The csv module reads any quotation marks somehow, so each row is held to how it would have been written."""
    field = rf' *+(?:"(?:[^"]++|"")*+" *+|(?!")[^{re.escape(separator)}\n]*+)'
    regular, above = re.compile(rf"{field}(?:{re.escape(separator)}{field})*+\n"), start
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True)
    rows = [(row, above + reader.line_num) for row in reader]
    width, single = (
        len(rows[0][0]),
        [set(column) for column in zip(*(row for row, _ in rows if len(row) == len(rows[0][0])), strict=True)],
    )
    for row, end in rows:
        plain = [line.strip().split(separator) for line in lines[start:end] if line.strip()]
        if not regular.fullmatch(whole := "".join(lines[start:end])):
            if end > start + 1 or len(plain[0]) != width or whole.count('"') % 2:
                raise ValueError(f"{name}, line {start + 1}: a quotation mark opens here and does not close its cell.")
            row = plain[0]  # such as: "Yes" she said,left
        elif len(plain) > 1 and whole.count('"') == 2 and all(_is_row(cells, single) for cells in plain):
            raise ValueError(f"{name}, line {start + 1}: a quotation mark here takes in the rows down to line {end}.")
        yield start + 1, row
        start = end


def _is_row(cells: list[str], columns: list[set[str]]) -> bool:
    """Whether one line of a quoted cell has the table's width, some words, and a value that its column has too."""
    known = len(cells) == len(columns) and any(cell and cell in own for cell, own in zip(cells, columns, strict=True))
    return known and len({letter for letter in "".join(cells) if letter.isalpha()}) > 3
