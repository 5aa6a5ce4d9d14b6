"""Phase diagrams over (μ, σ)."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from ..analysis.reach import model_name, plane
from ..engine.results import Sweep
from .style import panels, styled


def paint(axes: Any, cells: pd.DataFrame, column: str, **options: Any) -> Any:
    """One value for each cell, with μ across and σ up."""
    table = cells.pivot_table(index="sigma", columns="mu", values=column)
    axes.set(xlabel="μ", ylabel="σ")
    return axes.pcolormesh(table.columns, table.index, table.to_numpy(float), rasterized=True, **options)


def potential_panel(axes: Any, cells: pd.DataFrame, title: str, dot: float = 3) -> None:
    """Mean potential. Where the texts are known, a dot marks each that mentions the concept."""
    axes.figure.colorbar(paint(axes, cells, "mean_u", cmap="viridis"), label="mean U", pad=0.02)
    if "mentions" in cells:
        hits = cells[cells["mentions"] > 0]
        axes.scatter(hits["mu"], hits["sigma"], s=dot, color="white", edgecolors="black", linewidths=dot / 20)
        title += f"\n{len(hits)} of {len(cells)} cells ({len(hits) / len(cells):.0%}) reach the concept"
    axes.set_title(title)


@styled
def diagram(sweep: Sweep) -> Figure:
    """One sweep's mean potential, at its first α and seed."""
    figure, axes = panels(1, 1, (7.2, 3.9))
    about, cells = sweep.provenance, plane(sweep)
    figure.suptitle(f"“{about['prompt']}” → {about['words'][0]}")
    potential_panel(
        axes[0, 0], cells, f"{model_name(about)}, {about['geometry']}, α = {cells['alpha'].iloc[0]:g}", dot=10
    )
    axes[0, 0].set_xlabel("μ (a dot marks a text that mentions a concept word)")
    return figure


@styled
def figure_1(sweeps: dict[str, list[Sweep]]) -> Figure:
    """A column for each titled task, and a row for each of its sweeps."""
    figure, axes = panels(len(next(iter(sweeps.values()))), len(sweeps), (8.6, 9.6), sharex=True, sharey=True)
    figure.suptitle("Mean semantic potential. A dot marks a text that mentions a concept word.")
    for column, (task, results) in zip(axes.T, sweeps.items(), strict=True):
        for panel, sweep in zip(column, results, strict=True):
            about, cells = sweep.provenance, plane(sweep)
            title = f"{model_name(about)}, {about['geometry']}: {task}, α = {cells['alpha'].iloc[0]:g}"
            potential_panel(panel, cells, title, dot=4)
            panel.label_outer()
    return figure
