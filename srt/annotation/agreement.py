"""Annotation phase 4: how well do reviewers agree?"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from _semlenia_shared.bootstrap import interval, resampled
from _semlenia_shared.files import Place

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
    """Measure agreement between raters.

    Args:
        ratings: [items, raters], with None or NaN for gaps.
        level: whether the values are names, ranks or amounts.

    Returns:
        α: 1 is full agreement and 0 is chance.
    """
    return _alpha(*_counts(np.asarray(ratings, object)), level)


def agreement(sheets: Sequence[Place]) -> pd.DataFrame:
    """Measure how well reviewers agree.

    Args:
        sheets: two or more filled copies of one review sheet.

    Returns:
        Krippendorff's α for each field, with a 95% bootstrap interval over items.
    """
    if len(sheets) < 2:
        raise ValueError("Agreement needs the sheets of at least two reviewers.")
    read, rows = [read_sheet(path).set_index("item") for path in sheets], []
    for field, level in _LEVELS.items():
        counts, values = _counts(pd.concat([sheet[field] for sheet in read], axis=1).to_numpy(object))
        draws = (counts.repeat(times, axis=0) for times in resampled(range(len(counts)), _RESAMPLES))
        low, high = interval([_alpha(draw, values, level) for draw in draws])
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
