"""Notebook 12's controls: parties that were dealt at random, and differences that were put in."""

from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from semlenia.analysis import intervals
from srt.annotation.divergence import assess, judged
from srt.annotation.readers import Vectors

_AFTER_THE = 0.15  # a word that follows "the" in this share of its uses is taken for a noun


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


def recovery(scores: pd.DataFrame) -> pd.DataFrame:
    """Each reader's AUROC of planted words over controls, by the rows' order and by the divergence itself.

    Intervals resample words.
    """
    rows = []
    for reader, own in scores.groupby("reader", sort=False):
        planted, found = own["planted"].to_numpy(bool), own["clear"]
        row = {"reader": reader, "planted": planted.sum(), "controls": (~planted).sum()}
        for name, key in (("by_order", own["divergence"] + 2 * found), ("by_divergence", own["divergence"])):
            row |= intervals.bootstrap(partial(_auroc, planted, key.to_numpy()), own["sign"], 500).columns(name)
        rows.append(row | {"planted_found": found[planted].mean(), "controls_found": found[~planted].mean()})
    return pd.DataFrame(rows)


def _auroc(planted: NDArray, score: NDArray, some: NDArray) -> float:
    return roc_auc_score(planted[some], score[some]) if len({*planted[some]}) == 2 else np.nan
