"""Table 1's rule, which sees only U and perplexity."""

import numpy as np
import pandas as pd

from ..engine.results import Sweep
from ..engine.text import CRYSTAL_VARIANCE, STEADY_WINDOW
from ..method.growth import half_width

RUPTURE_PERPLEXITY = 1e3


def with_steady_state(sweep: Sweep) -> pd.DataFrame:
    """Add what Table 1's rule needs to a sweep's frame.

    Args:
        sweep: any sweep.

    Returns:
        Its frame with `ppl_var_steady`, over the last 20 tokens. A run that ended early has none.
    """
    cells = sweep.to_frame()
    variance = [trace[-STEADY_WINDOW:].var(dtype=float) for trace in cells["perplexity"]]
    lasted = cells["length"] >= max(STEADY_WINDOW, sweep.provenance["settings"]["max_new_tokens"])
    return cells.assign(ppl_var_steady=np.where(lasted, variance, np.nan))


def table1_rule(cells: pd.DataFrame, variance: str = "ppl_var_steady", rupture: bool = True) -> pd.Series:
    """Label cells by the paper's Table 1. Its rows overlap, so a loop is tested first, then rupture, then mean U.

    Args:
        cells: a frame from `with_steady_state`.
        variance: the column that holds the variance of the perplexity.
        rupture: whether to apply the test for rupture.

    Returns:
        A key of `PHENOTYPES` for each row. It is never `leap`, to which the table gives the same condition as drift.
    """
    offset, delta = cells["mean_u"] - cells["mu"], half_width(cells["sigma"])
    tests = {
        "crystal": cells[variance] < CRYSTAL_VARIANCE,
        "rupture": (cells["ppl_max"] > RUPTURE_PERPLEXITY) & rupture,
        "hijack": offset > delta,
        "soliton": offset >= -delta,
    }
    return pd.Series(np.select(list(tests.values()), list(tests), "drift"), cells.index)
