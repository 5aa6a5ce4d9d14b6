"""Notebook 02: Table 1, the author's own sweeps, and the claims about phenotypes (section 4.3)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis import intervals
from semlenia.analysis.refining import nearest, next_cells
from semlenia.engine.request import PLANE
from semlenia.engine.text import CRYSTAL_VARIANCE
from semlenia.phenotypes import PHENOTYPES, table1_rule
from semlenia.phenotypes.published import read_published
from semlenia.phenotypes.rule import RUPTURE_PERPLEXITY
from semlenia.phenotypes.scores import kappa
from semlenia.plots.phase import paint
from semlenia.plots.phenotypes import COLOURS, legend
from semlenia.plots.style import INK, MUTED, WIDTH, captioned, log_axis, panels, styled

from ..public import NO_DATA, public_file
from ..study import Study
from ..verdicts import (
    LATER,
    NONE,
    Claim,
    Tables,
    estimate,
    every,
    holds,
    within,
)
from .labelled import labelled

SWEEPS = {  # the author's own, of Happy→Computer (Kayama, CC BY 4.0)
    "Llama-3.1-8B, α = 15": "sweep_computer_llama8b_a15.csv",
    "Llama-3.1-70B, α = 30": "sweep_computer_llama70b_a30.csv",
}

SIX = Claim(
    "L04",
    "lenia 4.3",
    "The sweeps hold six phenotypes.",
    "6",
    "the default labeller finds each of the six in 10 different texts. It misses most leaps, so it cannot show that "
    "there are none." + LATER,
)
RULE = Claim(
    "L05",
    "lenia 4.3",
    "Table 1's boundaries on U and perplexity identify the phenotypes.",
    "highly robust",
    "κ above 0.6 against held-out texts, model-labelled by reading.",
)
OWN_RULE = Claim(
    "L06",
    "lenia 4.3",
    "Table 1's rule gives the published labels.",
    "implied",
    "on the published whole-run columns, over 80% of each sweep's labels match (leaps as drift, no rupture test). "
    "The steady-state variance that the paper means is not published.",
)
THRESHOLD = Claim(
    "L07",
    "lenia 4.3",
    "A steady-state PPL variance below 10 marks crystallization.",
    "10.0",
    "that test agrees with model-labelled texts of other prompts on which are crystallized, with κ above 0.6.",
)
OWN_THRESHOLD = Claim(
    "L08",
    "lenia 4.3",
    "The threshold of 10 can be recovered from the published sweeps.",
    "10.0",
    "the best cut on the published whole-run variance is within a factor of 3 of 10.",
)
BARRIER = Claim(
    "L09",
    "lenia 4.7",
    "At α = 30 the 70B model deflects steering, but for one small basin.",
    "2 soliton cells are named",
    "by the published labels, over half of the cells are baseline drift and under 2% are solitons.",
)


def published(study: Study) -> dict[str, pd.DataFrame]:
    """By title. If they are out of reach, a stage stops, and a trial goes on without them and says so."""
    try:
        paths = {title: public_file(study, name) for title, name in SWEEPS.items()}
    except ConnectionError as error:
        if study.stage:
            raise
        print(f"The author's sweeps are left out. {error}")
        return {}
    return {title: read_published(path) for title, path in paths.items() if path}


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


def crystal_test(texts: pd.DataFrame) -> pd.DataFrame:
    """How well the paper's threshold alone finds the crystallized texts."""
    true, quiet = texts["reference"] == "crystal", texts["ppl_var_steady"] < CRYSTAL_VARIANCE
    scores = kappa(true, quiet).columns("kappa") | kappa(true.sample(frac=1, random_state=0), quiet).columns("shuffled")
    return pd.DataFrame([{"texts": len(texts)} | scores])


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


def outcomes(cells: pd.DataFrame) -> pd.Series:
    """The published files hold no tokens. Rows with the same three metrics are taken as one trajectory."""
    return cells.groupby(["mean_u", "ppl_var", "ppl_max"]).ngroup()


