"""An index of polarization: how well one word gives its author's community away (Gentzkow, Shapiro and Taddy, 2019)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from tqdm import tqdm

from ...corpus.groups import Periods, grouped, require_seed, shuffles, spans
from ...corpus.reading import Corpus
from ...corpus.terms import Counts
from ...corpus.units import attributed, is_testable
from ...model import SRT
from .discovery import counted
from .uses import tally

SHUFFLES, HALVES = 199, 60
MIN_AUTHORS = 4  # of a community, so that half of them leave another when one is left out
_TERM_AUTHORS = 5  # a term that fewer use is mostly a name


def polarization(
    model: SRT | None,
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
        independent: as in `contested_signs`.
        seed: of the shuffles and the interval.
        progress: whether to show bars.

    Returns:
        A row a period, with the `index`, its 95% interval (`index_low`, `index_high`), the band in which 95% of
        made-up communities fall (`null_low`, `null_high`) and a `p_value`. With too few authors these are blank,
        and there is a `reason`.
    """
    require_seed(seed)
    texts = grouped(attributed(corpus, independent), periods, strata)
    return indices(texts, counted(texts, None, progress), progress, periods, is_testable(corpus, independent), seed)


def indices(
    texts: pd.DataFrame, counts: Counts, progress: bool, periods: Periods = None, tested: bool = True, seed: int = 0
) -> pd.DataFrame:
    """The same, from texts that are already grouped and counted."""
    held, units = tally(texts, counts, ["period", "unit", "community", "stratum"])
    rows = [
        {"period": period, "texts": (texts["period"] == period).sum(), "authors": len(own)}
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


def _row(held: csr_array, units: pd.DataFrame, progress: bool, seed: int) -> dict[str, float]:
    """A bootstrap would let an author vouch for a copy of itself, so the interval comes from random halves."""
    held = held[:, np.flatnonzero((held > 0).sum(0) >= _TERM_AUTHORS)]
    speaking = units[held.sum(1) > 0]
    kept = units.index.isin(speaking.index[speaking.groupby("community")["unit"].transform("size") >= MIN_AUTHORS])
    labels, names = pd.factorize(units["community"][kept], sort=True)
    if len(names) < 2:
        return {}
    held, random = held[np.flatnonzero(kept)], np.random.default_rng(seed)
    shares = csr_array(held / held.sum(1)[:, None])
    whole, orders = shares.tocoo(), shuffles(units["stratum"].to_numpy()[kept], SHUFFLES, random)
    shown = tqdm(orders, "made-up communities", mininterval=2, delay=2, disable=not progress)
    value, null = leave_one_out(whole, labels), np.array([leave_one_out(whole, labels[order]) for order in shown])
    half = pd.Series(labels).groupby(labels).cumcount().to_numpy() % 2 == 0
    halves = [leave_one_out(shares[some].tocoo(), labels[some]) for some in shuffles(labels, HALVES, random)[:, half]]
    margin, (low, high) = 1.96 * np.std(halves, ddof=1), np.quantile(null, [0.025, 0.975], method="weibull")
    row = {
        "index": value,
        "index_low": value - margin,
        "index_high": value + margin,
        "null_low": low,
        "null_high": high,
    }
    return row | {"p_value": (1 + (null >= value - 1e-12).sum()) / (1 + SHUFFLES), "chance": 1 / len(names)}


def leave_one_out(shares: coo_array, labels: NDArray) -> float:
    """From each author's shares of the terms [authors, terms]. A term that no other author uses says nothing."""
    sizes, side, width = np.bincount(labels), labels[shares.row], shares.shape[1]
    sums = np.bincount(side * width + shares.col, shares.data, len(sizes) * width).reshape(len(sizes), width)
    own, means = sums[side, shares.col], (sums / sizes[:, None]).sum(0)
    others, mine = means[shares.col] - own / sizes[side], (own - shares.data) / (sizes[side] - 1)
    chance = np.divide(mine, mine + others, out=np.full(len(mine), 1 / len(sizes)), where=mine + others > 1e-12)
    return float((np.bincount(side, shares.data * chance, len(sizes)) / sizes).mean())
