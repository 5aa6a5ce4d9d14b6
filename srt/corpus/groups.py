"""What is independent in a corpus: its authors, within periods and strata."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .dates import read_dates
from .units import without_copies

Periods = int | Sequence[Any] | None
MAX_PERIODS = 1000


def grouped(texts: pd.DataFrame, periods: Periods, strata: str | None) -> pd.DataFrame:
    """From `attributed` texts, with near-copies counted once. Each has its `period`, its `unit` and its `stratum`.

    A unit is one author in one community. Its stratum is its commonest, so that its texts always move together.
    """
    texts = texts.assign(period=_periods(texts, periods), stratum=_strata(texts, strata)).query("period >= 0")
    if texts.empty:
        raise ValueError(f"No text is dated within the periods {periods}.")
    texts = pd.concat(without_copies(own) for _, own in texts.groupby("period"))
    texts["unit"] = texts.groupby(["period", "community", "author"]).ngroup()
    commonest = (
        texts.groupby(["unit", "stratum"]).size().sort_values(kind="stable").reset_index().groupby("unit").last()
    )
    return texts.assign(stratum=texts["unit"].map(commonest["stratum"])).reset_index(drop=True)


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
        return ((dates.rank(method="min") - 1) * periods // dates.count()).fillna(-1).astype(int)
    edges = read_dates(pd.Series([] if isinstance(periods, str) else list(map(str, periods)), dtype=str), None)
    if len(edges) < 2 or not (edges.diff().iloc[1:] > pd.Timedelta(0)).all():
        raise ValueError(f"periods must be a number, or two or more rising dates at which to cut, not {periods!r}.")
    passed = pd.concat([dates >= edge for edge in edges], axis=1).sum(axis=1)
    return (passed - 1).where(passed < len(edges), -1)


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
