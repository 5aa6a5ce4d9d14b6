"""The protocol of section 6.4: a paired bootstrap, Bonferroni's correction, Cohen's d and 95% intervals.

A resample is a weight for each item, so that a metric takes all of them at once.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from _semlenia_shared.bootstrap import interval, resampled

RESAMPLES = 10_000
_AT_ONCE = 2**21  # weights


@dataclass(frozen=True)
class Metric:
    """Either the mean of a value for `each` item, or a function of the `whole`. Both take predictions and truth."""

    name: str
    each: Callable[[NDArray, NDArray], NDArray] | None = None
    whole: Callable[[NDArray, NDArray, NDArray], NDArray] | None = None

    def __call__(self, predicted: NDArray, truth: NDArray, weights: NDArray) -> NDArray:
        with np.errstate(invalid="ignore", divide="ignore"):
            if self.each:
                return _mean(self.each(predicted, truth), weights)[:, 0]
            assert self.whole
            return self.whole(predicted, truth, weights)


def _mean(values: NDArray, weights: NDArray) -> NDArray:
    return (values * weights).sum(1, keepdims=True) / weights.sum(1, keepdims=True)


def _pearson(x: NDArray, y: NDArray, weights: NDArray) -> NDArray:
    """0 where either side is constant."""
    x, y = x - _mean(x, weights), y - _mean(y, weights)
    scale = np.sqrt(_mean(x * x, weights) * _mean(y * y, weights))
    return (_mean(x * y, weights) / np.where(scale > 1e-14, scale, np.inf))[:, 0]


def _ranks(values: NDArray, weights: NDArray) -> NDArray:
    """The weight below each item, and half of the weight that ties with it."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    tied = np.add.reduceat(weights[:, np.argsort(codes)], counts.cumsum() - counts, axis=1)
    return (tied.cumsum(1) - tied / 2)[:, codes]


def _auroc(score: NDArray, truth: NDArray, weights: NDArray) -> NDArray:
    positive = weights * truth
    count = positive.sum(1)
    return ((_ranks(score, weights) * positive).sum(1) / count - count / 2) / (weights.sum(1) - count)


MEAN = Metric("mean", each=lambda values, _: values)
ERROR = Metric("absolute error", each=lambda predicted, truth: abs(predicted - truth))
ACCURACY = Metric("accuracy", each=lambda predicted, truth: (predicted == truth).astype(float))
PEARSON = Metric("Pearson", whole=_pearson)
SPEARMAN = Metric("Spearman", whole=lambda x, y, weights: _pearson(_ranks(x, weights), _ranks(y, weights), weights))
AUROC = Metric("AUROC", whole=_auroc)


def cohens_d(first: NDArray, second: NDArray) -> float:
    """The difference of the means over the pooled standard deviation."""
    spread = np.sqrt((first.var(ddof=1) + second.var(ddof=1)) / 2) if len(first) > 1 else 0
    return float((first.mean() - second.mean()) / spread) if spread else np.nan


