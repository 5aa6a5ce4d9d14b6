"""Notebook 04: where texts diverge between kinds of arithmetic (section 4.6, Figure 4)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis import divergence, intervals
from semlenia.plots.phenotypes import legend, phenotype_panel
from semlenia.plots.style import INK, panels, styled

from ..verdicts import (
    BUILT_IN,
    Claim,
    Tables,
    above,
    estimate,
    every,
    within,
)
from .labelled import Labelled

_TOO_FEW = "no back end has 10 cells that differ"

NOISE = Claim(
    "L16",
    "lenia 4.6",
    "Errors near 1e-4 change about a fifth of the texts.",
    "18.74%",
    "under simulated relative noise of 1e-4 on the state, the share is within a factor of 2 of the paper's.",
)
EDGES = Claim(
    "L17",
    "lenia 4.6",
    "Texts diverge at the boundaries between phenotypes.",
    "exclusively",
    "on each back end where 10 or more cells differ, boundary cells differ more often than the rest.",
)
STABLE = Claim(
    "L18",
    "lenia 5",
    "The phenotypes' shares survive a change of arithmetic.",
    "structurally stable",
    "on every back end the shares move by at most 0.1 in total variation.",
)
AMPLIFIED = Claim(
    "L19",
    "lenia 5",
    "Steering amplifies rounding errors that unsteered text damps.",
    "highly probable",
    "on each back end where 10 or more cells differ, steered texts differ more often than unsteered ones.",
)
GPUS = Claim("L20", "lenia 4.6", "Ampere and Blackwell GPUs differ in 146 of 779 texts.", "146", "")


@styled
def figure_4(cells: pd.DataFrame, comparisons: dict[str, pd.DataFrame], title: str) -> Figure:
    """Each comparison's diverging cells, over the reference sweep's phenotypes."""
    rows = -(-len(comparisons) // 2)
    figure, axes = panels(rows, 2, (8.6, 1.2 + 2.5 * rows))
    figure.suptitle(f"{title}\nA dot marks a text that differs. The darker it is, the sooner the texts part.")
    last = cells["length"].max()
    for (name, compared), panel in zip(comparisons.items(), axes.flat, strict=False):
        differing = compared[compared["differ"]]
        phenotype_panel(panel, cells, "default", f"{name}: {len(differing)} of {len(compared)} differ")
        panel.collections[0].set_alpha(0.55)
        shade = {"c": differing["step"], "cmap": "gray", "vmin": 1, "vmax": last}
        dots = panel.scatter(differing["mu"], differing["sigma"], s=24, edgecolors=INK, linewidths=0.6, **shade)
    for panel in axes.flat[len(comparisons) :]:
        panel.set_visible(False)
    figure.colorbar(dots, ax=axes, label="first token that differs", shrink=0.7, pad=0.02)
    legend(figure)
    return figure


def differences(reference: Labelled, other: Labelled) -> dict[str, Any]:
    """How one back end's sweep and unsteered runs differ from the reference's."""
    cells, axes = divergence.compare(reference.grid, other.grid), ["mu", "sigma", "alpha", "seed"]
    for name, swept in (("label", reference), ("label_other", other)):
        cells = cells.merge(swept.cells[[*axes, "default"]].rename(columns={"default": name}), on=axes)
    edge, differ = divergence.on_boundary(cells, cells["label"]).to_numpy(), cells["differ"].to_numpy()
    first, second = cells["label"].to_numpy(), cells["label_other"].to_numpy()

    def edge_excess(rows: Any) -> float:
        on, off = differ[rows][edge[rows]], differ[rows][~edge[rows]]
        return on.mean() - off.mean() if on.size and off.size else np.nan

    shift = intervals.bootstrap(lambda rows: divergence.share_shift(first[rows], second[rows]), cells["text"])
    return (
        {"cells": len(cells), "differing": differ.sum(), "median_step": cells["step"].median()}
        | intervals.mean(differ, cells["text"]).columns("share")
        | intervals.share(divergence.compare(reference.unsteered, other.unsteered)["differ"]).columns("unsteered_share")
        | intervals.bootstrap(edge_excess, cells["text"]).columns("edge_excess")
        | {"relabelled": (first != second).sum()}
        | shift.columns("share_shift")
    )


def hardware_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    """L16 to L20."""
    table = tables["divergence"].set_index("backend")
    if (simulated := table[table["noise"] == 1e-4]).empty:
        yield NOISE.not_run("No back end of this profile has noise of 1e-4.")
    else:
        share = estimate(simulated.iloc[0], "share")
        yield NOISE.found(within(share, 0.1874 / 2, 0.1874 * 2), f"{share:.1%} (a simulation)", model)
    moved = dict(list(table[table["differing"] >= 10].iterrows()))
    excess = {name: estimate(row, "edge_excess") for name, row in moved.items()}
    measured = "; ".join(f"{name}: {value:+.2f}" for name, value in excess.items()) or _TOO_FEW
    yield EDGES.found(every(within(value, low=0) for value in excess.values()), measured, model, BUILT_IN)
    shifts = {name: estimate(row, "share_shift") for name, row in table.iterrows()}
    measured = "; ".join(f"{name}: {value:.2f}" for name, value in shifts.items())
    yield STABLE.found(every(within(value, high=0.1) for value in shifts.values()), measured, model)
    pairs = {name: (estimate(row, "share"), estimate(row, "unsteered_share")) for name, row in moved.items()}
    measured = (
        "; ".join(f"{name}: {ours:.0%} against {theirs:.0%}" for name, (ours, theirs) in pairs.items()) or _TOO_FEW
    )
    yield AMPLIFIED.found(every(above(*pair) for pair in pairs.values()), measured, model, BUILT_IN)
    yield GPUS.not_run("It needs those two GPUs. Any two stored sweeps can be compared: see docs/analysis.md.")
