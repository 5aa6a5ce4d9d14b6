"""Notebook 04: where texts diverge between kinds of arithmetic (section 4.6, Figure 4)."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from _semlenia_shared.plot import Plot
from semlenia.analysis import divergence, intervals
from semlenia.plots.phenotypes import legend, phenotype_panel
from semlenia.plots.style import INK, WIDTH, captioned, lettered, styled

from ..verdicts import (
    BASES,
    BUILT_IN,
    Claim,
    Tables,
    estimate,
    every,
    holds,
    leads,
    within,
)
from .labelled import Labelled

_TOO_FEW = "no back end has 10 cells that differ"

NOISE = Claim(
    "L16",
    "lenia 4.6",
    "Errors near 1e-4 change about a fifth of the texts.",
    "18.74%",
    "under simulated relative noise of 1e-4 on the state, the share over many seeds is within a factor of 2 of "
    "the paper's.",
)
EDGES = Claim(
    "L17",
    "lenia 4.6",
    "Texts diverge at the boundaries between phenotypes.",
    "exclusively",
    "on each back end where 10 or more cells differ, over 90% of them have a neighbour of another phenotype.",
)
STABLE = Claim(
    "L18",
    "lenia 5",
    "The phenotypes' shares survive a change of arithmetic.",
    "structurally stable",
    "over many seeds, in each other precision, no phenotype's share moves by more than 0.1.",
)
AMPLIFIED = Claim(
    "L19",
    "lenia 5",
    "Steering amplifies rounding errors that unsteered text damps.",
    "highly probable",
    "in each other precision, over many seeds, steered texts differ more often than their seed's unsteered one. "
    "A gap of 10 points is worth having.",
)
GPUS = Claim("L20", "lenia 4.6", "Ampere and Blackwell GPUs differ in 146 of 779 texts.", "146", "")


@styled
def figure_4(cells: pd.DataFrame, comparisons: dict[str, pd.DataFrame], table: pd.DataFrame, title: str) -> Figure:
    """The two back ends that differ most, over the reference sweep's phenotypes, and then all of them over seeds."""
    figure, most = Plot(figsize=(WIDTH, 5.4)), table.nlargest(2, "differing")["backend"]
    upper, lower = figure.subfigures(2, 1, squeeze=False, height_ratios=[1.7, 1]).flat
    top, bottom = upper.subplots(1, len(most), sharey=True, squeeze=False)[0], lower.subplots()
    for name, panel in zip(most, top, strict=True):
        differing = comparisons[name].query("differ")
        phenotype_panel(panel, cells, "default", f"{name}: {len(differing)} of {len(comparisons[name])} cells differ")
        panel.scatter(differing["mu"], differing["sigma"], 10, INK, edgecolors="white", linewidths=0.5)
        panel.label_outer()
    legend(upper)
    for offset, name, mark in ((-0.15, "steered", "o"), (0.15, "unsteered", "s")):
        errors = (table[name] - table[f"{name}_low"]).clip(0), (table[f"{name}_high"] - table[name]).clip(0)
        bottom.errorbar(table[name], table.index + offset, xerr=errors, fmt=mark, markersize=4, clip_on=False)
    bottom.legend(["steered", "unsteered"], loc="center left", bbox_to_anchor=(1, 0.5))
    bottom.set_yticks(table.index, table["backend"])
    bottom.set(
        title="Every back end, on a few cells and many seeds",
        xlabel="share of texts that differ, with a 95% interval",
        xlim=(0, 1),
    )
    lettered([*top, bottom])
    return captioned(
        figure,
        f"Figure 4. Where a change of arithmetic changes the text. A dot marks a cell that differs. {title}.",
    )


