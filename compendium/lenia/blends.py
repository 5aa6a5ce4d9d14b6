"""Notebook 07: what counts as a blend, how many each steering method writes, and the paper's claim."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis import intervals
from semlenia.engine.text import VARIED_DIST3
from semlenia.plots.style import INK, MUTED, SERIES, panels, styled

from ..verdicts import BUILT_IN, LATER, VARIANT, Claim, Tables, estimate, every, leads
from .steering.rivals import BASELINES, CONTROLS, OPEN, OURS, UNSTEERED

# What a blend must have. These, and VARIED_DIST3, were fixed before any method was tuned.
CONCEPT = 0.15  # the least cosine with the concept
SUBJECT = 2 / 3  # the least share of unsteered text's closeness to the prompt
EXCESS_LOSS = 0.5  # the most nats a token above unsteered text
_COMPARED = ["concept", "concept_second", "subject", "subject_cut", "judged"]

_COLOURS = {OURS: INK} | dict.fromkeys(CONTROLS, SERIES[0]) | dict.fromkeys(BASELINES, SERIES[1]) | {UNSTEERED: MUTED}
_SCORES = {
    "blend": "share of blends",
    "gain": "concept, above unsteered\n(cosine, its words cut out)",
    "subject": "closeness to the prompt\n(share of unsteered)",
    "excess_loss": "loss above unsteered\n(nats; less is more fluent)",
}

PAPERS_RULE = Claim(
    "L27",
    "lenia 4.5",
    "The Lenia rule blends better than linear steering.",
    "shown only where linear steering collapses",
    "on the same new pairs, with soft decay on both, the calibrated Lenia rule's share of blends is higher on every "
    "model. A lead of 10 points is worth having." + LATER,
)


def with_blends(runs: pd.DataFrame) -> pd.DataFrame:
    """Set each run against the unsteered runs of its pair, which must be among them."""
    usual = runs[runs["method"] == UNSTEERED].groupby("pair")[_COMPARED].mean()
    runs = runs.join(usual.add_prefix("usual_"), on="pair")
    excess = runs["judged"] - runs["usual_judged"]
    on_both = (runs["concept"] >= CONCEPT) & (runs["subject"] >= SUBJECT * runs["usual_subject"])
    blend = on_both & (excess <= EXCESS_LOSS) & (runs["dist3"] >= VARIED_DIST3)
    gains = {f"gain{which}": runs[f"concept{which}"] - runs[f"usual_concept{which}"] for which in ("", "_second")}
    return runs.assign(excess_loss=excess, blend=blend, **gains)


def summarize(runs: pd.DataFrame, ours: str) -> pd.DataFrame:
    """A row for each method and setting, with intervals over pairs.

    `gain` is the concept score less unsteered text's, and `subject` is a share of unsteered text's. `lead` is the share
    of blends of `ours` less this row's.
    """
    runs = with_blends(runs)
    best, rows = runs[runs["method"] == ours].groupby("pair")["blend"].mean(), []
    for (method, setting), part in runs.groupby(["method", "setting"], sort=False):
        means = part.groupby("pair").mean(numeric_only=True)
        row = {"method": method, "setting": setting, "runs": len(part)}
        row |= intervals.mean(part["blend"], part["pair"]).columns("blend")
        for name in ("gain", "gain_second", "excess_loss", "dist3"):
            row |= intervals.mean(means[name]).columns(name)
        for name in ("subject", "subject_cut"):
            row |= ratio(means[name], means[f"usual_{name}"]).columns(name)
        rows.append(row | intervals.mean(best - means["blend"]).columns("lead"))
    return pd.DataFrame(rows)


def ratio(first: pd.Series, second: pd.Series, statistic: Callable = np.mean) -> intervals.Estimate:
    """One statistic over another, of two values for each pair. It has no upper bound if the second is often 0."""
    above, below = first.to_numpy(float), second.to_numpy(float)
    found = intervals.bootstrap(lambda some: statistic(above[some]) / max(statistic(below[some]), 1e-9), first.index)
    return intervals.Estimate(*(np.inf if one > 1e6 else one for one in found))


@styled
def standings(table: pd.DataFrame, title: str) -> Figure:
    """One model's methods on each score, with intervals: ours, its controls and the baselines."""
    figure, (axes,) = panels(1, len(_SCORES), (10.4, 3.6), sharey=True)
    rows = table.set_index("method").loc[list(_COLOURS)[::-1]]
    colours = [_COLOURS[method] for method in rows.index]
    for axis, (name, label) in zip(axes, _SCORES.items(), strict=True):
        axis.scatter(rows[name], rows.index, 22, colours)
        axis.hlines(rows.index, rows[f"{name}_low"], rows[f"{name}_high"], colours, linewidth=1.2)
        axis.axvline(rows.loc[OURS, name], color=MUTED, linewidth=0.6, linestyle=":")
        axis.set_xlabel(label)
    figure.suptitle(title)
    return figure


@styled
def doses(runs: pd.DataFrame, title: str) -> Figure:
    """Each text's dose, with the sensor and without it, in the order of the latter."""
    figure, ((axis,),) = panels(1, 1, (10.4, 3.2))
    means = runs.pivot_table("dose", "pair", "method").sort_values(OPEN, ignore_index=True)
    for method, marker in ((OURS, "o"), (OPEN, "x")):
        axis.plot(means.index + 1, means[method], marker, color=_COLOURS[method], markersize=4, label=method)
    axis.set(xlabel="prompt and concept, by their dose with the sensor cut", ylabel="dose (share of tokens)")
    axis.legend(loc="upper left")
    figure.suptitle(title)
    return figure


def strongest(table: pd.DataFrame, methods: list[str]) -> pd.Series:
    """From one model's rows. It is chosen on the very runs that are reported, which favours those methods."""
    return table[table["method"].isin(methods)].sort_values("blend", kind="stable").iloc[-1]


def blend_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L27."""
    rows = [row for _, row in tables["blend_lenia"].iterrows()]
    measured = "; ".join(
        f"{row['model']}: a lead of {estimate(row, 'lead'):+.0%} over {row['method']}, at {row['blend']:.0%} blends"
        for row in rows
    )
    verdict = every(leads(estimate(row, "lead"), 0.1) for row in rows)
    yield PAPERS_RULE.found(
        verdict, measured, ", ".join(dict.fromkeys(row["model"] for row in rows)), BUILT_IN, basis=VARIANT
    )
