"""The percentile bootstrap behind the 95% intervals of both libraries."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray


def resampled(groups: ArrayLike, count: int) -> Iterator[NDArray[np.int64]]:
    """For each of `count` seeded resamples, how often each row is drawn. Rows of one group are drawn together."""
    names, group = np.unique(np.asarray(groups), return_inverse=True)
    size, random = len(names), np.random.default_rng(0)
    for _ in range(count if size else 0):
        yield np.bincount(random.integers(size, size=size), minlength=size)[group]


def interval(draws: ArrayLike) -> tuple[float, float]:
    """The middle 95% of the draws that are not NaN. Each end is one of the draws, so it may be infinite."""
    values = np.asarray(draws, dtype=float)
    values = values[~np.isnan(values)]
    low, high = np.quantile(values, [0.025, 0.975], method="nearest") if values.size else (np.nan, np.nan)
    return float(low), float(high)
