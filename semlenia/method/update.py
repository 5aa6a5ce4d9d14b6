"""The update rule (Eq. 5) and its two controls."""

from typing import Literal

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray

from .growth import growth

Rule = Literal["lenia", "linear", "none"]


def respond(rule: Rule, potential: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> NDArray[np.float64]:
    """What multiplies α: G(U) under `lenia`, always 1 under `linear`, always 0 under `none`."""
    if rule == "lenia":
        return growth(potential, mu, sigma)
    return np.full(np.shape(potential), float(rule == "linear"))


def steer(
    logits: torch.Tensor, gain: torch.Tensor, field: torch.Tensor, out: torch.Tensor | None = None
) -> torch.Tensor:
    """Z + α·G·S for logits [rows, vocabulary], gains α·G [rows] and the field S [vocabulary]."""
    return torch.addcmul(logits, gain[:, None], field, out=out)
