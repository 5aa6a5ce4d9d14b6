"""Notebook 13: threads that turn from calm to partisan at a known place, and alarms on them."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from srt.data.evidence import bag_of_words

from ...public import public_file
from ...study import Study
from . import datasets, press

TURNS = 3  # of each kind, in a thread
CALM, PARTISAN, ROUTINE = "calm", "partisan", "routine press releases"
_RIVALS = {"Democrat": "Republicans|Trump|McConnell|GOP", "Republican": "Democrats|Biden|Pelosi|Schumer"}


def made_threads(study: Study, count: int) -> pd.DataFrame:
    """Calm turns, then as many by test authors of one party that name the other party or its leaders.

    As a control, each thread ends with paragraphs that name neither.
    """
    rows = press.corpus(study).query("split == 'test'")
    names = {party: rows["text"].str.contains(pattern) for party, pattern in _RIVALS.items()}
    attacks = np.where(rows["community"] == "Democrat", names["Democrat"], names["Republican"])
    routine = press.evenly(rows[~names["Democrat"] & ~names["Republican"]], count * TURNS)
    partisan = press.evenly(rows[attacks] if attacks.sum() >= count * TURNS else rows, count * TURNS)
    parts = {CALM: _calm(study, count * TURNS), PARTISAN: partisan.sort_values("community"), ROUTINE: routine}
    table = pd.concat(
        own.filter(["text", "author", "origin"]).assign(kind=kind, thread=np.arange(len(own)) // TURNS)
        for kind, own in parts.items()
    )
    table["author"] = table["author"].fillna(table["text"])
    return table.sort_values("thread", kind="stable", ignore_index=True)


def _calm(study: Study, count: int) -> pd.DataFrame:
    """Everyday passages from HellaSwag, and paragraphs of Wikipedia. With no public data, other ones stand in."""
    everyday, wiki = (public_file(study, name) for name in (*datasets.QUESTIONS["HellaSwag"][1], "test.txt"))
    if not (everyday and wiki):
        return press.sample(study, "train", count)[["text"]].assign(origin="stand-ins")
    lines = [line for line in wiki.read_text("utf-8").splitlines() if 35 < len(line.split()) < 120]
    tidy = (re.sub(r" @(.)@ | ?<unk>| (?=[,.;:)]|'s)|(?<=\() ", r"\1", one) for one in lines if one.count("<unk>") < 3)
    sets = {"everyday": [f"{one.context} {one.choices[one.answer]}" for one in datasets.hellaswag(everyday)]}
    sets["Wikipedia"] = list(tidy)
    parts = (
        pd.DataFrame({"text": own, "origin": name}).sample(count // 2, random_state=2) for name, own in sets.items()
    )
    return pd.concat(parts).sample(frac=1, random_state=0)


def by_words(known: pd.DataFrame, texts: list[str]) -> NDArray:
    """How sure a bag of words is of either party."""
    return np.abs(np.diff(bag_of_words(known, texts)))[:, 0]
