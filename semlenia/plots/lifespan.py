"""Long runs: their traces, and how many survive."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ..analysis.lifespan import survival
from .style import INK, SERIES, Plot, log_axis, styled


def survival_panel(axes: Any, runs: pd.DataFrame) -> None:
    steps = range(0, runs["token_ids"].map(len).max() + 1, 5)
    for (method, part), colour in zip(runs.groupby("method", sort=False), SERIES, strict=False):
        curve = survival(part["loop_step"], steps)
        axes.step(curve["step"], curve["alive"], where="post", color=colour, label=f"{method} ({len(part)} runs)")
        axes.fill_between(
            curve["step"], curve["alive_low"], curve["alive_high"], step="post", color=colour, alpha=0.1, lw=0
        )
    axes.set(xlabel="token", ylabel="share not yet in a loop", ylim=(0, 1.03))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), title="with 95% intervals")


@styled
def lifespans(runs: pd.DataFrame, title: str) -> Figure:
    """Draw each method's run of median lifespan, above the survival of them all.

    Args:
        runs: a sweep's frame, with `method` and `loop_step` added.
        title: of the whole figure.

    Returns:
        A matplotlib figure.
    """
    methods = runs.groupby("method", sort=False)
    figure = Plot(figsize=(8.6, 7))
    figure.suptitle(title)
    upper, lower = figure.subfigures(2, 1, squeeze=False, height_ratios=[3, 2])[:, 0]
    axes = upper.subplots(2, len(methods), sharex=True, sharey="row", squeeze=False)
    for (method, part), (top, bottom), colour in zip(methods, axes.T, SERIES, strict=False):
        run = part.sort_values("loop_step", kind="stable").iloc[len(part) // 2]
        for panel, trace in ((top, "potential"), (bottom, "perplexity")):
            panel.plot(np.arange(1, run["length"] + 1), run[trace], color=colour, linewidth=0.5)
            if np.isfinite(run["loop_step"]):
                panel.axvline(run["loop_step"], color=INK, linestyle="--", linewidth=0.8)
        top.set_title(f"{method}\nseed {run['seed']}")
        bottom.set_xlabel("token (dashed: in a loop)")
        log_axis(bottom.yaxis)
    axes[0, 0].set_ylabel("potential U")
    axes[1, 0].set_ylabel("perplexity")
    survival_panel(lower.subplots(), runs)
    return figure
