"""Syntactic inertia, measured as the α that it takes to bring the concept into a text (section 4.7)."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import linregress, t

from ..engine.results import Sweep
from .intervals import Estimate, bootstrap

CAPTURE_MENTIONS = 2
CAPTURED_SHARE = 0.5


def captures(sweep: Sweep) -> pd.DataFrame:
    """Find the runs that mention the concept at least twice.

    Args:
        sweep: one over `alpha` and `seed` only.

    Returns:
        True or false, with a row a seed and a column an α.
    """
    cells = sweep.to_frame()
    return cells.assign(hit=cells["mentions"] >= CAPTURE_MENTIONS).pivot(index="seed", columns="alpha", values="hit")


def crossing(alphas: NDArray[Any], shares: NDArray[Any]) -> float:
    """Where the captured share first reaches one half, between two of the rising α. Infinite if it never does."""
    reached = np.flatnonzero(shares >= CAPTURED_SHARE)
    if not reached.size:
        return np.inf
    around = slice(max(reached[0] - 1, 0), reached[0] + 1)
    return float(np.interp(CAPTURED_SHARE, shares[around], alphas[around]))


def critical_alpha(table: pd.DataFrame) -> Estimate:
    """The α at which half of the seeds are captured.

    Args:
        table: from `captures`.

    Returns:
        An estimate, with a 95% interval over seeds. It is infinite if half is never reached.
    """
    return bootstrap(lambda seeds: _critical(table, seeds), table.index)


def exponent(tables: list[pd.DataFrame], sizes: list[float]) -> Estimate:
    """Fit (critical α) ∝ size^b.

    Args:
        tables: from `captures`, one for each model, with the same seeds.
        sizes: each model's number of parameters.

    Returns:
        b, with a 95% interval over seeds.
    """

    def slope(seeds: NDArray[Any]) -> float:
        alphas = np.array([_critical(table, seeds) for table in tables])
        if not (np.isfinite(alphas).all() and alphas.min() > 0) or len(set(sizes)) < 2:
            return np.nan
        return float(np.polyfit(np.log(sizes), np.log(alphas), 1)[0])

    return bootstrap(slope, tables[0].index)


def ratio(numerator: pd.DataFrame, denominator: pd.DataFrame) -> Estimate:
    """Divide one critical α by another.

    Args:
        numerator, denominator: tables from `captures`, with the same seeds.

    Returns:
        The ratio, with a 95% interval over seeds.
    """
    with np.errstate(invalid="ignore", divide="ignore"):
        return bootstrap(
            lambda seeds: np.divide(_critical(numerator, seeds), _critical(denominator, seeds)), numerator.index
        )


def trend(x: pd.Series, y: pd.Series) -> Estimate:
    """Fit a line by least squares.

    Args:
        x, y: the points. Those with an infinite y are left out.

    Returns:
        The slope, with Student's 95% interval.
    """
    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    if x.nunique() < 3:
        return Estimate(np.nan, np.nan, np.nan)
    fit = linregress(x, y)
    margin = t.ppf(0.975, len(x) - 2) * fit.stderr
    return Estimate(fit.slope, fit.slope - margin, fit.slope + margin)


def _critical(table: pd.DataFrame, seeds: NDArray[Any]) -> float:
    return crossing(table.columns.to_numpy(float), table.to_numpy(float)[seeds].mean(0))
