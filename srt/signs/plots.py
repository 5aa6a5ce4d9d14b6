"""Figures of a corpus: its contested signs, one sign's readings, and its index of polarization."""

from itertools import cycle
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from _semlenia_shared.plot import Plot

from ..corpus.groups import period_names

_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]


def draw_signs(axis: Axes, table: pd.DataFrame, count: int = 20) -> None:
    """The first rows of `contested_signs`. A filled dot is a clear one."""
    own = table.head(count).reset_index(drop=True)
    axis.hlines(own.index, own["divergence_low"], own["divergence_high"], _COLOURS[0])
    faces = np.where(own["clear"], _COLOURS[0], "white")
    axis.scatter(own["divergence"], own.index, 22, faces, edgecolors=_COLOURS[0], zorder=3)
    axis.axvline(0, color="grey", linewidth=0.6)
    axis.set_yticks(own.index, own["sign"], parse_math=False)
    axis.set(ylim=(len(own), -1), xlabel="divergence, with a 95% interval\n(filled dots are clear)")
    axis.spines[["top", "right"]].set_visible(False)


def plot_readings(sign: str, senses: pd.DataFrame, divergence: pd.DataFrame) -> Figure:
    """Each community's share of each sense, and any periods' divergence."""
    names, dated = senses.drop_duplicates("sense"), "period" in divergence
    figure = Plot(figsize=(5.6 + 3.6 * dated, max(3, 1.3 + 0.7 * len(names))), layout="constrained")
    axis, *later = figure.subplots(1, 1 + dated, squeeze=False)[0]
    sides, marks = senses.groupby("community"), []
    for offset, (_, own), colour, marker in zip(
        np.linspace(-0.18, 0.18, len(sides)), sides, cycle(_COLOURS), cycle("os^Dv"), strict=False
    ):
        axis.hlines(own["sense"] + offset, own["share_low"], own["share_high"], colour)
        marks += axis.plot(own["share"], own["sense"] + offset, marker, color=colour, clip_on=False)
    labels = [fill(f"{row.sense}. {row.phrases or row.words}", 26) for row in names.itertuples()]
    axis.set_yticks(names["sense"], labels, parse_math=False)
    axis.set(xlim=(0, 1), ylim=(len(names) + 0.5, 0.5), xlabel="share of its uses, with a 95% interval")
    axis.xaxis.set_major_formatter(PercentFormatter(1))
    axis.spines[["top", "right"]].set_visible(False)
    legend = figure.legend(marks, list(map(str, sides.groups)), loc="outside lower center", ncols=4, frameon=False)
    for text in (*legend.get_texts(), figure.suptitle(f"“{sign}”")):
        text.set_parse_math(False)
    for axis in later:
        axis.vlines(divergence.index, divergence["divergence_low"], divergence["divergence_high"], "black")
        axis.plot(divergence.index, divergence["divergence"], "o-", color="black")
        axis.axhline(0, color="grey", linewidth=0.6)
        _over_time(axis, divergence, "divergence, with a 95% interval")
    return figure


def plot_polarization(table: pd.DataFrame) -> Figure:
    """Draw the index by period, over the band of made-up communities.

    Args:
        table: from `polarization`.

    Returns:
        A matplotlib figure.
    """
    figure, places = Plot(figsize=(5.6, 3.3), layout="constrained"), np.arange(len(table))
    axis, heights = figure.subplots(), table["null_high"] - table["null_low"]
    axis.use_sticky_edges = False
    axis.bar(places, heights, 0.6, table["null_low"], color="#c9c9c9", label="95% of made-up communities")
    margins = table["index_high"] - table["index"]
    line = "o" if table.filter(["communities"]).nunique().max() > 1 else "o-"  # only like periods are joined
    axis.errorbar(
        places, table["index"], margins, fmt=line, color=_COLOURS[0], label="the real ones, with a 95% interval"
    )
    _over_time(axis, table, "chance of the true community\nafter one word")
    figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize=9)
    return figure


def _over_time(axis: Axes, table: pd.DataFrame, label: str) -> None:
    names = period_names(table)
    crowded = sum(map(len, names)) > 32
    axis.set_xticks(range(len(table)), names, rotation=30 * crowded, ha="right" if crowded else "center")
    axis.set(ylabel=label, xlim=(-0.6, len(table) - 0.4))
    axis.spines[["top", "right"]].set_visible(False)
