"""The Semiotic-Reflexive Transformer: modules that model how communities read one word differently.

The names are listed in __init__.pyi. Each is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
