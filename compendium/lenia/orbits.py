"""Notebook 03: Table 2, and the claims about orbits (section 4.5)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from _semlenia_shared.plot import Plot
from semlenia.analysis import intervals
from semlenia.plots.style import INK, MUTED, SERIES, WIDTH, captioned, lettered, styled

from ..verdicts import (
    BUILT_IN,
    Claim,
    Tables,
    estimate,
    every,
    leads,
    within,
)

_MEASURES = {
    "radius_full": ("Distance", "mean radius from the kernel"),
    "rebound": ("Coming back", "rebound of the autocorrelation"),
    "winding": ("Going round", "winding, in radians a step"),
}
LINEAR = Claim(
    "L10", "lenia 4.5", "Linear steering at α = 15 collapses into loops.", "Dist-3 = 0.342", "mean Dist-3 is below 0.5."
)
CYCLE = Claim(
    "L11",
    "lenia 4.5",
    "A soliton is a limit cycle.",
    "a self-sustaining limit cycle",
    "in over half of the solitons, the state's autocorrelation rebounds more than in shuffled order (p ≤ 0.05).",
)
ROTATION = Claim(
    "L12",
    "lenia 4.5",
    "A soliton's angular velocity shows rotation about the concept.",
    "ω = 1.29 rad a step",
    "net winding about the kernel is at least a quarter of the unsigned ω. For a true orbit the two are equal.",
)
BREATHING = Claim(
    "L13",
    "lenia 4.5",
    "A soliton's radius varies more than unsteered text's.",
    "0.00036 against 0.00014",
    "a soliton's radius variance in the full space is above that of its seed's unsteered text. A quarter more is worth "
    "having.",
)
DEPTH = Claim(
    "L14",
    "lenia 4.5",
    "Hijacks come closest to the concept, then solitons, then unsteered text.",
    "1.382, 1.394, 1.403",
    "the mean radii in the full space have that order, paired by seed. A gap of 0.005 is worth having.",
)
PLANE = Claim(
    "L15",
    "lenia 4.5",
    "Table 2's radii are distances in the plane of two principal components.",
    "1.35 to 1.42",
    "unsteered text's radius in its own plane is between 1.3 and 1.5.",
)


def orbit_summary(runs: pd.DataFrame) -> pd.DataFrame:
    """Table 2: means over runs, with intervals."""
    runs = runs.assign(omega_excess=runs["omega_plane"] - runs["omega_shuffled_plane"])
    names = ["length", "dist3", *runs.filter(regex="^(radius|omega)").columns, "winding", "rebound"]
    rows = []
    for kind, part in runs.groupby("kind", sort=False):
        row: dict[str, Any] = {"kind": kind, "runs": len(part)}
        for name in names:
            row |= intervals.mean(part[name]).columns(name)
        rows.append(row | intervals.share(part["rebound_p"].dropna() <= 0.05).columns("cyclic"))
    return pd.DataFrame(rows)


def gaps(runs: pd.DataFrame) -> pd.DataFrame:
    """Differences between two kinds of run from one seed."""
    mean, variance = (
        runs.pivot(index="seed", columns="kind", values=name).reindex(columns=["unsteered", "soliton", "hijack"])
        for name in ("radius_full", "radius_var_full")
    )
    row = intervals.mean(variance["soliton"] - variance["unsteered"]).columns("breathing")
    row |= intervals.mean(mean["soliton"] - mean["hijack"]).columns("soliton_less_hijack")
    return pd.DataFrame([row | intervals.mean(mean["unsteered"] - mean["soliton"]).columns("unsteered_less_soliton")])


@styled
def figure_3(runs: pd.DataFrame, model: str) -> Figure:
    """Above, every run's fading potential, for four kinds. Below, its distance, and two signs of a cycle."""
    figure = Plot(figsize=(WIDTH, 5.2))
    upper, lower = figure.subfigures(2, 1, squeeze=False, height_ratios=[1, 1.15]).flat
    groups = {kind: own for kind, own in runs.groupby("kind", sort=False) if len(own) > 1}
    shown = [kind for kind in ("unsteered", "soliton", "hijack", "crystal") if kind in groups]
    top, bottom = upper.subplots(1, len(shown), sharey=True, squeeze=False)[0], lower.subplots(1, 3, sharey=True)
    for kind, panel in zip(shown, top, strict=True):
        slow = pd.DataFrame(groups[kind]["potential"].tolist()).T
        slow = slow.ewm(span=20).mean().where(slow.notna())
        panel.plot(slow, color=MUTED, linewidth=0.3, alpha=0.6)
        panel.plot(slow.mean(axis=1), color=INK, linewidth=1.5)
        panel.set(title=f"{kind}, {slow.shape[1]} runs", xlabel="token")
    top[0].set(
        ylabel="U, over about 20 tokens", ylim=np.quantile(np.concatenate(runs["potential"].tolist()), [0.02, 0.98])
    )
    jitter = np.random.default_rng(0)
    for panel, (column, title) in zip(bottom, _MEASURES.items(), strict=True):
        for place, own in enumerate(groups.values()):
            mean = intervals.mean(own[column])
            panel.plot(own[column], place + jitter.uniform(-0.25, 0.25, len(own)), ".", color=SERIES[4], markersize=3)
            panel.plot([mean.low, mean.high], [place, place], "-", mean.value, place, "o", color=INK, markersize=3.5)
        panel.set(title=title[0], xlabel=title[1])
        panel.locator_params("x", nbins=4)
    bottom[0].set_yticks(range(len(groups)), list(groups))
    bottom[0].invert_yaxis()
    lettered([*top, *bottom])
    return captioned(
        figure,
        f"Figure 3. The phenotypes' paths differ in how near the concept they stay, not in circling it. {model}. "
        "Thin lines and small dots are single runs, one a seed. Black is their mean, with a 95% interval. A circle "
        "would have a rebound of 2, and a winding as large as its angle a step.",
    )


