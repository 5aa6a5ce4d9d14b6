"""A stored grid, the unsteered runs beside it, and the default labeller's phenotypes, read with no model."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semlenia.analysis.encoder import Encoder
from semlenia.engine.results import Sweep
from semlenia.phenotypes import PHENOTYPES, label, table1_rule
from semlenia.phenotypes.rule import with_steady_state

from ..runs import Job, table


class Labelled(NamedTuple):
    grid: Sweep
    unsteered: Sweep
    cells: (
        pd.DataFrame
    )  # the grid's frame, with each cell's phenotype by the `default` labeller and by Table 1's `rule`


def labelled(folder: Path) -> Labelled:
    """From a folder that holds grid.parquet, unsteered.parquet and labels.parquet."""
    grid, unsteered = (Sweep.load(folder / f"{name}.parquet") for name in ("grid", "unsteered"))
    return Labelled(grid, unsteered, with_labels(grid, table(folder, "labels")["default"]))


def with_labels(grid: Sweep, default: pd.Series) -> pd.DataFrame:
    """A grid's frame, with the `default` labels that are given and those of Table 1's `rule`."""
    cells = with_steady_state(grid)
    return cells.assign(default=default, rule=table1_rule(cells))


def sweep_and_label(
    job: Job, name: str, task: tuple[Any, ...], encoder: Encoder, axes: dict[str, Any], seeds: int, **sampling: Any
) -> Labelled:
    """The three steps of run/sweep.ipynb, into a subfolder. `task` is a substrate, a prompt and a kernel."""
    grid = job.sweep(f"{name}/grid", *task, **axes, **sampling)
    others = np.min(sampling["seed"]) + np.arange(max(seeds, np.size(sampling["seed"])))
    unsteered = job.sweep(f"{name}/unsteered", *task, rule="none", **sampling | {"seed": others})
    job.save_table(label(grid, unsteered, encoder).to_frame("default"), f"{name}/labels")
    return labelled(job.folder / name)


def some_of_each_kind(swept: Labelled, linear: Sweep) -> pd.DataFrame:
    """From each seed, one random text of each `kind`: unsteered, linear, and each phenotype. `run` is the Run."""
    cells = pd.concat(
        [
            swept.unsteered.to_frame().assign(kind="unsteered", run=list(swept.unsteered)),
            linear.to_frame().assign(kind="linear", run=list(linear)),
            swept.cells.rename(columns={"default": "kind"}).assign(run=list(swept.grid)),
        ]
    )
    cells = cells.sample(frac=1, random_state=0).drop_duplicates(["kind", "seed"])
    order = {kind: rank for rank, kind in enumerate(["unsteered", "linear", *PHENOTYPES])}
    return cells.sort_values("kind", key=lambda kinds: kinds.map(order), kind="stable", ignore_index=True)
