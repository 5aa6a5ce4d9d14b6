"""Labels as chances: their shares over seeds, and how those differ between two sweeps."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..engine.request import OTHER_AXES, PLANE
from ..engine.results import Sweep, in_order
from . import intervals


def probabilities(sweep: Sweep, labels: pd.Series) -> pd.DataFrame:
    """What `Sweep.probabilities` gives. A run with no label is left out."""
    cells = sweep.to_frame().assign(phenotype=in_order(labels, len(sweep)))
    axes = list(cells.filter([*OTHER_AXES, "alpha", *PLANE]))
    cells = cells.dropna(subset="phenotype").drop_duplicates([*axes, "seed"])
    kinds = pd.get_dummies(cells["phenotype"])
    if pd.api.types.infer_dtype(cells["phenotype"]) == "boolean":  # an answer that never came has a share of 0
        kinds = kinds.reindex(columns=[False, True], fill_value=False)
    counts = kinds.groupby([cells[axis] for axis in axes], dropna=False).sum()
    table = counts.assign(_seeds=counts.sum(axis=1)).reset_index().melt([*axes, "_seeds"], None, "phenotype", "hits")
    seeds, hits = table.pop("_seeds"), table.pop("hits")
    share = cache(lambda count, total: intervals.share(np.arange(total) < count).columns("share"))
    table = table.join(pd.DataFrame(map(share, hits, seeds))).assign(seeds=seeds)
    return table.sort_values([*axes, "phenotype"], ignore_index=True)


def contrast(first_labels: pd.Series, second_labels: pd.Series, groups: ArrayLike | None = None) -> pd.DataFrame:
    """How each phenotype's share differs between two sweeps of the same cells.

    Args:
        first_labels, second_labels: a label for each cell. They are paired by their index, so give frames from two
            sources the same one, as `set_index(["mu", "sigma"])` does. A cell that lacks either label is left out.
        groups: a name for each cell of the first, shared by those that are not independent: best its seed, if there are
            many. By default all cells with the same two labels count as one, which gives a wide interval.

    Returns:
        A row a `phenotype`: its share in the `first` and the `second`, and the paired `difference` (second less
        first) with a 95% interval.
    """
    sides = {"first": pd.Series(first_labels), "second": pd.Series(second_labels)}
    first, second = sides.values()
    if len(first) != len(second) and all(own.index.equals(pd.RangeIndex(len(own))) for own in (first, second)):
        raise ValueError(f"There are {len(second)} labels for {len(first)} cells. Index both by their cells.")
    if groups is not None and not isinstance(groups, pd.Series) and np.shape(groups) != first.shape:
        raise ValueError(f"groups must have a name for each of the {len(first)} cells.")
    if groups is not None:
        sides["group"] = groups if isinstance(groups, pd.Series) else pd.Series(np.asarray(groups), first.index)
    if not all(own.index.is_unique for own in sides.values()):
        raise ValueError("The labels are paired by their index, in which a cell must appear only once.")
    if (pairs := pd.concat(map(_by_cell, sides.values()), axis=1, keys=list(sides)).dropna()).empty:
        raise ValueError("No cell has a label in both.")
    group = pairs["group"] if groups is not None else pairs["first"].astype(str) + pairs["second"].astype(str)
    rows = []
    for name in sorted({*pairs["first"], *pairs["second"]}, key=str):
        first, second = (pairs[side].eq(name).astype(float) for side in ("first", "second"))
        row = {"phenotype": name, "first": first.mean(), "second": second.mean()}
        rows.append(row | intervals.mean(second - first, group).columns("difference"))
    return pd.DataFrame(rows)


def _by_cell(values: pd.Series) -> pd.Series:
    """With the index rounded, since 0.405 may have been worked out in two ways."""
    return values.set_axis(pd.MultiIndex.from_frame(values.index.to_frame().round(9)))
