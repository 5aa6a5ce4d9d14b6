"""Inertia against model size and prompt entropy."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ..analysis.inertia import CAPTURED_SHARE
from .style import INK, MUTED, SERIES, log_axis, panels, styled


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
