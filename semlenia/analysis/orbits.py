"""The geometry of a run's states (Table 2), and whether it holds a cycle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.results import Run
from ..engine.substrate import Substrate
from ..method.kernel import Kernel

Points = NDArray[np.floating[Any]]

SHUFFLES = 199
_TINY = 1e-12


def states_of(substrate: Substrate, kernel: Kernel, run: Run) -> Points:
    """Read a run again, to get the path of its states.

    Args:
        substrate, kernel: the model and the concept that made it.
        run: from `generate`, or from a sweep.

    Returns:
        The unit state that each token was drawn from [tokens, width].
    """
    prompt = run.provenance["prompt_ids"]
    _, states = substrate.read(prompt + run.token_ids[:-1], every=False)
    return kernel.project(states[len(prompt) - 1 :]).cpu().numpy()


def project(paths: list[Points], target: Points) -> tuple[list[Points], Points]:
    """The paths and the target on the first two principal components of them all."""
    cloud = np.vstack([*paths, target])
    centre = cloud.mean(0)
    axes = np.linalg.svd(cloud - centre, full_matrices=False)[2][:2]
    axes *= np.where(axes @ (target - centre) < 0, -1, 1)[:, None]  # signs that do not depend on the library
    return [(path - centre) @ axes.T for path in paths], (target - centre) @ axes.T


def radii(path: Points, target: Points) -> Points:
    return np.linalg.norm(path - target, axis=1)


def angular_velocity(path: Points, target: Points) -> tuple[float, float]:
    """The paper's ω, the mean unsigned angle a step as seen from the target, and its mean in shuffled order."""
    if len(path) < 2:
        return np.nan, np.nan
    rays = (path - target) / np.maximum(radii(path, target), _TINY)[:, None]
    angles = np.arccos((rays @ rays.T).clip(-1, 1))
    return float(np.diagonal(angles, 1).mean()), float(angles[np.triu_indices(len(path), 1)].mean())


def winding(path: Points, target: Points) -> float:
    """Net rotation about the target in the plane, in radians a step. Unlike ω, jitter cancels out of it."""
    if len(path) < 2:
        return np.nan
    bearing = np.unwrap(np.arctan2(*(path - target).T))
    return float(abs(bearing[-1] - bearing[0]) / (len(path) - 1))


def autocorrelation(path: Points) -> Points:
    """The states' correlation with themselves at lags 1 to half the run. NaN if they never move."""
    return _by_lag(_correlations(path))


def recurrence(path: Points) -> tuple[float, float]:
    """How far the autocorrelation climbs back after falling, and the p-value of that against shuffled order.

    A cycle returns to where it was, so it rebounds. Drift only decays, and noise stays flat.
    """
    matrix = _correlations(path)
    if len(path) < 4 or np.isnan(matrix).any():
        return np.nan, np.nan
    random = np.random.default_rng(0)
    orders = [np.arange(len(path)), *(random.permutation(len(path)) for _ in range(SHUFFLES))]
    curves = np.array([_by_lag(matrix[np.ix_(order, order)]) for order in orders])
    rebounds = (curves - np.minimum.accumulate(curves, axis=1)).max(axis=1)
    return float(rebounds[0]), float((rebounds >= rebounds[0]).mean())


def measure(path: Points, target: Points) -> dict[str, float]:
    """Table 2's measures of one path, with their controls.

    Args:
        path: from `states_of`.
        target: the kernel's vector.

    Returns:
        The radius, its variance and ω, in the full space and in the path's own plane; ω in shuffled order; the
        `winding`; and the `rebound` of the autocorrelation, with its p-value.
    """
    (flat,), flat_target = project([path], target)
    metrics: dict[str, float] = {}
    for space, points, centre in (("full", path, target), ("plane", flat, flat_target)):
        radius, (omega, shuffled) = radii(points, centre), angular_velocity(points, centre)
        metrics |= {f"radius_{space}": float(radius.mean()), f"radius_var_{space}": float(radius.var())}
        metrics |= {f"omega_{space}": omega, f"omega_shuffled_{space}": shuffled}
    rebound, p = recurrence(path)
    return metrics | {"winding": winding(flat, flat_target), "rebound": rebound, "rebound_p": p}


def _correlations(path: Points) -> Points:
    centred = path.astype(float) - path.mean(0, dtype=float)
    variance = (centred**2).sum(1).mean()
    return centred @ centred.T / (variance if variance > _TINY else np.nan)


def _by_lag(matrix: Points) -> Points:
    return np.array([np.diagonal(matrix, lag).mean() for lag in range(1, len(matrix) // 2 + 1)])
