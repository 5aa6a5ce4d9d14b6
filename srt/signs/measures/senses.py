"""A sign's senses: groups of like uses, found with no sight of who wrote them."""

from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from ...corpus.terms import neighbours
from .clusters import apart, split
from .divergence import directions, resampled
from .findings import context_words
from .uses import MIN_AUTHORS

MOST, RESAMPLES = 4, 34  # the most senses, and the resamples for each number of axes
_AXES = (6, 3, 12)  # the main axes on which uses are grouped. The senses themselves take the first number


def senses_of(uses: pd.DataFrame, vectors: NDArray, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each sense and community, and the uses with their `sense`, the most typical of each first."""
    random, seen = np.random.default_rng(seed), _Uses(uses, vectors)
    views = [directions(seen.places[:, :axes]) for axes in _AXES]
    found = seen.grouped(views[0], random)
    if not found.any():  # directions hide a small sense that lies far out
        views = [seen.places[:, :axes] for axes in _AXES]
        found = seen.grouped(views[0], random)
    side, names = pd.factorize(uses["community"], sort=True)
    sides = side == np.arange(len(names))[:, None]
    senses = found == np.arange(found.max() + 1)[:, None]
    shares = _shares(found, sides, pd.factorize(seen.authors * len(names) + side)[0], views, random)
    rows = []
    for sense, described in enumerate(seen.described(senses)):
        for place, name in enumerate(names):
            own = senses[sense] & sides[place]
            share = {column: values[place, sense] for column, values in shares.items()}
            counts = {"uses": own.sum(), "authors": len(set(seen.authors[own]))}
            rows.append({"sense": sense + 1, **described, "community": name, **share, **counts})
    centres = directions(senses @ seen.points)
    typical = (seen.points * centres[found]).sum(1)
    return pd.DataFrame(rows), uses.assign(sense=found + 1).iloc[np.argsort(-typical, kind="stable")]


def _shares(
    found: NDArray, sides: NDArray, people: NDArray, views: list[NDArray], random: np.random.Generator
) -> dict[str, NDArray]:
    """Each community's share of each sense [communities, senses], with its interval.

    Each resample of the authors is grouped anew. So an interval is wide if the senses themselves are unsure.
    """
    count, members = found.max() + 1, [np.unique(people[own]) for own in sides]
    one_hot, sides = np.eye(count), sides / np.bincount(people)[people]
    authors = np.array([[len(own)] for own in members])
    draws = [share := sides @ one_hot[found] / authors]
    for places in views if count > 1 else ():  # a lone sense has all the uses in every draw
        times = resampled(members, RESAMPLES, random)[:, people].astype(float)
        for drawn, again in zip(times, split(places, times, count, 2, random), strict=True):
            matches = linear_sum_assignment(one_hot[again].T @ one_hot[found], maximize=True)[1]
            draws.append(sides * drawn @ one_hot[matches[again]] / authors)
    low, high = np.quantile(draws, [0.025, 0.975], axis=0, method="weibull")
    unseen = (1 - 0.025 ** (1 / authors)) * (count > 1)  # resampling cannot show a sense that none of them used
    low, high = low.clip(max=np.minimum(share, 1 - unseen)), high.clip(min=np.maximum(share, unseen))
    return {"share": share, "share_low": low, "share_high": high}


def _on_main_axes(points: NDArray, axes: int) -> NDArray[np.float32]:
    """Where some uses lie on their first principal components, which are found from the matrix's shorter side."""
    centred = points - points.mean(0)
    few = len(centred) <= centred.shape[1]
    products = centred @ centred.T if few else centred.T @ centred
    variances, vectors = np.linalg.eigh(products.astype(float))
    places = vectors * np.sqrt(variances.clip(0)) if few else centred @ vectors
    return places[:, ::-1][:, :axes].astype(np.float32)


class _Uses:
    """Those of one sign. A group of them is a mask."""

    def __init__(self, uses: pd.DataFrame, vectors: NDArray) -> None:
        self.points = directions(vectors[:, vectors.any(0)])  # most columns of a bag of words are empty
        self.places = _on_main_axes(self.points, len(vectors))  # the same distances, in no more columns than uses
        self.authors = pd.factorize(uses["author"])[0]
        self._sign, self._sentences = uses["sign"].iloc[0], uses["sentence"].to_numpy()
        self._neighbours = list(map(neighbours, self._sentences, uses["start"], uses["end"]))

    def grouped(self, places: NDArray, random: np.random.Generator) -> NDArray:
        """Each use's group, the largest being 0. There are as many as can all be told from each other."""
        varied = self.points.var(0).sum() > 1e-6
        for count in range(min(MOST, len(places) // MIN_AUTHORS), 1, -1) if varied else ():
            (found,) = split(places, np.ones((1, len(places))), count, 10, random)
            if self._differ([found == group for group in range(count)], random):
                return np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found]
        return np.zeros(len(places), int)

    def described(self, groups: NDArray) -> list[dict[str, str]]:
        """Each group's commonest `phrases` with the sign, and the `words` that mark its sentences."""
        words = context_words(dict(enumerate(self._sentences[own] for own in groups)), self._sign)
        counts = list(map(self._phrases, groups))
        everywhere = sum(counts, Counter[str]())
        phrases = ([one for one, n in own.most_common() if n > 1 and n > everywhere[one] / 2] for own in counts)
        return [{"phrases": ", ".join(own[:3]), "words": ", ".join(words[n])} for n, own in enumerate(phrases)]

    def _differ(self, groups: list[NDArray], random: np.random.Generator) -> bool:
        if min(len(set(self.authors[own])) for own in groups) < MIN_AUTHORS:
            return False
        phrases = [phrase for own in groups for phrase, n in self._phrases(own).most_common(1) if n >= MIN_AUTHORS]
        pairs = ((one | other, one) for one, other in combinations(groups, 2))
        each = (apart(_on_main_axes(self.places[both], _AXES[0]), one[both], random) for both, one in pairs)
        return len(set(phrases)) == len(phrases) and all(each)

    def _phrases(self, group: NDArray) -> Counter[str]:
        """The sign with the content word on either side of it, and how many authors write that."""
        found = set()
        for use in np.flatnonzero(group):
            before, after = self._neighbours[use]
            found |= {(f"{word} {self._sign}", self.authors[use]) for word in before}
            found |= {(f"{self._sign} {word}", self.authors[use]) for word in after}
        return Counter(sorted(phrase for phrase, _ in found))
