"""The SRT's evaluation."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from .style import INK, MUTED, SERIES, panels, styled


@styled
def scores(table: pd.DataFrame, title: str, panes: Sequence[tuple[str, str]], value: str = "score") -> Figure:
    """A pane for each (set, metric) that the table has, with a 95% interval for each system, and chance dashed."""
    true = table[table["labels"] == "true"].dropna(subset=value).groupby(["set", "metric"], sort=False)
    panes = [pane for pane in panes if pane in true.groups]
    rows, tallest = -(-len(panes) // 2), max(len(true.get_group(pane)) for pane in panes)
    figure, axes = panels(rows, 2, (9.5, 0.4 + rows * (0.8 + 0.2 * tallest)))
    for pane, axis in zip(panes, axes.flat, strict=False):
        own = true.get_group(pane)
        colours = [SERIES[0] if name == own["system"].iloc[0] and value == "score" else INK for name in own["system"]]
        axis.hlines(own["system"], own[f"{value}_low"], own[f"{value}_high"], colours, linewidth=1.2)
        axis.scatter(own[value], own["system"], 16, colours)
        chance = 0 if value != "score" else own.get("chance", pd.Series(dtype=float)).max()
        if pd.notna(chance):
            axis.axvline(chance, color=MUTED, linewidth=0.8, linestyle="--")
        axis.set(title=pane[0], xlabel=pane[1], ylim=(len(own) - 0.5, -0.5))
        axis.locator_params("x", nbins=5)
    for axis in axes.flat[len(panes) :]:
        axis.set_visible(False)
    figure.suptitle(title)
    return figure


@styled
def warnings(traces: pd.DataFrame, title: str) -> Figure:
    figure, (axes,) = panels(1, traces.shape[1] - 1, (9.5, 2.5))
    for name, axis in zip(traces.columns.drop("r"), axes, strict=True):
        axis.plot(traces["r"], traces[name])
        axis.set(title=name, xlabel="r, rising to the bifurcation")
    figure.suptitle(title)
    return figure


@styled
def history(yearly: pd.DataFrame, distance: pd.Series, title: str) -> Figure:
    series = {"party distance in the House": distance.loc[yearly.index]} | dict(yearly.iloc[:, :3].items())
    figure, axes = panels(2, 2, (9.5, 4.4), sharex=True)
    for (name, values), axis, colour in zip(series.items(), axes.flat, (INK, SERIES[0], SERIES[0], MUTED), strict=True):
        axis.plot(values, ".-", color=colour)
        axis.set(title=name)
    axes[1, 1].sharey(axes[1, 0])
    figure.supxlabel("election", fontsize=9)
    figure.suptitle(title)
    return figure
