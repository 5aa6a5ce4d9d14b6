"""The growth function (Eq. 3)."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray


def half_width(sigma: ArrayLike) -> NDArray[np.float64]:
    """Δ, the distance from μ at which growth crosses zero."""
    return np.asarray(sigma, dtype=np.float64) * math.sqrt(2 * math.log(2))


def growth(potential: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> NDArray[np.float64]:
    """The growth function: zero below μ - Δ (the dead zone), attraction up to μ + Δ, and repulsion above.

    Args:
        potential: U, from 0 to 1.
        mu, sigma: the centre and the width of the band of attraction. All three broadcast.

    Returns:
        G(U), from -1 to 1.
    """
    offset = np.asarray(potential, dtype=np.float64) - np.asarray(mu)
    return np.where(offset < -half_width(sigma), 0.0, 2 * np.exp(-0.5 * (offset / np.asarray(sigma)) ** 2) - 1)
