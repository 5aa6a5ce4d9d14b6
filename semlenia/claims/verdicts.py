"""What a claim is, and how an interval becomes a verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, isnan
from pathlib import Path
from typing import Literal

import pandas as pd

from ..analysis.intervals import Estimate

Verdict = Literal["reproduced", "not reproduced", "inconclusive", "not run"]


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    claim: str
    paper: str
    criterion: str

    def found(self, verdict: Verdict, measured: str, model: str) -> dict[str, str]:
        return self._row(measured, model, verdict, f"Criterion: {self.criterion}")

    def not_run(self, reason: str) -> dict[str, str]:
        return self._row("", "", "not run", reason)

    def _row(self, measured: str, model: str, verdict: Verdict, reason: str) -> dict[str, str]:
        stated = {"id": self.id, "source": self.source, "claim": self.claim, "paper": self.paper}
        return stated | {"measured": measured, "model": model, "verdict": verdict, "reason": reason}


class Tables:
    """The CSV files of figures/<profile>/, by name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __getitem__(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self._folder / f"{name}.csv")


def estimate(row: pd.Series, name: str) -> Estimate:
    return Estimate(*(float(row[name + end]) for end in ("", "_low", "_high")))


def within(measured: Estimate, low: float = -inf, high: float = inf) -> Verdict:
    """Reproduced if the whole interval is inside the range, and not reproduced if none of it is."""
    if any(isnan(number) for number in measured):
        return "inconclusive"
    if low < measured.low and measured.high <= high:
        return "reproduced"
    return "not reproduced" if measured.high <= low or measured.low > high else "inconclusive"


def above(first: Estimate, second: Estimate) -> Verdict:
    """Whether one interval lies wholly above another (reproduced), or wholly below it (not reproduced)."""
    return within(Estimate(first.value - second.value, first.low - second.high, first.high - second.low), low=0)


def every(verdicts: Iterable[Verdict]) -> Verdict:
    """A claim about several cases fails if any one does."""
    found = set(verdicts)
    if "not reproduced" in found:
        return "not reproduced"
    return "reproduced" if found == {"reproduced"} else "inconclusive"


def holds(condition: object) -> Verdict:
    """For a count of a whole grid, which has no sampling error."""
    return "reproduced" if condition else "not reproduced"
