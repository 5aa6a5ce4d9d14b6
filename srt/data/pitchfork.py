"""The pitchfork (section 2.2): dx = (h + r x - x³) dt + σ dW, or h + r x + x³ - x⁵ in its subcritical form."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_STEP = 0.02
MAX_VALUES = 100_000_000
OUTCOMES = ("converge", "slow", "split", "hysteresis")
NEAR_CRITICAL = 0.2


def drift(x: NDArray, r: ArrayLike, bias: ArrayLike = 0.0, subcritical: ArrayLike = False) -> NDArray:
    """The plain form has no hysteresis: that takes the fifth power."""
    square = x * x
    return bias + x * (r + np.where(subcritical, square - square * square, -square))


def trajectories(
    r: ArrayLike,
    sigma: ArrayLike,
    *,
    steps: int,
    interval: float = 0.5,
    start: ArrayLike | None = None,
    bias: ArrayLike = 0.0,
    subcritical: ArrayLike = False,
    seed: int = 0,
) -> NDArray[np.float64]:
    """Simulate the pitchfork. Each setting is a number, or one for each run.

    Args:
        r: the polarization. It may also be [runs, steps], to change as time passes.
        sigma: the size of the noise.
        steps, interval: how many times x is seen, and the time between them.
        start: the first x. By default it is standard normal.
        bias: the h of the asymmetric form.
        subcritical: whether to take the form with a fifth power.
        seed: of the noise.

    Returns:
        x [runs, steps].
    """
    control = np.asarray(r, float) if np.ndim(r) == 2 else np.reshape(r, (-1, 1))
    shapes = [np.asarray(setting).shape for setting in (sigma, bias, subcritical, start)]
    (runs,) = np.broadcast_shapes((len(control),), *shapes)
    if not (steps > 0 and interval > 0 and np.all(np.asarray(sigma) >= 0) and np.isfinite(control).all()):
        raise ValueError("steps and interval must be positive, sigma at least 0, and r finite.")
    if runs * steps > MAX_VALUES:
        raise ValueError(f"{runs:,} runs of {steps:,} steps is past the limit of {MAX_VALUES:,} values.")
    control, random = np.broadcast_to(control, (runs, steps)), np.random.default_rng(seed)
    x: NDArray = np.full(runs, random.normal(size=runs) if start is None else start, float)
    parts = math.ceil(interval / MAX_STEP)
    dt, path = interval / parts, np.empty((runs, steps))
    for step in range(steps):
        for noise in random.normal(size=(parts, runs)) * np.asarray(sigma) * math.sqrt(dt):
            move = drift(x, control[:, step], bias, subcritical) * dt
            x = x + move / np.hypot(1, move) + noise  # tamed: from far out, a plain Euler step overshoots for ever
        path[:, step] = x
    return path


def outcome(r: float, subcritical: bool = False, bias: float = 0.0) -> str:
    """What the theory expects, from the stable resting points. A large enough bias leaves only one.

    Without a bias, the subcritical form has three for -1/4 < r < 0. The plain form is `slow` near its threshold.
    """
    force = np.polynomial.Polynomial([bias, r, 0, 1, 0, -1] if subcritical else [bias, r, 0, -1])
    rests = force.roots()
    rates = -force.deriv()(rests[abs(rests.imag) < 1e-9].real)  # at which x returns to each
    several = (rates > 1e-6).sum() > 1
    if subcritical:
        return "converge" if not several else "hysteresis" if r < 0 else "split"
    if several:
        return "split" if r > NEAR_CRITICAL else "slow"
    return "converge" if rates.max() > NEAR_CRITICAL + 1e-9 else "slow"
