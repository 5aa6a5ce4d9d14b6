"""How far apart communities' uses of one sign are, however many there are of each."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import false_discovery_control, pearson3, skew

from ...corpus.groups import paired, shuffles

SHUFFLES = (999, 9000, 40_000)  # the later rounds are only for a p-value that is still too small to tell
RESAMPLES = 400
FALSE_DISCOVERIES = 0.05
_ENOUGH_HITS, _TIE = 10, 1e-4
_FEW = 12  # a side with less than one in this many of the units


def divergence(vectors: NDArray, labels: NDArray, units: NDArray | None = None) -> float:
    """The mean cosine distance between uses of different communities, less that between uses of the same one.

    Each of the `units` counts once, and its uses are never paired with each other. By default every use is one. So the
    score is 0 on average if the communities use the sign alike, at any counts, and whatever each author's own habits.
    """
    distances, sides, _ = _distances(vectors, labels, units)
    return float(_score(distances, sides, np.ones((1, len(distances)), np.float32))[0])


class Assessment(NamedTuple):
    divergence: float
    divergence_low: float
    divergence_high: float
    p_value: float
    null: NDArray  # the first round of shuffles, on the scale of the real divergence


def assess(
    vectors: NDArray, labels: NDArray, units: NDArray | None = None, strata: NDArray | None = None, seed: int = 0
) -> Assessment:
    """The divergence, a 95% interval that resamples units, and a p-value that shuffles them within `strata`.

    An author with few uses is noisier than one with many. Where such authors gather on one side, a plain shuffle would
    take their noise for a difference. So each shuffle's divergence is divided by its own standard error.
    """
    distances, sides, first = _distances(vectors, labels, units)
    strata = np.zeros(len(first)) if strata is None else strata[first]
    strata = strata if units is None else paired(strata, units[first])
    random, null = np.random.default_rng(seed), np.empty(0)
    (value,), (error,) = _with_error(distances, sides, np.arange(len(first))[None])
    for count in SHUFFLES:
        if (null >= value / error - _TIE).sum() < _ENOUGH_HITS:
            parts = np.array_split(shuffles(strata, count, random), count // 999)
            null = np.concatenate([null, *(np.divide(*_with_error(distances, sides, some)) for some in parts)])
    low, high = _interval(distances, sides, random)
    p_value = (1 + (null >= value / error - _TIE).sum()) / (1 + len(null))
    return Assessment(float(value), min(low, value), max(high, value), p_value, error * null[: SHUFFLES[0]])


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
    """`sense` if the sign diverges clearly more than its whole sentences do, and `topic` if clearly less."""
    own, sides, _ = _distances(signs, labels, units)
    around, _, _ = _distances(sentences, labels, units)
    low, high = _interval(own - around, sides, np.random.default_rng(seed))
    return "sense" if low > 0 else "topic" if high < 0 else None


def resampled(sides: list[NDArray], draws: int, random: np.random.Generator) -> NDArray:
    """How often each author is drawn [draws, authors], when each side is resampled by itself."""
    times = np.empty((draws, sum(map(len, sides))), np.float32)
    for own in sides:
        times[:, own] = random.multinomial(len(own), np.full(len(own), 1 / len(own)), draws)
    return times


def _interval(distances: NDArray, sides: list[NDArray], random: np.random.Generator) -> list[float]:
    times = resampled(sides, RESAMPLES, random)
    return np.nanquantile(_score(distances, sides, times), [0.025, 0.975]).tolist()


def _critical(null: NDArray, level: float) -> float:
    """The value that shuffles pass with that chance. It may be too small to count, so a skewed curve is fitted.

    Few authors can be dealt in few ways, so that the largest value keeps coming up. Then nothing is rare enough.
    """
    if (null >= null.max() - _TIE * null.std()).sum() > max(2, level * len(null)):
        return np.inf
    return float(pearson3.isf(level, skew(null), null.mean(), null.std()))


def directions(vectors: NDArray) -> NDArray:
    """At unit length."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _distances(vectors: NDArray, labels: NDArray, units: NDArray | None) -> tuple[NDArray, list[NDArray], NDArray]:
    """The mean cosine distance between each two units' uses, each community's units, and each unit's first use.

    An author who writes in two communities is a unit in each, and the pair of those two counts as an average one.
    The distances are U-centred: every row sums to 0. That changes no divergence, and leaves only what varies by pair.
    """
    authors = np.arange(len(vectors)) if units is None else pd.factorize(units)[0]
    side = pd.factorize(labels, sort=True)[0]
    members = _members(authors * (side.max() + 1) + side)
    first, count = members.argmax(1), len(members)
    means = members @ directions(vectors) / members.sum(1, keepdims=True)
    others = authors[first, None] != authors[first]
    distances = (1 - means @ means.T) * others
    rows = distances.sum(1) / np.maximum(others.sum(1), 1)
    distances += ~(others | np.eye(count, dtype=bool)) * (rows[:, None] + rows - rows.mean())
    rows = distances.sum(1) / max(count - 2, 1)
    centred = (distances - rows[:, None] - rows + rows.sum() / (count - 1)) * (1 - np.eye(count))
    return centred.astype(np.float32), [np.flatnonzero(side[first] == one) for one in range(side.max() + 1)], first


