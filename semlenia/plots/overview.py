"""A sweep in one picture."""

import pandas as pd
from matplotlib.figure import Figure

from ..analysis.reach import plane
from ..engine.results import Sweep
from .phase import diagram, heading, task_title
from .phenotypes import in_order, potential_and_phenotypes


def overview(sweep: Sweep, labels: pd.Series | None = None) -> Figure:
    """What `Sweep.plot` draws."""
    cells = plane(sweep)
    if min(cells["mu"].nunique(), cells["sigma"].nunique()) < 2:
        raise ValueError("A phase diagram needs at least two values each of mu and sigma: see `suggest_grid`.")
    if labels is None:
        return diagram(sweep)
    labelled = cells.assign(labels=in_order(labels, len(sweep)))
    return potential_and_phenotypes(task_title(sweep.provenance), [(heading(sweep), labelled, "labels")])
