"""Both libraries work through hooks, which a graph from `torch.compile` does not call. So they run the plain model."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch

from .patches import shared

_eager = shared(lambda: torch.compiler.set_stance("force_eager"))


def uncompiled(model: Any) -> Any:
    """The model inside the wrapper that `torch.compile` returns, or the model itself."""
    return getattr(model, "_modules", {}).get("_orig_mod", model)


def eagerly() -> AbstractContextManager[Any]:
    """For the duration, parts that were compiled in place run as they were written."""
    if "torch._dynamo" not in sys.modules or torch.compiler.is_compiling():
        return nullcontext()
    return _eager()
