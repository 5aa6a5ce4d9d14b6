"""The model: its settings and modes, one pass through it, what that pass shows, generation and storage."""

from .transformer import SRT, reading

__all__ = ["SRT", "reading"]