def differences(reference: Labelled, other: Labelled) -> dict[str, Any]:
    """How one back end's sweep differs from the reference's."""
    cells = divergence.compare(reference.grid, other.grid)
    cells = cells.merge(reference.cells[["mu", "sigma", "default"]], on=["mu", "sigma"])
    edge, differ = divergence.on_boundary(cells, cells["default"]), cells["differ"]
    relabelled = (reference.cells["default"] != other.cells["default"]).sum()
    return (
        {"cells": len(cells), "differing": differ.sum(), "median_step": cells["step"].median()}
        | intervals.mean(differ, cells["text"]).columns("share")
        | intervals.mean(edge[differ], cells["text"][differ]).columns("on_edge")
        | {"all_on_edge": edge.mean(), "relabelled": relabelled}
    )


def over_seeds(reference: Labelled, other: Labelled) -> dict[str, Any]:
    """The shares of steered and of unsteered texts that differ, and their gap, paired by seed."""
    steered, plain = (divergence.compare(one, two) for one, two in zip(reference[:2], other[:2], strict=True))
    gap = steered.groupby("seed")["differ"].mean() - plain.set_index("seed")["differ"]
    mean_gap = intervals.mean(gap)
    if not gap.any():  # resampling cannot show a gap that none of these seeds had
        unseen = intervals.share(gap != 0).high
        mean_gap = intervals.Estimate(0.0, -unseen, unseen)
    return (
        {"seeds": len(gap)}
        | intervals.mean(steered["differ"], steered["seed"]).columns("steered")
        | intervals.share(plain["differ"]).columns("unsteered")
        | mean_gap.columns("gap")
    )


def hardware_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L16 to L20."""
    table, shares = tables["divergence"].set_index("backend"), tables["precisions"]
    model, basis = table["model"].iloc[0], BASES[table["geometry"].iloc[0]]
    runs = int(table["seeds"].iloc[0]), "seeds"
    yield GPUS.not_run("It needs those two GPUs. Any two stored sweeps can be compared: see docs/analysis.md.")

    if (simulated := table[table["noise"] == 1e-4]).empty:
        yield NOISE.not_run("No back end of this profile has noise of 1e-4.")
    else:
        share = estimate(simulated.iloc[0], "steered")
        measured = f"{share:.1%} of texts differ, in a simulation"
        yield NOISE.found(within(share, 0.1874 / 2, 0.1874 * 2), measured, model, basis=basis)

    edges = {name: estimate(row, "on_edge") for name, row in table[table["differing"] >= 10].iterrows()}
    measured = "; ".join(f"{name}: {own:.0%} of those that differ" for name, own in edges.items()) or _TOO_FEW
    measured += f". Of all cells, {table['all_on_edge'].iloc[0]:.0%} are on a boundary"
    controls = {"all cells": holds(table["all_on_edge"].iloc[0] > 0.9)}
    yield EDGES.found(every(within(own, low=0.9) for own in edges.values()), measured, model, controls, basis=basis)

    if shares.empty:
        why = "This profile has no back end of another precision."
        yield from (claim.not_run(why) for claim in (STABLE, AMPLIFIED))
        return
    largest = shares.loc[shares["difference"].abs().idxmax()]
    measured = f"The largest change is {estimate(largest, 'difference'):+.2f}, "
    measured += f"for {largest['phenotype']} in {largest['backend']}"
    verdict = every(within(estimate(row, "difference"), -0.1, 0.1) for _, row in shares.iterrows())
    off = {"switching the steering off": holds(shares.query("phenotype == 'drift'")["first"].max() > 0.9)}
    yield STABLE.found(verdict, measured, model, off, runs, basis)

    rows = dict(table.loc[shares["backend"].unique()].iterrows())
    measured = "; ".join(
        f"{name}: {row['steered']:.0%} of steered texts differ and {row['unsteered']:.0%} of unsteered, a gap of "
        f"{estimate(row, 'gap'):+.0%}"
        for name, row in rows.items()
    )
    verdict = every(leads(estimate(row, "gap"), 0.1) for row in rows.values())
    yield AMPLIFIED.found(verdict, measured, model, BUILT_IN, runs, basis)
