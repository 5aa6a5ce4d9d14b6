"""What the run notebooks share: a grid from its settings, and a sweep with its unsteered control."""

from typing import Any

import numpy as np

from semlenia.engine.results import Sweep

from ..runs import Job

_MIDDLE = 0.75  # the part of a grid's μ that is not near an edge


def axes(grid: dict[str, Any]) -> dict[str, Any]:
    """A `grid` setting, as the `mu` and `sigma` of a sweep."""
    return {name: np.linspace(own["first"], own["last"], own["count"]).round(9).tolist() for name, own in grid.items()}


def centred(grid: dict[str, Any], unsteered: Sweep) -> dict[str, Any]:
    """The same, with μ moved to lie around the unsteered U if that is near an edge, since the V's tip is there."""
    plane, mu = axes(grid), grid["mu"]
    offset = unsteered.to_frame()["mean_u"].mean() - (mu["first"] + mu["last"]) / 2
    if unsteered.provenance["geometry"] != "paper" or abs(offset) < _MIDDLE * (mu["last"] - mu["first"]) / 2:
        return plane
    return plane | {"mu": np.add(plane["mu"], round(offset, 2)).round(9).tolist()}


def with_control(
    job: Job, name: str, task: tuple[Any, ...], cells: dict[str, Any], seeds: int, **sampling: Any
) -> tuple[Sweep, Sweep]:
    """The two sweeps of run/sweep.ipynb, into a subfolder. `task` is a substrate, a prompt and a kernel."""
    grid = job.sweep(f"{name}/grid", *task, **cells, **sampling)
    others = np.min(sampling["seed"]) + np.arange(max(seeds, np.size(sampling["seed"])))
    control = sampling | {"seed": others, "max_new_tokens": grid.provenance["settings"]["max_new_tokens"]}
    return grid, job.sweep(f"{name}/unsteered", *task, rule="none", **control)
