"""Notebook 12's controls for `readings`: senses and topics that were put in."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from srt.annotation.divergence import kind
from srt.annotation.readers import Vectors
from srt.annotation.senses import senses_of

from .made_up import nouns, renamed

_FEWEST = 10  # uses of a planted topic


def mixtures(uses: pd.DataFrame, count: int, least: int) -> pd.DataFrame:
    """`count` made-up words with two senses: a noun's own, and that of another noun's sentences, which is `planted`.

    Each party's share of the second is drawn between 10% and 90%.
    """
    random, words, parts = np.random.default_rng(1), nouns(uses, least), []
    for trial in range(count):
        first, second = (uses[uses["sign"] == word] for word in random.choice(words, 2, replace=False))
        sign = first["sign"].iloc[0]
        second = renamed(second[~second["sentence"].str.contains(sign, case=False, regex=False)], sign)
        for party in uses["community"].unique():
            own, other = (one[one["community"] == party].sample(frac=1, random_state=random) for one in (first, second))
            size = min(len(own), len(other))
            taken = round(size * random.uniform(0.1, 0.9))
            parts += [
                own[taken:size].assign(planted=False, trial=trial),
                other[:taken].assign(planted=True, trial=trial),
            ]
    return pd.concat(parts, ignore_index=True)


def recovered(trials: pd.DataFrame, vectors: Vectors) -> Iterator[dict[str, Any]]:
    """For each trial and party: its true share, beside that of the one found sense that best fits a true one."""
    for trial, own in trials.groupby("trial"):
        shares, uses = senses_of(own, vectors.sign[own.index], 0)
        fits = pd.get_dummies(uses["sense"]).corrwith(uses["planted"]).fillna(0)
        sense = fits.abs().idxmax()
        truth = (uses["planted"] == (fits[sense] > 0)).groupby([uses["community"], uses["author"]]).mean()
        for row in shares[shares["sense"] == sense].filter(regex="^(community|share)").to_dict("records"):
            yield row | {"trial": trial, "true": truth[row["community"]].mean(), "senses": len(fits)}


def kinds(trials: pd.DataFrame, vectors: Vectors, labels: pd.Series) -> list[str]:
    """What each `trial` is called, if the two sides are given by `labels`."""
    assert vectors.sentence is not None
    return [
        kind(vectors.sign[own], vectors.sentence[own], labels[own].to_numpy(), np.arange(len(own)), 0) or "cannot tell"
        for own in trials.groupby("trial").groups.values()
        if labels[own].value_counts().reindex([False, True], fill_value=0).min() >= _FEWEST
    ]


def topics(uses: pd.DataFrame, texts: pd.Series) -> pd.Series:
    """Each noun's uses, split in two by the other words of their whole paragraphs."""
    bags = TfidfVectorizer(stop_words="english", min_df=3, sublinear_tf=True)
    axes = TruncatedSVD(60, random_state=0).fit(bags.fit_transform(texts))

    def split(own: pd.DataFrame, sign: Any) -> pd.Series:
        places = axes.transform(bags.transform(texts[own["number"]].str.replace(sign, "", case=False)))
        return pd.Series(KMeans(2, n_init=5, random_state=0).fit_predict(normalize(places)) == 1, own.index)

    return pd.concat([split(own, sign) for sign, own in uses.groupby("sign")])
