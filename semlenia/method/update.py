"""The update rule (Eq. 5), and the rules that have names."""

from collections.abc import Callable, Sequence

import torch
from numpy.typing import ArrayLike, NDArray

from .growth import growth

Growth = Callable[[NDArray, NDArray, NDArray], ArrayLike]  # from U, μ and σ, to what multiplies α


def _constant(value: float) -> Growth:
    return lambda potential, _mu, _sigma: 0 * potential + value


RULES: dict[str, Growth] = {"lenia": growth, "linear": _constant(1.0), "none": _constant(0.0)}
REPEL = _constant(-1.0)


def steer(
    logits: torch.Tensor, gains: torch.Tensor, fields: Sequence[torch.Tensor], out: torch.Tensor | None = None
) -> torch.Tensor:
    """Z + Σ α·G·S, for logits [rows, vocabulary], gains α·G [rows, loops] and each loop's field S."""
    for gain, field in zip(gains.T, fields, strict=True):
        logits = torch.addcmul(logits, gain[:, None], field, out=out)
    return logits
