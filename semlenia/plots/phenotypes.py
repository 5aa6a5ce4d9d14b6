"""Phenotype maps (Figures 2 and 5), in the paper's colours."""

from typing import Any

import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from srt.common.moved import forwarder

from ..phenotypes.taxonomy import PHENOTYPES
from .phase import paint, potential_panel
from .style import panels, styled

# Table 1 names gray, green, cyan, blue, crimson and red. These shades keep the last two apart.
COLOURS = dict(zip(PHENOTYPES, ["#bdbdbd", "#2ca02c", "#22d3e6", "#1f4fd1", "#8f0a2a", "#ff3b30"], strict=True))


def phenotype_panel(axes: Any, cells: pd.DataFrame, column: str, title: str) -> None:
    codes = cells.assign(code=cells[column].map({name: code for code, name in enumerate(COLOURS)}).astype(float))
    paint(axes, codes, "code", cmap=ListedColormap(list(COLOURS.values())), vmin=-0.5, vmax=len(COLOURS) - 0.5)
    axes.set_title(title)


def legend(figure: Figure) -> None:
    handles = [Patch(color=COLOURS[name], label=title) for name, title in PHENOTYPES.items()]
    figure.legend(handles=handles, loc="outside lower center", ncols=3)


@styled
def maps(title: str, panes: list[tuple[str, pd.DataFrame, str]], columns: int = 2) -> Figure:
    """Draw maps of phenotypes over μ and σ.

    Args:
        title: of the whole figure.
        panes: for each map, its title, its cells, and the column that holds their labels.
        columns: how many maps stand side by side.

    Returns:
        A matplotlib figure.
    """
    rows = -(-len(panes) // columns)
    figure, axes = panels(rows, columns, (8.6, 1 + 2.4 * rows))
    figure.suptitle(title)
    for panel, (heading, cells, column) in zip(axes.flat, panes, strict=False):
        phenotype_panel(panel, cells, column, heading)
    for panel in axes.flat[len(panes) :]:
        panel.remove()
    legend(figure)
    return figure


@styled
def potential_and_phenotypes(title: str, rows: list[tuple[str, pd.DataFrame, str]]) -> Figure:
    """Draw the mean potential beside the phenotypes.

    Args:
        title: of the whole figure.
        rows: for each pair of maps, its title, its cells, and the column that holds their labels.

    Returns:
        A matplotlib figure.
    """
    figure, axes = panels(len(rows), 2, (8.6, 1 + 2.6 * len(rows)))
    figure.suptitle(title)
    for (left, right), (heading, cells, column) in zip(axes, rows, strict=True):
        potential_panel(left, cells, heading, dot=8)
        phenotype_panel(
            right, cells, column, "the author's labels" if column == "phenotype" else "labelled from the text"
        )
    legend(figure)
    return figure


__getattr__ = forwarder(__name__)
