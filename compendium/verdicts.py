"""What a claim is, and how intervals become a verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, hypot, inf, isfinite, isnan
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from semlenia.analysis.intervals import Estimate

Verdict = Literal["reproduced", "not reproduced", "inconclusive", "not run"]
Controls = dict[str, Verdict]  # by name, what the claim's own criterion says of each

# For a criterion that is itself a difference from a control, or a slope: with no effect it is 0, which fails.
BUILT_IN: Controls = {"built into the criterion": "not reproduced"}
EXACT: Controls = {"a count, which has no chance in it": "not reproduced"}
NONE: Controls = {}
# What a verdict on Semantic Lenia rests on, the nearest to the paper first. The last two go by a run's geometry.
AUTHOR, EQUATIONS, VARIANT = "author's data", "equations", "whitened"
BASES = {"paper": EQUATIONS, "whitened": VARIANT}
LATER = " This wording is later than the run."


class Open(str):
    """The verdict `inconclusive`, which knows how many `times` the runs would decide it, if the estimate held."""

    times: float


def _open(times: float) -> Any:
    verdict = Open("inconclusive")
    verdict.times = times
    return verdict


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    claim: str
    paper: str
    criterion: str

    def found(
        self,
        verdict: Verdict,
        measured: str,
        model: str,
        controls: Controls = NONE,
        runs: tuple[int, str] | None = None,
        basis: str = "",
    ) -> dict[str, str]:
        """The claim's row. Meeting the criterion makes it `reproduced` only if it has controls, and they all fail.

        `runs` is how many independent ones there were, and of what. What fails on our variant stays inconclusive.
        """
        reason, times = f"Criterion: {self.criterion}", getattr(verdict, "times", inf)
        if verdict == "reproduced":
            if passed := [name for name, own in controls.items() if own == "reproduced"]:
                reason += (
                    f" It is met, but so it is by a control, so no number of runs would decide it: {'; '.join(passed)}."
                )
                verdict = "inconclusive"
            elif not controls:
                verdict, reason = "inconclusive", f"{reason} It is met, but there is no control to test it against."
            elif controls not in (BUILT_IN, EXACT):
                reason += f" These controls do not meet it: {'; '.join(controls)}."
        elif verdict == "not reproduced" and basis == VARIANT:
            verdict, reason = "inconclusive", f"{reason} It fails on our variant, which is no test of the paper's."
        elif verdict == "inconclusive" and isfinite(times):
            more = (
                f"{ceil(runs[0] * times):,} {runs[1]}, in place of {runs[0]:,},"
                if runs
                else f"{ceil(times):,} times the runs"
            )
            reason += f" If the estimate holds, about {more} would decide it."
        elif verdict == "inconclusive":
            reason += " As these results stand, no number of runs would decide it."
        return self._row(measured, model, verdict, reason, basis)

    def undecided(self, why: str, measured: str, model: str, basis: str) -> dict[str, str]:
        """Its row when the criterion is not met, but the evidence is not what the paper means."""
        return self._row(measured, model, "inconclusive", f"Criterion: {self.criterion} {why}", basis)

    def not_run(self, reason: str) -> dict[str, str]:
        """Its row when it could not be tested."""
        return self._row("", "", "not run", reason)

    def _row(self, measured: str, model: str, verdict: Verdict, reason: str, basis: str = "") -> dict[str, str]:
        stated = {"id": self.id, "source": self.source, "claim": self.claim, "paper": self.paper}
        return stated | {
            "measured": measured,
            "model": model,
            "basis": basis,
            "verdict": str(verdict),
            "reason": reason,
        }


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
    if measured.high <= low or measured.low > high:
        return "not reproduced"
    times = [_times(measured, bound) for bound in (low, high) if measured.low <= bound <= measured.high]
    return _open(max(times, default=inf))


def _times(measured: Estimate, bound: float) -> float:
    """An interval shrinks with the root of the number of runs."""
    value, reach = measured.value, measured.high if bound > measured.value else measured.low
    return inf if bound == value else max(1.1, ((reach - value) / (bound - value)) ** 2)


def leads(measured: Estimate, worth: float) -> Verdict:
    """Reproduced if an effect is clearly above 0, and not reproduced if it is clearly less than one `worth` having."""
    if any(isnan(number) for number in measured):
        return "inconclusive"
    if measured.low > 0 or measured.high < worth:
        return "reproduced" if measured.low > 0 else "not reproduced"
    times = [_times(measured, 0)] * (measured.value > 0) + [_times(measured, worth)] * (measured.value < worth)
    return _open(min(times))


def above(first: Estimate, second: Estimate) -> Verdict:
    """Whether one estimate is above another, from separate runs."""
    value = first.value - second.value
    below, over = (
        hypot(first.value - first.low, second.high - second.value),
        hypot(first.high - first.value, second.value - second.low),
    )
    return within(Estimate(value, value - below, value + over), low=0)


def every(verdicts: Iterable[Verdict]) -> Verdict:
    """A claim about several cases fails if any one does."""
    found = list(verdicts)
    if "not reproduced" in found:
        return "not reproduced"
    times = [getattr(one, "times", inf) for one in found if one != "reproduced"]
    return "reproduced" if found and not times else _open(max(times, default=inf))


def some(verdicts: Iterable[Verdict]) -> Verdict:
    """A claim about at least one of several cases fails only if all do."""
    found = list(verdicts)
    if "reproduced" in found:
        return "reproduced"
    times = [getattr(one, "times", inf) for one in found if one != "not reproduced"]
    return "not reproduced" if found and not times else _open(max(times, default=inf))


def holds(condition: object) -> Verdict:
    """For a count of a whole grid, which has no sampling error."""
    return "reproduced" if condition else "not reproduced"


def significant(lead: Estimate, clear: object) -> Verdict:
    """A lead above 0 that must pass a stricter test too. Failing that test is no evidence against the lead."""
    verdict = within(lead, low=0)
    return "inconclusive" if verdict == "reproduced" and not clear else verdict
