"""Notebook 10: the pitchfork, the loss curves, and the held-out losses."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis import intervals
from semlenia.plots.style import INK, MUTED, panels, styled, wrapped
from srt.data.pitchfork import trajectories


@styled
def pitchforks() -> Figure:
    """Each form's resting points over r, and the subcritical form's path as r rises and falls."""
    figure, ((plain, tilted, loop),) = panels(1, 3, (9.5, 3), sharey=True)
    r = np.linspace(-1, 1, 600)
    for axis, bias, title in ((plain, 0.0, "Stochastic, σ = 0.05"), (tilted, 0.05, "Asymmetric, h = 0.05")):
        axis.plot(r, trajectories(r, 0.05, steps=60, bias=bias)[:, -1], ".", markersize=2.5)
        axis.set(title=title, xlabel="r")
    plain.plot(r[r > 0], np.sqrt(r[r > 0, None]) * [1, -1], color=INK, linewidth=0.8)
    plain.set_ylabel("x")
    ramp = np.linspace(-0.6, 0.4, 200)
    path = abs(trajectories(np.r_[ramp, ramp[::-1]][None], 0.02, steps=400, interval=2, start=0, subcritical=True)[0])
    loop.plot(ramp, path[:200], label="r rising")
    loop.plot(ramp[::-1], path[200:], label="r falling")
    loop.axvspan(-0.25, 0, color=MUTED, alpha=0.15, linewidth=0, label="bistable in theory")
    loop.set(title="Subcritical, |x|", xlabel="r")
    loop.legend(loc="lower left")
    return figure


@styled
def curves(losses: pd.DataFrame, title: str) -> Figure:
    """A pane for each loss that `train` returned, with a running mean."""
    names = list(losses.columns.drop("step"))
    figure, axes = wrapped(len(names), 4, 9.5, (0.5, 1.9))
    for name, axis in zip(names, axes, strict=True):
        own = losses.set_index("step")[name].dropna()
        axis.plot(own, ".", markersize=2, color=MUTED, alpha=0.6)
        axis.plot(own.rolling(max(1, len(own) // 10), center=True, min_periods=1).mean())
        axis.set(title=name, xlabel="step")

    figure.suptitle(title)
    return figure


def held_out_gains(items: pd.DataFrame) -> pd.DataFrame:
    """`gain` is the baseline's loss less ours. Its interval resamples whole signs, years or simulations."""
    return pd.DataFrame(
        {"loss": loss, "source": source, "items": len(part), "groups": part["group"].nunique()}
        | {"value": part["value"].mean(), "baseline": part["baseline"].mean()}
        | intervals.mean(part["baseline"] - part["value"], part["group"]).columns("gain")
        for (loss, source), part in items.groupby(["loss", "source"])
    )
