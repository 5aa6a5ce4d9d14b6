"""Phenotype maps (Figures 2 and 5), in the paper's colours."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import ListedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ..phenotypes.taxonomy import PHENOTYPES
from .phase import paint, potential_panel
from .style import SERIES, panels, styled

# Table 1 names gray, green, cyan, blue, crimson and red. These shades keep the last two apart.
COLOURS = dict(zip(PHENOTYPES, ["#bdbdbd", "#2ca02c", "#22d3e6", "#1f4fd1", "#8f0a2a", "#ff3b30"], strict=True))


def colours_for(labels: Iterable[Any]) -> dict[Any, str]:
    """The paper's colours if the labels are its phenotypes, and otherwise one for each label."""
    names = sorted({label for label in labels if not pd.isna(label)}, key=str)
    if set(names) <= COLOURS.keys():
        return COLOURS
    if len(names) > 20:
        raise ValueError(f"There are {len(names):,} different labels, and colours for at most 20.")
    return dict(
        zip(names, SERIES if len(names) <= len(SERIES) else map(to_hex, colormaps["tab20"](range(20))), strict=False)
    )


def in_order(labels: Any, count: int) -> pd.Series:
    """A label for each cell. A Series that was sorted or filtered is put back by its index."""
    labels = pd.Series(labels)
    if labels.index.is_unique and labels.index.isin(range(count)).all() and not isinstance(labels.index, pd.RangeIndex):
        return labels.astype(object).reindex(range(count))
    if len(labels) != count:
        raise ValueError(f"There are {len(labels)} labels for {count} cells.")
    return (
        labels.sort_index().reset_index(drop=True)
        if labels.index.isin(range(count)).all()
        else labels.reset_index(drop=True)
    )


def phenotype_panel(axes: Any, cells: pd.DataFrame, column: str, title: str, colours: dict[Any, str] = COLOURS) -> None:
    """Where several cells share a μ and a σ, the first is drawn."""
    codes = cells.assign(code=cells[column].map({name: code for code, name in enumerate(colours)}).astype(float))
    shades = {"cmap": ListedColormap(list(colours.values())), "vmin": -0.5, "vmax": len(colours) - 0.5}
    paint(axes, codes.drop_duplicates(["mu", "sigma"]), "code", **shades)
    axes.set_title(title)


def legend(figure: Figure, colours: dict[Any, str] = COLOURS) -> None:
    titles = [PHENOTYPES.get(name, str(name)) for name in colours]
    figure.legend([Patch(color=own) for own in colours.values()], titles, loc="outside lower center", ncols=3)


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
    colours = colours_for(label for _, cells, column in panes for label in cells[column])
    for panel, (heading, cells, column) in zip(axes.flat, panes, strict=False):
        phenotype_panel(panel, cells, column, heading, colours)
    for panel in axes.flat[len(panes) :]:
        panel.remove()
    legend(figure, colours)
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
    colours = colours_for(label for _, cells, column in rows for label in cells[column])
    for (left, right), (heading, cells, column) in zip(axes, rows, strict=True):
        potential_panel(left, cells, heading, dot=8)
        source = (
            "labelled from the text" if column == "default" else cells.attrs.get("labelled", {}).get(column, column)
        )
        phenotype_panel(right, cells, column, source, colours)
    legend(figure, colours)
    return figure
