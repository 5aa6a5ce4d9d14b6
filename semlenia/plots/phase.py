"""Phase diagrams over (μ, σ)."""

import textwrap
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from ..analysis.reach import model_name, plane
from ..engine.results import Sweep, prompt_text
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
    """Draw a phase diagram: the mean potential over μ and σ, with a dot where the text mentions the concept.

    Args:
        sweep: one over μ and σ. Its first α and seed are drawn.

    Returns:
        A matplotlib figure.
    """
    figure, axes = panels(1, 1, (7.2, 3.9))
    cells = plane(sweep)
    figure.suptitle(task_title(sweep.provenance))
    potential_panel(axes[0, 0], cells, heading(sweep), dot=10)
    axes[0, 0].set_xlabel("μ (a dot marks a text that mentions a concept word)")
    return figure


def task_title(about: dict[str, Any]) -> str:
    """A provenance's prompt and first concept word, cut to fit on a line."""
    prompt, word = (" ".join(text.split()) for text in (prompt_text(about["prompt"]), about["words"][0]))
    return f"“{_cut(prompt, 56)}” → {_cut(word, 20)}"


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else textwrap.wrap(text, width - 1)[0] + "…"


def heading(sweep: Sweep) -> str:
    """A title that names a sweep's model, geometry and first α."""
    about = sweep.provenance
    return f"{model_name(about)}, {about['geometry']}, α = {next(iter(sweep)).alpha:g}"
