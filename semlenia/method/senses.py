"""Potentials, which are what a loop senses, and fields, which are how it acts. Each is a function of `Prefixes`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from .devices import sent
from .kernel import Kernel


@dataclass(frozen=True)
class Prefixes:
    """The texts so far, a row for each. A potential or a field must treat each row on its own."""

    kernel: Kernel
    states: torch.Tensor  # [rows, width], the output head's input
    logits: torch.Tensor  # [rows, vocabulary], unsteered
    prompt: NDArray[np.int64]  # [rows, tokens]
    tokens: NDArray[np.int64]  # [rows, steps so far]
    before: NDArray[np.float32] | None  # [rows], this loop's potential at the last step


Potential = Callable[[Prefixes], Any]  # gives [rows]
Field = Callable[[Prefixes], torch.Tensor]  # gives [vocabulary], or [rows, vocabulary]


def state_potential(prefixes: Prefixes) -> torch.Tensor:
    """The paper's potential (Eq. 2): how near the latest state is to the kernel."""
    return prefixes.kernel.potential(prefixes.states)


def cosine_field(prefixes: Prefixes) -> torch.Tensor:
    """The paper's field (Eq. 4): each token's cosine with the kernel."""
    return prefixes.kernel.field


@dataclass(frozen=True)
class Slow:
    """A fading mean of the paper's potential over about this many `tokens`.

    One state mostly says which word comes next. The mean says what the text is about.
    """

    tokens: float = 20.0

    def __call__(self, prefixes: Prefixes) -> NDArray[np.float32]:
        now = state_potential(prefixes).cpu().numpy()
        share = max(1 / self.tokens, 1 / (prefixes.tokens.shape[1] + 1))  # a plain mean, while there are few
        return now if prefixes.before is None else prefixes.before + share * (now - prefixes.before)


@dataclass(frozen=True)
class Vocabulary:
    """A flat-topped field: 1 for the kernel's `near` nearest tokens, fading to 0 at the `far`-th.

    Each use of a token multiplies its share by `reuse`. A token more than `plausible` nats below the model's best
    gets none.
    """

    near: int = 60
    far: int = 600
    reuse: float = 1.0
    plausible: float = math.inf

    def __call__(self, prefixes: Prefixes) -> torch.Tensor:
        field, logits = prefixes.kernel.neighbourhood(self.near, self.far), prefixes.logits
        if self.reuse == 1 and self.plausible == math.inf:
            return field
        field = sent(field, logits.device) * (logits >= logits.amax(-1, keepdim=True) - self.plausible)
        used = sent(prefixes.tokens, field.device)
        return field.scatter_reduce_(1, used, field.new_full(used.shape, self.reuse), "prod")
