"""Notebook 01: the phase diagrams of Figure 1, and a claim about them (sections 3 to 4.2)."""

import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.reach import plane
from semlenia.plots.phase import heading, potential_panel
from semlenia.plots.style import captioned, lettered, panels, styled

from ..verdicts import (
    BASES,
    Claim,
    Tables,
    above,
    estimate,
)
from .labelled import Labelled

RIGID = Claim(
    "L03",
    "lenia 4.2",
    "At α = 15 Llama-3.1-8B yields and Gemma-7B deflects.",
    "Gemma stays in baseline drift",
    "a larger share of Llama's cells than of Gemma's mention the concept.",
)


@styled
def figure_1(sweeps: dict[str, list[Labelled]], theirs: dict[str, tuple[str, pd.DataFrame]], caption: str) -> Figure:
    """A row for each titled task, with a panel for each model, and then the author's if `theirs` has that task."""
    models = len(next(iter(sweeps.values())))
    figure, axes = panels(len(sweeps), models + bool(theirs), (3.7 * (models + bool(theirs)), 0.7 + 2.5 * len(sweeps)))
    for row, (task, results) in zip(axes, sweeps.items(), strict=True):
        for panel, one in zip(row, results, strict=False):
            potential_panel(panel, plane(one.grid), f"{task}\n{heading(one.grid)}", dot=2.5)
        if task in theirs:
            potential_panel(row[-1], theirs[task][1], f"{task}\n{theirs[task][0]}\nthe author's sweep")
        elif theirs:
            row[-1].remove()
    lettered(panel for panel in axes.flat if panel.figure)
    return captioned(
        figure, f"{caption} Each cell is one text, from one seed. A dot marks one of ours that mentions a concept word."
    )


def rigidity_claim(tables: Tables) -> dict[str, str]:
    """L03."""
    rows = tables["reach"].query("key == 'computer' and geometry == 'paper' and alpha == 15").set_index("model")
    if not {*(names := ["Llama-3.1-8B", "gemma-7b"])} <= {*rows.index}:
        return RIGID.not_run("It is about those two models, which the `paper` profile runs.")
    shares, chance = ([estimate(rows.loc[name], of) for name in names] for of in ("share", "unsteered_share"))
    measured = "{:.1%} of Llama's cells mention the concept, and {:.1%} of Gemma's".format(*shares)
    controls = {"no steering": above(*chance)}
    return RIGID.found(above(*shares), measured, ", ".join(names), controls, basis=BASES["paper"])
