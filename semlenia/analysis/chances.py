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
        first_labels, second_labels: a label for each cell, in the same order. A cell that lacks either is left out.
        groups: a name for each cell, shared by those that are not independent: best its seed, if there are many. By
            default, neighbouring cells with the same two labels count as one, which says nothing of other seeds.

    Returns:
        A row a `phenotype`: its share in the `first` and the `second`, and the paired `difference` (second less
        first) with a 95% interval.
    """
    count = max(len(first_labels), len(second_labels))
    pairs = pd.DataFrame({"first": in_order(first_labels, count), "second": in_order(second_labels, count)})
    if groups is not None and np.shape(groups) != (count,):
        raise ValueError(f"groups must have a name for each of the {count} cells.")
    pairs["group"] = (pairs != pairs.shift()).any(axis=1).cumsum() if groups is None else np.asarray(groups)
    if (pairs := pairs.dropna()).empty:
        raise ValueError("No cell has a label in both.")
    rows = []
    for name in sorted({*pairs["first"], *pairs["second"]}, key=str):
        first, second = (pairs[side].eq(name).astype(float) for side in ("first", "second"))
        difference = intervals.mean(second - first, pairs["group"])
        rows.append(
            {"phenotype": name, "first": first.mean(), "second": second.mean()} | difference.columns("difference")
        )
    return pd.DataFrame(rows)
