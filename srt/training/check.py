"""Whether a model has learned the communities, on authors that it never saw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import rankdata
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from _semlenia_shared.bootstrap import interval, resampled
from _semlenia_shared.words import WORD

from ..config import Check

_HELD_SHARE = 0.2
_FEWEST_HELD = 3  # authors of each community


def hold_out(texts: pd.DataFrame, seed: int) -> pd.Series:
    """Whether each text is by one of a fifth of its community's authors. With too few of those, none is."""
    authors = texts.drop_duplicates("author").sample(frac=1, random_state=seed).groupby("community")["author"]
    held = authors.obj[authors.cumcount() < (authors.transform("size") * _HELD_SHARE).round()]
    chosen = texts["author"].isin(held)
    counts = texts[chosen].groupby("community")["author"].nunique()
    return chosen & ((counts >= _FEWEST_HELD).sum() >= 2)


def bag_of_words(known: pd.DataFrame, texts: Sequence[str], longest: int = 1) -> NDArray:
    """Log-probabilities [texts, communities in order], by TF-IDF of runs of up to `longest` words and a regression."""
    vectorizer = TfidfVectorizer(
        tokenizer=WORD.findall, token_pattern=None, ngram_range=(1, longest), sublinear_tf=True
    )
    fitted = LogisticRegression(C=2, class_weight="balanced", max_iter=300)
    fitted.fit(vectorizer.fit_transform(known["text"]), known["community"])
    return fitted.predict_log_proba(vectorizer.transform(texts))


def auroc_check(communities: pd.Series, authors: pd.Series, scores: list[NDArray]) -> Check:
    """`scores` holds the model's and the bag of words', each [texts, communities], or nothing if none was held out."""
    labels, rows = communities.to_numpy(), np.arange(len(communities))
    draws = [rows, *(rows.repeat(times) for times in resampled(authors, 1000))]
    found: list[Any] = [[_auroc(own[some], labels[some]) for some in draws] for own in scores]
    ours, theirs = [(own[0], *interval(own[1:])) for own in found if not np.isnan(own[0])] or (None, None)
    return Check(texts=len(labels), authors=authors.nunique(), auroc=ours, bag_of_words=theirs)


def _auroc(scores: NDArray, labels: NDArray) -> float:
    """Each community against the rest, averaged."""
    names, counts = np.unique(labels, return_counts=True)
    if len(names) < 2:
        return np.nan
    ranks = rankdata((scores - scores.mean(1, keepdims=True))[:, names], axis=0)
    own = (ranks * (labels[:, None] == names)).sum(0) / counts
    return float(((own - (counts + 1) / 2) / (len(labels) - counts)).mean())
