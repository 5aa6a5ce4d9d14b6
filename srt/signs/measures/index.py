"""An index of polarization: how well one word gives its author's community away (Gentzkow, Shapiro and Taddy, 2019)."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

import srt
from _semlenia_shared.progress import bar

from ...corpus.groups import Periods, grouped, paired, period_names, require_seed, shuffles, spans
from ...corpus.reading import Corpus
from ...corpus.terms import Counts
from ...corpus.units import attributed, is_testable
from .discovery import counted
from .uses import tally

SHUFFLES, HALVES = 199, 60
MIN_AUTHORS = 4  # of a community, so that half of them leave another when one is left out
_TERM_AUTHORS = 5  # a term that fewer use is mostly a name


def polarization(
    model: "srt.SRT | None",
    corpus: Corpus,
    *,
    periods: Periods = None,
    strata: str | None = None,
    independent: bool = False,
    seed: int = 0,
    progress: bool = True,
) -> pd.DataFrame:
    """How far apart the communities' words are, period by period.

    The index is the chance that an observer, who has read every other author, gives to an author's true community
    after one content word or phrase. With two communities, 0.5 is no difference.

    Args:
        model: may be None. The index is a count of words, which tells parties apart better than an SRT does.
        corpus: from `read_corpus`, best with authors.
        periods: dates at which to cut, so that ["2013", "2021", "2023"] gives two periods, or a number of spans of
            equally many texts. By default the corpus is one period.
        strata: "year", or a column that `read_corpus` kept. Authors are then shuffled only among their own kind.
            In a dated corpus they are always shuffled only among those who wrote at about the same time.
        independent: as in `contested_signs`.
        seed: of the shuffles and the interval.
        progress: whether to show bars.

    Returns:
        A row a period, with the `index`, its 95% interval (`index_low`, `index_high`), the band in which 95% of
        made-up communities fall (`null_low`, `null_high`) and a `p_value`. With too few authors these are blank,
        and there is a `reason`. It compares the `communities`, which have those `texts` and `authors`. Any with fewer
        than four authors is `left_out`. Two periods can be compared only if their `communities` are the same.
    """
    require_seed(seed)
    texts = grouped(attributed(corpus, independent), periods, strata)
    table = indices(texts, counted(texts, None, progress), progress, periods, is_testable(corpus, independent), seed)
    for note in left_out(table):
        warnings.warn(note, stacklevel=2)
    return table


def left_out(table: pd.DataFrame) -> list[str]:
    """A sentence for each period whose index leaves out a community."""
    return [
        f"Left out of the index for {name}, with fewer than {MIN_AUTHORS} authors: {communities}."
        for name, communities in zip(period_names(table), table["left_out"].fillna(""), strict=True)
        if communities
    ]


def indices(
    texts: pd.DataFrame, counts: Counts, progress: bool, periods: Periods = None, tested: bool = True, seed: int = 0
) -> pd.DataFrame:
    """The same, from texts that are already grouped and counted."""
    held, units = tally(texts, counts, ["period", "unit", "community", "stratum", "author"])
    units["texts"] = units["unit"].map(texts["unit"].value_counts())
    rows = [
        {"period": period, "texts": own["texts"].sum(), "authors": own["author"].nunique()}
        | _row(held[own.index.to_numpy()], own, progress, seed)
        for period, own in units.groupby("period")
    ]
    table = pd.DataFrame(rows)
    need = f"the index needs {MIN_AUTHORS} authors in each of two communities, and words that {_TERM_AUTHORS} share."
    if "index" not in table:
        raise ValueError(f"Too little data: {'in one period, ' * (periods is not None)}{need}")
    if not tested:
        table[["index_low", "index_high", "null_low", "null_high", "p_value"]] = np.nan
    if "date" in texts:
        table = spans(texts, periods).merge(table, how="left").fillna({"texts": 0, "authors": 0})
        table = table.astype({"texts": int, "authors": int})
    reasons = pd.Series(f"Too little data: {need}", table.index).where(table["index"].isna())
    return table if periods is None else table.assign(reason=reasons)


def _row(held: csr_array, units: pd.DataFrame, progress: bool, seed: int) -> dict[str, Any]:
    """A bootstrap would let an author vouch for a copy of itself, so the interval comes from random halves."""
    held = held[:, np.flatnonzero((held > 0).sum(0) >= _TERM_AUTHORS)]
    speaking = units[held.sum(1) > 0]
    kept = speaking[speaking.groupby("community")["unit"].transform("size") >= MIN_AUTHORS]
    labels, names = pd.factorize(kept["community"], sort=True)
    if len(names) < 2:
        return {}
    held, authors = held[units.index.get_indexer(kept.index)], pd.factorize(kept["author"])[0]
    random, index = np.random.default_rng(seed), LeaveOut(held, authors)
    orders = shuffles(paired(kept["stratum"].to_numpy(), authors), SHUFFLES, random)
    shown = bar(orders, "made-up communities", progress)
    value, null = index(labels), np.array([index(labels[order]) for order in shown])
    half = pd.Series(labels).groupby(labels).cumcount().to_numpy() % 2 == 0
    halves = [LeaveOut(held[some], authors[some])(labels[some]) for some in shuffles(labels, HALVES, random)[:, half]]
    margin = 1.96 * np.std(halves, ddof=1)
    low, high = np.quantile(null, [0.025, 0.975], method="weibull")
    return {
        "texts": kept["texts"].sum(),
        "authors": authors.max() + 1,
        "index": value,
        "index_low": value - margin,
        "index_high": value + margin,
        "null_low": low,
        "null_high": high,
        "p_value": (1 + (null >= value - 1e-12).sum()) / (1 + SHUFFLES),
        "chance": 1 / len(names),
        "communities": ", ".join(names),
        "left_out": ", ".join(sorted({*units["community"]} - {*names})),
    }


class LeaveOut:
    """The index for any labels of some units, from their counts [units, terms].

    The observer pools the counts of each community, less all that the author wrote in any of them. A term that no other
    author uses says nothing.
    """

    def __init__(self, counts: csr_array, authors: NDArray) -> None:
        self._said, self._totals = counts.tocoo(), counts.sum(1).astype(float)
        self._shares = self._said.data / self._totals[self._said.row]
        # Each entry beside each unit of its author, and that unit's count of the entry's term.
        members = csr_array((np.ones(len(authors)), (np.arange(len(authors)), authors)))
        self._entry, self._unit = (members @ members.T)[self._said.row].nonzero()
        self._count = counts[self._unit, self._said.col[self._entry]]

    def __call__(self, labels: NDArray) -> float:
        said, entry, unit, sizes = self._said, self._entry, self._unit, np.bincount(labels)
        sums = np.bincount(labels[said.row] * said.shape[1] + said.col, said.data, len(sizes) * said.shape[1])
        sums, totals = sums.reshape(len(sizes), -1), np.bincount(labels, self._totals)
        side, term = labels[unit], said.col[entry]
        without = (sums[side, term] - self._count) / np.maximum(totals[side] - self._totals[unit], 1)
        rates = sums / totals[:, None]
        everyone = rates.sum(0)[said.col] + np.bincount(entry, without - rates[side, term])
        mine = np.bincount(entry, without * (unit == said.row[entry]))
        chance = np.divide(mine, everyone, out=np.full(len(mine), 1 / len(sizes)), where=everyone > 1e-12)
        return float((np.bincount(labels[said.row], self._shares * chance) / sizes).mean())
