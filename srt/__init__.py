"""The Semiotic-Reflexive Transformer: modules that model how communities read one word differently."""

from .alerts import calibrate, calibrate_csd
from .analysis import Report, analyze
from .annotation.discovery import contested_signs
from .annotation.index import polarization
from .annotation.plots import plot_polarization
from .annotation.readings import readings
from .config import SRTConfig
from .data.corpus import Corpus, read_corpus
from .data.schema import Document, read_documents, write_documents
from .fitting import fit
from .model import SRT
from .modes import ABLATIONS, STAGES, Mode
from .pretrained import load_pretrained
from .reporting import report
from .scoring import monitor, score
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
    "calibrate",
    "calibrate_csd",
    "contested_signs",
    "fit",
    "load_pretrained",
    "monitor",
    "plot_polarization",
    "polarization",
    "predict_chain",
    "read_corpus",
    "read_documents",
    "readings",
    "report",
    "score",
    "simulate",
    "write_bridge",
    "write_commentary",
    "write_documents",
]
