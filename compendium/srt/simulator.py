"""Notebook 10: the pitchfork in its three forms."""

import numpy as np
from matplotlib.figure import Figure

from semlenia.plots.style import INK, MUTED, panels, styled
from srt.data.pitchfork import trajectories


@styled
def pitchforks() -> Figure:
    """Each form's resting points over r, and the subcritical form's path as r rises and falls."""
    figure, ((plain, tilted, loop),) = panels(1, 3, (9.5, 3), sharey=True)
    r = np.linspace(-1, 1, 600)
    for axis, bias, title in ((plain, 0.0, "Stochastic, σ = 0.05"), (tilted, 0.05, "Asymmetric, h = 0.05")):
        axis.plot(r, trajectories(r, 0.05, steps=60, bias=bias)[:, -1], ".", markersize=2.5)
        axis.set(title=title, xlabel="r")
    plain.plot(r[r > 0], np.sqrt(r[r > 0, None]) * [1, -1], color=INK, linewidth=0.8)
    plain.set_ylabel("x")
    ramp = np.linspace(-0.6, 0.4, 200)
    path = abs(trajectories(np.r_[ramp, ramp[::-1]][None], 0.02, steps=400, interval=2, start=0, subcritical=True)[0])
    loop.plot(ramp, path[:200], label="r rising")
    loop.plot(ramp[::-1], path[200:], label="r falling")
    loop.axvspan(-0.25, 0, color=MUTED, alpha=0.15, linewidth=0, label="bistable in theory")
    loop.set(title="Subcritical, |x|", xlabel="r")
    loop.legend(loc="lower left")
    return figure
