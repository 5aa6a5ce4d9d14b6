"""One offline page on a corpus: its contested signs, and its index of polarization."""

import base64
import io
import json
import os
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from _semlenia_shared.files import require_page, write_text
from _semlenia_shared.marks import public_name

from ..annotation import discovery, index
from ..annotation.readers import ENCODER, use_vectors
from ..data.corpus import Corpus
from ..data.groups import Periods, grouped
from ..data.units import NO_AUTHORS, attributed, is_testable
from ..model import SRT

_EXAMPLES, _MIN_TEXTS = 3, 5
_READERS = {
    "words": "the bag of words of its sentence",
    "srt": "a Semiotic-Reflexive Transformer's reading of it in its sentence",
}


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
    title: str = "Contested words",
    progress: bool = True,
) -> None:
    """Write one HTML page that works offline: the signs on a plot, examples, the index and the method.

    Args:
        corpus: from `read_corpus`, best with authors.
        path: the file.
        model, signs, max_signs, reader, strata, independent, progress: as in `contested_signs`.
        periods: of the index, as in `polarization`. The signs are scored on the whole corpus.
        title: of the page.
    """
    discovery.check_options(model, signs, _MIN_TEXTS, max_signs, reader)
    require_page(path)
    known, tested = attributed(corpus, independent), is_testable(corpus, independent)
    texts = grouped(known, None, strata)
    counts = discovery.counted(texts, signs, progress)
    uses, dropped = discovery.chosen_uses(texts, counts, signs, _MIN_TEXTS, max_signs)
    dated = texts if periods is None else grouped(known, periods, strata)
    vectors = use_vectors(reader, model, uses, texts, progress)
    try:
        terms = counts if periods is None else discovery.counted(dated, None, progress)
        indices = _index(index.indices(dated, terms, progress, periods, tested))
    except ValueError as error:
        indices = {"missing": str(error)}
    table = discovery.ranked(texts, counts, uses, vectors, _MIN_TEXTS, progress)
    table = table if tested else discovery.untested(table)
    data = {"title": title, "communities": sorted(texts["community"].unique()), "index": indices, "tested": tested}
    data |= {"signs": _signs(table, uses, vectors), "method": _method(known, texts, len(table), reader, strata, tested)}
    notes = [NO_AUTHORS] * (not tested) + [f"Left out: {sign!r} {why}." for sign, why in dropped.items()]
    if lost := len(corpus) - len(known):
        notes += [f"Left out: {lost:,} texts with no known author, or with no words."]
    data["notes"] = notes
    markup, css, script = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    stored = base64.b64encode(json.dumps(data, allow_nan=False).encode()).decode()  # so no user's text is ever markup
    write_text(Template(markup).substitute(css=css, js=script, data=stored), path)


def _signs(table: pd.DataFrame, uses: pd.DataFrame, vectors: NDArray) -> list[dict[str, Any]]:
    rows, found = [], uses.groupby("sign").indices
    for row in _records(table):
        own = found[row["sign"]]
        sides = [
            {"name": name, "texts": int(row[f"texts_{name}"]), "words": row[f"words_{name}"]}
            | {"examples": discovery.typical(uses.iloc[own], vectors[own], name, _EXAMPLES)}
            for name in sorted(uses["community"].iloc[own].unique())
        ]
        shown = ("sign", "divergence", "divergence_low", "divergence_high", "q_value", "used_more_by", "log_odds")
        rows.append({name: row[name] for name in shown} | {"sides": sides})
    return rows


def _index(table: pd.DataFrame) -> dict[str, Any]:
    index.plot_polarization(table).savefig(image := io.BytesIO(), format="png", dpi=150)
    rows = table.assign(name=index.period_names(table)).filter(regex="^(name|index|null|reason)")
    return {"image": base64.b64encode(image.getvalue()).decode(), "rows": _records(rows)}


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _method(known: pd.DataFrame, texts: pd.DataFrame, signs: int, reader: str, strata: str | None, tested: bool) -> str:
    unit = "author" if "author" in known else "text"
    by = f" by {texts['author'].nunique():,} authors" * (unit == "author")
    vector = _READERS.get(
        reader, f"its last state in the encoder {ENCODER if reader == 'encoder' else public_name(reader)}"
    )
    tests = (
        f"Its 95% interval resamples {unit}s. Its p-value shuffles whole {unit}s among the communities"
        f"{f', within each {strata}' * bool(strata)}, and q is that after the Benjamini–Hochberg correction. "
    )
    return (
        f"We analysed {len(texts):,} texts{by}, after dropping markup, links and {len(known) - len(texts):,} "
        f"near-copies, with the package srt of semlenia. For each of {signs:,} words and phrases we took up to "
        f"{discovery.USES} uses, one a text and equally many from each community where there were enough, and "
        f"represented each by {vector}. A word's divergence is the mean cosine distance between uses from different "
        f"communities, less that between uses from the same one, with each {unit} counted once and never paired with "
        f"itself. {tests * tested}Log-odds compare the texts that hold a word, with the pooled counts as a prior "
        "(Monroe, Colaresi and Quinn, 2008). The index is the leave-out estimator of Gentzkow, Shapiro and Taddy "
        f"(2019), on content words and pairs of them{f', beside {index.SHUFFLES} such shuffles' * tested}."
    )
