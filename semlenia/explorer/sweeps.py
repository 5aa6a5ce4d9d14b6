"""From a user's sweeps and labels to a page."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from _semlenia_shared.files import Place

from ..engine.request import OTHER_AXES
from ..engine.results import Sweep, in_order
from ..engine.substrate import Substrate
from .data import pack
from .page import write


def export(
    sweeps: Sweep | Sequence[Sweep],
    path: Place,
    substrate: Substrate | None = None,
    labels: pd.Series | Sequence[pd.Series] | None = None,
) -> None:
    """Write one explorer page, which works offline.

    Args:
        sweeps: one or more to show.
        path: the HTML file.
        substrate: the model that made them. Without it the page has no orbits, and may have no unsteered text.
        labels: for each sweep, a Series with a label for each cell: from `phenotypes.label`, or any names of your own.
    """
    sweeps = [sweeps] if isinstance(sweeps, Sweep) else sweeps
    each: Any = [None] * len(sweeps) if labels is None else [labels] if isinstance(labels, pd.Series) else labels
    if len(each) != len(sweeps):
        raise ValueError(f"There are {len(each)} sets of labels for {len(sweeps)} sweeps.")
    parts = (part for sweep, own in zip(sweeps, each, strict=True) for part in _planes(sweep, own))
    write([pack(sweep, substrate, own) for sweep, own in parts], path)


def _planes(sweep: Sweep, labels: Any) -> Iterator[tuple[Sweep, pd.Series | None]]:
    """A sweep for each prompt and temperature."""
    cells, labels = sweep.to_frame(), None if labels is None else in_order(labels, len(sweep))
    if not (axes := [name for name in OTHER_AXES if name in cells and name != "strength"]):
        yield sweep, labels
    for values, own in cells.groupby(axes, sort=False) if axes else ():
        yield sweep.where(**dict(zip(axes, values, strict=True))), None if labels is None else labels[own.index]
