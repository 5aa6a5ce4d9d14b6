"""A column of dates, in any one of the usual spellings."""

import re
from datetime import UTC, datetime, timedelta

import pandas as pd
from dateutil import parser

_NUMERIC = r"^(\d{1,2})([./-])(\d{1,2})\2\d{2,4}\b"
_NONE = {"", "-", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "unknown"}
_UNSTATED = datetime(1, 1, 1)


def read_dates(column: pd.Series, dayfirst: bool | None) -> pd.Series:
    """Times in UTC, or NaT. The index names the lines. Whether 03/04 is in March is never guessed."""
    dayfirst = _day_is_first(column) if dayfirst is None else dayfirst
    known = {}
    for line, text in column.drop_duplicates().items():
        try:
            known[text] = None if text.lower() in _NONE else _parse(text, dayfirst)
        except (ValueError, OverflowError):
            raise ValueError(f"Line {line}: {text!r} is not a date. Write it as 2024-03-31.") from None
    return pd.Series([known[text] for text in column], column.index, dtype="datetime64[us]")


def _day_is_first(column: pd.Series) -> bool:
    parts = column.str.extract(_NUMERIC).dropna()
    first, second = parts[0].astype(int), parts[2].astype(int)
    if (first > 12).any() and (second > 12).any():
        raise ValueError(
            f"Line {(first > 12).idxmax()} has the day first, and line {(second > 12).idxmax()} the month."
        )
    if (second > 12).any() or (first == second).all():
        return False
    if (first > 12).any() or (parts[1] == ".").all():
        return True
    line = (first != second).idxmax()
    raise ValueError(f"Line {line}: the date {column[line]!r} is ambiguous. Pass dayfirst=True or dayfirst=False.")


def _parse(text: str, dayfirst: bool) -> datetime:
    if re.fullmatch(r"\d{4}", text):
        return datetime(int(text), 1, 1)
    if re.fullmatch(r"\d{5}(\.\d+)?", text):  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(float(text))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):  # Unix time, in seconds or milliseconds
        return datetime(1970, 1, 1) + timedelta(seconds=float(text) / (1000 if float(text) > 1e11 else 1))
    found = parser.parse(text, default=_UNSTATED, dayfirst=dayfirst and bool(re.match(_NUMERIC, text)))
    if found.year == _UNSTATED.year:
        raise ValueError("no year")
    if str(found.year) not in text and found.year > datetime.now().year:  # '68 is in the past
        found = found.replace(year=found.year - 100)
    return found.astimezone(UTC).replace(tzinfo=None) if found.tzinfo else found
