"""Notebook 14: are a bridge's two sides the right way round, when their names are hidden?"""

import re
from pathlib import Path

import pandas as pd

from semlenia.engine.text import LOOP_DIST3
from srt.evaluation.proxies import distinct_trigrams

from .run.press import PARTIES


def read(bridges: pd.DataFrame, labels: Path) -> pd.DataFrame:
    """Each bridge with its two chains, and a model's blind reading of them. That is blank if it read other texts.

    A `false consensus` gives both sides the same first link.
    """
    chains = {name: bridges["text"].str.extract(rf"(?m)^{name}: (.*)\. It calls up")[0].fillna("") for name in PARTIES}
    first, second = (own.map(lambda chain: re.split(", then ", chain)[0]) for own in chains.values())
    faults = {"false consensus": first == second, "loops": bridges["text"].map(distinct_trigrams) < LOOP_DIST3}
    return bridges.assign(**chains, **faults).merge(pd.read_csv(labels, comment="#"), how="left", on=["id", *PARTIES])
