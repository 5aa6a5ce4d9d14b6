"""Annotation phase 4: how well do reviewers agree?"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..files import Place
from .review import read_sheet

Level = Literal["nominal", "ordinal", "interval"]
_LEVELS: dict[str, Level] = {
    "verdict": "nominal",
    "basin": "nominal",
    "order": "ordinal",
    "valence": "interval",
    "r": "interval",
}
_RESAMPLES = 1000


def krippendorff_alpha(ratings: ArrayLike, level: Level = "nominal") -> float:
    """For ratings [items, raters], with None or NaN for gaps: 1 is full agreement and 0 is chance."""
    return _alpha(*_counts(np.asarray(ratings, object)), level)


def agreement(sheets: Sequence[Place]) -> pd.DataFrame:
    """Krippendorff's α for each field of two or more reviewers' sheets, with a 95% bootstrap interval over items."""
    if len(sheets) < 2:
        raise ValueError("Agreement needs the sheets of at least two reviewers.")
    read, rows, random = [read_sheet(path).set_index("item") for path in sheets], [], np.random.default_rng(0)
    for field, level in _LEVELS.items():
        counts, values = _counts(pd.concat([sheet[field] for sheet in read], axis=1).to_numpy(object))
        draws = [
            _alpha(random.choice(counts, len(counts)), values, level) for _ in range(_RESAMPLES if len(counts) else 0)
        ]
        low, high = pd.Series(draws, dtype=float).quantile([0.025, 0.975])
        alpha = _alpha(counts, values, level)
        rows.append({"field": field, "items": len(counts), "alpha": alpha, "alpha_low": low, "alpha_high": high})
    return pd.DataFrame(rows)


def _counts(ratings: NDArray) -> tuple[NDArray, NDArray]:
    """How often each item got each value, for items with two ratings or more, and the values in order."""
    codes, values = pd.factorize(ratings.ravel(), sort=True)
    counts = (codes.reshape(ratings.shape)[..., None] == np.arange(len(values))).sum(1)
    return counts[counts.sum(1) > 1], values


def _alpha(counts: NDArray, values: NDArray, level: Level) -> float:
    totals = counts.sum(0)
    if level == "nominal":
        unlike = 1 - np.eye(len(values))
    else:
        scale = totals.cumsum() - totals / 2 if level == "ordinal" else values.astype(float)
        unlike = np.subtract.outer(scale, scale) ** 2
    observed = (((counts @ unlike) * counts).sum(1) / (counts.sum(1) - 1)).sum()
    expected = totals @ unlike @ totals / (totals.sum() - 1)
    return float(1 - observed / expected) if expected else np.nan
