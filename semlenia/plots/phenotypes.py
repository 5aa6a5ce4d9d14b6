"""Phenotype maps (Figures 2 and 5)."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import ListedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ..analysis.reach import first_plane
from ..engine.request import PLANE
from ..phenotypes.taxonomy import PHENOTYPES
from .phase import paint, potential_panel
from .style import SERIES, WIDTH, lettered, panels, styled, wrapped

# Table 1 names gray, green, cyan, blue, crimson and red. These shades stay apart for a colour-blind reader.
COLOURS = dict(zip(PHENOTYPES, ["#e6e6e6", "#009e73", "#66c2ff", "#2540c4", "#5c0a1e", "#f5a300"], strict=True))


def colours_for(labels: Iterable[Any]) -> dict[Any, str]:
    """The phenotypes' colours if the labels are those, and otherwise one for each label."""
    names = sorted({label for label in labels if not pd.isna(label)}, key=str)
    if set(names) <= COLOURS.keys():
        return COLOURS
    if len(names) > 20:
        raise ValueError(f"There are {len(names):,} different labels, and colours for at most 20.")
    return dict(
        zip(names, SERIES if len(names) <= len(SERIES) else map(to_hex, colormaps["tab20"](range(20))), strict=False)
    )


def phenotype_panel(axes: Any, cells: pd.DataFrame, column: str, title: str, colours: dict[Any, str] = COLOURS) -> None:
    """Each cell's commonest label over its seeds, at the first value of any other axis."""
    cells = first_plane(cells)
    codes = cells.assign(code=cells[column].map({name: code for code, name in enumerate(colours)}).astype(float))
    commonest = codes.value_counts([*PLANE, "code"], dropna=False).reset_index().drop_duplicates(PLANE)
    shades = {"cmap": ListedColormap(list(colours.values())), "vmin": -0.5, "vmax": len(colours) - 0.5}
    paint(axes, commonest, "code", **shades)
    seeds = cells["seed"].nunique() if "seed" in cells else 1
    axes.set_title(title + f"\nthe commonest label of {seeds} seeds" * (seeds > 1))


def legend(figure: Any, colours: dict[Any, str] = COLOURS) -> None:
    titles = [PHENOTYPES.get(name, str(name)) for name in colours]
    figure.legend([Patch(color=own) for own in colours.values()], titles, loc="outside lower center", ncols=3)


@styled
def maps(title: str, panes: list[tuple[str, pd.DataFrame, str]], columns: int = 2) -> Figure:
    """Draw maps of phenotypes over μ and σ.

    Args:
        title: of the whole figure.
        panes: for each map, its title, its cells, and the column that holds their labels. Of several seeds, each
            cell's commonest label is drawn.
        columns: how many maps stand side by side.

    Returns:
        A matplotlib figure.
    """
    figure, axes = wrapped(len(panes), columns, WIDTH, (1.3, 1.75))
    figure.suptitle(title)
    colours = colours_for(label for _, cells, column in panes for label in cells[column])
    for panel, (heading, cells, column) in zip(axes, panes, strict=True):
        phenotype_panel(panel, cells, column, heading, colours)
    if len(panes) > 1:
        lettered(axes)
    legend(figure, colours)
    return figure


@styled
def chances(title: str, cells: pd.DataFrame, column: str) -> Figure:
    """Draw the chance of each label over μ and σ, as its share of the seeds.

    Args:
        title: of the whole figure.
        cells: a row a run, with several seeds.
        column: the one that holds their labels.

    Returns:
        A matplotlib figure.
    """
    cells = first_plane(cells).dropna(subset=column)
    names = [name for name in colours_for(cells[column]) if (cells[column] == name).any()]
    figure, axes = wrapped(len(names), min(3, len(names)), WIDTH, (1.2, 1.7))
    figure.suptitle(title)
    for panel, name in zip(axes, names, strict=True):
        shown = paint(panel, cells.assign(hit=cells[column] == name), "hit", cmap="viridis", vmin=0, vmax=1)
        panel.set_title(PHENOTYPES.get(name, str(name)))
    figure.colorbar(shown, ax=axes, label="share of seeds")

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
