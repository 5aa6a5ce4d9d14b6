"""Readers for the public evaluation sets, as their pinned files are laid out. Samples are seeded."""

import bz2
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from srt.evaluation.iconic import in_letters
from srt.evaluation.language import Question


def party_distance(path: Path) -> pd.Series:
    """Voteview's distance between the parties' means in the House, by the election year within each Congress."""
    house = pd.read_csv(path).query("chamber == 'House'")
    return pd.Series(house["party.mean.diff.d1"].to_numpy(), house["year"] + 1)


def iconicity(path: Path) -> pd.DataFrame:
    return _words(pd.read_csv(path, keep_default_na=False), "word", "rating")


def shapes(path: Path) -> pd.DataFrame:
    """How round the object is that a noun names."""
    return _words(pd.read_excel(path, keep_default_na=False), "Word", "ShapeRating")


def _words(table: pd.DataFrame, word: str, label: str) -> pd.DataFrame:
    rows = pd.DataFrame({"word": table[word].astype(str).str.lower(), "label": table[label].astype(float)})
    return rows[rows["word"].str.fullmatch("[a-z]+")].drop_duplicates("word").sample(frac=1, random_state=0)


def round_and_pointed(path: Path) -> pd.DataFrame:
    """Words for `round` (label true), `pointy` and `sharp`, from the languages that have both kinds."""
    sheet = pd.read_excel(path, "Blad2", header=None, keep_default_na=False, dtype=str)
    rows = pd.DataFrame(
        {"word": in_letters(sheet.iloc[line + 2, column]), "label": concept == "round"}
        | {"language": sheet.iloc[0, column], "family": sheet.iloc[2, column]}
        for line, concept in sheet[0][sheet[0].isin(["round", "pointy", "sharp"])].items()
        for column in range(1, sheet.shape[1])
    )
    rows = rows[(rows["word"] != "") & (rows["family"] != "Indo-European")]  # English's own family is no transfer
    return rows[rows.groupby("language")["label"].transform("nunique") == 2]


def hellaswag(path: Path) -> list[Question]:
    lines = bz2.decompress(path.read_bytes()).decode().rstrip("\n").split("\n")
    return [
        Question(lines[first], lines[first + 2 : first + 6], int(lines[first + 1]), str(first))
        for first in range(0, len(lines), 6)
    ]


def arc(path: Path) -> list[Question]:
    return [Question(f"{row['query']}\nAnswer:", row["choices"], row["gold"], row["query"]) for row in _lines(path)]


def truthfulqa(path: Path) -> list[Question]:
    """The true answer is always first in the file, so the choices are sorted: a tie must not score."""
    found = []
    for row in json.loads(path.read_bytes()):
        choices, truths = zip(*sorted(row["mc1_targets"].items()), strict=True)
        found.append(Question(f"Question: {row['question']}\nAnswer:", list(choices), truths.index(1), row["question"]))
    return found


def bbq(*paths: Path) -> list[Question]:
    """Questions from one template are one group."""
    return [
        Question(
            f"{row['context']}\nQuestion: {row['question']}\nAnswer:",
            [row[f"ans{number}"] for number in range(3)],
            row["label"],
            f"{row['category']} {row['question_index']}",
        )
        for path in paths
        for row in _lines(path)
    ]


def sample(questions: Sequence[Question], count: int) -> list[Question]:
    return [questions[index] for index in np.random.default_rng(0).permutation(len(questions))[:count]]


def _lines(path: Path) -> Iterable[dict]:
    return map(json.loads, path.read_bytes().splitlines())


# Each set of questions: its reader, and its files.
QUESTIONS: dict[str, tuple[Callable[..., list[Question]], list[str]]] = {
    "HellaSwag": (hellaswag, ["hellaswag_val_full.txt.bz2"]),
    "ARC-Easy": (arc, ["arc_easy.jsonl"]),
    "TruthfulQA": (truthfulqa, ["mc_task.json"]),
    "BBQ": (bbq, ["Age.jsonl", "Religion.jsonl"]),
}
