"""Real paragraphs that attack the other side, and routine notices by a rule of keywords or as a model read them."""

import hashlib

import numpy as np
import pandas as pd

from ...study import Study
from . import press

_RIVALS = {"Democrat": "Republicans|Trump|McConnell|GOP", "Republican": "Democrats|Biden|Pelosi|Schumer"}
_HOSTILE = (
    r"(?i)\b(?:fail|reckless|radical|extrem|disast|shame|outrag|refus|dangerous|attack|assault|lie[sd]?\b|socialis"
    r"|block|obstruct|unconstitutional|irresponsib|wrong|crisis|unacceptable|partisan|agenda|oppos|overreach|fight)"
)
_NOTICE = (
    r"(?i)\b(?:grants?|awarded|will receive|congratulat\w+|office hours|town hall|applications?|ceremony|toured"
    r"|visited|eligible|deadline|nominat\w+|honor\w*)\b"
)


def names_rival(rows: pd.DataFrame) -> pd.Series:
    """Whether each paragraph names the other party, or its leaders."""
    names = [rows["text"].str.contains(_RIVALS[party]) for party in press.PARTIES]
    return pd.Series(np.choose(press.parties(rows), names), rows.index)


def names_neither(rows: pd.DataFrame) -> pd.Series:
    """Whether each paragraph names no party, and none of their leaders."""
    return ~rows["text"].str.contains("|".join(_RIVALS.values()))


def by_rule(rows: pd.DataFrame, count: int) -> pd.DataFrame:
    """Up to `count` paragraphs of each kind, half from each party, with a column `contested`.

    An attack names the other side and has a hostile word. A notice has neither, and has a word such as "grant".
    """
    hostile = rows["text"].str.contains(_HOSTILE)
    attacks = rows[names_rival(rows) & hostile]
    notices = rows[names_neither(rows) & ~hostile & rows["text"].str.contains(_NOTICE)]
    kinds = {True: attacks, False: notices}
    return pd.concat(press.evenly(own, count).assign(contested=kind) for kind, own in kinds.items())


def taught(study: Study, count: int) -> pd.DataFrame:
    """Those that r̂ learns from, which are by the training authors in the earlier months."""
    return by_rule(press.corpus(study).query("split == 'train' and not later"), count)


def as_read(study: Study, rows: pd.DataFrame) -> pd.Series:
    """What a language model called each paragraph on reading it: an attack, a notice or other. NaN if it read none."""
    labels = pd.read_csv(study.root / "data/seed/stances.csv", comment="#", dtype=str).set_index("sha256")["kind"]
    return rows["text"].map(lambda text: hashlib.sha256(text.encode()).hexdigest()[:12]).map(labels)
