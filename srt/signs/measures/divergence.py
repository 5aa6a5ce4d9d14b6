"""How far apart communities' uses of one sign are, however many there are of each."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import false_discovery_control, pearson3, skew

from ...corpus.groups import shuffles

SHUFFLES = (999, 9000, 40_000)  # the later rounds are only for a p-value that is still too small to tell
RESAMPLES = 400
FALSE_DISCOVERIES = 0.05
_ENOUGH_HITS, _TIE = 10, 1e-6
_TINT = 1.4  # a planted topic moves a sign about as far as its sentences, and a planted sense over twice as far


def divergence(vectors: NDArray, labels: NDArray, units: NDArray | None = None) -> float:
    """The mean cosine distance between uses of different communities, less that between uses of the same one.

    Each of the `units` counts once, and its uses are never paired with each other. By default every use is one. So the
    score is 0 on average if the communities use the sign alike, at any counts, and whatever each author's own habits.
    """
    distances, first = _distances(vectors, units)
    return float(_score(distances, _members(labels[first])[None])[0])


class Assessment(NamedTuple):
    divergence: float
    divergence_low: float
    divergence_high: float
    p_value: float
    null: NDArray  # the divergence in the first round of shuffles


def assess(
    vectors: NDArray, labels: NDArray, units: NDArray | None = None, strata: NDArray | None = None, seed: int = 0
) -> Assessment:
    """The divergence, a 95% interval that resamples units, and a p-value that shuffles them within `strata`."""
    distances, first = _distances(vectors, units)
    random, members = np.random.default_rng(seed), _members(labels[first])
    value, null = float(_score(distances, members[None])[0]), np.empty(0)
    for count in SHUFFLES:
        if (null >= value - _TIE).sum() < _ENOUGH_HITS:
            orders = shuffles(np.zeros(len(first)) if strata is None else strata[first], count, random)
            parts = (members[:, some].transpose(1, 0, 2) for some in np.array_split(orders, count // 999))
            null = np.concatenate([null, *(_score(distances, own) for own in parts)])
    low, high = _interval(distances, members, random)
    p_value = (1 + (null >= value - _TIE).sum()) / (1 + len(null))
    return Assessment(value, min(low, value), max(high, value), p_value, null[: SHUFFLES[0]].copy())


def judged(table: pd.DataFrame) -> pd.DataFrame:
    """Assessments of many signs, with the `clear` ones first, and each part in the order of the divergence.

    `detectable` is about the divergence at which a sign would be clear, with the others as they are.
    """
    q_value = false_discovery_control(table["p_value"])
    clear = q_value < FALSE_DISCOVERIES
    levels = FALSE_DISCOVERIES * (clear.sum() + ~clear) / len(table)
    table = table.assign(q_value=q_value, clear=clear, detectable=list(map(_critical, table["null"], levels)))
    return in_order(table.drop(columns="null"))


def in_order(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values(["clear", "divergence", "sign"], ascending=[False, False, True], ignore_index=True)


def kind(signs: NDArray, sentences: NDArray, labels: NDArray, units: NDArray, seed: int) -> str | None:
    """`sense` if the sign diverges clearly more than its whole sentences would explain, and `topic` if clearly less."""
    (own, first), (around, _) = _distances(signs, units), _distances(sentences, units)
    low, high = _interval(own - _TINT * around, _members(labels[first]), np.random.default_rng(seed))
    return "sense" if low > 0 else "topic" if high < 0 else None


def _interval(distances: NDArray, members: NDArray, random: np.random.Generator) -> list[float]:
    counts = [
        random.multinomial(int(own.sum()), own / own.sum(dtype=float), RESAMPLES) for own in members.astype(float)
    ]
    return np.nanquantile(_score(distances, np.stack(counts, 1).astype(np.float32)), [0.025, 0.975]).tolist()


def _critical(null: NDArray, level: float) -> float:
    """The value that shuffles pass with that chance. It may be too small to count, so a skewed curve is fitted.

    Few authors can be dealt in few ways, so that the largest value keeps coming up. Then nothing is rare enough.
    """
    if (null >= null.max() - _TIE).sum() > max(2, level * len(null)):
        return np.inf
    return float(pearson3.isf(level, skew(null), null.mean(), null.std()))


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
