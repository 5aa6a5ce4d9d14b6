"""Whether a model has learned the communities, on authors that it never saw."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import rankdata

from _semlenia_shared.bootstrap import interval, resampled

from ..model.config import Check

FOLDS = 3
_FEWEST = 2  # authors of a community in each fold


def folds_of(texts: pd.DataFrame, seed: int) -> pd.Series:
    """Each text's fold, by its author. A community with too few authors is never held out, which -1 marks."""
    authors = texts.drop_duplicates("author").sample(frac=1, random_state=seed).set_index("author")["community"]
    enough = authors.map(authors.value_counts()) >= FOLDS * _FEWEST
    if authors[enough].nunique() < 2:
        return pd.Series(-1, texts.index)
    folds = texts["author"].map((authors.groupby(authors).cumcount() % FOLDS).where(enough, -1))
    alone = folds.groupby(texts["community"]).transform("nunique") == 1  # holding these out would leave none to learn
    return folds.mask(texts["author"].isin(texts["author"][alone]), -1)


def auroc_check(held: pd.DataFrame, ours: NDArray, theirs: NDArray) -> Check:
    """`held` has each text's `label`, `author` and `fold`, and the model and the bag of words a score for each label.

    Each fold has a model of its own, so texts are ranked within their fold.
    """
    labels, folds, rows = held["label"].to_numpy(), held["fold"].to_numpy(), np.arange(len(held))

    def over_folds(scores: NDArray, some: NDArray) -> float:
        each = [_auroc(scores[own], labels[own]) for own in (some[folds[some] == fold] for fold in range(FOLDS))]
        return pd.Series(each).mean()

    draws = [rows, *(rows.repeat(times) for times in resampled(held["author"], 1000))]
    found: list[Any] = [[over_folds(scores, some) for some in draws] for scores in (ours, theirs)]
    first, second = [(own[0], *interval(own[1:])) for own in found if not np.isnan(own[0])] or (None, None)
    return Check(texts=len(labels), authors=held["author"].nunique(), auroc=first, bag_of_words=second)


def _auroc(scores: NDArray, labels: NDArray) -> float:
    """Each community against the rest, averaged."""
    names, counts = np.unique(labels, return_counts=True)
    if len(names) < 2:
        return np.nan
    ranks = rankdata((scores - scores.mean(1, keepdims=True))[:, names], axis=0)
    own = (ranks * (labels[:, None] == names)).sum(0) / counts
    return float(((own - (counts + 1) / 2) / (len(labels) - counts)).mean())
