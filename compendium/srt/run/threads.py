"""Notebook 13: threads that turn from calm to partisan at a known place."""

import re

import numpy as np
import pandas as pd

from ...public import public_file
from ...study import Study
from . import datasets, press, stances

TURNS = 3  # of each kind, in a thread
CALM, PARTISAN, ROUTINE = "calm", "partisan", "naming neither party"


def made_threads(study: Study, count: int) -> pd.DataFrame:
    """Calm turns, then as many by test authors of one party that name the other party or its leaders.

    As a control, each thread ends with paragraphs that name neither.
    """
    rows = press.corpus(study).query("split == 'test'")
    attacks, neither = stances.names_rival(rows), stances.names_neither(rows)
    routine = press.evenly(rows[neither], count * TURNS)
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
