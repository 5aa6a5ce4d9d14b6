"""A column of dates. The time and its zone are taken off first, which leaves few different days for dateutil."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pandas as pd
from dateutil import parser

from .tables import SPREADSHEET_ERRORS

_NONE = {"", "-", "na", "n/a", "nan", "nat", "none", "null", "unknown", *map(str.lower, SPREADSHEET_ERRORS)}
# Hours ahead of UTC. CST and IST are missing, since each names several zones.
_ZONES = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3}
_ZONES |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8}
_ZONES |= {"HST": -10, "MSK": 3, "SGT": 8, "HKT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
_TIME = re.compile(
    r"(?:\bat |(?<=\d)T|(?<![\d:+]))(?P<hour>\d\d?)(?=:\d\d| ?[ap]\.?m\b)"
    r"(?::(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?)?(?: ?(?P<half>[ap])\.?m\b\.?)?"
    rf"(?: ?(?P<zone>{'|'.join(_ZONES)})(?![a-z]))?(?: ?(?P<sign>[+-])(?P<ahead>[01]?\d)(?::?(?P<more>[0-5]\d))?\b)?",
    re.I,
)
_ASIDES = re.compile(r"\(.*?\)|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?", re.I)
_NUMBERS = re.compile(r"(\d{1,4}) ?([./ -]) ?(\d\d?) ?[./ -] ?(\d{1,4})\.?")
_UNSTATED = datetime(1, 1, 1)
_UNITS = {"days": 86_400, "seconds": 1, "milliseconds": 1e-3, "microseconds": 1e-6, "nanoseconds": 1e-9}
_EPOCHS = {
    "days since 1899-12-30": "Excel",
    "days since 1960-01-01": "Stata, SAS",
    "days since 1970-01-01": "R",
    "seconds since 1582-10-14": "SPSS",
    "seconds since 1970-01-01": "Unix",
    "milliseconds since 1960-01-01": "Stata's times",
    "milliseconds since 1970-01-01": "JavaScript, pandas",
}


def read_dates(column: pd.Series, dayfirst: bool | None, epoch: str | None = None) -> pd.Series:
    """Times in UTC, or NaT. The index names the lines. Neither the order of 03/04 nor a number's epoch is guessed."""
    parts, lines, counted = {}, dict[str, object](), _epoch(epoch) if epoch else None
    for line, text in column.drop_duplicates().items():
        if text.lower() not in _NONE:
            parts[text] = _split(text, line)
            lines.setdefault(parts[text][0], (line, text))
    readings = {day: _readings(day, counted, *place) for day, place in lines.items()}  # type: ignore[misc]
    order = _order({day: own for day, own in readings.items() if "" not in own}, lines, dayfirst)
    known = {text: (readings[day].get("") or readings[day][order]) + time for text, (day, time) in parts.items()}
    return pd.Series([known.get(text) for text in column], column.index, dtype="datetime64[us]")


def _split(text: str, line: object) -> tuple[str, timedelta]:
    """The day as it is written, and the time since its start in UTC."""
    plain, time = " ".join(text[:200].replace("−", "-").split()), timedelta()
    if found := _TIME.search(plain):
        hour, second = int(found["hour"]), float((found["second"] or "0").replace(",", "."))
        if hour > (12 if found["half"] else 24):
            raise ValueError(f"Line {line}: {text!r} is not a date, since no day has that hour.")
        hour = hour % 12 + 12 * (found["half"].lower() == "p") if found["half"] else hour
        ahead = (int(found["ahead"] or 0) + int(found["more"] or 0) / 60) * (-1 if found["sign"] == "-" else 1)
        ahead = ahead if found["sign"] else _ZONES[(found["zone"] or "Z").upper()]
        time = timedelta(hours=hour - ahead, minutes=int(found["minute"] or 0), seconds=second)
        plain = f"{plain[: found.start()]} {plain[found.end() :]}"
    return " ".join(_ASIDES.sub("", plain).split()).strip(" ,"), time


def _readings(day: str, epoch: tuple[float, datetime] | None, line: object, text: str) -> dict[str, datetime]:
    """Under "" if there is only one way to read it, and otherwise under each order that fits: dmy, mdy or ymd."""
    try:
        if re.fullmatch(r"-?\d+(\.\d+)?", day):
            found = {"": _from_number(re.sub(r"\.0+$", "", day), epoch)}
        elif numbers := _NUMBERS.fullmatch(day):
            found = _in_each_order(numbers[1], numbers[3], numbers[4])
        else:
            found = {"": _from_words(day)}
        if not all(1000 <= one.year < 3000 for one in found.values()) or not found:
            raise ValueError
    except _Unclear as error:
        raise ValueError(f"Line {line}: the date {text!r} is ambiguous: {error}.") from None
    except (ValueError, ArithmeticError):
        raise ValueError(f"Line {line}: {text!r} is not a date. Write it as 2024-03-31.") from None
    return found


