"""Semantic Lenia: closed-loop steering that keeps a language model's text in orbit around a concept."""

from .analysis.chances import contrast, probabilities
from .analysis.refining import refine
from .display import run_html, sweep_html
from .dose.rule import Dose, Hold
from .engine.grids import suggest_grid
from .engine.results import Run, Sweep, views
from .engine.steering import steering
from .engine.substrate import Substrate
from .engine.sweeps import sweep
from .engine.writing import generate, stream
from .explorer import export
from .method.decay import Decay
from .method.growth import growth
from .method.kernel import Kernel
from .method.schedule import Handover
from .method.senses import Slow, Vocabulary
from .plots.overview import overview

__all__ = [
    "Decay",
    "Dose",
    "Handover",
    "Hold",
    "Kernel",
    "Run",
    "Slow",
    "Substrate",
    "Sweep",
    "Vocabulary",
    "contrast",
    "generate",
    "growth",
    "refine",
    "steering",
    "stream",
    "suggest_grid",
    "sweep",
]

views.update(run=run_html, sweep=sweep_html, page=export, plot=overview, probabilities=probabilities)
