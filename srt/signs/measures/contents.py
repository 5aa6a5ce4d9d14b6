"""What a report says, as the plain data that its page is filled with."""

import base64
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from _semlenia_shared.progress import bar

from ...corpus.groups import Periods, grouped, period_names
from ...corpus.reading import Corpus
from ...corpus.sheets import sheet_bytes
from ...corpus.units import NO_AUTHORS, attributed, is_testable
from . import discovery, index, prose
from .readings import Readings, readings_in

_SHOWN = ["sign", "divergence", "divergence_low", "divergence_high", "q_value", "clear", "used_more_by", "log_odds"]


class Contents(NamedTuple):
    data: dict[str, Any]  # JSON values, for the page
    readings: list[Readings]  # of each sign
    indices: pd.DataFrame | str  # the index by period, or why there is none


def contents(
    corpus: Corpus,
    found: discovery.Survey,
    reader: str,
    periods: Periods = None,
    strata: str | None = None,
    independent: bool = False,
    seed: int = 0,
    progress: bool = True,
) -> Contents:
    """Add the senses, the index and the prose to a survey of the whole corpus. The options are those of `report`."""
    known = attributed(corpus, independent)
    tested = is_testable(corpus, independent)
    table = found.table
    indices = _indices(known, found, periods, strata, tested, seed, progress)
    shown = bar(table["sign"], "finding senses", progress)
    each = [readings_in(found, sign, corpus, independent, seed) for sign in shown]

    notes = [*corpus.notes, *([] if tested else [NO_AUTHORS])]
    notes += [f"Left out: {sign!r} {why}." for sign, why in table.attrs["dropped"].items()]
    if lost := len(corpus) - len(known):
        notes.append(f"Left out: {lost:,} texts with no known author, or with no words of their own.")
    if unscored := sorted({*corpus.communities} - {*found.uses["community"]}):
        notes.append(f"Left out of every word's score, with too few uses or authors: {', '.join(unscored)}.")
    if isinstance(indices, pd.DataFrame):
        notes += index.left_out(indices)
    data = {
        "communities": sorted(found.texts["community"].unique()),
        "tested": tested,
        "named": "author" in known,
        "notes": notes,
        "answer": prose.answer(found.texts, table, indices, "author" in known, tested),
        "index": _index(indices),
        "method": prose.method(known, found.texts, len(table), reader, strata, tested, seed),
        "signs": list(map(_sign, each)),
        "csv": base64.b64encode(sheet_bytes(table)).decode(),
    }
    return Contents(data, each, indices)


def _index(table: pd.DataFrame | str) -> dict[str, Any]:
    if isinstance(table, str):
        return {"missing": table}
    return {
        "rows": _records(table.assign(name=period_names(table)).filter(regex="^(name|index|null|reason|communities)"))
    }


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
        | {"shares": _records(own.filter(regex="^(community|share|uses|authors)"))}
        | {"passages": _records(passages[passages["sense"] == sense].groupby("community").head(2))}
        for sense, own in found.senses.groupby("sense")
    ]
    return {name: row[name] for name in _SHOWN} | {
        "summary": found.summary,
        "texts": [*texts.items()],
        "senses": senses,
    }


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna() & (table != np.inf), None).to_dict("records")
