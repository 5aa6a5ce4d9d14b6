"""Notebook 04: where texts diverge between kinds of arithmetic (section 4.6, Figure 4)."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from _semlenia_shared.plot import Plot
from semlenia.analysis import divergence, intervals
from semlenia.analysis.chances import contrast
from semlenia.plots.phenotypes import legend, phenotype_panel
from semlenia.plots.style import INK, WIDTH, captioned, lettered, styled

from ..verdicts import (
    BUILT_IN,
    LATER,
    Claim,
    Tables,
    estimate,
    every,
    holds,
    leads,
    within,
)
from .labelled import Labelled

_DIFFER = "texts that differ: unsteered, then steered"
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
    "on each back end where 10 or more cells differ, over 90% of them have a neighbour of another phenotype." + LATER,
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
    "in each other precision, steered texts differ more often than their seed's unsteered one. A gap of 10 points is "
    "worth having.",
)
GPUS = Claim("L20", "lenia 4.6", "Ampere and Blackwell GPUs differ in 146 of 779 texts.", "146", "")


@styled
def figure_4(cells: pd.DataFrame, comparisons: dict[str, pd.DataFrame], table: pd.DataFrame, title: str) -> Figure:
    """The two back ends that differ most, over the reference sweep's phenotypes, and then the shares for all."""
    figure, most = Plot(figsize=(WIDTH, 5.4)), table.nlargest(2, "differing")["backend"]
    upper, lower = figure.subfigures(2, 1, squeeze=False, height_ratios=[1.7, 1]).flat
    top, bottom = upper.subplots(1, len(most), sharey=True, squeeze=False)[0], lower.subplots()
    for name, panel in zip(most, top, strict=True):
        differing = comparisons[name].query("differ")
        phenotype_panel(panel, cells, "default", f"{name}: {len(differing)} of {len(comparisons[name])} cells differ")
        panel.scatter(differing["mu"], differing["sigma"], 10, INK, edgecolors="white", linewidths=0.5)
        panel.label_outer()
    legend(upper)
    for offset, name, mark in ((-0.15, "share", "o"), (0.15, "unsteered_share", "s")):
        errors = (table[name] - table[f"{name}_low"]).clip(0), (table[f"{name}_high"] - table[name]).clip(0)
        bottom.errorbar(table[name], table.index + offset, xerr=errors, fmt=mark, markersize=4, clip_on=False)
    bottom.legend(["steered", "unsteered"], loc="center left", bbox_to_anchor=(1, 0.5))
    bottom.set_yticks(table.index, table["backend"])
    bottom.set(title="Every back end", xlabel="share of texts that differ, with a 95% interval", xlim=(0, 1))
    lettered([*top, bottom])
    return captioned(
        figure,
        f"Figure 4. Lower precision changes texts, with steering or without. A dot marks one that differs. {title}.",
    )


def differences(reference: Labelled, other: Labelled) -> dict[str, Any]:
    """How one back end's sweep and unsteered runs differ from the reference's."""
    cells, axes = divergence.compare(reference.grid, other.grid), ["mu", "sigma", "alpha", "seed"]
    for name, swept in (("label", reference), ("label_other", other)):
        cells = cells.merge(swept.cells[[*axes, "default"]].rename(columns={"default": name}), on=axes)
    edge, differ = divergence.on_boundary(cells, cells["label"]), cells["differ"]
    return (
        {"cells": len(cells), "differing": differ.sum(), "median_step": cells["step"].median()}
        | intervals.mean(differ, cells["text"]).columns("share")
        | intervals.share(divergence.compare(reference.unsteered, other.unsteered)["differ"]).columns("unsteered_share")
        | intervals.mean(edge[differ], cells["text"][differ]).columns("on_edge")
        | {"all_on_edge": edge.mean(), "relabelled": (cells["label"] != cells["label_other"]).sum()}
    )


def over_seeds(reference: Labelled, other: Labelled) -> pd.DataFrame:
    """A row for each phenotype's paired change in share, and one for how much more often steered texts differ."""
    steered, plain = (divergence.compare(one, two) for one, two in zip(reference[:2], other[:2], strict=True))
    more = steered.groupby("seed")["differ"].mean() - plain.set_index("seed")["differ"]
    shares = contrast(reference.cells["default"], other.cells["default"], reference.cells["seed"])
    last = {"phenotype": _DIFFER, "first": plain["differ"].mean(), "second": steered["differ"].mean()}
    rows = pd.concat([shares, pd.DataFrame([last | intervals.mean(more).columns("difference")])])
    return rows.rename(columns={"phenotype": "of"}).assign(seeds=len(more.dropna()))


def hardware_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    """L16 to L20."""
    table, seeds = tables["divergence"].set_index("backend"), tables["precisions"]
    if (simulated := table[table["noise"] == 1e-4]).empty:
        yield NOISE.not_run("No back end of this profile has noise of 1e-4.")
    else:
        share = estimate(simulated.iloc[0], "share")
        yield NOISE.found(within(share, 0.1874 / 2, 0.1874 * 2), f"{share:.1%} of texts differ, in a simulation", model)
    moved = table[table["differing"] >= 10]
    edges = {name: estimate(row, "on_edge") for name, row in moved.iterrows()}
    measured = "; ".join(f"{name}: {own:.0%} of those that differ" for name, own in edges.items()) or _TOO_FEW
    measured += f". Of all cells, {table['all_on_edge'].iloc[0]:.0%} are on a boundary"
    controls = {"all cells": holds(table["all_on_edge"].iloc[0] > 0.9)}
    yield EDGES.found(every(within(own, low=0.9) for own in edges.values()), measured, model, controls)
    if seeds.empty:
        yield from (
            claim.not_run("This profile has no back end of another precision.") for claim in (STABLE, AMPLIFIED)
        )
    else:
        yield from _precision_claims(seeds, model)
    yield GPUS.not_run("It needs those two GPUs. Any two stored sweeps can be compared: see docs/analysis.md.")


def _precision_claims(table: pd.DataFrame, model: str) -> Iterator[dict[str, str]]:
    shares, more, runs = (
        table[table["of"] != _DIFFER],
        table[table["of"] == _DIFFER],
        (int(table["seeds"].max()), "seeds"),
    )
    largest = shares.loc[shares["difference"].abs().idxmax()]
    measured = (
        f"The largest change is {estimate(largest, 'difference'):+.2f}, for {largest['of']} in {largest['dtype']}"
    )
    verdict = every(within(estimate(row, "difference"), -0.1, 0.1) for _, row in shares.iterrows())
    off = {"switching the steering off": holds(shares.query("of == 'drift'")["first"].max() > 0.9)}
    yield STABLE.found(verdict, measured, model, off, runs)
    measured = "; ".join(
        f"{row['dtype']}: {row['second']:.0%} of steered texts differ and {row['first']:.0%} of unsteered, a gap of "
        f"{estimate(row, 'difference'):+.0%}"
        for _, row in more.iterrows()
    )
    verdict = every(leads(estimate(row, "difference"), 0.1) for _, row in more.iterrows())
    yield AMPLIFIED.found(verdict, measured, model, BUILT_IN, runs)
