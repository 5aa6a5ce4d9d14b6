"""The explorer: sweeps as one HTML page that works offline."""

from .sweeps import export

__all__ = ["export"]
