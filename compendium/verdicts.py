"""What a claim is, and how intervals become a verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, isnan
from pathlib import Path
from typing import Literal

import pandas as pd

from semlenia.analysis.intervals import Estimate

Verdict = Literal["reproduced", "not reproduced", "inconclusive", "not run"]
Controls = dict[str, Verdict]  # by name, what the claim's own criterion says of each

# For a criterion that is itself a difference from a control, or a slope: with no effect it is 0, which fails.
BUILT_IN: Controls = {"built into the criterion": "not reproduced"}
NONE: Controls = {}


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    claim: str
    paper: str
    criterion: str

    def found(self, verdict: Verdict, measured: str, model: str, controls: Controls = NONE) -> dict[str, str]:
        """The claim's row. Meeting the criterion makes it `reproduced` only if it has controls, and they all fail."""
        reason = f"Criterion: {self.criterion}"
        if verdict == "reproduced":
            if passed := [name for name, own in controls.items() if own == "reproduced"]:
                verdict, reason = "inconclusive", f"{reason} It is met, but so it is by a control: {'; '.join(passed)}."
            elif not controls:
                verdict, reason = "inconclusive", f"{reason} It is met, but there is no control to test it against."
            elif controls is not BUILT_IN:
                reason += f" These controls do not meet it: {'; '.join(controls)}."
        return self._row(measured, model, verdict, reason)

    def not_run(self, reason: str) -> dict[str, str]:
        """Its row when it could not be tested."""
        return self._row("", "", "not run", reason)

    def _row(self, measured: str, model: str, verdict: Verdict, reason: str) -> dict[str, str]:
        stated = {"id": self.id, "source": self.source, "claim": self.claim, "paper": self.paper}
        return stated | {"measured": measured, "model": model, "verdict": verdict, "reason": reason}


class Tables:
    """The CSV files that notebooks have saved, by name. Each is taken from the first of the folders that has it."""

    def __init__(self, *folders: Path) -> None:
        self._folders = folders

    def __contains__(self, name: str) -> bool:
        return any((folder / f"{name}.csv").exists() for folder in self._folders)

    def __getitem__(self, name: str) -> pd.DataFrame:
        for folder in self._folders:
            if (path := folder / f"{name}.csv").exists():
                return pd.read_csv(path)
        raise FileNotFoundError(f"There is no {name}.csv in {self._folders[0]}: run the notebook that saves it first.")


def estimate(row: pd.Series, name: str) -> Estimate:
    """From the columns <name>, <name>_low and <name>_high."""
    return Estimate(*(float(row[name + end]) for end in ("", "_low", "_high")))


def negated(one: Estimate) -> Estimate:
    """The same difference, taken the other way round."""
    return Estimate(0 - one.value, 0 - one.high, 0 - one.low)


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


def some(verdicts: Iterable[Verdict]) -> Verdict:
    """A claim about at least one of several cases fails only if all do."""
    found = set(verdicts)
    if "reproduced" in found:
        return "reproduced"
    return "not reproduced" if found == {"not reproduced"} else "inconclusive"


def holds(condition: object) -> Verdict:
    """For a count of a whole grid, which has no sampling error."""
    return "reproduced" if condition else "not reproduced"


def significant(lead: Estimate, clear: object) -> Verdict:
    """A lead above 0 that must pass a stricter test too. Failing that test is no evidence against the lead."""
    verdict = within(lead, low=0)
    return "inconclusive" if verdict == "reproduced" and not clear else verdict
