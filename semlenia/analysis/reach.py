"""Whether a sweep's texts reach the concept, whatever its diagram looks like."""

from typing import Any

import pandas as pd

from ..engine.results import Run, Sweep
from . import intervals

LOOP_DIST3 = 0.5
VARIED_DIST3 = 0.85


def plane(sweep: Sweep) -> pd.DataFrame:
    """The (μ, σ) cells at the sweep's first α and seed, which is what a diagram shows."""
    cells = sweep.to_frame()
    return cells[(cells["alpha"] == cells["alpha"].iloc[0]) & (cells["seed"] == cells["seed"].iloc[0])]


def model_name(provenance: dict[str, Any]) -> str:
    """The model's short name, marked if it was quantized."""
    quantization = provenance["quantization"]
    return provenance["model"].rsplit("/")[-1] + (f" ({quantization.upper()})" if quantization else "")


def reach(sweep: Sweep, unsteered: Sweep) -> dict[str, Any]:
    """One table row. Cells with the same text are one observation, so the interval resamples texts."""
    cells, baseline = plane(sweep), unsteered.to_frame()
    widths = (cells["mean_u"] > cells["mean_u"].median()).groupby(cells["sigma"]).sum()
    return {
        "model": model_name(sweep.provenance),
        "geometry": sweep.provenance["geometry"],
        "alpha": cells["alpha"].iloc[0],
        "cells": len(cells),
        "texts": cells["text"].nunique(),
        "mentioning": int((cells["mentions"] > 0).sum()),
        **intervals.mean(cells["mentions"] > 0, cells["text"]).columns("share"),
        **intervals.share(baseline["mentions"] > 0).columns("unsteered_share"),
        "loops": int((cells["dist3"] < LOOP_DIST3).sum()),
        "ridge_spearman": widths.corr(widths.index.to_series(), method="spearman"),
        "unsteered_u": baseline["mean_u"].mean(),
    }


def specimens(sweep: Sweep) -> dict[str, Run]:
    """Three runs picked by rule: fewest mentions, a varied text nearest to five, and most mentions."""
    cells = plane(sweep)
    picks = {
        "Too little": cells["mentions"].idxmin(),
        "Enough": ((cells["mentions"] - 5).abs() + 100 * (cells["dist3"] < VARIED_DIST3) - cells["dist3"]).idxmin(),
        "Too much": cells["mentions"].idxmax(),
    }
    runs = list(sweep)
    return {label: runs[row] for label, row in picks.items()}
