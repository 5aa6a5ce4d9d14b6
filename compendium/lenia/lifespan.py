"""Notebook 06: long runs, and the claims about how long they last (sections 4.5 and 5)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.lifespan import loop_step, quiet_step
from semlenia.engine.results import Sweep
from semlenia.plots.lifespan import survival_panel
from semlenia.plots.style import panels, styled

from ..verdicts import (
    BUILT_IN,
    NONE,
    Claim,
    Tables,
    above,
    estimate,
    within,
)

MATCHED = "linear, same mean push"
UNDAMPED, DAMPED = "calibrated, no decay", "calibrated + soft decay"

OUTLIVES = Claim(
    "L24",
    "lenia 4.5",
    "Lenia runs last 150 tokens where linear steering does not.",
    "T > 150 against about 50",
    "at the same α, a larger share of Lenia runs is free of loops at token 150.",
)
AGING = Claim(
    "L25",
    "lenia 5",
    "Over 800 tokens, steered runs age into crystallization.",
    "a finite lifespan",
    "fewer than half of the Lenia runs are free of loops at the end.",
)
DECAY = Claim(
    "L26",
    "lenia 5",
    "Soft decay prolongs a soliton's life.",
    "proposed, not built",
    "with the same μ, σ and α, a larger share of long runs is free of loops at the end with decay than without.",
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


def lifespan_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    """L24 to L26."""
    table = tables["lifespan"].set_index("method")
    alive = {method: estimate(row, "alive_150") for method, row in table.iterrows()}
    measured, controls = f"{alive['Lenia']:.0%} against {alive['linear']:.0%}", NONE
    if MATCHED in alive:
        mentions = " against ".join(f"{estimate(table.loc[name], 'mentions'):.0f}" for name in (MATCHED, "Lenia"))
        measured += f"; {MATCHED}: {alive[MATCHED]:.0%}, but with {mentions} mentions in a whole text"
        controls = {"a constant push of the Lenia runs' mean size": above(alive[MATCHED], alive["linear"])}
    yield OUTLIVES.found(above(alive["Lenia"], alive["linear"]), measured, model, controls)

    ours, theirs = (estimate(table.loc[name], "alive_end") for name in ("Lenia", "unsteered"))
    measured = f"{ours:.0%} at token {table.loc['Lenia', 'steps']:.0f}; unsteered {theirs:.0%}"
    yield AGING.found(within(ours, high=0.5), measured, model, {"no steering": within(theirs, high=0.5)})

    decay = tables["survival"].set_index("method")
    damped, undamped = (estimate(decay.loc[method], "alive_end") for method in (DAMPED, UNDAMPED))
    yield DECAY.found(above(damped, undamped), f"{damped:.0%} against {undamped:.0%}", model, BUILT_IN)
