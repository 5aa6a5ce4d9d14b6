"""Notebook 05: inertia against model size and prompt entropy (sections 4.4 and 4.7)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.inertia import CAPTURED_SHARE, captures, critical_alpha
from semlenia.analysis.intervals import Estimate
from semlenia.engine.results import Sweep, model_name
from semlenia.plots.phase import heading
from semlenia.plots.phenotypes import potential_and_phenotypes
from semlenia.plots.style import INK, MUTED, SERIES, captioned, log_axis, panels, styled

from ..verdicts import (
    BASES,
    BUILT_IN,
    LATER,
    Claim,
    Tables,
    estimate,
    leads,
    negated,
)
from .author import HEAVY
from .labelled import Labelled

TASK = Claim(
    "L22",
    "lenia 4.4",
    "Brain→Symphony needs a larger α than Happy→Computer.",
    "50 against 15",
    "the ratio of their critical α is above 1. A ratio of 1.5 is worth having." + LATER,
)
PROMPT = Claim(
    "L32",
    "lenia 4.4",
    "That is because of the prompt, and not the concept.",
    "syntactic inertia",
    "the same, with only the prompt changed." + LATER,
)
ENTROPY = Claim(
    "L23",
    "lenia 4.4",
    "The more predictable the prompt's continuation, the larger the α needed.",
    "a scaling law",
    "with the concept fixed, the slope of critical α on the prompt's next-token entropy is below 0. A slope is "
    "worth having if it would double the lowest α across these prompts." + LATER,
)


def critical_alphas(sweeps: list[Sweep]) -> pd.DataFrame:
    """A row for each sweep of rising α."""
    rows = []
    for sweep in sweeps:
        about, captured = sweep.provenance, captures(sweep)
        rows.append(
            {"model": model_name(about), "parameters": about["parameters"], "prompt": about["prompt"]}
            | {"geometry": about["geometry"], "concept": about["words"][0], "entropy": about["prompt_entropy"]}
            | {"captured_at_lowest_alpha": captured.iloc[:, 0].mean()}
            | critical_alpha(captured).columns("critical_alpha")
        )
    return pd.DataFrame(rows)


def _points(axes: Any, x: Any, rows: pd.DataFrame, **style: Any) -> None:
    """An interval with no upper end finishes in an arrow."""
    alpha, low, high = (rows[f"critical_alpha{end}"].replace(np.inf, np.nan) for end in ("", "_low", "_high"))
    top = high.fillna(1.2 * alpha)
    axes.errorbar(x, alpha, yerr=[alpha - low, top - alpha], fmt="o", **style)
    axes.plot(x, top.where(high.isna()), "^", **style)


def _fit(axes: Any, x: pd.Series, y: pd.Series, logarithmic: bool) -> None:
    x, y = x[np.isfinite(y) & (y > 0)], y[np.isfinite(y) & (y > 0)]
    if x.nunique() > 1:
        there, back = (np.log, np.exp) if logarithmic else (np.asarray, np.asarray)
        ends = np.linspace(x.min(), x.max(), 50)
        axes.plot(ends, back(np.polyval(np.polyfit(there(x), there(y), 1), there(ends))), "--", color=MUTED)


@styled
def inertia(captures: list[pd.DataFrame], models: pd.DataFrame, prompts: pd.DataFrame) -> Figure:
    """The share of runs captured at each α, and the critical α against size and against entropy."""
    figure, axes = panels(1, 3, (9.6, 3.6))
    curves, sizes, entropies = axes[0]
    for number, table in enumerate(captures):
        row, colour = models.iloc[[number]], SERIES[number % len(SERIES)]
        curves.plot(table.columns, table.mean(), marker="o", markersize=3, color=colour, label=row["model"].item())
        _points(sizes, row["parameters"] / 1e6 * np.where(row["in_fit"], 1, 1.08), row, color=colour)
    curves.axhline(CAPTURED_SHARE, color=MUTED, linestyle=":")
    curves.set(xlabel="α", ylabel="share of runs captured", title="Capture")
    fitted = models[models["in_fit"]]
    _fit(sizes, fitted["parameters"] / 1e6, fitted["critical_alpha"], logarithmic=True)
    log_axis(sizes.xaxis)
    sizes.set_xticks((fitted["parameters"] / 1e6).round())
    sizes.set(xlabel="parameters (millions)", ylabel="critical α (95% interval)", title="Against size", ylim=(0, None))
    _points(entropies, prompts["entropy"], prompts, color=INK)
    _fit(entropies, prompts["entropy"], prompts["critical_alpha"], logarithmic=False)
    entropies.set(xlabel="entropy after the prompt (nats)", title=f"Against the prompt, {models['model'].iloc[0]}")
    entropies.set(ylabel="critical α (95% interval)", ylim=(0, None))
    figure.legend(*curves.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


def figure_5(ours: Labelled, theirs: dict[str, pd.DataFrame], task: str) -> Figure:
    """Our large model's potential and phenotypes, above the author's."""
    rows = [(heading(ours.grid), ours.cells, "default")]
    if HEAVY in theirs:
        rows.append((f"{HEAVY}\nthe author's sweep", theirs[HEAVY], "phenotype"))
    return captioned(
        potential_and_phenotypes("", rows),
        "Figure 5. The mean potential and the phenotypes of a large model, with the equations as written. "
        f"Each cell is one text of {task}, from one seed. A dot marks one of ours that mentions a concept word.",
    )


def scaling_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L22, L23 and L32."""
    fits, first = tables["inertia_fits"].set_index("fit"), tables["inertia_models"].iloc[0]
    model, basis = first["model"], BASES[first["geometry"]]
    for claim, fit in ((TASK, "task"), (PROMPT, "prompt")):
        ratio = estimate(fits.loc[fit], "value")
        verdict = leads(Estimate(*(end - 1 for end in ratio)), 0.5)
        yield claim.found(verdict, f"A ratio of {ratio:.2f}", model, BUILT_IN, basis=basis)
    prompts, slope = tables["inertia_prompts"][:-1], estimate(fits.loc["entropy"], "value")
    worth = prompts["critical_alpha"].min() / np.ptp(prompts["entropy"])
    measured = f"α changes by {slope:.2f} a nat, where {-worth:.2f} is worth having"
    yield ENTROPY.found(leads(negated(slope), worth), measured, model, BUILT_IN, (len(prompts), "prompts"), basis)
