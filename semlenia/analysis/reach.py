"""Whether a sweep's texts reach the concept, whatever its diagram looks like."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..engine.request import OTHER_AXES
from ..engine.results import Run, Sweep, model_name, reached
from ..engine.text import LOOP_DIST3, VARIED_DIST3
from . import intervals


def plane(sweep: Sweep) -> pd.DataFrame:
    """The cells that a diagram shows.

    Args:
        sweep: any sweep.

    Returns:
        The rows of its frame at the first value of each axis but μ, σ and the seed.
    """
    return first_plane(sweep.to_frame())


def first_plane(cells: pd.DataFrame) -> pd.DataFrame:
    """The same, of a frame."""
    others = cells.filter(["alpha", *OTHER_AXES])
    return cells[(others == others.iloc[0]).all(axis=1)]


def reach(sweep: Sweep, unsteered: Sweep) -> dict[str, Any]:
    """Count the cells that mention the concept, and those that loop.

    Args:
        sweep: one over μ and σ.
        unsteered: runs of the same prompt under rule="none".

    Returns:
        One table row. Cells with the same text are one observation, so its interval resamples texts.
        `mentioning_texts` counts the distinct texts that mention the concept and do not loop.
    """
    cells, baseline = plane(sweep), unsteered.to_frame()
    return {
        "model": model_name(sweep.provenance),
        "geometry": sweep.provenance["geometry"],
        "alpha": cells["alpha"].iloc[0],
        "cells": len(cells),
        "texts": cells["text"].nunique(),
        "mentioning": int(reached(cells).sum()),
        **intervals.mean(reached(cells), cells["text"]).columns("share"),
        **intervals.share(reached(baseline)).columns("unsteered_share"),
        "mentioning_texts": cells["text"][reached(cells) & (cells["dist3"] >= LOOP_DIST3)].nunique(),
        "loops": int((cells["dist3"] < LOOP_DIST3).sum()),
        **widening(cells),
        "unsteered_u": baseline["mean_u"].mean(),
    }


def widening(cells: pd.DataFrame) -> dict[str, float]:
    """The rank correlation of σ with the number of its cells that have more than the median U, and that by chance."""
    raised = (cells["mean_u"] > cells["mean_u"].median()).to_numpy()

    def correlation(order: NDArray) -> float:
        widths = pd.Series(raised[order]).groupby(cells["sigma"].to_numpy()).sum()
        return float(widths.corr(widths.index.to_series(), method="spearman"))

    chance = intervals.shuffled(correlation, len(cells))
    return {"ridge_spearman": correlation(np.arange(len(cells)))} | chance.columns("ridge_shuffled")


def specimens(sweep: Sweep) -> dict[str, Run]:
    """Pick three runs by rule: the fewest mentions, a varied text nearest to five, and the most.

    Args:
        sweep: one over μ and σ.

    Returns:
        The runs, under "Too little", "Enough" and "Too much".
    """
    cells = plane(sweep)
    picks = {
        "Too little": cells["mentions"].idxmin(),
        "Enough": ((cells["mentions"] - 5).abs() + 100 * (cells["dist3"] < VARIED_DIST3) - cells["dist3"]).idxmin(),
        "Too much": cells["mentions"].idxmax(),
    }
    runs = list(sweep)
    return {label: runs[row] for label, row in picks.items()}
