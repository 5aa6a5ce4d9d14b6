"""What notebooks 11 to 15 share: reading a table of scores, drawing it, and stating a claim that rests on it.

The claims are the SRT paper's eight falsification criteria (6.5), its five predictions (6.6), and its tests (6.1).
Each is worded as the paper hopes it to be.
"""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from semlenia.plots.style import INK, MUTED, SERIES, styled, wrapped

from ..verdicts import Claim, Tables

AT_7B = "predicted for 7B"
SHUFFLED = "shuffled labels"


def stated(number: int, source: str, claim: str, criterion: str = "", paper: str = AT_7B) -> Claim:
    """Claim S<number>."""
    return Claim(f"S{number:02}", f"srt {source}", claim, paper, criterion)


class Scores:
    """The rows of one table that have true labels, or else those that have shuffled ones."""

    def __init__(self, tables: Tables, name: str, labels: str = "true") -> None:
        table = tables[name]
        self.rows = table[table["labels"].astype(str).str.lower() == labels]
        self.model, self.sets = table["model"].iloc[0], set(table["set"])

    def __call__(self, set_: str, metric: str, system: str | None = None) -> pd.Series:
        """One row; by default, the first system's."""
        rows = self.rows[(self.rows["set"] == set_) & (self.rows["metric"] == metric)]
        return (rows if system is None else rows[rows["system"] == system]).iloc[0]

    def scale(self, row: pd.Series, unit: str) -> str:
        """The model and the number of items, to stand beside a verdict."""
        return f"{self.model}, {row['items']} {unit}"


@styled
def scores(table: pd.DataFrame, title: str, panes: Sequence[tuple[str, str]]) -> Figure:
    """A pane for each (set, metric) that the table has, with a 95% interval for each system, and chance dashed."""
    true = table[table["labels"] == "true"].dropna(subset="score").groupby(["set", "metric"], sort=False)
    panes = [pane for pane in panes if pane in true.groups]
    tallest = max(len(true.get_group(pane)) for pane in panes)
    figure, axes = wrapped(len(panes), 2, 9.5, (0.4, 0.8 + 0.2 * tallest))
    for pane, axis in zip(panes, axes, strict=True):
        own = true.get_group(pane)
        colours = [SERIES[0] if name == own["system"].iloc[0] else INK for name in own["system"]]
        axis.hlines(own["system"], own["score_low"], own["score_high"], colours, linewidth=1.2)
        axis.scatter(own["score"], own["system"], 16, colours)
        chance = own.get("chance", pd.Series(dtype=float)).max()
        if pd.notna(chance):
            axis.axvline(chance, color=MUTED, linewidth=0.8, linestyle="--")
        axis.set(title=pane[0], xlabel=pane[1], ylim=(len(own) - 0.5, -0.5))
        axis.locator_params("x", nbins=5)

    figure.suptitle(title)
    return figure
