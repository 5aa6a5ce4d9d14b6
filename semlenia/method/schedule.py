"""Moving from one concept to the next as a text is written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Schedule = Callable[[int], ArrayLike]  # from the number of tokens written, to a weight for each concept


@dataclass(frozen=True)
class Handover:
    """The first concept acts at first, and each later one takes over `at` a token, across `fade` tokens."""

    at: int | Sequence[int]
    fade: float = 10.0

    def __post_init__(self) -> None:
        if self.fade < 0 or (np.diff(np.ravel(self.at)) <= 0).any():
            raise ValueError("A handover needs rising tokens in `at`, and a `fade` of at least 0.")

    def __call__(self, step: int) -> NDArray[np.float64]:
        begun = ((step + 0.5 - np.ravel(self.at)) / max(self.fade, 1) + 0.5).clip(0, 1)
        return -np.diff([1, *begun, 0])
