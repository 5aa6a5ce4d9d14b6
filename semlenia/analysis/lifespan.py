"""How long a run lasts before it crystallizes (section 5)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..engine.text import CRYSTAL_VARIANCE, LOOP_DIST3, STEADY_WINDOW, distinct
from . import intervals

WINDOW = 50


def loop_step(tokens: Sequence[int]) -> float:
    """Find where a text falls into a loop.

    Args:
        tokens: its token ids.

    Returns:
        The step that ends the first 50 tokens with Dist-3 below 0.5. Infinite if there are none.
    """
    ends = range(WINDOW, len(tokens) + 1)
    return next((end for end in ends if distinct(tokens[end - WINDOW : end]) < LOOP_DIST3), np.inf)


def quiet_step(perplexity: np.ndarray) -> float:
    """The paper's sign of the same: the step at which the rolling PPL variance first falls below 10."""
    quiet = np.flatnonzero(pd.Series(perplexity, dtype=float).rolling(STEADY_WINDOW).var(ddof=0) < CRYSTAL_VARIANCE)
    return quiet[0] + 1 if quiet.size else np.inf


def survival(deaths: pd.Series, steps: Sequence[int]) -> pd.DataFrame:
    """The share of runs not yet in a loop after each step. All runs have one length, so none is censored early."""
    return pd.DataFrame({"step": step} | intervals.share(deaths > step).columns("alive") for step in steps)


def summary(runs: pd.DataFrame, steps: int) -> pd.DataFrame:
    """How long each method's runs last.

    Args:
        runs: a row a run, with `method`, `loop_step` and `mentions`.
        steps: their length.

    Returns:
        A row a method, with the shares that are not in a loop at token 150 and at the end. The first is
        blank for shorter runs.
    """
    rows: list[dict[str, Any]] = [
        {"method": method, "runs": len(part), "steps": steps, "median_loop_step": part["loop_step"].median()}
        | intervals.share(part["loop_step"] > 150 if steps >= 150 else []).columns("alive_150")
        | intervals.share(part["loop_step"] > steps).columns("alive_end")
        | intervals.mean(part["mentions"]).columns("mentions")
        for method, part in runs.groupby("method", sort=False)
    ]
    return pd.DataFrame(rows)
