"""The Semiotic-Reflexive Transformer: modules that model how communities read one word differently."""

from .analysis import Report, analyze, calibrate_csd
from .annotation.discovery import contested_signs
from .annotation.index import plot_polarization, polarization
from .config import SRTConfig
from .data.corpus import Corpus, read_corpus
from .data.schema import Document, read_documents, write_documents
from .fitting import fit
from .model import SRT
from .modes import ABLATIONS, STAGES, Mode
from .pretrained import load_pretrained
from .reporting import report
from .writing import predict_chain, simulate, write_bridge, write_commentary

__all__ = [
    "ABLATIONS",
    "SRT",
    "STAGES",
    "Corpus",
    "Document",
    "Mode",
    "Report",
    "SRTConfig",
    "analyze",
    "calibrate_csd",
    "contested_signs",
    "fit",
    "load_pretrained",
    "plot_polarization",
    "polarization",
    "predict_chain",
    "read_corpus",
    "read_documents",
    "report",
    "simulate",
    "write_bridge",
    "write_commentary",
    "write_documents",
]
