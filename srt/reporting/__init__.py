"""One offline page on a corpus: its contested signs, and its index of polarization."""

import base64
import io
import json
import os
import warnings
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from _semlenia_shared.files import write_text

from ..annotation import discovery, index
from ..annotation.readers import ENCODER, use_vectors
from ..data.corpus import Corpus
from ..data.groups import NO_AUTHORS, Periods, grouped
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
    title: str = "Contested words",
    progress: bool = True,
) -> None:
    """Write one HTML page that works offline: the signs on a plot, examples, the index and the method.

    Args:
        corpus: from `read_corpus`, best with authors.
        path: the file.
        model, signs, max_signs, reader, strata, progress: as in `contested_signs`.
        periods: of the index, as in `polarization`. The signs are scored on the whole corpus.
        title: of the page.
    """
    discovery.check_options(model, signs, _MIN_TEXTS, max_signs, reader)
    if (path := Path(path).expanduser()).is_dir():
        raise IsADirectoryError(f"{path} is a folder: name the report's file, such as report.html.")
    texts = grouped(corpus, None, strata)
    counts = discovery.counted(texts, signs, progress)
    uses, dropped = discovery.chosen_uses(texts, counts, signs, _MIN_TEXTS, max_signs)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", NO_AUTHORS)  # it has been said
        dated = texts if periods is None else grouped(corpus, periods, strata)
    try:
        indices = _index(
            index.indices(dated, counts if periods is None else discovery.counted(dated, None, progress), progress)
        )
    except ValueError as error:
        indices = {"missing": str(error)}
    vectors = use_vectors(reader, model, uses, texts, progress)
    table = discovery.ranked(texts, counts, uses, vectors, _MIN_TEXTS, progress)
    authored = "author" in corpus.to_frame()
    data = {"title": title, "communities": sorted(texts["community"].unique()), "index": indices}
    data |= {"signs": _signs(table, uses, vectors), "method": _method(corpus, texts, len(table), reader, strata)}
    data["notes"] = [NO_AUTHORS] * (not authored) + [f"Left out: {sign!r} {why}." for sign, why in dropped.items()]
    markup, css, script = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    stored = base64.b64encode(json.dumps(data, allow_nan=False).encode()).decode()  # so no user's text is ever markup
    write_text(Template(markup).substitute(css=css, js=script, data=stored), path)


def _signs(table: pd.DataFrame, uses: pd.DataFrame, vectors: NDArray) -> list[dict[str, Any]]:
    rows, found = [], uses.groupby("sign").indices
    for row in table.to_dict("records"):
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
    rows = (
        table.assign(name=index.period_names(table)).dropna(subset="index").filter(regex="^(name|authors|index|null)")
    )
    return {"image": base64.b64encode(image.getvalue()).decode(), "rows": rows.to_dict("records")}


def _method(corpus: Corpus, texts: pd.DataFrame, signs: int, reader: str, strata: str | None) -> str:
    unit = "author" if "author" in corpus.to_frame() else "text"
    by = f" by {texts['author'].nunique():,} authors" * (unit == "author")
    vector = _READERS.get(reader, f"its last state in the encoder {ENCODER if reader == 'encoder' else reader}")
    return (
        f"We analysed {len(texts):,} texts{by}, after dropping {len(corpus) - len(texts):,} near-copies, with the "
        f"package srt of semlenia. For each of {signs:,} words and phrases we took up to {discovery.USES} uses, one a "
        f"text and equally many from each community where there were enough, and represented each by {vector}. "
        "A word's divergence is the mean cosine distance between uses from different communities, less that between "
        f"uses from the same one, with each {unit} counted once and never paired with itself. "
        f"Its 95% interval resamples {unit}s. "
        f"Its p-value shuffles whole {unit}s among the communities{f', within each {strata}' * bool(strata)}, and q is "
        "that after the Benjamini–Hochberg correction. Log-odds compare the texts that hold a word, with the pooled "
        "counts as a prior (Monroe, Colaresi and Quinn, 2008). The index is the leave-out estimator of Gentzkow, "
        f"Shapiro and Taddy (2019), on content words and pairs of them, beside {index.SHUFFLES} such shuffles."
    )
