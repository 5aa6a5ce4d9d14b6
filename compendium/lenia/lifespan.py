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
    BASES,
    BUILT_IN,
    EQUATIONS,
    LATER,
    Claim,
    Tables,
    estimate,
    holds,
    leads,
    negated,
    within,
)
from .phenotypes import LABELLED

MATCHED = "linear, same mean push"
_IDLE = "It is not met, but that push hardly brings the concept in, so its texts last by not being steered." + LATER

THRESHOLD = Claim(
    "L07",
    "lenia 4.3",
    "A steady-state PPL variance below 10 marks crystallization.",
    "10.0",
    "at the end of a text of the equations as written, that test agrees with a model's reading on which are "
    "crystallized, with κ above 0.6.",
)
OUTLIVES = Claim(
    "L24",
    "lenia 4.5",
    "Lenia runs last 150 tokens where linear steering does not.",
    "T > 150 against about 50",
    "a larger share of Lenia runs is free of loops at token 150 than under linear steering at the same α. A lead of 20 "
    "points is worth having.",
)
FEEDBACK = Claim(
    "L33",
    "lenia 4.5",
    "They last because of the feedback.",
    "the rule repels the singularity",
    "the same, against linear steering at the Lenia runs' mean push.",
)
AGING = Claim(
    "L25",
    "lenia 5",
    "Over 800 tokens, steered runs age into crystallization.",
    "a finite lifespan",
    "fewer Lenia runs than unsteered ones are free of loops at the end. A gap of 20 points is worth having.",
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
    for column, step in {"at_150": 150, "at_end": steps}.items() if steps >= 150 else [("at_end", steps)]:
        for name, row in rows.items():
            row |= intervals.paired(ends["Lenia"] > step, ends[name] > step).columns(column)
    return pd.DataFrame(rows.values())


def lifespan_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L24, L25 and L33."""
    table, gaps = tables["lifespan"].set_index("method"), tables["lifespan_gaps"].set_index("method")
    lenia, runs = table.loc["Lenia"], (int(gaps["seeds"].iloc[0]), "seeds")
    model, basis = lenia["model"], BASES[lenia["geometry"]]
    for claim, rival in ((OUTLIVES, "linear"), (FEEDBACK, MATCHED)):
        if lenia["steps"] < 150:
            yield claim.not_run("It needs runs of 150 tokens.")
            continue
        measured = "Free of loops: " + "; ".join(
            f"{name} {row['alive_150']:.0%}, with {row['mentions']:.0f} mentions in a whole text"
            for name, row in table.loc[["Lenia", rival]].iterrows()
        )
        verdict = leads(estimate(gaps.loc[rival], "at_150"), 0.2)
        if verdict == "not reproduced" and table["mentions"][rival] < lenia["mentions"] / 4:
            yield claim.undecided(_IDLE, measured, model, basis)
        else:
            yield claim.found(verdict, measured, model, BUILT_IN, runs, basis)

    if lenia["steps"] < 800:
        yield AGING.not_run("It needs runs of 800 tokens.")
        return
    ours, theirs = (estimate(table.loc[name], "alive_end") for name in ("Lenia", "unsteered"))
    measured = f"{ours:.0%} are free of loops at token {lenia['steps']:.0f}; unsteered {theirs:.0%}"
    verdict = leads(negated(estimate(gaps.loc["unsteered"], "at_end")), 0.2)
    yield AGING.found(verdict, measured, model, BUILT_IN, runs, basis)


def threshold_claim(tables: Tables) -> dict[str, str]:
    """L07, with what the same threshold does in long runs."""
    test, quiet = tables["crystal_test"].iloc[0], tables["quiet"].set_index("loops")
    own, controls = estimate(test, "kappa"), {"199 shuffles of the labels": holds(test["shuffled_high"] > 0.6)}
    row = THRESHOLD.found(
        within(own, low=0.6), f"κ = {own:.2f}", LABELLED, controls, (int(test["texts"]), "texts"), EQUATIONS
    )
    counts = [f"{quiet['quiet'].get(loops, 0)} of the {quiet['runs'].get(loops, 0)}" for loops in (True, False)]
    long = " In long runs, the variance dips below 10 in {} that loop, and in {} that never do.".format(*counts)
    return row | {"reason": row["reason"] + long}
