"""Orbits in the plane (Figure 3), and their autocorrelation."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..analysis.orbits import Points, autocorrelation, project
from ..phenotypes.taxonomy import PHENOTYPES
from .phenotypes import COLOURS
from .style import INK, MUTED, panels, styled

TITLES = {"unsteered": "Unsteered", "linear": "Linear steering"} | PHENOTYPES
_COLOURS = COLOURS | {"unsteered": "#555555", "linear": "#e69f00", "drift": MUTED}


def _orbit(axes: Any, path: Points, target: Points, kind: str) -> None:
    axes.plot(*path.T, color=_COLOURS[kind], linewidth=0.5, marker=".", markersize=2.5, alpha=0.8)
    axes.plot(*path[0], "o", color=INK, markersize=5, label="start")
    axes.plot(*path[-1], "D", color="white", markeredgecolor=INK, markersize=5, label="end")
    axes.plot(*target, "*", color="gold", markeredgecolor=INK, markersize=13, label="kernel")
    axes.locator_params(nbins=3)


@styled
def figure_3(paths: dict[str, Points], target: Points, model: str) -> Figure:
    """Draw paths of states: in the plane that they share, and below it each in its own.

    Args:
        paths: from `states_of`, under "unsteered", "linear" or a key of `PHENOTYPES`.
        target: the kernel's vector.
        model: its name, for the title.

    Returns:
        A matplotlib figure.
    """
    columns = min(4, len(paths))
    blocks = -(-len(paths) // columns)
    figure, axes = panels(2 * blocks, columns, (8.6, 0.8 + 4.2 * blocks))
    figure.suptitle(f"{model}: unit states on two principal components, of all runs (global) or of one (local)")
    shared, shared_target = project(list(paths.values()), target)
    extent = np.vstack([*shared, shared_target])
    for (kind, path), flat, top, bottom in zip(
        paths.items(), shared, axes[:blocks].flat, axes[blocks:].flat, strict=False
    ):
        _orbit(top, flat, shared_target, kind)
        top.update_datalim(extent)
        top.autoscale_view()
        top.set_title(f"{TITLES[kind]}\nglobal")
        (own,), own_target = project([path], target)
        _orbit(bottom, own, own_target, kind)
        bottom.set_title(f"{TITLES[kind]}\nlocal")
    for panel in axes.flat:
        panel.set_visible(panel.has_data())
    figure.supylabel("PC 2")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3, title="PC 1")
    return figure


@styled
def autocorrelations(paths: dict[str, Points], model: str) -> Figure:
    """Draw each path's autocorrelation, in order and shuffled. A cycle would show as regular peaks.

    Args:
        paths: as for `figure_3`.
        model: its name, for the title.

    Returns:
        A matplotlib figure.
    """
    columns = min(4, len(paths))
    rows = -(-len(paths) // columns)
    figure, axes = panels(rows, columns, (8.6, 1 + 1.8 * rows), sharey=True)
    figure.suptitle(f"{model}: autocorrelation of the state, in order (colour) and shuffled (dotted)")
    for (kind, path), panel in zip(paths.items(), axes.flat, strict=False):
        lags = np.arange(1, len(path) // 2 + 1)
        panel.plot(lags, autocorrelation(path), color=_COLOURS[kind], linewidth=1.2)
        panel.plot(lags, autocorrelation(np.random.default_rng(0).permutation(path)), ":", color=INK, linewidth=0.8)
        panel.set(title=TITLES[kind], xlabel="lag (tokens)")
    for panel in axes.flat:
        panel.set_visible(panel.has_data())
    return figure
