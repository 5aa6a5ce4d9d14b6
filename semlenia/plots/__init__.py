"""Figures. Each function returns a matplotlib Figure, and leaves global settings alone."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, ["lifespan", "orbits", "phase", "phenotypes", "style", "trajectory"]
)
