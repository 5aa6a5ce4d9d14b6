"""The growth function, and one run under it."""

import numpy as np
from matplotlib.figure import Figure

from ..engine.results import Run, model_name
from ..engine.text import mention_pattern
from ..method.growth import growth, half_width
from .style import ATTRACT, INK, MUTED, REPEL, panels, styled


@styled
def growth_curve(mu: float, sigma: float) -> Figure:
    """Draw the growth function.

    Args:
        mu, sigma: the centre and the width of its band of attraction.

    Returns:
        A matplotlib figure.
    """
    figure, axes = panels(1, 1, (6.4, 2.8))
    panel, delta = axes[0, 0], float(half_width(sigma))
    potential = np.linspace(mu - 3.2 * delta, mu + 3.2 * delta, 600)
    response = growth(potential, mu, sigma)
    panel.plot(potential, response, color=INK)
    panel.fill_between(potential, response.clip(min=0), color=ATTRACT, alpha=0.25, linewidth=0)
    panel.fill_between(potential, response.clip(max=0), color=REPEL, alpha=0.25, linewidth=0)
    for offset, height, label in ((-2.1, 0.12, "dead zone"), (0, 0.3, "attraction"), (2.4, -0.4, "repulsion")):
        panel.text(mu + offset * delta, height, label, ha="center")
    panel.set_xticks([mu - delta, mu, mu + delta], ["μ − Δ", "μ", "μ + Δ"])
    panel.set(xlabel="potential U", ylabel="growth G(U)", title=f"The growth function (μ = {mu:g}, σ = {sigma:g})")
    return figure


@styled
def trajectory(run: Run) -> Figure:
    """Draw U and the push token by token, with the band of attraction and each mention of the concept.

    Args:
        run: from `generate`, or from a sweep.

    Returns:
        A matplotlib figure.
    """
    figure, axes = panels(2, 1, (8.6, 4.2), sharex=True, height_ratios=[2.3, 1])
    (top, bottom), steps, delta = axes[:, 0], np.arange(1, len(run.tokens) + 1), float(half_width(run.sigma))
    if run.provenance["settings"]["rule"] == "lenia" and not np.isnan(run.mu):
        top.axhspan(run.mu - delta, run.mu + delta, color=ATTRACT, alpha=0.12, linewidth=0, label="μ ± Δ: attraction")
        top.legend(loc="best")
    if dosed := run.provenance["settings"]["rule"] == "dose":
        top.axhline(run.mu, color=ATTRACT, linewidth=1, label="the dose asked for")
        top.legend(loc="best")
    top.plot(steps, run.potential, color=INK, linewidth=1, marker=".", markersize=3)
    pattern = mention_pattern(run.provenance["words"])
    for step, token, potential in zip(steps, run.tokens, run.potential, strict=True):
        if pattern.search(token):
            place = {"xytext": (0, 14), "textcoords": "offset points", "ha": "center", "rotation": 60}
            top.annotate(token.strip(), (step, potential), arrowprops={"arrowstyle": "-", "color": MUTED}, **place)
    top.margins(y=0.3)
    cell = "the dose rule" if dosed else f"μ = {run.mu:.3g}, σ = {run.sigma:.3g}, α = {run.alpha:.3g}"
    top.set(ylabel="recent dose" if dosed else "potential U", title=f"{model_name(run.provenance)}: {cell}")
    if run.stress.any():
        bottom.plot(steps, run.alpha * run.growth, ":", color=MUTED, linewidth=1, label="before soft decay")
        bottom.legend(loc="lower right", bbox_to_anchor=(1, 0.9))
    bottom.bar(steps, run.gain, color=np.where(run.gain > 0, ATTRACT, REPEL))
    bottom.set(xlabel="token", ylabel="push applied")
    return figure
