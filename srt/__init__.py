"""The Semiotic-Reflexive Transformer: modules that model how communities read one word differently."""

from .corpus.reading import Corpus, read_corpus
from .data.schema import Document, read_documents, write_documents
from .inference.analysis import Report, analyze
from .inference.scoring import monitor, score
from .inference.writing import predict_chain, simulate, write_bridge, write_commentary
from .model import SRT
from .model.alerts import calibrate
from .model.config import SRTConfig
from .model.modes import ABLATIONS, STAGES, Mode
from .pretrained import load_pretrained
from .signs.measures.discovery import contested_signs
from .signs.measures.index import polarization
from .signs.measures.readings import readings
from .signs.page import report
from .signs.plots import plot_polarization
from .training.fitting import fit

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
