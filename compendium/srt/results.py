"""Reading an evaluation's table, for the claims that rest on it.

The claims are the SRT paper's eight falsification criteria (6.5), its five predictions (6.6), and its tests (6.1).
Each is worded as the paper hopes it to be.
"""

import pandas as pd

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
