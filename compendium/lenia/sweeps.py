"""Notebook 01: the phase diagrams of Figure 1, and the claims about them (sections 3 to 4.2)."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.reach import plane
from semlenia.engine.results import reached
from semlenia.plots.phase import heading, mark_mentions, paint
from semlenia.plots.style import WIDTH, captioned, lettered, panels, styled

from ..verdicts import (
    Claim,
    Tables,
    above,
    estimate,
    every,
    holds,
    within,
)
from .labelled import Labelled

RISE = "mean U, less that of unsteered text"
RIDGE = Claim(
    "L01",
    "lenia 4.2",
    "A V-shaped ridge of raised potential widens with σ.",
    "in every sweep",
    "in every sweep, the number of cells with more than the median U rises with σ (Spearman above 0.8). "
    "The growth function alone predicts this, so it says nothing about meaning.",
)
LITERAL = Claim(
    "L02",
    "lenia 3.4",
    "Eq. 1-5, as written, bring the concept into the text.",
    "yes, on Llama-3.1-8B",
    "in the paper's geometry, at least 10% of the cells of every sweep mention the concept.",
)
RIGID = Claim(
    "L03",
    "lenia 4.2",
    "At α = 15 Llama-3.1-8B yields and Gemma-7B deflects.",
    "Gemma stays in baseline drift",
    "a larger share of Llama's cells than of Gemma's mention the concept.",
)


@styled
def figure_1(sweeps: dict[str, list[Labelled]]) -> Figure:
    """A column for each titled task, and a row for each of its sweeps."""
    rows = len(next(iter(sweeps.values())))
    figure, axes = panels(rows, len(sweeps), (WIDTH, 1 + 1.6 * rows), sharex=True, sharey=True)
    for column, (task, results) in zip(axes.T, sweeps.items(), strict=True):
        for panel, (sweep, unsteered, _) in zip(column, results, strict=True):
            cells = plane(sweep)
            shown = rise_panel(panel, cells, unsteered.to_frame()["mean_u"].mean())
            mark_mentions(panel, cells, 2.5)
            panel.set_title(f"{heading(sweep)}\n{task}: {reached(cells).sum()} dots")
            panel.label_outer()
    figure.colorbar(shown, ax=axes, label=RISE, shrink=0.5, pad=0.02, extend="both")
    lettered(axes.flat)
    return captioned(
        figure,
        "Figure 1. On small models, the potential U rises with the concept only in the whitened geometry. Each cell is "
        "one text, and its colour is how far steering moved its mean U. A dot marks one that mentions a concept word.",
    )


def rise_panel(panel: Any, cells: pd.DataFrame, usual: float) -> Any:
    """Mean U above the `usual`, on one scale for every model and geometry."""
    return paint(panel, cells.assign(rise=cells["mean_u"] - usual), "rise", cmap="PuOr_r", vmin=-0.1, vmax=0.1)


def sweep_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L01 to L03."""
    reach = tables["reach"]
    models, rho = ", ".join(reach["model"].unique()), reach["ridge_spearman"]
    measured = f"The ridge widens with σ in {(rho > 0.8).sum()} of the {len(rho)} sweeps"
    measured += f", and in {(rho[reach['geometry'] == 'whitened'] > 0.8).sum()} of the {len(rho) // 2} whitened ones"
    shuffled = holds((reach["ridge_shuffled"] > 0.8).all())
    yield RIDGE.found(holds((rho > 0.8).all()), measured, models, {"σ shuffled among the cells": shuffled})

    literal = [row for _, row in reach[reach["geometry"] == "paper"].iterrows()]
    shares, chance = ([estimate(row, name) for row in literal] for name in ("share", "unsteered_share"))
    measured = "; ".join(
        f"{row['model']} on {row['task']}: {share:.1%} of cells mention it, and {row['loops']} of {row['cells']} loop"
        for share, row in zip(shares, literal, strict=True)
    )
    verdict, control = (every(within(share, low=0.1) for share in own) for own in (shares, chance))
    yield LITERAL.found(verdict, measured, models, {"no steering": control})

    if "Llama-3.1-8B" in models and "gemma-7b" in models:
        measured = f"{shares[0]:.1%} of Llama's cells mention the concept, and {shares[1]:.1%} of Gemma's"
        yield RIGID.found(above(*shares[:2]), measured, models, {"no steering": above(*chance[:2])})
    else:
        yield RIGID.not_run("It is about those two models, which the `paper` profile runs.")
