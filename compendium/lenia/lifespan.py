"""Notebook 06: long runs, and the claims about how long they last (sections 4.5 and 5)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis import intervals
from semlenia.analysis.lifespan import loop_step, quiet_step
from semlenia.engine.results import Sweep
from semlenia.plots.lifespan import survival_panel
from semlenia.plots.style import panels, styled

from ..verdicts import (
    BUILT_IN,
    LATER,
    Claim,
    Tables,
    estimate,
    every,
    leads,
    negated,
)

MATCHED = "linear, same mean push"

OUTLIVES = Claim(
    "L24",
    "lenia 4.5",
    "Lenia runs last 150 tokens where linear steering does not.",
    "T > 150 against about 50",
    "a larger share of Lenia runs is free of loops at token 150 than under linear steering, both at the same α and at "
    "the same mean push. A lead of 20 points is worth having." + LATER,
)
AGING = Claim(
    "L25",
    "lenia 5",
    "Over 800 tokens, steered runs age into crystallization.",
    "a finite lifespan",
    "fewer Lenia runs than unsteered ones are free of loops at the end. A gap of 20 points is worth having." + LATER,
)


@styled
def survival(runs: pd.DataFrame) -> Figure:
    """The share of each method's long runs that are not yet in a loop."""
    figure, axes = panels(1, 1, (8.6, 3.2))
    survival_panel(axes[0, 0], runs)
    axes[0, 0].set_title(f"{runs['model'].iloc[0]}: one run for each unseen prompt and concept")
    return figure


def long_runs(lenia: Sweep, linear: Sweep) -> pd.DataFrame:
    """Each long run with its `method`, and the step at which it crystallized by either sign."""
    looped, constant = lenia.to_frame().sort_values("alpha", kind="stable"), linear.to_frame()
    looped["method"] = np.where(looped["alpha"] == 0, "unsteered", "Lenia")
    constant["method"] = np.where(constant["alpha"] == looped["alpha"].max(), "linear", MATCHED)
    runs = pd.concat([looped, constant.sort_values("method", kind="stable")], ignore_index=True)
    return runs.assign(loop_step=runs["token_ids"].map(loop_step), quiet_step=runs["perplexity"].map(quiet_step))


def paired(runs: pd.DataFrame, steps: int) -> pd.DataFrame:
    """How much more often a Lenia run is free of loops than another method's run of the same seed."""
    ends = runs.pivot(index="seed", columns="method", values="loop_step")
    rows = {name: {"method": name, "seeds": len(ends)} for name in ends if name != "Lenia"}
    for column, step in (("at_150", min(150, steps)), ("at_end", steps)):
        for name, row in rows.items():
            row |= intervals.paired(ends["Lenia"] > step, ends[name] > step).columns(column)
    return pd.DataFrame(rows.values())


def lifespan_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    """L24 and L25."""
    table = tables["lifespan"].set_index("method")
    gaps = tables["lifespan_gaps"].set_index("method")
    runs = int(gaps["seeds"].iloc[0]), "seeds"
    measured = "Free of loops: " + "; ".join(
        f"{name} {table.loc[name, 'alive_150']:.0%}, with {table.loc[name, 'mentions']:.0f} mentions in a whole text"
        for name in ("Lenia", "linear", MATCHED)
    )
    verdict = every(leads(estimate(gaps.loc[name], "at_150"), 0.2) for name in ("linear", MATCHED))
    yield OUTLIVES.found(verdict, measured, model, BUILT_IN, runs)

    ours, theirs = (estimate(table.loc[name], "alive_end") for name in ("Lenia", "unsteered"))
    measured = f"{ours:.0%} are free of loops at token {table.loc['Lenia', 'steps']:.0f}; unsteered {theirs:.0%}"
    yield AGING.found(leads(negated(estimate(gaps.loc["unsteered"], "at_end")), 0.2), measured, model, BUILT_IN, runs)
