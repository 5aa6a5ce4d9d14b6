"""Notebook 02: Table 1, and how well phenotypes can be told apart (section 4.3)."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.metrics import cohen_kappa_score

from semlenia.analysis import intervals
from semlenia.analysis.refining import nearest, next_cells
from semlenia.engine.request import PLANE
from semlenia.engine.text import CRYSTAL_VARIANCE
from semlenia.phenotypes import PHENOTYPES
from semlenia.phenotypes.scores import kappa
from semlenia.plots.phase import paint
from semlenia.plots.phenotypes import COLOURS, legend
from semlenia.plots.style import INK, MUTED, WIDTH, captioned, log_axis, panels, styled

from ..study import Study
from ..verdicts import (
    EQUATIONS,
    Claim,
    Tables,
    estimate,
    holds,
    within,
)
from .labelled import labelled

LABELLED = "SmolLM2-135M, gpt2"  # the models that wrote data/labels
RULE = Claim(
    "L05",
    "lenia 4.3",
    "Table 1's boundaries on U and perplexity identify the phenotypes.",
    "highly robust",
    "κ above 0.6 against texts of the equations as written, model-labelled by reading.",
)


def taxonomy(cells: pd.DataFrame) -> pd.DataFrame:
    """Table 1: each phenotype's count and median metrics, and its commonest text."""
    medians = ["mean_u", "ppl_var", "ppl_var_steady", "ppl_max", "dist3", "mentions"]
    parts = {title: cells[cells["default"] == name] for name, title in PHENOTYPES.items()}
    return pd.DataFrame(
        {"phenotype": title, "cells": len(part), "texts": part["text"].nunique()}
        | part[medians].median().to_dict()
        | {"excerpt": part["text"].mode().get(0)}
        for title, part in parts.items()
    )


def refined(cells: pd.DataFrame, rounds: int = 6) -> dict[str, float]:
    """How many labels of a full grid `refine` gets from a third of its cells, beside as many cells at random.

    It starts from every fourth value of μ and every third of σ. A cell that was not run takes its nearest one's label.
    """
    cells, budget = cells.round({"mu": 9, "sigma": 9}), len(cells) // 3
    mus, sigmas = (np.unique(cells[axis]) for axis in PLANE)
    known = cells[cells["mu"].isin([*mus[::4], mus[-1]]) & cells["sigma"].isin([*sigmas[::3], sigmas[-1]])]
    for left in range(rounds, 0, -1):
        more = max(0, budget - len(known)) // left
        new = next_cells(known, known["default"], more, (mus[1] - mus[0], sigmas[1] - sigmas[0]))
        known = pd.concat([known, cells.merge(new)], ignore_index=True)

    def right(some: pd.DataFrame) -> float:
        return (some["default"].to_numpy()[nearest(some, cells[PLANE].to_numpy())] == cells["default"]).mean()

    at_random = np.mean([right(cells.sample(len(known), random_state=seed)) for seed in range(20)])
    return {"cells": len(known), "of": len(cells), "refine": right(known), "at_random": float(at_random)}


@styled
def ridge(chances: pd.DataFrame, title: str) -> Figure:
    """The chance of a soliton, and every cell that was run."""
    figure, ((panel,),) = panels(1, 1, (WIDTH * 0.75, 3.6))
    figure.colorbar(
        paint(panel, chances, "share", cmap="viridis", vmin=0, vmax=1), label="share of seeds that are solitons"
    )
    panel.scatter(chances["mu"], chances["sigma"], 7, "white", edgecolors=INK, linewidths=0.4)
    return captioned(figure, f"The habitable ridge, as the chance of a soliton. A dot is a cell that was run. {title}.")


@styled
def variances(runs: pd.DataFrame, title: str) -> Figure:
    """Each labelled text's two PPL variances, against the paper's threshold."""
    figure, axes = panels(1, 1, (6.4, 4.2))
    panel = axes[0, 0]
    points = runs[["ppl_var", "ppl_var_steady"]].clip(lower=1e-4)
    panel.scatter(*points.T.to_numpy(), c=runs["reference"].map(COLOURS), s=20, edgecolors=INK, linewidths=0.3)
    panel.axhline(CRYSTAL_VARIANCE, color=MUTED, linestyle="--")
    panel.axvline(CRYSTAL_VARIANCE, color=MUTED, linestyle="--")
    log_axis(panel.xaxis)
    log_axis(panel.yaxis)
    panel.set(xlabel="PPL variance, whole run", ylabel="PPL variance, last 20 tokens", title=title)
    legend(figure)
    return figure


def reference_cells(study: Study, judged: pd.DataFrame) -> pd.DataFrame:
    """The model-labelled texts with their `reference` label and `split`, beside each labeller's, and the `judge`'s."""
    parts = (
        labelled(study.root / "data/labels" / name).cells.assign(sweep=name, judge=own["judge"])
        for name, own in judged.groupby("sweep")
    )
    labels = pd.read_csv(study.root / "data/labels/labels.csv")
    return pd.concat(parts).merge(labels, on=["sweep", "mu", "sigma", "alpha"], validate="one_to_one")


def against_chance(reference: pd.Series, guesses: pd.Series) -> pd.DataFrame:
    """Cohen's κ, beside what shuffled guesses give."""
    chance = intervals.shuffled(lambda order: cohen_kappa_score(reference, guesses.iloc[order]), len(guesses))
    row = kappa(reference, guesses).columns("kappa") | chance.columns("shuffled")
    return pd.DataFrame([{"texts": len(guesses)} | row])


def precision(tables: Tables) -> str:
    """A sentence for every result that rests on solitons."""
    row = tables["solitons"].iloc[0]
    return (
        f"Of {row['texts']:.0f} new texts that our labeller calls solitons, a model's reading agrees on "
        f"{estimate(row, 'precision'):.0%}, but on only {row['right_without_decay']:.0f} of the "
        f"{row['without_decay']:.0f} that had no soft decay"
    )


def rule_claim(tables: Tables) -> dict[str, str]:
    """L05."""
    test = tables["literal_rule"].iloc[0]
    own, controls = estimate(test, "kappa"), {"199 shuffles of the labels": holds(test["shuffled_high"] > 0.6)}
    measured = f"κ = {own:.2f}, on {test['texts']:.0f} texts"
    return RULE.found(within(own, low=0.6), measured, LABELLED, controls, basis=EQUATIONS)
