"""Notebook 13: whether r̂ knows which words of the press releases are contested."""

import zlib
from collections.abc import Container

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import t
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

import srt
from _semlenia_shared.words import WORD
from srt.data.evidence import polarization_of
from srt.evaluation.probes import BARE, Seen, linear_head, read_at


def is_held_out(sign: str) -> bool:
    """A third of the signs, by their first letters, so that the forms of a word stay together."""
    return zlib.crc32(sign[:5].encode()) % 3 == 0


def read_uses(
    model: srt.SRT, rows: pd.DataFrame, signs: Container[str], mode: srt.Mode | None = None
) -> tuple[pd.DataFrame, Seen]:
    """Each use of the signs, with its `text` and `author`, and what the model holds there, with the party inferred."""
    uses = pd.DataFrame(
        [
            (word[0].lower(), row.Index, row.author, word.end())
            for row in rows.itertuples()
            for word in WORD.finditer(row.text)
            if word[0].lower() in signs
        ],
        columns=["sign", "text", "author", "end"],
    )
    ends = uses.groupby("text", sort=False)["end"].agg(list)
    return uses, read_at(model, rows["text"][ends.index].tolist(), ends.tolist(), mode)


def sign_estimates(
    model: srt.SRT, known: pd.DataFrame, r: pd.Series, test: pd.DataFrame, signs: set[str]
) -> pd.DataFrame:
    """At each use of `signs` in `test`: r̂, and a linear head on the bare backbone that learned the same labels."""
    labelled = {sign for sign in r.index if not is_held_out(sign)}
    (taught, seen), (uses, bare) = read_uses(model, known, labelled, BARE), read_uses(model, test, signs, BARE)
    means = pd.DataFrame(np.hstack([seen.state, seen.mean_state])).groupby(taught["sign"]).mean()
    linear = linear_head(means, r[means.index]).predict(np.hstack([bare.state, bare.mean_state]))
    return uses.assign(SRT=read_uses(model, test, signs)[1].r_hat, linear=linear, known=uses["sign"].map(r))


def following_labels(estimates: pd.DataFrame, evidence: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Spearman's correlation with r over held-out content words, within five bands of frequency, and those words.

    The interval is a jackknife's, which leaves out one author at a time from both the labels and the estimates.
    """
    kept = [
        one for one in evidence["sign"].unique() if is_held_out(one) and one.isalpha() and one not in ENGLISH_STOP_WORDS
    ]
    evidence, names = evidence[evidence["sign"].isin(kept)], {"SRT": "SRT", "linear": "linear head on the backbone"}
    names |= {"known": "its own r among the training authors"} if "known" in estimates else {}
    uses = evidence.groupby("sign").size().rename("uses")
    band = (uses.rank(method="first") - 1) * 5 // len(uses)

    def signs(without: str | None) -> pd.DataFrame:
        means = estimates[estimates["author"] != without].groupby("sign")[list(names)].mean()
        return means.join([polarization_of(evidence[evidence["author"] != without]), uses], how="inner")

    def score(table: pd.DataFrame) -> NDArray:
        ranks = table.groupby(band).rank(pct=True)
        both = ranks[list(names)].corrwith(ranks["r"]).fillna(0).to_numpy()
        return np.r_[both, both[0] - both]

    whole, draws = signs(None), np.array([score(signs(author)) for author in evidence["author"].unique()])
    value, margin = score(whole), t.ppf(0.975, len(draws) - 1) * draws.std(0) * np.sqrt(len(draws) - 1)
    table = pd.DataFrame(
        {"metric": "Spearman", "system": list(names.values()), "items": len(whole), "groups": len(draws)}
    )
    for suffix, side in (("", 0), ("_low", -1), ("_high", 1)):
        ends = value + side * margin
        table[f"score{suffix}"], table[f"lead{suffix}"] = ends[: len(names)], [np.nan, *ends[len(names) + 1 :]]
    return table.assign(chance=0.0), whole.reset_index(names="sign")
