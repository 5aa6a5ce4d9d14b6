"""What each system answered on each item of a test. `statistics.scored` turns that into scores and intervals."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

SHUFFLES = 20


def answers(
    systems: Mapping[str, ArrayLike], metric: str, truth: ArrayLike | None = None, groups: ArrayLike | None = None
) -> pd.DataFrame:
    """One row, with the arguments of `statistics.compare` as plain lists, which a Parquet file can hold.

    `metric` ends with the name of one in `statistics`, as "detrended Pearson" does. Any other is a mean of the values.
    """
    row: dict[str, Any] = {
        "metric": metric,
        "systems": list(systems),
        "values": [_numbers(own) for own in systems.values()],
    }
    row["truth"] = _numbers(truth)
    row["groups"] = None if groups is None else pd.factorize(np.asarray(groups))[0].tolist()
    return pd.DataFrame([row])


def _numbers(values: ArrayLike | None) -> Any:
    return None if values is None else np.asarray(values, float).tolist()


def with_shuffled(
    run: Callable[[NDArray], pd.DataFrame], labels: ArrayLike, chance: Mapping[str, float]
) -> pd.DataFrame:
    """`run` on the true labels, and on SHUFFLES shuffles of them. Those keep only metrics with a known chance."""
    true, random = np.asarray(labels), np.random.default_rng(0)
    null = pd.concat(run(random.permutation(true)) for _ in range(SHUFFLES)).assign(labels="shuffled")
    table = pd.concat([run(true).assign(labels="true"), null[null["metric"].isin(list(chance))]], ignore_index=True)
    return table.assign(chance=table["metric"].map(chance))
