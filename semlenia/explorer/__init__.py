"""The explorer: sweeps as one HTML page that works offline."""

from .page import export

__all__ = ["export"]
