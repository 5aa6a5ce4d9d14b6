"""Notebook 12: signs in ranked order."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from semlenia.analysis import intervals
from semlenia.plots.style import panels, styled
from srt.signs.plots import draw_signs


@styled
def rankings(tables: dict[str, pd.DataFrame], title: str) -> Figure:
    """A pane for each table's first signs."""
    figure, (axes,) = panels(1, len(tables), (3.4 * len(tables), 5), sharex=True)
    for axis, (name, table) in zip(axes, tables.items(), strict=True):
        draw_signs(axis, table)
        axis.set_title(name)
    figure.suptitle(title)
    return figure


def recovery(scores: pd.DataFrame) -> pd.DataFrame:
    """Each reader's AUROC of planted words over controls, by the rows' order and by the divergence itself.

    Intervals resample words.
    """
    rows = []
    for reader, own in scores.groupby("reader", sort=False):
        planted, found = own["planted"].to_numpy(bool), own["clear"]
        row = {"reader": reader, "planted": planted.sum(), "controls": (~planted).sum()}
        for name, key in (("by_order", own["divergence"] + 2 * found), ("by_divergence", own["divergence"])):
            row |= intervals.bootstrap(partial(_auroc, planted, key.to_numpy()), own["sign"], 500).columns(name)
        rows.append(row | {"planted_found": found[planted].mean(), "controls_found": found[~planted].mean()})
    return pd.DataFrame(rows)


def _auroc(planted: NDArray, score: NDArray, some: NDArray) -> float:
    return roc_auc_score(planted[some], score[some]) if len({*planted[some]}) == 2 else np.nan
