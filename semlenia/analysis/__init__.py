"""Measurements on stored runs and sweeps."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["divergence", "orbits"])
