"""One offline page on a corpus: its contested signs, and its index of polarization."""

import base64
import io
import json
import os
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from _semlenia_shared.files import require_page, write_text

from ..annotation import discovery, index
from ..annotation.plots import period_names, plot_polarization
from ..annotation.readings import Readings, readings_in
from ..annotation.sheets import sheet_bytes
from ..data.corpus import Corpus
from ..data.groups import Periods, grouped
from ..data.units import NO_AUTHORS, attributed, is_testable
from ..model import SRT
from . import export as exporting
from . import prose

_SHOWN = ["sign", "divergence", "divergence_low", "divergence_high", "q_value", "clear", "used_more_by", "log_odds"]


def report(
    corpus: Corpus,
    path: str | os.PathLike[str],
    *,
    model: SRT | None = None,
    signs: Sequence[str] | None = None,
    max_signs: int = 200,
    periods: Periods = None,
    reader: str = "encoder",
    strata: str | None = None,
    independent: bool = False,
    seed: int = 0,
    title: str = "Contested words",
    export: str | os.PathLike[str] | None = None,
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
    exporting.require_folder(export)
    options = signs, None, discovery.MIN_TEXTS, max_signs, reader, strata, independent, seed, progress
    found = discovery.survey(model, corpus, *options)
    known, tested, table = attributed(corpus, independent), is_testable(corpus, independent), found.table
    indices = _indices(known, found, periods, strata, tested, seed, progress)
    shown = tqdm(table["sign"], "finding senses", unit="sign", mininterval=2, delay=2, disable=not progress)
    each = [readings_in(found, sign, corpus, independent, seed) for sign in shown]

    notes = [NO_AUTHORS] * (not tested) + [f"Left out: {sign!r} {why}." for sign, why in table.attrs["dropped"].items()]
    if lost := len(corpus) - len(known):
        notes += [f"Left out: {lost:,} texts with no known author, or with no words."]
    data = {"title": title, "communities": sorted(found.texts["community"].unique()), "tested": tested, "notes": notes}
    data |= {"answer": prose.answer(found.texts, table, indices, "author" in known, tested), "index": _index(indices)}
    data |= {"method": prose.method(known, found.texts, len(table), reader, strata, tested, seed)}
    data |= {"signs": list(map(_sign, each)), "csv": base64.b64encode(sheet_bytes(table)).decode()}
    markup, css, script = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    stored = base64.b64encode(json.dumps(data, allow_nan=False).encode()).decode()  # so no user's text is ever markup
    write_text(Template(markup).substitute(css=css, js=script, data=stored), path)
    if export is not None:
        about = {"seed": int(seed), "answer": data["answer"], "method": data["method"], "notes": notes}
        exporting.write(export, table, each, indices, about)


def _indices(
    known: pd.DataFrame,
    found: discovery.Survey,
    periods: Periods,
    strata: str | None,
    tested: bool,
    seed: int,
    progress: bool,
) -> pd.DataFrame | str:
    """The index, or why there is none. Halves that nobody asked for are kept only if both have one."""
    halves = periods is None and "date" in known and known["date"].nunique() > 1
    for cuts in [2, None] if halves else [periods]:
        texts = found.texts if cuts is None else grouped(known, cuts, strata)
        counts = found.counts if cuts is None else discovery.counted(texts, None, progress)
        try:
            result: pd.DataFrame | str = index.indices(texts, counts, progress, cuts, tested, seed)
        except ValueError as error:
            result = str(error)
        if isinstance(result, pd.DataFrame) and result["index"].notna().all():
            break
    return result


def _sign(found: Readings) -> dict[str, Any]:
    row = _records(found.divergence)[0]
    passages = found.passages.assign(date=pd.to_datetime(found.passages["date"]).dt.strftime("%Y-%m-%d"))
    texts = {name: int(row[f"texts_{name}"]) for name in found.senses["community"].unique()}
    senses = [
        own.iloc[0][["phrases", "words"]].to_dict()
        | {"shares": _records(own.filter(regex="^(community|share)"))}
        | {"passages": _records(passages[passages["sense"] == sense].groupby("community").head(2))}
        for sense, own in found.senses.groupby("sense")
    ]
    return {name: row[name] for name in _SHOWN} | {
        "summary": found.summary,
        "texts": [*texts.items()],
        "senses": senses,
    }


def _index(table: pd.DataFrame | str) -> dict[str, Any]:
    if isinstance(table, str):
        return {"missing": table}
    plot_polarization(table).savefig(image := io.BytesIO(), format="png", dpi=150)
    rows = table.assign(name=period_names(table)).filter(regex="^(name|index|null|reason)")
    return {"image": base64.b64encode(image.getvalue()).decode(), "rows": _records(rows)}


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna() & (table != np.inf), None).to_dict("records")
