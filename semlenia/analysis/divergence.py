"""Where two sweeps of the same task part ways (section 4.6)."""

from os.path import commonprefix

import numpy as np
import pandas as pd

from ..engine.request import AXES, OTHER_AXES
from ..engine.results import Sweep

_MUST_AGREE = ("prompt_ids", "words", "geometry", "rule", "temperature", "max_new_tokens", "suppress_eos", "decay")
_SINCE_VERSION_2 = ("prompts", "top_k", "top_p", "potential", "field", "schedule")


def compare(first: Sweep, second: Sweep) -> pd.DataFrame:
    """Find where two sweeps' texts differ.

    Args:
        first, second: sweeps from any two machines. They must be of the same task, drawn with the same noise.

    Returns:
        A row for each cell that both hold: whether its texts `differ`, and at which `step` (from 1).
    """
    if not (isinstance(first, Sweep) and isinstance(second, Sweep)):
        raise TypeError(
            "compare needs the tokens of two Sweeps, and the author's files hold none. To compare their labels, "
            "use `semlenia.contrast`."
        )
    a, b = (sweep.provenance | sweep.provenance["settings"] for sweep in (first, second))
    if "loops" in a and "loops" in b and a["loops"] != b["loops"]:
        raise ValueError("These sweeps differ in their words or weights, so their texts would differ on any hardware.")
    if unlike := [name for name in (*_MUST_AGREE, "device_noise", *_SINCE_VERSION_2) if a.get(name) != b.get(name)]:
        raise ValueError(f"These sweeps differ in {', '.join(unlike)}, so their texts would differ on any hardware.")
    frames = [sweep.to_frame() for sweep in (first, second)]
    axes = [*AXES, *(name for name in OTHER_AXES if all(name in frame for frame in frames))]
    frames = [frame[[*axes, "text", "token_ids"]].round(9).drop_duplicates(axes) for frame in frames]
    cells = frames[0].merge(frames[1], on=axes, suffixes=("", "_other"))
    if cells.empty:
        raise ValueError("These sweeps have no (μ, σ, α, seed) in common.")
    shared = [len(commonprefix(pair)) for pair in zip(cells["token_ids"], cells["token_ids_other"], strict=True)]
    differ = cells["token_ids"] != cells["token_ids_other"]
    return cells[[*axes, "text", "text_other"]].assign(differ=differ, step=np.where(differ, np.add(shared, 1), np.nan))


def on_boundary(cells: pd.DataFrame, labels: pd.Series) -> pd.Series:
    """Whether each cell of one (μ, σ) plane has a neighbour with another label."""
    row, column = (np.unique(cells[axis], return_inverse=True)[1] for axis in ("sigma", "mu"))
    plane = np.full((row.max() + 1, column.max() + 1), -1)
    plane[row, column] = pd.factorize(labels)[0]
    padded = np.pad(plane, 1, mode="edge")
    neighbours = np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])
    return pd.Series((neighbours != plane).any(0)[row, column], cells.index)
