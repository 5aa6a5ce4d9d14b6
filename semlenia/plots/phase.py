"""Phase diagrams over (μ, σ)."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ..analysis.reach import plane
from ..analysis.refining import nearest
from ..engine.request import PLANE
from ..engine.results import Sweep, concepts, model_name, prompt_text, reached
from .style import panels, styled

_FINEST = 400  # values along an axis


def paint(axes: Any, cells: pd.DataFrame, column: str, **options: Any) -> Any:
    """One value for each cell, with μ across and σ up. Seeds are averaged, and a gap takes its nearest cell's."""
    means = cells.groupby(PLANE, as_index=False)[column].mean()
    mus, sigmas = (_lattice(means[axis]) for axis in PLANE)
    places = np.stack(np.meshgrid(mus, sigmas), -1)
    axes.set(xlabel="μ", ylabel="σ")
    return axes.pcolormesh(
        mus, sigmas, means[column].to_numpy(float)[nearest(means, places)], rasterized=True, **options
    )


def _lattice(values: pd.Series) -> Any:
    return np.unique(values) if values.nunique() <= _FINEST else np.linspace(values.min(), values.max(), _FINEST)


def mark_mentions(axes: Any, cells: pd.DataFrame, dot: float) -> str:
    """A dot on each cell that mentions every concept, in at least half of its seeds. Returns how many do, in words."""
    shares = reached(cells).groupby([cells[axis] for axis in PLANE]).mean()
    hits = shares[shares >= 0.5].index.to_frame()
    axes.scatter(hits["mu"], hits["sigma"], s=dot, color="black", edgecolors="white", linewidths=dot / 20)
    each = [str((cells[name] > 0).sum()) for name in cells.filter(regex=r"^mentions_\d+$")]
    said = f"{reached(cells).sum()} of {len(cells)} {'cells' if len(cells) == len(shares) else 'runs'} reach "
    return said + (f"every concept (each: {', '.join(each)})" if each else "the concept")


def potential_panel(axes: Any, cells: pd.DataFrame, title: str, dot: float = 3) -> None:
    """Mean potential. Where the texts are known, a dot marks each that mentions the concept."""
    axes.figure.colorbar(paint(axes, cells, "mean_u", cmap="viridis"), label="mean U", pad=0.02)
    axes.set_title(f"{title}\n{mark_mentions(axes, cells, dot)}" if "mentions" in cells else title)


@styled
def diagram(sweep: Sweep) -> Figure:
    """Draw a phase diagram: the mean potential over μ and σ, with a dot where the text mentions the concept.

    Args:
        sweep: one over μ and σ. Its first α is drawn, and its seeds are averaged.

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
    """A provenance's prompt and the first word of each concept, cut to fit on a line."""
    words = " + ".join(own[0] for own in concepts(about))
    prompt, word = (" ".join(text.split()) for text in (prompt_text(about["prompt"]), words))
    return f"“{_cut(prompt, 56)}” → {_cut(word, 24)}"


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else textwrap.wrap(text, width - 1)[0] + "…"


def heading(sweep: Sweep) -> str:
    """A title that names a sweep's model, geometry and first α."""
    about = sweep.provenance
    seeds = len({run.seed for run in sweep})
    return f"{model_name(about)}, {about['geometry']}, α = {next(iter(sweep)).alpha:g}" + f", {seeds} seeds" * (
        seeds > 1
    )
