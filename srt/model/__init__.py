"""The model: its settings and modes, one pass through it, what that pass shows, generation and storage."""

from .backbone import reading
from .transformer import SRT

__all__ = ["SRT", "reading"]
