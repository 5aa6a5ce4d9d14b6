"""How far apart communities' uses of one sign are, however many there are of each."""

import numpy as np
from numpy.typing import NDArray

from ..data.groups import shuffles

SHUFFLES = (999, 9000, 40_000)  # the later rounds are only for a p-value that is still too small to tell
RESAMPLES = 400
_ENOUGH_HITS = 10


def divergence(vectors: NDArray, labels: NDArray, units: NDArray | None = None) -> float:
    """The mean cosine distance between uses of different communities, less that between uses of the same one.

    Each of the `units` counts once, and its uses are never paired with each other. By default every use is one. So the
    score is 0 on average if the communities use the sign alike, at any counts, and whatever each author's own habits.
    """
    distances, first = _distances(vectors, units)
    return float(_score(distances, _members(labels[first])[None])[0])


def assess(
    vectors: NDArray, labels: NDArray, units: NDArray | None = None, strata: NDArray | None = None
) -> dict[str, float]:
    """The divergence, a 95% interval that resamples units, and a p-value that shuffles them within `strata`."""
    distances, first = _distances(vectors, units)
    random, members = np.random.default_rng(0), _members(labels[first])
    value, hits, drawn = float(_score(distances, members[None])[0]), 0, 0
    for count in SHUFFLES:
        if hits < _ENOUGH_HITS:
            orders = shuffles(np.zeros(len(first)) if strata is None else strata[first], count, random)
            parts = (members[:, some].transpose(1, 0, 2) for some in np.array_split(orders, count // 999))
            hits, drawn = hits + sum((_score(distances, own) >= value - 1e-6).sum() for own in parts), drawn + count
    counts = [
        random.multinomial(int(own.sum()), own / own.sum(dtype=float), RESAMPLES) for own in members.astype(float)
    ]
    low, high = np.nanquantile(_score(distances, np.stack(counts, 1).astype(np.float32)), [0.025, 0.975])
    return {
        "divergence": value,
        "divergence_low": min(float(low), value),
        "divergence_high": max(float(high), value),
        "p_value": (1 + hits) / (1 + drawn),
    }


def directions(vectors: NDArray) -> NDArray:
    """At unit length."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _distances(vectors: NDArray, units: NDArray | None) -> tuple[NDArray, NDArray]:
    """The mean cosine distance between each two units' uses, and each unit's first use."""
    units = np.arange(len(vectors)) if units is None else units
    members = _members(units)
    means = members @ directions(vectors) / members.sum(1, keepdims=True)
    return ((1 - means @ means.T) * (1 - np.eye(len(means)))).astype(np.float32), members.argmax(1)


def variation(vectors: NDArray, labels: NDArray) -> float:
    """The paper's score: the coefficient of variation of the communities' centroids. Rare signs inflate it."""
    members = _members(labels)
    centroids = members @ vectors / members.sum(1, keepdims=True)
    return float(np.sqrt(centroids.var(0).sum()) / max(np.linalg.norm(centroids.mean(0)), 1e-9))


def _members(labels: NDArray) -> NDArray[np.float32]:
    return (np.unique(labels)[:, None] == labels).astype(np.float32)


def _score(distances: NDArray, weights: NDArray) -> NDArray:
    """For weights [draws, communities, units]. A unit that is drawn twice is not paired with itself."""
    spread = (weights.reshape(-1, len(distances)) @ distances).reshape(weights.shape)
    sums, sizes, own = spread @ weights.transpose(0, 2, 1), weights.sum(-1), np.eye(weights.shape[1], dtype=bool)
    pairs = sizes[:, :, None] * sizes[:, None] - own * (weights**2).sum(-1)[:, None]
    with np.errstate(invalid="ignore"):
        means = sums / pairs
    return means[:, ~own].mean(1) - means[:, own].mean(1)
