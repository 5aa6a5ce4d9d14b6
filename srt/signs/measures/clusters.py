"""K-means on many small problems at once. A report has thousands, and a library would take them one by one."""

import numpy as np
from numpy.typing import NDArray

from .divergence import directions

_ROUNDS = 8
_CLOUDS, _CHANCE = (24, 50, 125), 0.05  # two groups must part better than all but this share of clouds with no groups


def split(places: NDArray, times: NDArray, count: int, starts: int, random: np.random.Generator) -> NDArray:
    """Each point's group [draws, points], from the best of some `starts`. A draw counts each point so many `times`."""
    weights = times.repeat(starts, 0).astype(np.float32)
    first = places[np.argsort(-weights / random.exponential(size=weights.shape))[:, :count]]
    members = _nearest(places, first)
    for _ in range(_ROUNDS):
        centres, sizes = _centres(places, members * weights[:, None])
        members = _nearest(places, centres)
    best = (sizes * np.vecdot(centres, centres)).sum(1).reshape(-1, starts).argmax(1)  # which leaves least spread
    return members[np.arange(len(times)) * starts + best].argmax(1)


def apart(places: NDArray, side: NDArray, random: np.random.Generator) -> bool:
    """Whether two groups lie further apart, for their spread, than the best halves of a normal cloud of that shape.

    The idea is that of Liu, Hayes, Nobel and Marron (2008). No more clouds are drawn once the answer is no.
    """
    real, beaten = _parting(directions(places)[None], np.array([[side, ~side]])), 1
    for count in _CLOUDS:
        clouds = directions(random.standard_normal((count, *places.shape), np.float32) * places.std(0))
        members = np.stack([clouds[..., 0] > 0, clouds[..., 0] <= 0], 1)
        for _ in range(_ROUNDS - 1):
            members = _nearest(clouds, _centres(clouds, members)[0])
        beaten += (_parting(clouds, members) >= real).sum()
        if beaten > _CHANCE * (1 + sum(_CLOUDS)):
            return False
    return True


def _parting(places: NDArray, members: NDArray) -> NDArray:
    """The squared gap between two groups, over the spread within them."""
    centres, sizes = _centres(places, members)
    spreads = (places**2).sum((1, 2)) - (sizes * np.vecdot(centres, centres)).sum(1)
    return ((centres[:, 0] - centres[:, 1]) ** 2).sum(1) / spreads.clip(1e-4)


def _centres(places: NDArray, members: NDArray) -> tuple[NDArray, NDArray]:
    """Those of the groups [problems, groups, points], and their sizes."""
    sizes = members.sum(2, np.float32)
    return members @ places / sizes.clip(1)[..., None], sizes


def _nearest(places: NDArray, centres: NDArray) -> NDArray[np.bool_]:
    """Whether each point belongs to each centre [problems, groups, points]."""
    closeness = centres @ places.mT - np.vecdot(centres, centres)[..., None] / 2
    return closeness == closeness.max(1, keepdims=True)
