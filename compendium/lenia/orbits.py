"""Notebook 03: Figure 3, and the claims about orbits (section 4.5)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from _semlenia_shared.plot import Plot
from semlenia.analysis import intervals
from semlenia.analysis.orbits import Points, project
from semlenia.plots.orbits import TITLES
from semlenia.plots.style import INK, MUTED, SERIES, WIDTH, captioned, lettered, styled

from ..verdicts import (
    BASES,
    BUILT_IN,
    Claim,
    Tables,
    estimate,
    every,
    leads,
    within,
)
from .author import HEAVY, Soliton
from .phenotypes import precision

_WINDOW = 150  # tokens, over which the paper measures
_FEWEST = 5  # solitons, below which an interval means little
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


def orbit_summary(runs: pd.DataFrame) -> pd.DataFrame:
    """Means over runs, with intervals."""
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
def measured(runs: pd.DataFrame, model: str) -> Figure:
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
        f"How near the concept each kind of path stays, and whether it circles it. {model}. "
        "Thin lines and small dots are single runs, one a seed. Black is their mean, with a 95% interval. A circle "
        "would have a rebound of 2, and a winding as large as its angle a step.",
    )


@styled
def figure_3(paths: dict[str, Points], target: Points, theirs: Soliton | None, title: str) -> Figure:
    """Above, four kinds of path on their common principal components. Below, two on their own, and the author's."""
    kinds = [kind for kind in ("unsteered", "soliton", "leap", "hijack", "crystal", "drift") if kind in paths][:4]
    figure = Plot(figsize=(9.5, 6))
    upper, lower = figure.subfigures(2, 1, squeeze=False).flat
    for part, name, some in ((upper, "Global view", kinds), (lower, "Close view", kinds[1:3] or kinds)):
        flat, centre = project([paths[kind] for kind in some], target)
        views = [(TITLES[kind], path, centre) for kind, path in zip(some, flat, strict=True)]
        if theirs and part is lower:
            views.append((f"The author's soliton\n{HEAVY}", theirs.path, theirs.target))
        shared = part is upper
        for panel, view in zip(
            part.subplots(1, len(views), sharex=shared, sharey=shared, squeeze=False)[0], views, strict=True
        ):
            _path_panel(panel, *view)
        part.suptitle(name, x=0.01, ha="left", fontsize=9, fontweight="bold")
    lower.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    lettered([*upper.axes, *lower.axes])
    caption = f"Figure 3. Paths of the state, in the plane of two principal components. {title}. Each is one run"
    return captioned(figure, f"{caption}, and its dots go from dark to light.")


def _path_panel(panel: Any, title: str, path: Points, target: Points) -> None:
    panel.plot(*path.T, color=MUTED, linewidth=0.4, zorder=0)
    panel.scatter(*path.T, 6, np.arange(len(path)))
    panel.scatter(*path[0], 40, INK, edgecolors="white", label="start")
    panel.scatter(*path[-1], 40, "magenta", marker="D", edgecolors="white", label="end")
    panel.scatter(*target, 150, "gold", marker="*", edgecolors=INK, linewidths=0.5, label="target")
    panel.set(title=title, xlabel="PC1", ylabel="PC2")


def orbit_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L10, L11, L13 and L14. The control is unsteered text."""
    table, gaps = tables["orbit_kinds"], tables["orbit_gaps"].iloc[0]
    model, basis = table["model"][0], BASES[table["geometry"][0]]
    if table["steps"][0] < _WINDOW:
        why = f"It needs runs of {_WINDOW} tokens."
        yield from (claim.not_run(why) for claim in (LINEAR, CYCLE, BREATHING, DEPTH))
        return
    kinds = table.set_index("kind").reindex(["unsteered", "linear", "soliton", "hijack"])
    plain, linear, soliton, hijack = (row for _, row in kinds.iterrows())
    solitons, caveat = (int(np.nan_to_num(soliton["runs"])), "solitons"), precision(tables)

    ours, theirs = estimate(linear, "dist3"), estimate(plain, "dist3")
    said = f"Dist-3 is {ours:.2f}; unsteered, {theirs:.2f}"
    yield LINEAR.found(within(ours, high=0.5), said, model, {"no steering": within(theirs, high=0.5)}, basis=basis)

    if solitons[0] < _FEWEST:
        said, why = (
            f"{solitons[0]} of {plain['runs']:.0f} seeds gave a soliton. {caveat}",
            f"It needs {_FEWEST} solitons.",
        )
        yield from (claim.undecided(why, said, model, basis) for claim in (CYCLE, BREATHING, DEPTH))
        return
    ours, theirs = estimate(soliton, "cyclic"), estimate(plain, "cyclic")
    said = f"{ours:.0%} of {solitons[0]} solitons are cyclic; unsteered {theirs:.0%}. {caveat}"
    yield CYCLE.found(within(ours, low=0.5), said, model, {"no steering": within(theirs, low=0.5)}, solitons, basis)

    ours, theirs = estimate(soliton, "radius_var_full"), estimate(plain, "radius_var_full")
    more = estimate(gaps, "breathing")
    said = f"A variance of {ours.value:.2g} against {theirs.value:.2g}; paired, {more:+.2g}. {caveat}"
    yield BREATHING.found(leads(more, theirs.value / 4), said, model, BUILT_IN, solitons, basis)

    radii = (row["radius_full"] for row in (hijack, soliton, plain))
    inner, outer = estimate(gaps, "soliton_less_hijack"), estimate(gaps, "unsteered_less_soliton")
    said = (
        "Radii of {:.4f}, {:.4f} and {:.4f}".format(*radii) + f"; paired gaps of {inner:.4f} and {outer:.4f}. {caveat}"
    )
    yield DEPTH.found(every(leads(gap, 0.005) for gap in (inner, outer)), said, model, BUILT_IN, solitons, basis)
