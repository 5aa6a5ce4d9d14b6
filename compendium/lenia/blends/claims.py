"""This project's own claims for the dose rule."""

from collections.abc import Iterator

import pandas as pd

from ...verdicts import BUILT_IN, Claim, Tables, estimate, every, within
from .rivals import BASELINES, OPEN

BEST = Claim(
    "L30",
    "lenia 4.5",
    "Closed-loop steering blends better than simpler methods.",
    "shown only against linear steering",
    "on new pairs, the dose rule's share of blends is above the best baseline's, on every model.",
)
FEEDBACK = Claim(
    "L31",
    "lenia 4.5",
    "The feedback is what makes it work.",
    "not tested",
    "on new pairs, the dose rule's share of blends is above that with its sensors cut, at the best push that was "
    "tried, on every model.",
)


def best_of(table: pd.DataFrame, methods: list[str]) -> pd.Series:
    """From one model's rows. It is chosen on the very runs that are reported, which favours those methods."""
    return table[table["method"].isin(methods)].sort_values("blend", kind="stable").iloc[-1]


def blend_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L30 and L31."""
    models = [part for _, part in tables["blends"].groupby("role", sort=False)]
    names = ", ".join(part["model"].iloc[0] for part in models)
    cut = [best_of(part, [OPEN]) for part in (tables["blend_curves"], *models[1:])]
    for claim, rivals in ((BEST, [best_of(part, BASELINES) for part in models]), (FEEDBACK, cut)):
        leads = [estimate(rival, "lead") for rival in rivals]
        measured = "; ".join(
            f"{rival['method']}: {estimate(rival, 'blend'):.0%}, a lead of {lead:+.0%}"
            for rival, lead in zip(rivals, leads, strict=True)
        )
        yield claim.found(every(within(lead, low=0) for lead in leads), measured, names, BUILT_IN)
