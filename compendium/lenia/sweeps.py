"""Notebook 01: the phase diagrams of Figure 1, and the claims about them (sections 3 to 4.2)."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from semlenia.analysis.reach import model_name, plane
from semlenia.engine.results import Sweep
from semlenia.plots.phase import potential_panel
from semlenia.plots.style import panels, styled

from ..verdicts import (
    Claim,
    Tables,
    above,
    estimate,
    every,
    holds,
    within,
)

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
def figure_1(sweeps: dict[str, list[Sweep]]) -> Figure:
    """A column for each titled task, and a row for each of its sweeps."""
    rows = len(next(iter(sweeps.values())))
    figure, axes = panels(rows, len(sweeps), (max(4.3 * len(sweeps), 6.5), 2.4 * rows), sharex=True, sharey=True)
    figure.suptitle("Mean semantic potential. A dot marks a text that mentions a concept word.")
    for column, (task, results) in zip(axes.T, sweeps.items(), strict=True):
        for panel, sweep in zip(column, results, strict=True):
            about, cells = sweep.provenance, plane(sweep)
            title = f"{model_name(about)}, {about['geometry']}: {task}, α = {cells['alpha'].iloc[0]:g}"
            potential_panel(panel, cells, title, dot=4)
            panel.label_outer()
    return figure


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
        f"{share:.1%}, while {row['loops']} of {row['cells']} texts loop"
        for share, row in zip(shares, literal, strict=True)
    )
    verdict, control = (every(within(share, low=0.1) for share in own) for own in (shares, chance))
    yield LITERAL.found(verdict, measured, models, {"no steering": control})

    if "Llama-3.1-8B" in models and "gemma-7b" in models:
        measured = f"{shares[0]:.1%} against {shares[1]:.1%}"
        yield RIGID.found(above(*shares[:2]), measured, models, {"no steering": above(*chance[:2])})
    else:
        yield RIGID.not_run("It is about those two models, which the `paper` profile runs.")
