"""The plot that notebooks 11 to 15 share: each system's score, with its interval."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from semlenia.plots.style import INK, MUTED, SERIES, panels, styled


@styled
def scores(table: pd.DataFrame, title: str, panes: Sequence[tuple[str, str]]) -> Figure:
    """A pane for each (set, metric) that the table has, with a 95% interval for each system, and chance dashed."""
    true = table[table["labels"] == "true"].dropna(subset="score").groupby(["set", "metric"], sort=False)
    panes = [pane for pane in panes if pane in true.groups]
    rows, tallest = -(-len(panes) // 2), max(len(true.get_group(pane)) for pane in panes)
    figure, axes = panels(rows, 2, (9.5, 0.4 + rows * (0.8 + 0.2 * tallest)))
    for pane, axis in zip(panes, axes.flat, strict=False):
        own = true.get_group(pane)
        colours = [SERIES[0] if name == own["system"].iloc[0] else INK for name in own["system"]]
        axis.hlines(own["system"], own["score_low"], own["score_high"], colours, linewidth=1.2)
        axis.scatter(own["score"], own["system"], 16, colours)
        chance = own.get("chance", pd.Series(dtype=float)).max()
        if pd.notna(chance):
            axis.axvline(chance, color=MUTED, linewidth=0.8, linestyle="--")
        axis.set(title=pane[0], xlabel=pane[1], ylim=(len(own) - 0.5, -0.5))
        axis.locator_params("x", nbins=5)
    for axis in axes.flat[len(panes) :]:
        axis.set_visible(False)
    figure.suptitle(title)
    return figure
