"""Notebook 12's controls: parties that were dealt at random, and differences, senses and topics that were put in."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from srt.signs.measures.divergence import assess, judged, kind
from srt.signs.measures.readers import Vectors
from srt.signs.measures.senses import senses_of

_AFTER_THE = 0.15  # a word that follows "the" in this share of its uses is taken for a noun
_FEWEST = 10  # uses of a planted topic


def dealt(rows: pd.DataFrame, units: pd.Series, seed: int) -> pd.DataFrame:
    """The rows, with each of all the `units` put in the made-up party a or b. A seed always gives the same deal."""
    known = np.unique(units)
    parties = pd.Series(np.random.default_rng(seed).permutation(np.resize(["a", "b"], len(known))), known)
    return rows.assign(community=rows["unit"].map(parties))


def assessed(uses: pd.DataFrame, vectors: Vectors, by_author: bool = True) -> pd.DataFrame:
    """The statistics of `contested_signs`, a row a sign. The index of `uses` points into `vectors`."""
    table = pd.DataFrame(
        {"sign": sign}
        | assess(
            vectors.sign[own.index], own["community"].to_numpy(str), own["unit"].to_numpy() if by_author else None
        )._asdict()
        for sign, own in uses.groupby("sign")
        if own.groupby("community")["unit"].nunique().gt(2).sum() == 2
    )
    return judged(table)


def nouns(uses: pd.DataFrame, least: int) -> pd.Index:
    """The nouns with `least` uses a side, the commonest first. `frequency` must be a column."""
    before = pd.Series([text[:at].lower() for text, at in uses[["sentence", "start"]].to_numpy()], uses.index)
    likely = before.str.endswith("the ").groupby(uses["sign"]).mean() >= _AFTER_THE
    common = uses.groupby(["sign", "community"]).size().unstack(fill_value=0).min(axis=1) >= least
    frequency = uses.groupby("sign")["frequency"].first()[likely & common]
    return frequency[~frequency.index.str.contains(" ")].sort_values(ascending=False, kind="stable").index


def renamed(uses: pd.DataFrame, sign: str) -> pd.DataFrame:
    """The same uses, with `sign` written in place of their own word."""
    texts = [text[:start] + sign + text[end:] for text, start, end in uses[["sentence", "start", "end"]].to_numpy()]
    return uses.assign(sign=sign, sentence=texts, end=uses["start"] + len(sign))


def swapped(uses: pd.DataFrame, count: int, share: float, least: int, seed: int) -> pd.DataFrame:
    """The uses of `count` planted nouns and as many controls, from those of two made-up parties.

    Nouns with `least` uses a side are taken in threes, by frequency. One is the control. In another, `share` of party
    b's uses give way to sentences of the third, with the word changed.
    """
    random, words = np.random.default_rng(seed), nouns(uses, least)[: 3 * count]
    if len(words) < 3:
        raise ValueError(f"Fewer than three nouns have {least} uses in each party.")
    parts = []
    for three in np.reshape(words[: len(words) // 3 * 3], (-1, 3)):
        control, planted, donor = (uses[uses["sign"] == word] for word in random.permutation(three))
        sign, gone = planted["sign"].iloc[0], planted.query("community == 'b'").sample(frac=share, random_state=random)
        new = renamed(donor.query("community == 'b'").sample(frac=1, random_state=random).head(len(gone)), sign)
        parts += [control.assign(planted=False), pd.concat([planted.drop(gone.index), new]).assign(planted=True)]
    return pd.concat(parts, ignore_index=True)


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
    """For each trial and party: its true share, beside that of the one found sense that best fits a true one.

    If only one sense is found, its share is 1, and so it misses.
    """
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
