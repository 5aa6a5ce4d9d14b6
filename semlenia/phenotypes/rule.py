"""Table 1's rule, which sees only U and perplexity."""

import numpy as np
import pandas as pd

from ..engine.results import Sweep
from ..method.growth import half_width

STEADY_WINDOW = 20  # the paper asks for a steady-state window, and does not give its length
CRYSTAL_VARIANCE = 10.0
RUPTURE_PERPLEXITY = 1e3


def with_steady_state(sweep: Sweep) -> pd.DataFrame:
    """The sweep's frame with `ppl_var_steady`, over the last tokens. A run that ended early has none."""
    cells = sweep.to_frame()
    variance = [trace[-STEADY_WINDOW:].var(dtype=float) for trace in cells["perplexity"]]
    lasted = cells["length"] >= max(STEADY_WINDOW, sweep.provenance["settings"]["max_new_tokens"])
    return cells.assign(ppl_var_steady=np.where(lasted, variance, np.nan))


def table1_rule(cells: pd.DataFrame, variance: str = "ppl_var_steady", rupture: bool = True) -> pd.Series:
    """Label each row. The table's rows overlap, so a loop is tested first, then rupture, then mean U.

    The table gives drift and the abductive leap the same condition, so this never says `leap`.
    """
    offset, delta = cells["mean_u"] - cells["mu"], half_width(cells["sigma"])
    tests = {
        "crystal": cells[variance] < CRYSTAL_VARIANCE,
        "rupture": (cells["ppl_max"] > RUPTURE_PERPLEXITY) & rupture,
        "hijack": offset > delta,
        "soliton": offset >= -delta,
    }
    return pd.Series(np.select(list(tests.values()), list(tests), "drift"), cells.index)
