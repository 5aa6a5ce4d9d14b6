"""Notebook 15: an SRT writes about a contested sign, with and without the homeostatic loop."""

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

import srt
from _semlenia_shared.words import WORD
from srt.evaluation.statistics import compare

TWO_LOOPS, ONE_LOOP = "a loop for each reading", "one loop for both"
REFLEXIVE = "the reflexive mode"


def readings(document: srt.Document) -> list[list[str]]:
    """The content words that are in one community's chain, and not in the other's."""
    a, b = ({*WORD.findall(" ".join(link.text for link in chain.links))} for chain in document.chains)
    return [sorted(own - other - ENGLISH_STOP_WORDS - {document.id}) for own, other in ((a, b), (b, a))]


def summary(scored: pd.DataFrame) -> pd.DataFrame:
    """Intervals resample signs."""
    systems = scored.groupby("system", sort=False)
    names = {"both": "share with words of both sides", "loss": "loss under the backbone"}
    names["repetitive"] = "share that are repetitive"
    return pd.concat(
        compare({str(name): part[metric] for name, part in systems}, groups=systems.get_group(TWO_LOOPS)["id"]).assign(
            metric=names.get(metric, metric)
        )
        for metric in scored.select_dtypes("number")
    )
