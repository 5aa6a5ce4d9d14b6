"""The growth function (Eq. 3)."""

import math
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray

from . import devices

_HALF = math.sqrt(2 * math.log(2))


def half_width(sigma: ArrayLike) -> NDArray[np.float64]:
    """Δ, the distance from μ at which growth crosses zero."""
    return np.asarray(sigma, dtype=np.float64) * _HALF


def growth(potential: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> NDArray[np.float64]:
    """The growth function: zero below μ - Δ (the dead zone), attraction up to μ + Δ, and repulsion above.

    Args:
        potential: U, from 0 to 1.
        mu, sigma: the centre and the width of the band of attraction. All three broadcast.

    Returns:
        G(U), from -1 to 1.
    """
    given: list[Any] = [potential, mu, sigma]
    on_device = all(map(devices.is_remote, given))
    arrays: Any = torch if on_device else np
    u, centre, width = given if on_device else (np.asarray(one, np.float64) for one in given)
    return arrays.where(u - centre < -_HALF * width, 0.0, 2 * arrays.exp(-0.5 * ((u - centre) / width) ** 2) - 1)
