"""What the run notebooks share: a grid from its settings, and a sweep with its unsteered control."""

from typing import Any

import numpy as np

from semlenia.engine.results import Sweep

from ..runs import Job


def axes(grid: dict[str, Any]) -> dict[str, Any]:
    """A `grid` setting, as the `mu` and `sigma` of a sweep."""
    return {name: np.linspace(own["first"], own["last"], own["count"]).round(9).tolist() for name, own in grid.items()}


def with_control(
    job: Job, name: str, task: tuple[Any, ...], cells: dict[str, Any], seeds: int, **sampling: Any
) -> tuple[Sweep, Sweep]:
    """The two sweeps of run/sweep.ipynb, into a subfolder. `task` is a substrate, a prompt and a kernel."""
    grid = job.sweep(f"{name}/grid", *task, **cells, **sampling)
    others = np.min(sampling["seed"]) + np.arange(max(seeds, np.size(sampling["seed"])))
    control = sampling | {"seed": others, "max_new_tokens": grid.provenance["settings"]["max_new_tokens"]}
    return grid, job.sweep(f"{name}/unsteered", *task, rule="none", **control)
