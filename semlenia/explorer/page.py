"""Putting data, style and script into one file."""

import base64
import gzip
import json
import os
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd

from srt.common.files import replacing

from ..engine.results import Sweep
from ..engine.substrate import Substrate
from ..phenotypes.taxonomy import LABELS, PHENOTYPES
from ..plots.phenotypes import COLOURS
from .data import pack


def export(
    sweeps: Sequence[Sweep],
    path: str | os.PathLike[str],
    substrate: Substrate | None = None,
    labels: Sequence[pd.Series] | None = None,
) -> None:
    """Write one explorer page, which works offline.

    Args:
        sweeps: those to show.
        path: the HTML file.
        substrate: the model that made them. Without it the page has no orbits.
        labels: each sweep's phenotypes, from `phenotypes.label`.
    """
    each = zip(sweeps, labels or [None] * len(sweeps), strict=True)
    write([pack(sweep, substrate, own) for sweep, own in each], path)


def write(packed: list[dict[str, Any]], path: str | os.PathLike[str]) -> None:
    """The data goes in compressed and in base 64, so no text of a model's is ever part of the markup."""
    if not packed:
        raise ValueError("There is no sweep to export.")
    meanings = {phenotype: meaning for phenotype, _, meaning in LABELS.values()}
    kinds = {
        name: {"title": title, "colour": COLOURS[name], "meaning": meanings[name]} for name, title in PHENOTYPES.items()
    }
    data = json.dumps({"sweeps": packed, "phenotypes": kinds}, separators=(",", ":"), allow_nan=False)
    parts = {kind: files(__package__).joinpath(f"explorer.{kind}").read_text("utf-8") for kind in ("html", "css", "js")}
    page = Template(parts.pop("html")).substitute(
        parts, data=base64.b64encode(gzip.compress(data.encode(), mtime=0)).decode()
    )
    with replacing(path) as scratch:
        scratch.write_text(page, encoding="utf-8")
