"""Notebook 12: signs in ranked order."""

import pandas as pd
from matplotlib.figure import Figure

from semlenia.plots.style import panels, styled
from srt.annotation.plots import draw_signs


@styled
def rankings(tables: dict[str, pd.DataFrame], title: str) -> Figure:
    """A pane for each table's first signs."""
    figure, (axes,) = panels(1, len(tables), (3.4 * len(tables), 5), sharex=True)
    for axis, (name, table) in zip(axes, tables.items(), strict=True):
        draw_signs(axis, table)
        axis.set_title(name)
    figure.suptitle(title)
    return figure
