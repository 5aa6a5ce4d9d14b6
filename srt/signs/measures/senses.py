"""A sign's senses: groups of like uses, found with no sight of who wrote them."""

from collections import Counter
from itertools import combinations, cycle, islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans, vq
from scipy.optimize import linear_sum_assignment

from ...corpus.terms import terms, tokens
from .divergence import directions
from .findings import context_words
from .uses import MIN_AUTHORS

MOST, RESAMPLES = 4, 100
_AXES = (6, 3, 12)  # the main axes on which uses are grouped. The resamples take each number in turn
_CLOUDS, _CHANCE = 199, 0.05  # two senses must part better than all but this share of as many clouds with no groups


def senses_of(uses: pd.DataFrame, vectors: NDArray, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each sense and community, and the uses with their `sense`, the most typical of each first.

    Each resample of the authors is grouped anew. So an interval is wide if the senses themselves are unsure.
    """
    random, people = np.random.default_rng(seed), uses.groupby(["community", "author"]).ngroup().to_numpy()
    unit = directions(vectors.astype(float))
    main = _on_main_axes(unit)
    views = [directions(main[:, :axes]) for axes in _AXES]
    found = _grouped(uses, unit, views[0], random)
    if not found.any():  # directions hide a small sense that lies far out
        views = [main[:, :axes] for axes in _AXES]
        found = _grouped(uses, unit, views[0], random)
    count, names = found.max() + 1, sorted(uses["community"].unique())
    sides = (uses["community"].to_numpy() == np.array(names, object)[:, None]) / np.bincount(people)[people]

    def shares(senses: NDArray, times: NDArray) -> NDArray:
        return (sides * times / (sides @ times)[:, None]) @ np.eye(count)[senses]

    draws, members = [], [np.unique(people[own > 0]) for own in sides]
    for places in islice(cycle(views), RESAMPLES if count > 1 else 1):  # a lone sense has all the uses in every draw
        drawn = np.concatenate([random.choice(own, len(own)) for own in members])
        times = np.bincount(drawn, minlength=people.max() + 1)[people]
        again = _split(places, places.repeat(times, 0), count, 2, random)
        matches = linear_sum_assignment(np.eye(count)[again].T @ np.eye(count)[found], maximize=True)[1]
        draws.append(shares(matches[again], times))
    share, authors = shares(found, np.ones(len(uses))), np.array([[len(own)] for own in members])
    low, high = np.quantile(draws, [0.025, 0.975], axis=0, method="weibull")
    unseen = (1 - 0.025 ** (1 / authors)) * (count > 1)  # resampling cannot show a sense that none of them used
    columns = {"share": share, "share_low": low.clip(max=np.minimum(share, 1 - unseen))}
    columns["share_high"] = high.clip(min=np.maximum(share, unseen))
    index = pd.MultiIndex.from_product([range(1, count + 1), names], names=["sense", "community"])
    table = pd.DataFrame({name: own.T.ravel() for name, own in columns.items()}, index)

    centres = directions(np.eye(count)[found].T @ unit)
    uses = uses.assign(sense=found + 1).iloc[np.argsort(-(unit * centres[found]).sum(1), kind="stable")]
    counts = uses.groupby(["sense", "community"])["author"].agg(uses="size", authors="nunique")
    table = table.join(counts.reindex(index, fill_value=0))
    return _described(uses).merge(table.reset_index()), uses


def _on_main_axes(vectors: NDArray) -> NDArray:
    left, spread, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    return left * spread


def _grouped(uses: pd.DataFrame, unit: NDArray, places: NDArray, random: np.random.Generator) -> NDArray:
    """Each use's group, the largest being 0. There are as many as can all be told from each other."""
    for count in range(min(MOST, len(places) // MIN_AUTHORS), 1, -1) if unit.std(0).max() > 1e-6 else ():
        found = _split(places, places, count, 10, random)
        groups = [found == group for group in range(count)]
        if min(uses["author"][own].nunique() for own in groups) < MIN_AUTHORS:
            continue
        phrases = [phrase for own in groups for phrase, n in _phrases(uses[own]).most_common(1) if n >= MIN_AUTHORS]
        pairs = ((unit[one | other], one[one | other]) for one, other in combinations(groups, 2))
        if len(set(phrases)) == len(phrases) and all(_apart(*pair, random) for pair in pairs):
            return np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found]
    return np.zeros(len(places), int)


def _apart(vectors: NDArray, side: NDArray, random: np.random.Generator) -> bool:
    """Whether two groups lie further apart, for their spread, than the best halves of a normal cloud of that shape.

    The idea is that of Liu, Hayes, Nobel and Marron (2008). The real uses are the first of the clouds.
    """
    real = _on_main_axes(vectors)[:, : _AXES[0]]
    clouds = directions(np.concatenate([real[None], random.normal(size=(_CLOUDS, *real.shape)) * real.std(0)]))
    sides = clouds[..., 0] > 0
    for _ in range(8):  # k-means, on all clouds at once
        sides[0] = side
        members = np.stack([sides, ~sides], 1)
        centres = members @ clouds / members.sum(2, keepdims=True).clip(1)
        sides = (2 * clouds @ centres.mT - (centres**2).sum(2)[:, None]).argmax(2) == 0
    gaps = ((centres[:, 0] - centres[:, 1]) ** 2).sum(1)
    spreads = ((clouds - members.mT @ centres) ** 2).sum((1, 2))
    return bool((gaps * spreads[0] >= gaps[0] * spreads).mean() <= _CHANCE)


def _split(places: NDArray, known: NDArray, count: int, starts: int, random: np.random.Generator) -> NDArray:
    return vq(places, kmeans(known, count, starts, 1e-3, rng=random)[0])[0]


def _described(uses: pd.DataFrame) -> pd.DataFrame:
    """Each sense's commonest `phrases` with the sign, and the `words` that mark its sentences."""
    sign, by_sense = uses["sign"].iloc[0], uses.groupby("sense")
    words = context_words({str(sense): own["sentence"].tolist() for sense, own in by_sense}, sign)
    counts = {sense: _phrases(own) for sense, own in by_sense}
    everywhere = sum(counts.values(), Counter[str]())
    return pd.DataFrame(
        {"sense": sense, "words": ", ".join(words[str(sense)])}
        | {"phrases": ", ".join([one for one, n in own.most_common() if n > 1 and n > everywhere[one] / 2][:3])}
        for sense, own in counts.items()
    )[["sense", "phrases", "words"]]


def _phrases(uses: pd.DataFrame) -> Counter[str]:
    """The sign with the content word on either side of it, and how many authors write that."""
    found = set()
    for use in uses.itertuples():
        before, after = tokens(use.sentence[: use.start])[-1:], tokens(use.sentence[use.end :])[:1]
        found |= {(f"{word} {use.sign}", use.author) for word in terms(before)}
        found |= {(f"{use.sign} {word}", use.author) for word in terms(after)}
    return Counter(phrase for phrase, _ in sorted(found))
