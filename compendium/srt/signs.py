"""Notebook 15: how planted signs and their controls rank."""

import pandas as pd
from matplotlib.figure import Figure

from semlenia.plots.style import MUTED, SERIES, panels, styled


@styled
def planted(signs: pd.DataFrame, title: str) -> Figure:
    """A pane for each trial, with its signs in ranked order."""
    figure, (axes,) = panels(1, signs["seed"].nunique(), (9.5, 3.2), sharey=True)
    kinds = sorted(signs["kind"].unique(), key=lambda kind: (kind != "planted", kind))
    for axis, (seed, trial) in zip(axes, signs.groupby("seed"), strict=True):
        trial = trial.assign(place=range(1, len(trial) + 1))
        for kind, colour in zip(kinds, SERIES, strict=False):
            own = trial[trial["kind"] == kind]
            axis.vlines(own["place"], own["divergence_low"], own["divergence_high"], colour)
            axis.plot(own["place"], own["divergence"], "o", color=colour, markersize=4, label=kind)
        axis.axhline(0, color=MUTED, linewidth=0.6)
        axis.set(title=f"Corpus {seed}", xlabel="signs, in ranked order", xticks=[])
    axes[0].set_ylabel("divergence, with 95% interval")
    axes[-1].legend()
    figure.suptitle(title)
    return figure
