"""A stored grid, the unsteered runs beside it, and their phenotypes."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from semlenia.engine.results import Sweep
from semlenia.phenotypes import label, reader, table1_rule
from semlenia.phenotypes.rule import with_steady_state

from ..runs import scored
from ..study import Study


class Labelled(NamedTuple):
    grid: Sweep
    unsteered: Sweep
    # The grid's frame, with each cell's phenotype by the `default` labeller and by Table 1's `rule`.
    cells: pd.DataFrame


def labelled(folder: Path) -> Labelled:
    """From a folder that holds grid.parquet and unsteered.parquet. A stored run's labels are read with no model."""
    grid, unsteered = _sweeps(folder)
    cells = with_steady_state(grid)
    default = scored(Study.latest or Study(), folder, labels_of)["default"]["grid"]
    return Labelled(grid, unsteered, cells.assign(default=default, rule=table1_rule(cells)))


def labels_of(study: Study, folder: Path) -> pd.DataFrame:
    """The `default` labels of the `grid`, and as a control those of the `unsteered` runs, taken for steered."""
    grid, unsteered = _sweeps(folder)
    encoder = study.encoder(study["encoder"])
    labels = label(grid, unsteered, encoder)
    blind = reader.features(unsteered, unsteered, encoder).assign(unchanged=False)
    return pd.concat({"grid": labels, "unsteered": reader.decide(blind, reader.Bounds())}).to_frame("default")


def _sweeps(folder: Path) -> tuple[Sweep, Sweep]:
    return Sweep.load(folder / "grid.parquet"), Sweep.load(folder / "unsteered.parquet")