def orbit_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    """L10 to L15. The control is unsteered text."""
    table = tables["table2"].set_index("kind").reindex(["unsteered", "linear", "soliton", "hijack"])
    plain, linear, soliton, hijack = (row for _, row in table.iterrows())
    solitons, gaps = (int(np.nan_to_num(soliton["runs"])), "solitons"), tables["orbit_gaps"].iloc[0]

    ours, theirs = estimate(linear, "dist3"), estimate(plain, "dist3")
    measured = f"Dist-3 is {ours:.2f}; unsteered, {theirs:.2f}"
    yield LINEAR.found(within(ours, high=0.5), measured, model, {"no steering": within(theirs, high=0.5)})

    ours, theirs = estimate(soliton, "cyclic"), estimate(plain, "cyclic")
    measured = f"{ours:.0%} of solitons are cyclic; unsteered {theirs:.0%}"
    yield CYCLE.found(within(ours, low=0.5), measured, model, {"no steering": within(theirs, low=0.5)}, solitons)

    winding, omega = estimate(soliton, "winding"), soliton["omega_plane"]
    measured = f"winding {winding:.3f}; ω {omega:.2f} in order and {soliton['omega_shuffled_plane']:.2f} shuffled"
    control = within(estimate(plain, "winding"), low=plain["omega_plane"] / 4)
    yield ROTATION.found(within(winding, low=omega / 4), measured, model, {"no steering": control})

    ours, theirs = estimate(soliton, "radius_var_full"), estimate(plain, "radius_var_full")
    more = estimate(gaps, "breathing")
    measured = f"A variance of {ours.value:.5f} against {theirs.value:.5f}; paired, {more:+.5f}"
    yield BREATHING.found(leads(more, theirs.value / 4), measured, model, BUILT_IN, solitons)

    near, middle, far = (estimate(row, "radius_full") for row in (hijack, soliton, plain))
    inner, outer = estimate(gaps, "soliton_less_hijack"), estimate(gaps, "unsteered_less_soliton")
    measured = (
        f"Radii of {near.value:.3f}, {middle.value:.3f} and {far.value:.3f}; paired gaps of {inner:.3f} and {outer:.3f}"
    )
    yield DEPTH.found(every(leads(gap, 0.005) for gap in (inner, outer)), measured, model, BUILT_IN, solitons)

    flat = estimate(plain, "radius_plane")
    yield PLANE.found(
        within(flat, 1.3, 1.5), f"A radius of {flat:.2f} in the plane; {far:.2f} in the full space", model
    )