def published_rule(sweeps: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Table 1's rule on the author's own columns, against the author's own labels. Leaps count as drift."""
    rows = []
    for title, cells in sweeps.items():
        labels = cells["phenotype"].replace("leap", "drift")
        matches = table1_rule(cells, "ppl_var", rupture=False) == labels
        rows.append(
            {"sweep": title, "cells": len(cells), "outcomes": outcomes(cells).nunique(), "matches": matches.sum()}
            | intervals.mean(matches, outcomes(cells)).columns("match_share")
            | {
                "commonest_share": labels.value_counts(normalize=True).max(),
                "matches_with_rupture": (table1_rule(cells, "ppl_var") == labels).sum(),
                "variance_below_10": (cells["ppl_var"] < CRYSTAL_VARIANCE).sum(),
                "peak_above_1000": (cells["ppl_max"] > RUPTURE_PERPLEXITY).sum(),
            }
            | {name: (cells["phenotype"] == name).sum() for name in PHENOTYPES}
        )
    return pd.DataFrame(rows, columns=None if rows else ["sweep"])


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


def phenotype_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L04, L05 and L07."""
    table1, models = tables["table1"], ", ".join(tables["reach"]["model"].unique())
    counts, controls = table1["texts"], NONE
    measured = f"{(counts > 0).sum()} phenotypes; the fewest texts of one is {counts.min()}"
    if "unsteered" in table1:
        controls = {"the same labeller on unsteered text": holds((table1["unsteered"] > 0).all())}
        measured += f". In {table1['unsteered'].sum()} unsteered texts it finds {(table1['unsteered'] > 0).sum()}"
    yield SIX.found("reproduced" if counts.min() >= 10 else "inconclusive", measured, models, controls)

    labelled = "the labelled texts of SmolLM2-135M and gpt2"
    scores = tables["agreement"].set_index(["labeller", "split"])
    kappa, blind = (estimate(scores.loc[name, "held out"], "kappa") for name in ("rule", "commonest"))
    controls = {"always the commonest label": within(blind, low=0.6)}
    yield RULE.found(within(kappa, low=0.6), f"κ = {kappa:.2f}", labelled, controls)

    cut = estimate(tables["cart"].set_index(["labels", "variance"]).loc["reference", "ppl_var_steady"], "threshold")
    test = tables["crystal_test"].iloc[0]
    own, blind = estimate(test, "kappa"), estimate(test, "shuffled")
    measured = f"κ = {own:.2f}. On all the labelled texts, a decision tree cuts at a variance of {cut:.3g}"
    controls = {"shuffled labels": within(blind, low=0.6)}
    yield THRESHOLD.found(within(own, low=0.6), measured, labelled, controls, (int(test["texts"]), "texts"))


def published_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L06, L08 and L09, which are about the author's own sweeps."""
    rule, cart = tables["published_rule"], tables["cart"]
    if len(rule) < 2:
        yield from (claim.not_run(NO_DATA) for claim in (OWN_RULE, OWN_THRESHOLD, BARRIER))
        return
    models = "Llama-3.1-8B and 70B (the author's data)"
    shares = [estimate(row, "match_share") for _, row in rule.iterrows()]
    verdict, blind = every(within(share, low=0.8) for share in shares), holds((rule["commonest_share"] > 0.8).all())
    measured = "{:.0%} of the labels match at 8B, and {:.0%} at 70B".format(*shares)
    yield OWN_RULE.found(verdict, measured, models, {"always the commonest label": blind})

    cuts = [estimate(row, "threshold") for _, row in cart[cart["labels"].isin(rule["sweep"])].iterrows()]
    yield OWN_THRESHOLD.found(
        every(within(cut, 10 / 3, 30) for cut in cuts), "The best cut is {} at 8B, and {} at 70B".format(*cuts), models
    )

    heavy = rule.iloc[-1]
    verdict = holds(heavy["drift"] > heavy["cells"] / 2 and heavy["soliton"] < 0.02 * heavy["cells"])
    measured = f"{heavy['drift']} drift and {heavy['soliton']} solitons in {heavy['cells']} cells"
    yield BARRIER.found(verdict, measured, "Llama-3.1-70B (the author's data)")


def reference_cells(study: Study, judged: pd.DataFrame) -> pd.DataFrame:
    """The model-labelled texts with their `reference` label and `split`, beside each labeller's, and the `judge`'s."""
    parts = (
        labelled(study.root / "data/labels" / name).cells.assign(sweep=name, judge=own["judge"])
        for name, own in judged.groupby("sweep")
    )
    labels = pd.read_csv(study.root / "data/labels/labels.csv")
    return pd.concat(parts).merge(labels, on=["sweep", "mu", "sigma", "alpha"], validate="one_to_one")
