"""Does r̂ follow the r that is measured in the texts of authors whom the model never saw?"""

from collections.abc import Container

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import t
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from _semlenia_shared.words import WORD

from ..data.evidence import polarization_of
from ..model import SRT
from ..model.modes import Mode
from ..model.probes import Seen, read_at

_BLOCKS, _BANDS, _FEWEST_SIGNS = 40, 5, 15


def r_check(model: SRT, rows: pd.DataFrame, evidence: pd.DataFrame) -> tuple[float, float, float]:
    """A value for `SRTConfig.r_check`, from held-out texts and their authors' `contexts`.

    With too few signs to tell, its interval is as wide as can be.
    """
    if _content(evidence)["sign"].nunique() < _FEWEST_SIGNS:
        return 0.0, -1.0, 1.0
    uses, seen = read_uses(model, rows, {*evidence["sign"]})
    row = following(uses.assign(r_hat=seen.r_hat), evidence, ["r_hat"])[0].iloc[0]
    return float(row["score"]), float(row["score_low"]), float(row["score_high"])


def read_uses(
    model: SRT, rows: pd.DataFrame, signs: Container[str], mode: Mode | None = None
) -> tuple[pd.DataFrame, Seen]:
    """Each use of the signs, with its `text` and `author`, and what the model holds there."""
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


def following(estimates: pd.DataFrame, evidence: pd.DataFrame, names: list[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Spearman's correlation of each column with r, over content words within bands of frequency, and those words.

    The interval is a jackknife's, which leaves out a few authors at a time from both the labels and the estimates.
    """
    evidence = _content(evidence)
    uses, authors = evidence.groupby("sign").size().rename("uses"), evidence["author"].unique()
    band = (uses.rank(method="first") - 1) * _BANDS // len(uses)

    def signs(without: NDArray) -> pd.DataFrame:
        means = estimates[~estimates["author"].isin(without)].groupby("sign")[names].mean()
        return means.join([polarization_of(evidence[~evidence["author"].isin(without)]), uses], how="inner")

    def score(table: pd.DataFrame) -> NDArray:
        ranks = table.groupby(band).rank(pct=True)
        both = ranks[names].corrwith(ranks["r"]).fillna(0).to_numpy()
        return np.r_[both, both[0] - both]

    blocks = np.array_split(np.asarray(authors), min(_BLOCKS, len(authors)))
    whole, draws = signs(np.empty(0)), np.array([score(signs(block)) for block in blocks])
    value, margin = score(whole), t.ppf(0.975, len(draws) - 1) * draws.std(0) * np.sqrt(len(draws) - 1)
    table = pd.DataFrame({"metric": "Spearman", "system": names, "items": len(whole), "groups": len(authors)})
    for suffix, side in (("", 0), ("_low", -1), ("_high", 1)):
        ends = value + side * margin
        table[f"score{suffix}"], table[f"lead{suffix}"] = ends[: len(names)], [np.nan, *ends[len(names) + 1 :]]
    return table.assign(chance=0.0), whole.reset_index(names="sign")


def _content(evidence: pd.DataFrame) -> pd.DataFrame:
    return evidence[evidence["sign"].isin([one for one in {*evidence["sign"]} - ENGLISH_STOP_WORDS if one.isalpha()])]
