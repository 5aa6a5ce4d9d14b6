"""Notebook 05: inertia against model size and prompt entropy (sections 4.4 and 4.7)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.inertia import CAPTURED_SHARE, captures, critical_alpha
from semlenia.analysis.reach import model_name
from semlenia.engine.results import Sweep
from semlenia.plots.style import INK, MUTED, SERIES, log_axis, panels, styled

from ..verdicts import (
    BUILT_IN,
    Claim,
    Tables,
    estimate,
    within,
)

SIZE = Claim(
    "L21",
    "lenia 4.7",
    "Larger models need a larger α.",
    "15 at 8B, 30 to 50 at 70B",
    "the exponent b in (critical α) ∝ parameters^b is above 0.",
)
TASK = Claim(
    "L22",
    "lenia 4.4",
    "Brain→Symphony needs a larger α than Happy→Computer.",
    "50 against 15",
    "the ratio of their critical α is above 1.",
)
ENTROPY = Claim(
    "L23",
    "lenia 4.4",
    "The more predictable the prompt's continuation, the larger the α needed.",
    "a scaling law",
    "with the concept fixed, the slope of critical α on the prompt's next-token entropy is below 0.",
)


def critical_alphas(sweeps: list[Sweep]) -> pd.DataFrame:
    """A row for each sweep of rising α."""
    rows = []
    for sweep in sweeps:
        about, captured = sweep.provenance, captures(sweep)
        rows.append(
            {"model": model_name(about), "parameters": about["parameters"], "prompt": about["prompt"]}
            | {"concept": about["words"][0], "entropy": about["prompt_entropy"]}
            | {"captured_at_lowest_alpha": captured.iloc[:, 0].mean()}
            | critical_alpha(captured).columns("critical_alpha")
        )
    return pd.DataFrame(rows)


def cells_of_table_3(grids: list[tuple[Sweep, pd.DataFrame]], wanted: list[dict[str, float]]) -> pd.DataFrame:
    """The texts at some (μ, σ), from each sweep and its labelled cells."""
    cells = pd.concat(own.merge(pd.DataFrame(wanted)).assign(model=model_name(grid.provenance)) for grid, own in grids)
    cells = cells.rename(columns={"default": "phenotype"})
    return cells[["model", "alpha", "mu", "sigma", "phenotype", "mentions", "dist3", "text"]]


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


def scaling_claims(tables: Tables, model: str) -> Iterator[dict[str, str]]:
    """L21 to L23."""
    fits, ladder = tables["inertia_fits"].set_index("fit"), tables["inertia_models"]
    size, task, entropy = (estimate(fits.loc[name], "value") for name in ("size", "task", "entropy"))
    yield SIZE.found(within(size, low=0), f"b = {size:.2f}", ", ".join(ladder[ladder["in_fit"]]["model"]), BUILT_IN)
    measured = f"{task:.2f}"
    if "prompt" in fits.index:
        measured += f"; with the prompt changed and the concept kept, {estimate(fits.loc['prompt'], 'value'):.2f}"
    yield TASK.found(within(task, low=1), measured, model, BUILT_IN)
    yield ENTROPY.found(within(entropy, high=0), f"{entropy:.2f} a nat", model, BUILT_IN)
