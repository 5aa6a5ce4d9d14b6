"""The search that gave the default labeller its bounds."""

from dataclasses import replace

import numpy as np
import pandas as pd

from semlenia.phenotypes.reader import Bounds, decide

# Most results rest on solitons. So in fitting the bounds that define one, a false one counts as this many errors.
_FALSE_SOLITON = dict.fromkeys(["trace", "capture", "woven", "subject"], 3)
_CANDIDATES = {
    name: np.linspace(low, high, 13).round(3).tolist()
    for name, (low, high) in {
        "loop": (0.2, 0.8),
        "strain": (0.0, 3.0),
        "odd": (0.03, 0.27),
        "stutter": (0.02, 0.26),
        "trace": (0.0, 0.3),
        "capture": (-0.1, 0.5),
        "astray": (0.0, 0.3),
        "woven": (0.0, 0.3),
        "subject": (0.05, 0.35),
    }.items()
}


def fit(seen: pd.DataFrame, reference: pd.Series) -> Bounds:
    """The bounds that agree best with reference labels, found one at a time on a coarse grid.

    Each takes the middle of its best values, which keeps it away from the examples on either side.
    """
    bounds = Bounds(**{name: values[len(values) // 2] for name, values in _CANDIDATES.items()})
    for name in [*_CANDIDATES] * 3:
        trials = [replace(bounds, **{name: value}) for value in _CANDIDATES[name]]
        labels = np.array([decide(seen, trial) for trial in trials])
        wrong = labels != reference.to_numpy()
        cost = np.where(labels == "soliton", _FALSE_SOLITON.get(name, 1), 1)
        hits = -(wrong * cost).sum(1)
        best = np.flatnonzero(hits == hits.max())
        bounds = trials[best[len(best) // 2]]
    return bounds
