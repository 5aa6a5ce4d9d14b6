"""Estimates with 95% intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest

RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".3g"
        return f"{self.value:{spec}} [{self.low:{spec}}, {self.high:{spec}}]"

    def __str__(self) -> str:
        return format(self)

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def share(hits: ArrayLike) -> Estimate:
    """The share of independent trials that are true, with Wilson's interval."""
    hits = np.asarray(hits, dtype=bool)
    if not hits.size:
        return Estimate(np.nan, np.nan, np.nan)
    interval = binomtest(int(hits.sum()), hits.size).proportion_ci(method="wilson")
    return Estimate(float(hits.mean()), float(interval.low), float(interval.high))


def bootstrap(
    statistic: Callable[[NDArray[np.int64]], float], groups: ArrayLike, resamples: int = RESAMPLES
) -> Estimate:
    """A statistic of row numbers, with a percentile interval. Rows of one group are resampled together."""
    group = np.unique(np.asarray(groups), return_inverse=True)[1]
    if not group.size:
        return Estimate(np.nan, np.nan, np.nan)
    rows, count, random = np.arange(len(group)), group.max() + 1, np.random.default_rng(0)
    weights = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(resamples))
    values = np.array([statistic(rows.repeat(weight[group])) for weight in weights], dtype=float)
    values = values[~np.isnan(values)]
    low, high = np.quantile(values, [0.025, 0.975], method="nearest") if values.size else (np.nan, np.nan)
    return Estimate(float(statistic(rows)), float(low), float(high))


def mean(values: ArrayLike, groups: ArrayLike | None = None) -> Estimate:
    """The mean of the values that are not NaN, with a bootstrap interval."""
    numbers = np.asarray(values, dtype=float)
    known = ~np.isnan(numbers)
    numbers, groups = numbers[known], np.arange(known.sum()) if groups is None else np.asarray(groups)[known]
    return bootstrap(lambda rows: numbers[rows].mean(), groups)
