"""Notebook 14: rating sheets. People write in them, so they are no stage's output, and none is ever replaced."""

from itertools import count
from pathlib import Path

import pandas as pd

from _semlenia_shared.files import write_text
from srt.evaluation.ratings import export_ratings


def offer(texts: pd.DataFrame, folder: Path, task: str) -> Path:
    """The sheet for these texts: <task>.csv, or <task>-2.csv and so on if other texts have that name.

    The texts are beside it, in a .jsonl file of the same name, which `import_ratings` needs.
    """
    lines = texts.to_json(orient="records", lines=True)
    for number in count(1):
        sheet = folder / (f"{task}.csv" if number == 1 else f"{task}-{number}.csv")
        behind = sheet.with_suffix(".jsonl")
        if not (behind.exists() or sheet.exists()):
            write_text(lines, behind)
        if behind.exists() and behind.read_text(encoding="utf-8") == lines:
            break
    if not sheet.exists():
        export_ratings(texts, sheet)
    return sheet
