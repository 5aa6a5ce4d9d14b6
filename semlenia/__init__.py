"""Semantic Lenia: closed-loop steering that keeps a language model's text in orbit around a concept."""

from .engine.results import Run, Sweep
from .engine.steering import steering
from .engine.substrate import Substrate
from .engine.sweeps import generate, sweep
from .method.growth import growth
from .method.kernel import Kernel

__all__ = ["Kernel", "Run", "Substrate", "Sweep", "generate", "growth", "steering", "sweep"]
