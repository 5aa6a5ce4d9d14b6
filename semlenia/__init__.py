"""Semantic Lenia: closed-loop steering that keeps a language model's text in orbit around a concept."""

from .display import run_html, sweep_html
from .engine.results import Run, Sweep, views
from .engine.steering import steering
from .engine.substrate import Substrate
from .engine.sweeps import generate, sweep
from .explorer import export
from .method.growth import growth
from .method.kernel import Kernel

__all__ = ["Kernel", "Run", "Substrate", "Sweep", "generate", "growth", "steering", "sweep"]

views.update(run=run_html, sweep=sweep_html, page=export)
