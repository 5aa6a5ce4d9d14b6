"""Notebook 10: loss curves."""

import pandas as pd
from matplotlib.figure import Figure

from semlenia.plots.style import MUTED, panels, styled


@styled
def curves(losses: pd.DataFrame, title: str) -> Figure:
    """A pane for each loss that `train` returned, with a running mean."""
    names = list(losses.columns.drop("step"))
    figure, axes = panels(-(-len(names) // 4), 4, (9.5, 0.5 + 1.9 * -(-len(names) // 4)))
    for name, axis in zip(names, axes.flat, strict=False):
        own = losses.set_index("step")[name].dropna()
        axis.plot(own, ".", markersize=2, color=MUTED, alpha=0.6)
        axis.plot(own.rolling(max(1, len(own) // 10), center=True, min_periods=1).mean())
        axis.set(title=name, xlabel="step")
    for axis in axes.flat[len(names) :]:
        axis.set_visible(False)
    figure.suptitle(title)
    return figure
