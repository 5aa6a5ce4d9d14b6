"""Notebook 05: inertia against model size and prompt entropy (sections 4.4 and 4.7)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semlenia.analysis.inertia import CAPTURED_SHARE, captures, critical_alpha
from semlenia.analysis.intervals import Estimate
from semlenia.engine.results import Sweep, model_name
from semlenia.plots.phase import heading, mark_mentions
from semlenia.plots.phenotypes import legend, phenotype_panel
from semlenia.plots.style import INK, MUTED, SERIES, WIDTH, captioned, lettered, log_axis, panels, styled

from ..verdicts import (
    BUILT_IN,
    LATER,
    Claim,
    Tables,
    estimate,
    leads,
    negated,
)
from .labelled import Labelled

SIZE = Claim(
    "L21",
    "lenia 4.7",
    "Larger models need a larger α.",
    "15 at 8B, 30 to 50 at 70B",
    "the exponent b in (critical α) ∝ parameters^b is above 0. The paper's figures imply 0.3 or more, so 0.1 is "
    "worth having." + LATER,
)
TASK = Claim(
    "L22",
    "lenia 4.4",
    "The prompt about the brain resists more than the one about a happy life.",
    "50 against 15",
    "with the concept kept the same, the ratio of their critical α is above 1. A ratio of 1.5 is worth having." + LATER,
)
ENTROPY = Claim(
    "L23",
    "lenia 4.4",
    "The more predictable the prompt's continuation, the larger the α needed.",
    "a scaling law",
    "with the concept fixed, the slope of critical α on the prompt's next-token entropy is below 0. A slope is "
    "worth having if it would double the lowest α across these prompts." + LATER,
)


@styled
def figure_5(ours: list[Labelled], theirs: dict[str, pd.DataFrame], task: str) -> Figure:
    """Our large model's phenotypes, above the author's."""
    figure, axes = panels(1 + bool(theirs), 2, (WIDTH, 1.5 + 1.9 * (1 + bool(theirs))), sharex=True, sharey=True)
    for one, panel in zip(ours, axes[0], strict=True):
        phenotype_panel(panel, one.cells, "default", "")
        panel.set_title(f"{heading(one.grid)}\n{mark_mentions(panel, one.cells, 2.5)}")
    for (name, cells), panel in zip(theirs.items(), axes[-1], strict=False):
        phenotype_panel(panel, cells, "phenotype", f"{name}\nthe author's sweep and labels")
    for panel in axes.flat:
        panel.label_outer()
    lettered(axes.flat)
    legend(figure)
    return captioned(
        figure,
        "Figure 5. On a large enough model, the equations as written (a) bring in the concept, as whitened ones do. "
        f"Each cell is one text of {task}, from one seed. A dot marks one of ours that mentions a concept word.",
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
    size, task, prompt, entropy = (estimate(fits.loc[name], "value") for name in ("size", "task", "prompt", "entropy"))
    models = ", ".join(ladder[ladder["in_fit"]]["model"])
    yield SIZE.found(leads(size, 0.1), f"b = {size:.2f}", models, BUILT_IN)
    measured = f"A ratio of {prompt:.2f}. With the concept changed too, as in the paper, it is {task:.2f}"
    yield TASK.found(leads(Estimate(*(end - 1 for end in prompt)), 0.5), measured, model, BUILT_IN)
    prompts = tables["inertia_prompts"][:-1]
    worth = prompts["critical_alpha"].min() / np.ptp(prompts["entropy"])
    measured = f"α changes by {entropy:.2f} a nat, where {-worth:.2f} is worth having"
    yield ENTROPY.found(leads(negated(entropy), worth), measured, model, BUILT_IN, (len(prompts), "prompts"))
