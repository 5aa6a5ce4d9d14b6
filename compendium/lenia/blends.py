"""Notebook 07: what each steering method pays for the concept, what the sensor does, and the paper's claim."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from semlenia.plots.style import INK, MUTED, SERIES, panels, styled

from ..verdicts import BUILT_IN, LATER, Claim, Tables, estimate, every, leads
from .steering.rivals import BASELINES, CONTROLS, OPEN, OURS
from .steering.scores import UNSTEERED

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
    yield PAPERS_RULE.found(verdict, measured, ", ".join(dict.fromkeys(row["model"] for row in rows)), BUILT_IN)
