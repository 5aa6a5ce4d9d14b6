"""The model-labelled texts that the labellers are scored against."""

from collections.abc import Iterator

import pandas as pd

from semlenia.engine.results import Sweep

from ..study import Study
from .labelled import with_labels


def reference_sweeps(study: Study) -> Iterator[tuple[str, Sweep, Sweep]]:
    """Each grid's name, its labelled cells and its unsteered runs. Every profile is scored on these same texts."""
    for folder in sorted(path for path in (study.root / "data/labels").iterdir() if path.is_dir()):
        yield folder.name, Sweep.load(folder / "grid.parquet"), Sweep.load(folder / "unsteered.parquet")


def reference_cells(study: Study, labellers: pd.DataFrame) -> pd.DataFrame:
    """The texts with their `reference` label and `split`, beside the `labellers` that run/judge.ipynb stored."""
    parts = []
    for name, grid, _ in reference_sweeps(study):
        own = labellers[labellers["sweep"] == name]
        parts.append(with_labels(grid, own["default"]).assign(sweep=name, judge=own["judge"]))
    labels = pd.read_csv(study.root / "data/labels/labels.csv")
    return pd.concat(parts).merge(labels, on=["sweep", "mu", "sigma", "alpha"], validate="one_to_one")
