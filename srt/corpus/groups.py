"""What is independent in a corpus: its authors, within periods and strata."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.tree import DecisionTreeClassifier

from .dates import read_dates
from .units import without_copies

Periods = int | Sequence[Any] | None
MAX_PERIODS = 1000
_SPANS, _SPAN_UNITS = 4, 12  # the most spans of time in one period, and the fewest units in one
_CLEAR_BITS = 6.0  # what a cut in time must tell of the units' communities, which chance seldom does


def grouped(texts: pd.DataFrame, periods: Periods, strata: str | None) -> pd.DataFrame:
    """From `attributed` texts, with near-copies counted once. Each has its `period`, its `unit` and its `stratum`.

    A unit is one author in one community. Its stratum is its commonest, so that its texts always move together. In a
    dated corpus, a stratum also holds only units that wrote at about the same time.
    """
    texts = texts.assign(period=_periods(texts, periods), stratum=_strata(texts, strata)).query("period >= 0")
    if texts.empty:
        raise ValueError(f"No text is dated within the periods {periods}.")
    texts = pd.concat(without_copies(own) for _, own in texts.groupby("period"))
    texts["unit"] = texts.groupby(["period", "community", "author"]).ngroup()
    commonest = (
        texts.groupby(["unit", "stratum"]).size().sort_values(kind="stable").reset_index().groupby("unit").last()
    )
    texts = texts.assign(stratum=texts["unit"].map(commonest["stratum"])).reset_index(drop=True)
    if "date" in texts:
        units = texts.groupby("unit").agg({"period": "first", "community": "first", "date": "mean"})
        eras = pd.concat(_eras(own) for _, own in units.groupby("period"))
        texts["stratum"] = texts.groupby(["stratum", texts["unit"].map(eras)]).ngroup()
    return texts


def _eras(units: pd.DataFrame) -> pd.Series:
    """Stretches of time within which it is fair to shuffle units. Those with no date have one of their own.

    Time is cut into a few spans of equally many units, and again wherever the mix of the communities clearly changes.
    """
    dated = units.dropna(subset="date")
    eras = pd.Series(-1, units.index)
    if len(dated):
        order = dated[["date"]].rank()
        tree = DecisionTreeClassifier(criterion="entropy", min_impurity_decrease=_CLEAR_BITS / len(dated))
        leaves = tree.fit(order, dated["community"]).apply(order)
        spans = _even_spans(dated["date"], int(np.clip(len(dated) // _SPAN_UNITS, 1, _SPANS)))
        eras[dated.index] = leaves * _SPANS + spans
    return eras


def paired(strata: NDArray, authors: NDArray) -> NDArray:
    """For units. An author who has several is a stratum alone, so that only that author's own sides change places."""
    several = pd.Series(authors).duplicated(keep=False)
    return np.where(several, -2 - pd.factorize(authors)[0], strata)


def require_seed(seed: int) -> None:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise ValueError(f"seed must be a whole number from 0 to {2**32 - 1:,}, not {seed!r}.")


def shuffles(strata: NDArray, count: int, random: np.random.Generator) -> NDArray:
    """Orders [count, units] in which each unit changes places only within its stratum."""
    orders = np.empty((count, len(strata)), np.int32)
    for stratum in np.unique(strata):
        own = np.flatnonzero(strata == stratum)
        orders[:, own] = random.permuted(np.tile(own, (count, 1)), axis=1)
    return orders


def spans(texts: pd.DataFrame, periods: Periods) -> pd.DataFrame:
    """Each `period`'s `first_date` and `last_date`, which are missing if it has no texts."""
    count = 1 if periods is None else periods if isinstance(periods, int) else len(periods) - 1
    dates = texts.groupby("period")["date"].agg(first_date="min", last_date="max")
    return dates.reindex(pd.RangeIndex(count, name="period")).reset_index()


def _periods(texts: pd.DataFrame, periods: Periods) -> Any:
    """Numbered from 0. A text in none has -1."""
    if periods is None:
        return 0
    if "date" not in texts or (isinstance(periods, int) and not 1 <= periods <= MAX_PERIODS):
        raise ValueError(f"periods must be from 1 to {MAX_PERIODS:,}, and needs a corpus with dates.")
    dates = texts["date"]
    if isinstance(periods, int):
        if dates.nunique() < periods:
            raise ValueError(f"{periods} periods need as many different dates, and the corpus has {dates.nunique()}.")
        return _even_spans(dates, periods)
    edges = read_dates(pd.Series([] if isinstance(periods, str) else list(map(str, periods)), dtype=str), None)
    if len(edges) < 2 or not (edges.diff().iloc[1:] > pd.Timedelta(0)).all():
        raise ValueError(f"periods must be a number, or two or more rising dates at which to cut, not {periods!r}.")
    passed = pd.concat([dates >= edge for edge in edges], axis=1).sum(axis=1)
    return (passed - 1).where(passed < len(edges), -1)


def _even_spans(dates: pd.Series, count: int) -> pd.Series:
    """Spans of about equally many rows, numbered from 0. Each has a date of its own, if there are enough."""
    ends = dates.value_counts().sort_index().cumsum()
    cuts = np.arange(1, count := min(count, len(ends)))
    nearest = np.searchsorted(ends.rolling(2).mean()[1:], ends.iloc[-1] * cuts / count) + 1  # dates before each cut
    firsts = np.maximum.accumulate(nearest - cuts).clip(0, len(ends) - count) + cuts
    return dates.map(pd.Series(np.searchsorted(firsts, range(len(ends)), "right"), ends.index)).fillna(-1).astype(int)


def _strata(texts: pd.DataFrame, strata: str | None) -> Any:
    if strata is None:
        return 0
    if strata in ("text", "community", "author") or not (strata in texts or (strata == "year" and "date" in texts)):
        raise ValueError(
            f"strata must be 'year' in a dated corpus, or a column that read_corpus was told to `keep`, not {strata!r}."
        )
    return pd.factorize(texts[strata] if strata in texts else texts["date"].dt.year)[0]


def period_names(table: pd.DataFrame) -> list[str]:
    """The periods' own names, or else their dates, as coarsely as tells them apart."""
    if "name" in table:
        return table["name"].tolist()
    if "first_date" not in table or table["first_date"].isna().all():
        return ["all texts"] * len(table)
    dated = table.dropna(subset="first_date")
    for form in ("%Y", "%b %Y", "%d %b %Y"):
        ends = zip(dated["first_date"].dt.strftime(form), dated["last_date"].dt.strftime(form), strict=True)
        if len(set(names := ["–".join(dict.fromkeys(both)) for both in ends])) == len(dated):
            break
    return pd.Series(names, dated.index).reindex(table.index, fill_value="no texts").tolist()
