"""How far apart communities' uses of one sign are, however many there are of each."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist, squareform

SHUFFLES = 999
RESAMPLES = 400


def divergence(vectors: NDArray, labels: NDArray) -> float:
    """1 - within / between, for the mean squared distance between two different uses.

    It is 0 on average if the communities use the sign alike, at any counts, and 1 if each has a single use of its own.
    """
    return float(_score(squareform(pdist(vectors, "sqeuclidean")), _members(labels)[None])[0])


def assess(vectors: NDArray, labels: NDArray) -> dict[str, float]:
    """The divergence, a 95% bootstrap interval, and its p-value against shuffled labels."""
    random, members = np.random.default_rng(0), _members(labels)
    distances = squareform(pdist(vectors, "sqeuclidean")).astype(np.float32)
    value = float(_score(distances, members[None])[0])
    orders = random.permuted(np.tile(np.arange(len(labels)), (SHUFFLES, 1)), axis=1)
    null = _score(distances, members[:, orders].transpose(1, 0, 2))
    counts = [
        random.multinomial(int(own.sum()), own / own.sum(dtype=float), RESAMPLES) for own in members.astype(float)
    ]
    low, high = np.nanquantile(_score(distances, np.stack(counts, 1).astype(np.float32)), [0.025, 0.975])
    return {
        "divergence": value,
        "divergence_low": min(float(low), value),
        "divergence_high": max(float(high), value),
        "p_value": (1 + (null >= value - 1e-6).sum()) / (1 + SHUFFLES),
    }


def variation(vectors: NDArray, labels: NDArray) -> float:
    """The paper's score: the coefficient of variation of the communities' centroids. Rare signs inflate it."""
    members = _members(labels)
    centroids = members @ vectors / members.sum(1, keepdims=True)
    return float(np.sqrt(centroids.var(0).sum()) / np.linalg.norm(centroids.mean(0)))


def _members(labels: NDArray) -> NDArray[np.float32]:
    return (np.unique(labels)[:, None] == labels).astype(np.float32)


def _score(distances: NDArray, weights: NDArray) -> NDArray:
    """For weights [draws, communities, uses]. A use that is drawn twice is not paired with itself."""
    spread = (weights.reshape(-1, len(distances)) @ distances).reshape(weights.shape)
    sums, sizes, own = spread @ weights.transpose(0, 2, 1), weights.sum(-1), np.eye(weights.shape[1], dtype=bool)
    pairs = sizes[:, :, None] * sizes[:, None] - own * (weights**2).sum(-1)[:, None]
    with np.errstate(invalid="ignore"):
        means = sums / pairs
    between = means[:, ~own].mean(1)
    return (between - means[:, own].mean(1)) / np.maximum(between, 1e-6)
