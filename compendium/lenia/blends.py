"""Notebook 07: what each steering method pays for the concept, what the sensor does, and the paper's claim."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from semlenia.plots.style import INK, MUTED, SERIES, panels, styled

from ..verdicts import BUILT_IN, LATER, Claim, Tables, estimate, every, leads
from .steering.rivals import ALONE, BASELINES, CALIBRATED, DECAYING, OPEN, OURS

_LOOKS = {name: (colour, "o:") for name, colour in zip(BASELINES, SERIES, strict=False)}
_LOOKS |= {CALIBRATED: (MUTED, "^:"), ALONE: (MUTED, "s-"), OPEN: ("#c0392b", "s-"), OURS: (INK, "D-")}
_COSTS = {
    "subject": "closeness to the prompt, as a share of unsteered",
    "excess_loss": "loss above unsteered (nats)",
    "blend": "share of blends",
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
def curves(table: pd.DataFrame, title: str) -> Figure:
    """Each method over its settings. The one that was tuned has more runs, and is drawn with its intervals."""
    figure, (axes,) = panels(1, 3, (10.4, 4.3), sharex=True)
    for axis, (name, label) in zip(axes, _COSTS.items(), strict=True):
        for method, (colour, look) in _LOOKS.items():
            if (own := table[table["method"] == method].sort_values("setting")).empty:
                continue
            axis.plot(own["concept"], own[name], look, color=colour, markersize=4, linewidth=1.2, label=method)
            tuned = own.loc[own["runs"].idxmax()]
            axis.hlines(tuned[name], tuned["concept_low"], tuned["concept_high"], colour, linewidth=0.7)
            axis.vlines(tuned["concept"], tuned[f"{name}_low"], tuned[f"{name}_high"], colour, linewidth=0.7)
        axis.set(xlabel="concept, with its words cut out (cosine)", ylabel=label)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    figure.suptitle(title)
    return figure


@styled
def doses(runs: pd.DataFrame, title: str) -> Figure:
    """Every run's dose, by pair, with the sensor and without it."""
    groups = runs[runs["method"].isin([OURS, OPEN])].groupby(["method", "setting"])
    figure, (axes,) = panels(1, len(groups), (10.4, 3.4), sharey=True)
    for axis, (_, own) in zip(axes, groups, strict=True):
        method = own["method"].iloc[0]
        means = own.groupby("pair")["dose"].mean()
        axis.plot(own["pair"] + 1, own["dose"], ".", color=MUTED, markersize=3, label="one text")
        axis.plot(means.index + 1, means, "_", color=_LOOKS[method][0], markersize=11, mew=2, label="the pair's mean")
        axis.set(title=f"{method}: a mean push of {own['push'].mean():.1f}", xlabel="prompt and concept")
    axes[0].set_ylabel("dose (share of tokens)")
    axes[0].legend(loc="upper left")
    figure.suptitle(title)
    return figure


def best_of(table: pd.DataFrame, methods: list[str]) -> pd.Series:
    """From one model's rows. It is chosen on the very runs that are reported, which favours those methods."""
    return table[table["method"].isin(methods)].sort_values("blend", kind="stable").iloc[-1]


def blend_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L27."""
    rows = [row for _, row in tables["blend_lenia"].iterrows()]
    measured = "; ".join(
        f"{row['model']}: a lead of {estimate(row, 'lead'):+.0%} over {row['method']}, at {row['blend']:.0%} blends"
        for row in rows
    )
    verdict = every(leads(estimate(row, "lead"), 0.1) for row in rows if row["method"] == DECAYING)
    yield PAPERS_RULE.found(verdict, measured, ", ".join(dict.fromkeys(row["model"] for row in rows)), BUILT_IN)
