"""Estimates with 95% intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest

from _semlenia_shared.bootstrap import interval, resampled

RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".3g"
        value = "n/a" if np.isnan(self.value) else f"{self.value:{spec}}"
        return value if np.isnan([self.low, self.high]).all() else f"{value} [{self.low:{spec}}, {self.high:{spec}}]"

    def __str__(self) -> str:
        return format(self)

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def share(hits: ArrayLike) -> Estimate:
    """The share of independent trials that are true.

    Args:
        hits: one truth value for each trial.

    Returns:
        An `Estimate`, with Wilson's interval.
    """
    hits = np.asarray(hits, dtype=bool)
    if not hits.size:
        return Estimate(np.nan, np.nan, np.nan)
    wilson = binomtest(int(hits.sum()), hits.size).proportion_ci(method="wilson")
    return Estimate(float(hits.mean()), float(wilson.low), float(wilson.high))


def paired(first: ArrayLike, second: ArrayLike) -> Estimate:
    """The difference between two shares of the same trials, by Agresti and Min (2005), which suits few."""
    gaps = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    up, down, count = (gaps > 0).sum() + 0.5, (gaps < 0).sum() + 0.5, len(gaps) + 2
    centre, margin = (up - down) / count, 1.96 * np.sqrt(up + down - (up - down) ** 2 / count) / count
    return Estimate(float(gaps.mean()), max(-1.0, centre - margin), min(1.0, centre + margin))


def bootstrap(
    statistic: Callable[[NDArray[np.int64]], float], groups: ArrayLike, resamples: int = RESAMPLES
) -> Estimate:
    """Any statistic, with a percentile interval.

    Args:
        statistic: a function of row numbers, in which a row may appear several times.
        groups: a label for each row. Rows of one group are resampled together.
        resamples: how many to draw.

    Returns:
        An `Estimate`. One group alone gives no interval, so its ends are then NaN.
    """
    rows = np.arange(len(np.asarray(groups)))
    if len(np.unique(groups)) < 2:
        return Estimate(float(statistic(rows)) if rows.size else np.nan, np.nan, np.nan)
    low, high = interval([statistic(rows.repeat(times)) for times in resampled(groups, resamples)])
    return Estimate(float(statistic(rows)), low, high)


def shuffled(statistic: Callable[[NDArray[np.int64]], float], rows: int, shuffles: int = 199) -> Estimate:
    """What chance gives: the mean of a statistic over random orders of the rows, and the range of 95% of them."""
    random = np.random.default_rng(0)
    values = [statistic(random.permutation(rows)) for _ in range(shuffles)]
    return Estimate(float(np.mean(values)), *interval(values))


def mean(values: ArrayLike, groups: ArrayLike | None = None) -> Estimate:
    """The mean of the values that are not NaN.

    Args:
        values: the numbers.
        groups: a label for each, if those of one group are not independent.

    Returns:
        An `Estimate`, with a bootstrap interval. Truth values that all agree would leave that no width, and get
        Wilson's, with each group as one trial.
    """
    numbers = np.asarray(values, dtype=float)
    known = ~np.isnan(numbers)
    numbers, groups = numbers[known], np.arange(known.sum()) if groups is None else np.asarray(groups)[known]
    if np.asarray(values).dtype == bool and len(set(numbers)) == 1:
        return share(np.full(len(set(groups.tolist())), numbers[0]))
    return bootstrap(lambda rows: numbers[rows].mean(), groups)
