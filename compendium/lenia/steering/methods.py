"""Each contestant, as a function that rewrites one step's scores."""

from typing import Any

import torch

from semlenia.engine import plan
from semlenia.engine.steering import SteeringProcessor
from semlenia.engine.substrate import Substrate
from semlenia.method.kernel import Kernel

from .arena import Method


def unsteered(_ids: torch.Tensor, scores: torch.Tensor, _states: torch.Tensor) -> torch.Tensor:
    return scores


def steered(substrate: Substrate, kernel: Kernel, **settings: Any) -> Method:
    """The processor that `steering` yields, fed with its own rows of the batch."""
    latest: list[torch.Tensor] = []
    parts = {name: settings.pop(name) for name in ("rule", "decay", "potential", "field") if name in settings}
    processor = SteeringProcessor(substrate, plan.plan(substrate, kernel, None, plan.Method(**parts), settings), latest)

    def method(ids: torch.Tensor, scores: torch.Tensor, states: torch.Tensor) -> torch.Tensor:
        latest.append(states)
        return processor(ids, scores)

    method.gains = lambda: processor.gains  # type: ignore[attr-defined]
    return method
