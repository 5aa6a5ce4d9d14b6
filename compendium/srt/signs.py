"""Notebook 12: signs in ranked order."""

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


@styled
def rankings(tables: dict[str, pd.DataFrame], title: str) -> Figure:
    """A pane for each table's first 20 signs. A filled dot has q < 0.05."""
    figure, (axes,) = panels(1, len(tables), (3.4 * len(tables), 5), sharex=True)
    for axis, (name, table) in zip(axes, tables.items(), strict=True):
        own = table.nlargest(20, "divergence_low").reset_index(drop=True)
        axis.hlines(own.index, own["divergence_low"], own["divergence_high"], SERIES[0])
        faces = [SERIES[0] if q < 0.05 else "white" for q in own["q_value"]]
        axis.scatter(own["divergence"], own.index, 22, faces, edgecolors=SERIES[0], zorder=3)
        axis.axvline(0, color=MUTED, linewidth=0.6)
        axis.set_yticks(own.index, own["sign"], parse_math=False)
        axis.set(title=name, ylim=(len(own), -1))
    figure.supxlabel("divergence, with a 95% interval over authors. A filled dot has q < 0.05", fontsize="medium")
    figure.suptitle(title)
    return figure
