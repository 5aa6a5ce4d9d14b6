"""One offline page on a corpus: its contested signs, and its index of polarization."""

import base64
import io
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
import pandas as pd

import srt
from _semlenia_shared.files import Place, require_page, write_text

from ..corpus.groups import Periods
from ..corpus.reading import Corpus
from .export import require_folder, write_export
from .measures.contents import contents
from .measures.discovery import survey
from .plots import plot_polarization


def report(
    corpus: Corpus,
    path: Place,
    *,
    model: "srt.SRT | None" = None,
    signs: Sequence[str] | None = None,
    max_signs: int = 200,
    periods: Periods = None,
    reader: str = "encoder",
    strata: str | None = None,
    independent: bool = False,
    seed: int = 0,
    title: str = "Contested words",
    export: Place | None = None,
    progress: bool = True,
) -> None:
    """Write one HTML page that works offline: the answer, each sign's senses and examples, the index and the method.

    Args:
        corpus: from `read_corpus`, best with authors.
        path: the file.
        model, signs, max_signs, reader, strata, independent, seed, progress: as in `contested_signs`.
        periods: of the index, as in `polarization`. By default a dated corpus is cut in two. The signs are scored on
            the whole corpus.
        title: of the page.
        export: a folder for the tables as CSV, the figures as PDF and SVG, and the seed and versions.
    """
    require_page(path)
    require_folder(export)
    found = survey(
        model,
        corpus,
        signs=signs,
        max_signs=max_signs,
        reader=reader,
        strata=strata,
        independent=independent,
        seed=seed,
        progress=progress,
    )
    data, each, indices = contents(corpus, found, reader, periods, strata, seed, progress)
    write_page(data, title, path)
    if export is not None:
        about = {name: data[name] for name in ("answer", "method", "notes")}
        write_export(export, found.table, each, indices, {"seed": int(seed)} | about)


def write_page(data: dict[str, Any], title: str, path: Place) -> None:
    """Fill the page with the `data` of `contents`, and draw its index."""
    data = data | {"title": title}
    if rows := data["index"].get("rows"):
        figure = plot_polarization(pd.DataFrame(rows).replace({None: np.nan}).infer_objects())
        figure.savefig(image := io.BytesIO(), format="png", dpi=150, metadata={"Software": None})
        data["index"] = {"rows": rows, "image": base64.b64encode(image.getvalue()).decode()}
    markup, css, script = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    stored = base64.b64encode(json.dumps(data, allow_nan=False).encode()).decode()  # so no user's text is ever markup
    write_text(Template(markup).substitute(css=css, js=script, data=stored), path)