def compare(
    systems: Mapping[str, ArrayLike],
    metric: Metric = MEAN,
    truth: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> pd.DataFrame:
    """Score several systems on the same items and the same resamples.

    Args:
        systems: each one's value or prediction for every item, by name. The first is compared with the rest.
        metric: `MEAN`, `ERROR`, `ACCURACY`, `PEARSON`, `SPEARMAN` or `AUROC`.
        truth: the right answers, for any metric but `MEAN`.
        groups: a label for each item. Those of one group are resampled together.

    Returns:
        A row a system, with its `score`. `lead` is the first system's score less this one's. `p` is two-tailed, and
        `p_bonferroni` allows for the number of comparisons. `d` is given where the metric is a mean over items.
    """
    values = {name: np.asarray(one, float) for name, one in systems.items()}
    first = next(iter(values.values()))
    wanted = np.zeros(len(first)) if truth is None else np.asarray(truth, float)
    if not len(first) or any(one.shape != wanted.shape or np.isnan(one + wanted).any() for one in values.values()):
        raise ValueError("Every system needs a number for each item, and there must be at least one item.")
    group = np.arange(len(first)) if groups is None else pd.factorize(np.asarray(groups))[0]
    count, each, parts = group.max() + 1, resampled(group, RESAMPLES), []
    while some := list(islice(each, max(1, _AT_ONCE // len(first)))):
        weights = np.array(some, float)
        parts.append([metric(one, wanted, weights) for one in values.values()])
    draws = np.hstack(parts)
    scores = [metric(one, wanted, np.ones((1, len(first))))[0] for one in values.values()]

    # Resampling cannot show what no item did. So a share of 0 or 1, or a gap that no item has, gets an exact bound.
    shares = [metric.each(one, wanted) for one in values.values()] if metric.each and metric is not ERROR else []
    are_shares = bool(shares) and np.isin(shares, (0, 1)).all()
    unseen = 1 - 0.025 ** (1 / count)

    rows = []
    for number, (name, one) in enumerate(values.items()):
        row = {"metric": metric.name, "system": name, "items": len(one), "groups": count}
        row |= _estimate("score", scores[number], draws[number])
        if are_shares and scores[number] in (0, 1):
            row |= {"score_low": max(scores[number] - unseen, 0), "score_high": min(scores[number] + unseen, 1)}
        if number:
            leads = draws[0] - draws[number]
            leads = leads[~np.isnan(leads)]
            p = min(1, 2 * (1 + min((leads <= 0).sum(), (leads >= 0).sum())) / (1 + len(leads)))
            row |= _estimate("lead", scores[0] - scores[number], leads)
            if are_shares and not leads.any():
                row |= {"lead_low": -unseen, "lead_high": unseen}
            row |= {"p": p, "p_bonferroni": min(1, p * (len(values) - 1))}
            row["d"] = cohens_d(metric.each(first, wanted), metric.each(one, wanted)) if metric.each else np.nan
        rows.append(row)
    return pd.DataFrame(rows)


def scored(answered: pd.DataFrame) -> pd.DataFrame:
    """`compare` for each row of `answers`, with that row's other columns.

    The shuffles of one test become one set of rows, with the mean over them and the range of the middle 95%.
    """
    tables, shuffles = [], dict[str, list[pd.DataFrame]]()
    for row in answered.to_dict("records"):
        named = (one for one in (ERROR, ACCURACY, PEARSON, SPEARMAN, AUROC) if row["metric"].endswith(one.name))
        systems = dict(zip(row.pop("systems"), row.pop("values"), strict=True))
        metric, truth, groups = next(named, MEAN), row.pop("truth"), row.pop("groups")
        if row.get("labels") == "shuffled":
            shuffles.setdefault(str(row), []).append(_points(systems, metric, truth).assign(**row))
        else:
            tables.append(compare(systems, metric, truth, groups).assign(**row))
    return pd.concat([*tables, *map(_over_shuffles, shuffles.values())], ignore_index=True)


def _points(systems: Mapping[str, NDArray], metric: Metric, truth: ArrayLike | None) -> pd.DataFrame:
    values = np.array(list(systems.values()), float)
    wanted, weights = np.asarray(0 if truth is None else truth, float), np.ones_like(values[:1])
    scores = np.array([metric(own, wanted, weights)[0] for own in values])
    leads = [np.nan, *(scores[0] - scores[1:])]
    return pd.DataFrame({"system": list(systems), "items": values.shape[1], "score": scores, "lead": leads})


def _over_shuffles(tables: list[pd.DataFrame]) -> pd.DataFrame:
    table = tables[0].assign(shuffles=len(tables))
    for name in ("score", "lead"):
        draws = np.array([own[name] for own in tables]).T
        table[[name, f"{name}_low", f"{name}_high"]] = [(own.mean(), *interval(own)) for own in draws]
    return table


def _estimate(name: str, value: float, draws: NDArray) -> dict[str, float]:
    low, high = interval(draws)
    return {name: float(value), f"{name}_low": low, f"{name}_high": high}
