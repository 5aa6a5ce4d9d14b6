"""Annotation phase 1: which signs do the communities use differently?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import false_discovery_control
from tqdm import tqdm

from ..data.corpus import Corpus, require_corpus
from ..model import SRT
from .divergence import assess, divergence, variation
from .uses import find_uses, use_vectors

_USES = 120  # of one sign, over all communities: enough for its score, and it bounds the cost


def contested_signs(
    model: SRT,
    corpus: Corpus,
    *,
    signs: Sequence[str] | None = None,
    periods: int | None = None,
    min_texts: int = 5,
    max_signs: int = 1000,
) -> pd.DataFrame:
    """Words by how differently the communities use them, most contested first. docs/training.md lists the columns.

    The order is by the low end of each interval, so that a rare word does not come first by luck.

    Args:
        model: an SRT, such as one from `fit`.
        corpus: from `read_corpus`.
        signs: words or phrases to score. By default, the `max_signs` commonest words.
        periods: cut a dated corpus into this many spans of equally many texts, and give a row for each sign in each.
        min_texts: a sign is scored if at least two communities use it in this many different texts.
        max_signs: the most words to score.

    Returns:
        A row a `sign`, with its `divergence`, a p-value and an example from each community.
    """
    require_corpus(corpus)
    if isinstance(signs, str) or (signs is not None and not (len(signs) and all(sign.strip() for sign in signs))):
        raise ValueError("signs must be a list of words or phrases.")
    if min_texts < 3 or max_signs < 1:
        raise ValueError("min_texts must be at least 3, and max_signs at least 1.")
    texts = _dated(corpus.to_frame(), periods)
    uses = find_uses(texts, None if signs is None else list(signs), max(min_texts, _USES // len(corpus.communities)))
    uses = uses[uses["texts"] >= min_texts]
    uses = uses[uses.groupby(["sign", "period"])["community"].transform("nunique") > 1]
    if uses.empty:
        raise ValueError(
            f"Too little data: no {'such sign' if signs else 'word'} occurs in {min_texts} different texts of each of "
            f"two communities{' in one period' if periods else ''}. Add texts, or lower min_texts."
        )
    commonest = uses.drop_duplicates(["sign", "community", "period"]).groupby("sign")["texts"].sum().nlargest(max_signs)
    uses = uses[uses["sign"].isin(commonest.index)].reset_index(drop=True)
    vectors = use_vectors(model, uses, texts)
    groups = tqdm(uses.groupby(["sign", "period"]), desc="scoring", unit="sign", mininterval=2, delay=2)
    table = pd.DataFrame(_row(own, vectors[own.index], corpus.communities, min_texts) for _, own in groups)
    table.insert(6, "q_value", false_discovery_control(table["p_value"]))
    table = table.sort_values(["divergence_low", "sign"], ascending=[False, True], ignore_index=True)
    if not periods:
        return table.drop(columns=["period"] if "date" in texts else ["period", "trend"])
    spans = texts.groupby("period")["date"].agg(first_date="min", last_date="max")
    rank = table["sign"].factorize()[0]
    return (
        table.iloc[np.lexsort([table["period"], rank])]
        .drop(columns="trend")
        .join(spans, on="period")
        .reset_index(drop=True)
    )


def _dated(texts: pd.DataFrame, periods: int | None) -> pd.DataFrame:
    """With each text's `period`, and whether it is `late`: after the median date."""
    if periods is None:
        late = (texts["date"] > texts["date"].median()).where(texts["date"].notna()) if "date" in texts else None
        return texts.assign(period=0, late=late)
    if "date" not in texts or periods < 1:
        raise ValueError("periods must be at least 1, and needs a corpus with dates.")
    texts = texts.dropna(subset="date")
    return texts.assign(period=(texts["date"].rank(method="min").astype(int) - 1) * periods // len(texts), late=None)


def _row(uses: pd.DataFrame, vectors: NDArray, communities: list[str], min_texts: int) -> dict[str, Any]:
    labels = uses["community"].to_numpy(str)
    row = {"sign": uses["sign"].iloc[0], "period": uses["period"].iloc[0]} | assess(vectors, labels)
    row["variation"] = variation(vectors, labels)
    halves = [(uses["late"] == late).to_numpy() for late in (False, True)]
    enough = all((half & (labels == name)).sum() >= min_texts for half in halves for name in set(labels))
    early, late = (divergence(vectors[half], labels[half]) if enough else np.nan for half in halves)
    row["trend"] = late - early
    row |= {f"texts_{name}": uses["texts"][labels == name].max() for name in communities}
    return row | {f"example_{name}": _example(uses, vectors, labels == name) for name in communities}


def _example(uses: pd.DataFrame, vectors: NDArray, own: NDArray) -> str | None:
    """The use that is nearest to its own community's centre, for its distance from the others'."""
    if not own.any():
        return None
    near, far = (np.linalg.norm(vectors[own] - vectors[side].mean(0), axis=1) for side in (own, ~own))
    return uses["sentence"][own].iloc[(near / (far + 1e-6)).argmin()]
