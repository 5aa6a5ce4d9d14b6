"""Runs and sweeps as HTML, for Jupyter."""

import base64
import io
from html import escape

import numpy as np

from .engine.request import OTHER_AXES
from .engine.results import Run, Sweep, legible, model_name, prompt_text, reached
from .method.growth import half_width
from .plots.phase import diagram

_WIDTH, _HEIGHT = 640, 90
_RGB = {True: "27,160,110", False: "220,70,50"}  # attraction and repulsion


def run_html(run: Run) -> str:
    """The text, shaded by the force on each token, above the trace of what the loop sensed."""
    about = run.provenance
    prompt = prompt_text(about["prompt"]) + "\n" * (not isinstance(about["prompt"], str))
    tokens = "".join(
        f'<span title="{_sensed(run)} = {u:.3f}, gain = {gain:.1f}" style="background:rgba({_RGB[gain > 0]},'
        f'{0.6 * min(abs(gain) / (abs(run.alpha) or 1), 1):.2f})">{escape(token)}</span>'
        for token, u, gain in zip(legible(run), run.potential, run.gain.tolist(), strict=True)
    )
    text = f'<div style="white-space:pre-wrap;line-height:1.6"><b>{escape(prompt)}</b>{tokens}</div>'
    return _card(f"{text}{_trace(run)}<div><small>{escape(_caption(run))}</small></div>{_others(run)}")


def sweep_html(sweep: Sweep) -> str:
    """A summary, with the phase diagram if there is a grid to draw."""
    cells, about = sweep.to_frame(), sweep.provenance
    summary = (
        f"{model_name(about)} → {', '.join(about['words'])}: {len(cells):,} cells, {cells['text'].nunique():,} "
        f"distinct texts. {reached(cells).sum():,} cells mention {'each' if 'mentions_2' in cells else 'the'} concept."
    )
    if min(cells["mu"].nunique(), cells["sigma"].nunique()) < 2:
        body = cells.filter([*OTHER_AXES, "mu", "sigma", "alpha", "seed", "mentions", "dist3", "text"]).to_html(
            max_rows=12, index=False
        )
    else:
        diagram(sweep).savefig(image := io.BytesIO(), format="png", dpi=90)
        body = f'<img alt="phase diagram" src="data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}">'
    return _card(f"<p>{escape(summary)}</p>{body}")


def _card(body: str) -> str:
    """Those classes keep Jupyter from reading `$…$` in a text as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em">{body}</div>'


def _sensed(run: Run) -> str:
    return "dose" if run.provenance["settings"]["rule"] == "dose" else "U"


def _caption(run: Run) -> str:
    settings = run.provenance["settings"]
    values = {"mu": f"μ = {run.mu:g}", "sigma": f"σ = {run.sigma:g}", "alpha": f"α = {run.alpha:g}"}
    parts = [
        text + " (calibrated)" * (name in settings["calibrated"]) for name, text in values.items() if settings[name]
    ]
    if settings["rule"] == "dose":
        parts = [f"a dose of {run.mu:.1%} asked for (the green line), of the concept's words among the tokens"]
    parts += ["soft decay"] * bool(settings["decay"]) + [f"seed {run.seed}"]
    parts += [f"best of {settings['best_of']}"] if "best_of" in settings else []
    return f"{model_name(run.provenance)}: {', '.join(parts)}. Green is attraction and red is repulsion."


def _others(run: Run) -> str:
    if run.candidates is None:
        return ""
    rows = "".join(
        f'<li style="white-space:pre-wrap"><b>{row.score:.2f}</b>{escape(row.text)}</li>'
        for row in run.candidates.itertuples()
    )
    return f"<details><summary><small>The last candidates, with their scores</small></summary><ol>{rows}</ol></details>"


def _trace(run: Run) -> str:
    low, high = max(float(run.potential.min()) - 0.01, 0), float(run.potential.max()) + 0.01

    def height(u: np.ndarray) -> np.ndarray:
        return _HEIGHT * (high - np.clip(u, low, high)) / (high - low)

    across = np.linspace(0, _WIDTH, len(run.potential))
    points = " ".join(f"{x:.0f},{y:.1f}" for x, y in zip(across, height(run.potential), strict=True))
    reach = {"lenia": half_width(run.sigma), "dose": (high - low) / 50}.get(run.provenance["settings"]["rule"], 0.0)
    top, bottom = np.nan_to_num(height(run.mu + reach * np.array([1, -1])))
    picture = (  # as an image, since Jupyter strips inline SVG from notebooks that it does not trust
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH + 85}" height="{_HEIGHT}" font-size="11" '
        f'font-family="sans-serif" fill="#777"><rect y="{top:.1f}" width="{_WIDTH}" height="{bottom - top:.1f}" '
        f'fill="rgb({_RGB[True]})" opacity="0.2"/><polyline points="{points}" fill="none" stroke="#777"/>'
        f'<text x="{_WIDTH + 6}" y="11">{_sensed(run)} = {high:.2f}</text>'
        f'<text x="{_WIDTH + 6}" y="{_HEIGHT - 2}">{_sensed(run)} = {low:.2f}</text></svg>'
    )
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"
    return f'<img alt="{_sensed(run)} by token" style="max-width:100%;margin-top:.6em" src="{source}">'
