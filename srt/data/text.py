"""A file's bytes, its text, and the JSON values in it."""

import bz2
import gzip
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit
from ftfy.badness import is_bad

MAX_BYTES = 500 * 2**20
COMPRESSED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_FILLER = re.compile(r"[\s\ufeff]*")


def require_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{path.name} holds more than the limit of {MAX_BYTES // 2**20} MB: take a sample of it.")


def read_text(path: Path, encoding: str | None = None) -> str:
    """With every line ending as \\n. Unless an encoding is stated, it is UTF-8, UTF-16 or Windows-1252."""
    require_size(path, path.stat().st_size)
    try:
        with COMPRESSED.get(path.suffix.lower(), open)(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (EOFError, zlib.error, lzma.LZMAError, OSError) as error:
        raise ValueError(f"{path.name} is damaged, or cannot be read: {error}") from None
    require_size(path, len(data))
    try:
        text = data.decode(encoding or _encoding(data))
    except LookupError:
        raise ValueError(f"There is no encoding named {encoding!r}.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{path.name}, line {line}: the bytes there are not {encoding or error.encoding}. Mend the line if a "
            "character was cut in half, or else state the file's own `encoding`."
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    """A guess that garbles the text means damaged UTF-8, and decoding it as that names the line."""
    guess = UnicodeDammit(data or b" ", user_encodings=["utf-8", "cp1252"])
    garbled = guess.original_encoding == "cp1252" and is_bad(str(guess.unicode_markup))
    return "utf-8" if garbled else str(guess.original_encoding)


def json_values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each value of a JSON or JSONL file, with the line on which it begins."""
    decoder, place, line, counted = json.JSONDecoder(object_pairs_hook=_unrepeated), 0, 1, 0
    while (place := _FILLER.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, place), place
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            further = f", on line {error.lineno}" if error.lineno != line else ""
            raise ValueError(f"{name}, line {line}: not JSON ({error.msg}{further}, column {error.colno}).") from None
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{name}, line {line}: not JSON that can be read ({error}).") from None
        yield line, value


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs) and (twice := [key for key, value in pairs if record[key] != value]):
        raise ValueError(f"the key {twice[0]!r} has two values")
    return record
