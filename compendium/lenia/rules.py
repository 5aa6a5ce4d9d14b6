"""Notebook 08: growth functions above their phase diagrams."""

import numpy as np
from matplotlib.figure import Figure

from semlenia.analysis.reach import plane
from semlenia.engine.results import Sweep, model_name
from semlenia.method.update import Growth
from semlenia.plots.phase import potential_panel, task_title
from semlenia.plots.style import INK, MUTED, panels, styled


@styled
def rules_side_by_side(rules: dict[str, Growth], sweeps: dict[str, Sweep]) -> Figure:
    """A column for each rule. A dot marks a text that mentions the concept."""
    figure, axes = panels(2, len(rules), (9.6, 4.6), height_ratios=[1, 2])
    offsets = np.linspace(-4, 4, 400)
    for (name, rule), (top, bottom) in zip(rules.items(), axes.T, strict=True):
        top.axhline(0, color=MUTED, linewidth=0.6)
        top.plot(offsets, rule(offsets, 0 * offsets, 0 * offsets + 1), color=INK)
        top.set(title=name, xlabel="(U − μ) / σ", ylabel="growth G", ylim=(-1.1, 1.1))
        potential_panel(bottom, plane(sweeps[name]), "", dot=14)
    about = sweeps[name].provenance
    figure.suptitle(f"{model_name(about)}: {task_title(about)}. A dot marks a text that mentions the concept.")
    return figure
