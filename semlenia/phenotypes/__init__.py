"""Labelling runs with the paper's phenotypes: by Table 1's rule, by their text, or by a language model."""

from ..analysis.encoder import Encoder
from .judge import Judge
from .reader import label
from .rule import table1_rule
from .taxonomy import PHENOTYPES

__all__ = ["PHENOTYPES", "Encoder", "Judge", "label", "table1_rule"]
