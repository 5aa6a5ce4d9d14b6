"""What an SRT learns from: annotated documents, labels that are measured in a corpus, and simulations."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["metapragmatics", "pitchfork", "synthetic"])
