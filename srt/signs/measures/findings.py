"""What each community's texts say around a sign."""

from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import nlargest
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpus.terms import content_words, terms, tokens

_PRIOR = 0.2  # the share of the pooled counts that each side starts with


def log_odds(own: Counter[str], everyone: Counter[str]) -> dict[str, float]:
    """The z-score of each of `own`'s words, with the pooled counts as a prior (Monroe, Colaresi and Quinn, 2008)."""
    words = sorted(own)
    mine, pooled = (np.array([counts[word] for word in words], float) for counts in (own, everyone))
    counts = np.stack([mine, pooled - mine]) + _PRIOR * pooled
    totals = np.array([[own.total()], [everyone.total() - own.total()]]) + _PRIOR * everyone.total()
    odds = np.log(counts / (totals - counts + 1e-9))
    return dict(zip(words, ((odds[0] - odds[1]) / np.sqrt((1 / counts).sum(0))).tolist(), strict=True))


def leaning(counts: pd.DataFrame, totals: NDArray) -> pd.DataFrame:
    """The log-odds of each sign in each community against the rest, with the same prior.

    `counts` has a row a sign and a column a community, and `totals` is each community's count of all terms.
    """
    pooled, whole = counts.sum(axis=1), totals.sum()

    def odds(own: pd.DataFrame, total: NDArray) -> pd.DataFrame:
        share = own.add(_PRIOR * pooled, axis=0) / (total + _PRIOR * whole)
        return np.log(share / (1 - share + 1e-9) + 1e-12)

    return odds(counts, totals) - odds(counts.rsub(pooled, axis=0), whole - totals)


def context_words(contexts: Mapping[Any, Iterable[str]], sign: str, count: int = 6) -> dict[Any, list[str]]:
    """For each community, the content words that most mark its sentences with a sign."""
    left_out = {*tokens(sign), *terms(tokens(sign))}
    counts = {
        name: Counter(chain.from_iterable(content_words(text) - left_out for text in own))
        for name, own in contexts.items()
    }
    everyone = Counter(chain.from_iterable(own.elements() for own in counts.values()))
    scores = {name: log_odds(own, everyone) for name, own in counts.items()}
    return {
        name: [word for word in nlargest(count, own, own.__getitem__) if own[word] > 0] for name, own in scores.items()
    }
