"""The Semiotic-Reflexive Transformer: modules that model how communities read one word differently."""

from .analysis import Report, analyze, calibrate_csd
from .config import SRTConfig
from .model import SRT
from .modes import ABLATIONS, STAGES, Mode

__all__ = ["ABLATIONS", "SRT", "STAGES", "Mode", "Report", "SRTConfig", "analyze", "calibrate_csd"]
