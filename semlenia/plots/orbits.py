"""Orbits in the plane (Figure 3), and their autocorrelation."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ..analysis.orbits import Points, autocorrelation, project
from ..phenotypes.taxonomy import PHENOTYPES
from .phenotypes import COLOURS
from .style import INK, MUTED, WIDTH, lettered, styled, wrapped

TITLES = {"unsteered": "Unsteered", "linear": "Linear steering"} | PHENOTYPES
_COLOURS = COLOURS | {"unsteered": "#555555", "linear": "#cc79a7", "drift": MUTED}
_FADING, _SETTLED = 20, 8  # in tokens: the mean's span, and the start that is too short to have one


@styled
def figure_3(paths: dict[str, Points], target: Points, model: str) -> Figure:
    """Draw paths of the state's fading mean: along the kernel, and along the direction in which they vary most.

    Args:
        paths: from `states_of`, under "unsteered", "linear" or a key of `PHENOTYPES`.
        target: the kernel's vector.
        model: its name, for the title.

    Returns:
        A matplotlib figure.
    """
    figure, axes = wrapped(len(paths), min(4, len(paths)), WIDTH, (1.5, 1.6), sharex=True, sharey=True)
    figure.suptitle(f"{model}: the state, as a mean over about {_FADING} tokens")
    slow = [
        pd.DataFrame(path).ewm(span=_FADING).mean().to_numpy()[min(_SETTLED, len(path) - 1) :]
        for path in paths.values()
    ]
    across, _ = project([own - np.outer(own @ target, target) for own in slow], np.vstack(slow).mean(0))
    for kind, own, flat, panel in zip(paths, slow, across, axes, strict=True):
        places = flat[:, 0], (own @ target + 1) / 2
        panel.plot(*places, color=MUTED, linewidth=0.5, zorder=0)
        dots = panel.scatter(*places, 6, _SETTLED + np.arange(len(own)), vmin=0, vmax=max(map(len, paths.values())))
        panel.set_title(TITLES[kind])
    figure.colorbar(dots, ax=axes, label="token", pad=0.02)
    lettered(axes)
    figure.supxlabel("the direction in which the paths vary most, at right angles to the kernel")
    figure.supylabel("potential U, along the kernel")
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
    figure, axes = wrapped(len(paths), min(4, len(paths)), 8.6, (1, 1.8), sharey=True)
    figure.suptitle(f"{model}: autocorrelation of the state, in order (colour) and shuffled (dotted)")
    for (kind, path), panel in zip(paths.items(), axes, strict=True):
        lags = np.arange(1, len(path) // 2 + 1)
        panel.plot(lags, autocorrelation(path), color=_COLOURS[kind], linewidth=1.2)
        panel.plot(lags, autocorrelation(np.random.default_rng(0).permutation(path)), ":", color=INK, linewidth=0.8)
        panel.set(title=TITLES[kind], xlabel="lag (tokens)")

    return figure
