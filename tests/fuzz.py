"""Mutated files must give a result or a clear error. `python -m tests.fuzz 600` gives each parser 600 seconds."""

import json
import random
import sys
import tempfile
import time
import warnings
from pathlib import Path

import pandas as pd

import _semlenia_shared
import srt
from srt.annotation import export_review, import_review
from srt.corpus.dates import read_dates
from tests.srt.annotation.test_sheets import document

PIECES = [
    *(bytes([byte]) for byte in b"\"',;\t|\n\r\\{}[]:.-+/#> 0159TZe\0\xff\xc3"),
    *map(str.encode, ["\ufeff", "é", "²", "٣", "→", "\u2028", r"\ud83d", "null", "NaN", "1e999", "9" * 30, "[]", "{}"]),
    *map(str.encode, ["text", "community", "data", "columns", "#N/A", "keep", "drop", "pm", "EST", "GMT+2", "March"]),
]
OURS = [Path(package.__file__).parent for package in (srt, _semlenia_shared)]
ROWS = [{"text": 'a "b",\nc', "community": name, "date": "2024-03-04", "m": {"p": 1}} for name in ("left", "right")]
DATES = [
    "Mon 04/03/2024 12:30",
    "2024-03-04T12:30:00.5+02:00",
    "4 March 2024 3pm EST",
    "925516800000",
    "24-03-04",
    "45355.5",
]


def mutated(seeds, draw):
    data = bytearray(draw.choice(seeds))
    for _ in range(draw.randint(1, 4)):
        start, other = draw.randint(0, len(data)), draw.randint(0, len(data))
        data[start : start + draw.choice([0, 0, 1, 3, 12])] = draw.choice(
            [draw.choice(PIECES), b"", data[other : other + 20]]
        )
    return bytes(data)


def parsers(folder):
    """By name: the file to write, good contents for it, and the call that reads it."""
    export_review([document()], folder / "sheet.csv", overwrite=True)
    sheet, frame = pd.read_csv(folder / "sheet.csv").assign(verdict=["keep", "drop", "keep"]), pd.DataFrame(ROWS)
    old = sheet.drop(columns="check").assign(item=[f"d #1 #0.{n}" for n in range(3)])
    forms = [frame.to_json(orient=orient) for orient in ("columns", "index", "split", "table", "records")]

    def twice(path):
        import_review(import_review([document()], path, "R"), path, "S")

    def dates(path):
        read_dates(pd.Series(path.read_bytes().decode(errors="replace").split("\n")), None)

    return {
        "delimited": ("t.csv", [frame.to_csv(sep=mark) for mark in ",;\t"], srt.read_corpus),
        "json": ("t.json", [*forms, "\n".join(map(json.dumps, ROWS))], srt.read_corpus),
        "dates": ("t.txt", [*DATES, "\n".join(DATES[:3])], dates),
        "documents": ("d.jsonl", [document().model_dump_json()], srt.read_documents),
        "review": ("r.csv", [own.to_csv(index=False) for own in (sheet, old)], twice),
    }


def fuzz(name, go_on, seed=0):
    """The number of cases, and one for each kind of unclear failure. A clear error is a ValueError that we raised."""
    draw, count, failures = random.Random(seed), 0, {}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        file, seeds, read = parsers(Path(folder))[name]
        while go_on(count := count + 1):
            (path := Path(folder, file)).write_bytes(data := mutated([one.encode() for one in seeds], draw))
            try:
                read(path)
            except Exception as error:
                last = error.__traceback__
                while last.tb_next:
                    last = last.tb_next
                code = last.tb_frame.f_code
                ours = type(error) is ValueError and any(map(Path(code.co_filename).is_relative_to, OURS))
                if not (ours and (file in str(error) or str(error).startswith(("Line", "The ", "No row")))):
                    failures.setdefault((type(error).__name__, code.co_name, last.tb_lineno), (data, str(error)[:100]))
    return count, failures


if __name__ == "__main__":
    for parser in sys.argv[2:] or ["delimited", "json", "dates", "documents", "review"]:
        end = time.monotonic() + float(sys.argv[1])
        print(parser, *fuzz(parser, lambda _, end=end: time.monotonic() < end, seed=int(end)), flush=True)