class _Unclear(Exception):
    """A date that could be read in several ways."""


def _from_number(digits: str, epoch: tuple[float, datetime] | None) -> datetime:
    """With no epoch, only digits that spell a date out, as 2024, 20240331 and 202403311230 do."""
    if epoch:
        return epoch[1] + timedelta(seconds=float(digits) * epoch[0])
    if len(digits) == 6 and digits.isdigit():
        raise _Unclear("six digits may be a year and month, or a day in any order. Write it as 2024-03-31")
    if re.fullmatch(r"[12]\d{3}(\d{4})?|(19|20)\d{10}(\d\d)?", digits):
        with suppress(ValueError):
            return datetime(int(digits[:4]), *(int(digits[at : at + 2] or at < 8) for at in (4, 6, 8, 10, 12)))  # type: ignore[arg-type]
    choices = []
    for name, programs in _EPOCHS.items():
        with suppress(OverflowError):
            if 1900 <= (date := _from_number(digits, _epoch(name))).year <= 2100:
                choices.append(f"{name!r} ({programs}) gives {date:%Y-%m-%d}")
    raise _Unclear(f"a bare number does not say what it counts. Pass `epoch`: {'; '.join(choices or _EPOCHS)}")


def _epoch(name: str) -> tuple[float, datetime]:
    unit, _, start = name.partition(" since ")
    try:
        return _UNITS[unit], datetime.fromisoformat(start)
    except (KeyError, ValueError):
        raise ValueError(f"epoch must be such as 'days since 1960-01-01', not {name!r}.") from None


def _in_each_order(first: str, second: str, third: str) -> dict[str, datetime]:
    orders = {"dmy": (third, second, first), "mdy": (third, first, second), "ymd": (first, second, third)}
    found = {}
    for order, (year, month, day) in orders.items():
        if len(year) in (2, 4) and len(month) < 3 and len(day) < 3:
            with suppress(ValueError):
                found["" if len(first) == 4 else order] = datetime(_in_the_past(year), int(month), int(day))
    return found


def _in_the_past(year: str) -> int:
    return int(year) if len(year) == 4 else 2000 + int(year) - 100 * (2000 + int(year) > datetime.now().year)


def _from_words(day: str) -> datetime:
    def zone(name: str | None, offset: int | None) -> int | None:
        if name not in (None, "UTC"):
            raise _Unclear(f"{name} there does not say which time zone. Write the time as 12:30 -06:00")
        return offset

    if unknown := [
        word for word in re.findall(r"\b(?:[A-Z]{1,4}T|UTC(?= ?[+-]))\b", day) if word not in ("OCT", "SEPT", "AUGUST")
    ]:
        zone(repr(unknown[0]), None)
    found = parser.parse(day, default=_UNSTATED, tzinfos=zone)
    if found.year == _UNSTATED.year or not re.search(r"[^\W\d_]|^\d{4}\D\d\d?$|^\d\d?\D\d{4}$", day):
        raise ValueError
    if _NUMBERS.search(day) and not re.search(r"\d{4}([./-])\d\d?\1|(?!UTC|Uhr)[^\W\d_]{3}", day):
        raise _Unclear("its numbers could be in another order. Write it as 2024-03-31 12:30")
    if str(found.year) not in day:
        found = found.replace(year=_in_the_past(str(found.year)[2:]))
    return found.astimezone(UTC).replace(tzinfo=None) if found.tzinfo else found


def _order(readings: dict[str, dict[str, datetime]], lines: dict, dayfirst: bool | None) -> str:
    """The one order that fits the whole column."""
    orders, settled = {None: ["dmy", "mdy", "ymd"], True: ["dmy"], False: ["mdy", "ymd"]}[dayfirst], ""
    for day, own in readings.items():
        if not (left := [order for order in orders if order in own]):
            line, text = lines[day]
            raise ValueError(
                f"Line {line}: {text!r} has its day and month in another order than {settled or f'{dayfirst=} says'}."
            )
        orders, settled = left, f"line {lines[day][0]}" if left != orders and dayfirst is None else settled
    numbers = [found for day in readings if (found := _NUMBERS.fullmatch(day))]
    marks, firsts, lasts = ({found[group] for found in numbers} for group in (2, 1, 4))
    if "dmy" in orders and marks == {"."}:
        return "dmy"
    if len(orders) > 1 and (
        dayfirst is False or len(firsts) > len(lasts) or (marks == {"/"} and len(lasts) == 1 < len(numbers))
    ):
        orders = [order for order in orders if order != "ymd"]  # a year varies less than a day
    for day, own in readings.items():
        if len({own[order] for order in orders}) > 1:
            line, text = lines[day]
            raise ValueError(
                f"Line {line}: the date {text!r} is ambiguous. Pass dayfirst=True or dayfirst=False"
                + (", or write the year in full if it comes first." if "ymd" in orders else ".")
            )
    return orders[0]
