"""Putting data, style and script into one file."""

import base64
import gzip
import json
import os
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd

from srt.common.files import replacing

from ..engine.request import OTHER_AXES
from ..engine.results import Sweep
from ..engine.substrate import Substrate
from ..phenotypes.taxonomy import LABELS, PHENOTYPES
from ..plots.phenotypes import colours_for, in_order
from .data import pack

_SUPPLIED = "Each colour is a label that was supplied with this sweep."


def export(
    sweeps: Sweep | Sequence[Sweep],
    path: str | os.PathLike[str],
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
    """A sweep for each prompt, strength and temperature."""
    cells, labels = sweep.to_frame(), None if labels is None else in_order(labels, len(sweep))
    if not (axes := [name for name in OTHER_AXES if name in cells]):
        yield sweep, labels
    for values, own in cells.groupby(axes, sort=False) if axes else ():
        yield sweep.where(**dict(zip(axes, values, strict=True))), None if labels is None else labels[own.index]


def write(packed: list[dict[str, Any]], path: str | os.PathLike[str], note: str = _SUPPLIED) -> None:
    """The data goes in compressed and in base 64, so no text of a model's is ever part of the markup.

    `note` says where the labels came from.
    """
    if not packed:
        raise ValueError("There is no sweep to export.")
    meanings = {phenotype: f"{meaning.capitalize()}." for phenotype, _, meaning in LABELS.values()}
    kinds = [
        (name, {"title": PHENOTYPES.get(name, name), "colour": colour, "meaning": meanings.get(name, "")})
        for name, colour in colours_for(cell["label"] for one in packed for cell in one["cells"]).items()
    ]
    varied = [name for name in packed[0]["about"] if len({str(one["about"][name]) for one in packed}) > 1]
    titled = [one | {"title": "".join([one["title"], *(f", {n} {one['about'][n]}" for n in varied)])} for one in packed]
    data = json.dumps({"sweeps": titled, "kinds": kinds, "note": note}, separators=(",", ":"), allow_nan=False)
    names = ("explorer.html", "explorer.css", "draw.js", "explorer.js")
    markup, css, *scripts = (files(__package__).joinpath(name).read_text("utf-8") for name in names)
    stored = base64.b64encode(gzip.compress(data.encode(), mtime=0)).decode()
    page = Template(markup).substitute(css=css, js="\n".join(scripts), data=stored)
    with replacing(path) as scratch:
        scratch.write_text(page, encoding="utf-8")
