"""Soft decay, which the paper's section 5 proposes: attraction tires under stress, and recovers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import torch
from numpy.typing import NDArray

Signal = Literal["concept", "repulsion", "effort", "repetition"]
# From each cell's stress, its tokens so far, and the last one's closeness and G, to its next stress. Stress begins at
# the callable's `start`, or at 0.
Stress = Callable[[NDArray, NDArray, NDArray, NDArray], NDArray]


@dataclass(frozen=True)
class Decay:
    """Stress Ω begins at `start`, halves every `half_life` tokens, and gains `load` for each stressful one.

    A token is stressful, by each of the `signals`, if it is at least `nearness` as close to the kernel as the concept's
    own words (concept), was drawn under repulsion (repulsion), repeats a 3-gram (repetition), or in
    proportion to the attraction spent on it (effort).
    """

    signals: list[Signal] = field(default_factory=lambda: ["concept"])
    load: float = 3.0
    half_life: float = 30.0
    start: float = 0.7
    nearness: float = 0.7

    def __call__(self, stress: NDArray, tokens: NDArray, closeness: NDArray, growth: NDArray) -> NDArray[np.float32]:
        """Each cell's next stress, from its tokens so far [cells, steps] and the last one's closeness and G."""
        readings = {
            "concept": lambda: closeness >= self.nearness,
            "repulsion": lambda: growth < 0,
            "effort": lambda: damp(growth, stress).clip(min=0),
            "repetition": lambda: _repeats(tokens),
        }
        strain = np.max([readings[signal]() for signal in self.signals], axis=0)
        return (stress * 0.5 ** (1 / self.half_life) + self.load * strain).astype(np.float32)


def damp(growth: Any, stress: Any) -> Any:
    """Attraction shrinks by exp(-Ω). Repulsion keeps its strength, since it is what breaks a loop."""
    arrays: Any = torch if isinstance(growth, torch.Tensor) else np
    return arrays.where(growth > 0, growth * arrays.exp(-stress), growth)


def _repeats(tokens: NDArray) -> NDArray[np.bool_]:
    if tokens.shape[1] < 4:
        return np.zeros(len(tokens), bool)
    grams = np.lib.stride_tricks.sliding_window_view(tokens, 3, axis=1)
    return np.asarray((grams[:, :-1] == grams[:, -1:]).all(-1).any(-1))
