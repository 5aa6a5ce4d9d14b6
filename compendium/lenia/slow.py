"""Notebook 03: whether a path's fading mean goes round."""

from typing import Any

import numpy as np
import pandas as pd

from semlenia.analysis import intervals, orbits


def slow_measure(path: orbits.Points, target: orbits.Points, tokens: float, shuffles: int = 39) -> dict[str, float]:
    """The `winding` and `rebound` of a path's fading mean, each with a p-value.

    Smoothing makes even noise drift and curl, so the control shuffles the steps first, and is smoothed after.
    """

    def measured(order: Any) -> list[float]:
        slow = pd.DataFrame(path[order]).ewm(alpha=1 / tokens).mean().to_numpy()
        (flat,), centre = orbits.project([slow], target)
        curve = orbits.autocorrelation(slow)
        return [orbits.winding(flat, centre), float((curve - np.minimum.accumulate(curve)).max())]

    if len(path) < 4:
        return dict.fromkeys(["winding", "rebound", "winding_p", "rebound_p"], np.nan)
    random = np.random.default_rng(0)
    found = np.array([measured(slice(None)), *(measured(random.permutation(len(path))) for _ in range(shuffles))])
    values = [*found[0], *(found >= found[0]).mean(0)]
    return dict(zip(["winding", "rebound", "winding_p", "rebound_p"], values, strict=True))


def slow_summary(runs: pd.DataFrame) -> pd.DataFrame:
    """For each kind, the shares of runs whose slow path is `cyclic`, and `rotating`, against shuffled order."""
    return pd.DataFrame(
        {"kind": kind, "runs": len(part)}
        | intervals.mean(part["winding"]).columns("winding")
        | intervals.share(part["rebound_p"].dropna() <= 0.05).columns("cyclic")
        | intervals.share(part["winding_p"].dropna() <= 0.05).columns("rotating")
        for kind, part in runs.groupby("kind", sort=False)
    )
