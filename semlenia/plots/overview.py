"""A sweep in one picture."""

import pandas as pd
from matplotlib.figure import Figure

from ..analysis.reach import plane
from ..engine.results import Sweep, in_order
from .phase import diagram, heading, task_title
from .phenotypes import chances, potential_and_phenotypes


def overview(sweep: Sweep, labels: pd.Series | None = None) -> Figure:
    """What `Sweep.plot` draws."""
    cells = plane(sweep)
    if min(cells["mu"].nunique(), cells["sigma"].nunique()) < 2:
        raise ValueError("A phase diagram needs at least two values each of mu and sigma: see `suggest_grid`.")
    if labels is None:
        return diagram(sweep)
    labelled = cells.assign(labels=in_order(labels, len(sweep)))
    if cells["seed"].nunique() > 1:
        return chances(f"{task_title(sweep.provenance)}\n{heading(sweep)}", labelled, "labels")
    return potential_and_phenotypes(task_title(sweep.provenance), [(heading(sweep), labelled, "labels")])