def variation(vectors: NDArray, labels: NDArray) -> float:
    """The paper's score: the coefficient of variation of the communities' centroids. Rare signs inflate it."""
    members = _members(labels)
    centroids = members @ vectors / members.sum(1, keepdims=True)
    return float(np.sqrt(centroids.var(0).sum()) / max(np.linalg.norm(centroids.mean(0)), 1e-9))


def _members(labels: NDArray) -> NDArray[np.float32]:
    return (np.unique(labels)[:, None] == labels).astype(np.float32)


def _score(distances: NDArray, sides: list[NDArray], times: NDArray) -> NDArray:
    """For how many `times` each unit is drawn [draws, units]. One that is drawn twice is not paired with itself."""
    shares, own_sums, within = times.copy(), 0.0, 0.0
    for own in sides:
        shares[:, own] /= len(own)
        sums = _form(distances[np.ix_(own, own)], times[:, own])
        own_sums += sums / len(own) ** 2
        with np.errstate(invalid="ignore", divide="ignore"):
            within += sums / (len(own) ** 2 - (times[:, own] ** 2).sum(1))
    between = (_form(distances, shares) - own_sums) / (len(sides) - 1)
    return (between - within) / len(sides)


def _with_error(distances: NDArray, sides: list[NDArray], orders: NDArray) -> tuple[NDArray, NDArray]:
    """The divergence and its standard error, with the units dealt to the sides in each of the `orders`.

    The divergence is a weighted sum over pairs, so its variance has the squares of both (Chen and Qin, 2010).
    """
    both, count = np.stack([distances, distances**2]), len(sides)
    shares, sizes = np.empty(orders.shape, np.float32), np.array([[len(own)] for own in sides])
    for own in sides:
        np.put_along_axis(shares, orders[:, own], 1 / len(own), 1)
    sums, squares = np.stack([_among(both, orders[:, own]) for own in sides], axis=1)  # each [sides, draws]
    between = (_form(both[0], shares) - (sums / sizes**2).sum(0)) / (count - 1)
    between_squares = (_form(both[1], shares**2) - (squares / sizes**4).sum(0)) / (count - 1) ** 2
    pairs = np.maximum(sizes * (sizes - 1), 1)
    variance = 2 * (between_squares + (squares / pairs**2).sum(0))
    return (between - (sums / pairs).sum(0)) / count, np.sqrt(variance.clip(1e-14)) / count


def _among(matrices: NDArray, units: NDArray) -> NDArray:
    """Each matrix's sum over the pairs of some units [draws, units]. For a few, looking up beats multiplying."""
    if _FEW * units.shape[1] < len(matrices[0]):
        return matrices[:, units[:, :, None], units[:, None]].sum((2, 3))
    chosen = np.zeros((len(units), len(matrices[0])), np.float32)
    np.put_along_axis(chosen, units, 1, 1)
    return _form(matrices, chosen)


def _form(matrix: NDArray, weights: NDArray) -> NDArray:
    """wᵀMw for each row w."""
    return np.vecdot(weights @ matrix, weights)
