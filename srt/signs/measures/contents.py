"""What a report says, as the plain data that its page is filled with."""

import base64
import json
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import pandas as pd

from _semlenia_shared.progress import bar

from ...corpus.groups import Periods, grouped, period_names
from ...corpus.reading import Corpus
from ...corpus.sheets import sheet_bytes
from ...corpus.units import NO_AUTHORS
from . import discovery, index, prose
from .readings import Readings, readings_in

_SHOWN = ["sign", "divergence", "divergence_low", "divergence_high", "q_value", "clear", "used_more_by", "log_odds"]
_PASSAGES = 2  # for each sense and community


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
    seed: int = 0,
    progress: bool = True,
) -> Contents:
    """Add the senses, the index and the prose to a survey of the whole corpus. The options are those of `report`."""
    known, tested, table = found.known, found.tested, found.table
    indices = _indices(found, periods, strata, seed, progress)
    shown = bar(table["sign"], "finding senses", progress)
    each = [readings_in(found, sign, seed) for sign in shown]

    notes = [*corpus.notes, *([] if tested else [NO_AUTHORS])]
    notes += [f"Left out: {sign!r} {why}." for sign, why in found.dropped.items()]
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
        "signs": list(map(_sign, each, _records(table))),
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
    found: discovery.Survey, periods: Periods, strata: str | None, seed: int, progress: bool
) -> pd.DataFrame | str:
    """The index, or why there is none. Halves that nobody asked for are kept only if both have one."""
    known = found.known
    halves = periods is None and "date" in known and known["date"].nunique() > 1
    for cuts in [2, None] if halves else [periods]:
        texts = found.texts if cuts is None else grouped(known, cuts, strata)
        counts = found.counts if cuts is None else discovery.counted(texts, None, progress)
        try:
            result: pd.DataFrame | str = index.indices(texts, counts, progress, cuts, found.tested, seed)
        except ValueError as error:
            result = str(error)
        if isinstance(result, pd.DataFrame) and result["index"].notna().all():
            break
    return result


def _sign(found: Readings, row: dict[str, Any]) -> dict[str, Any]:
    senses = dict[int, dict[str, Any]]()
    for share in _records(found.senses):
        about = {"phrases": share.pop("phrases"), "words": share.pop("words"), "shares": [], "passages": []}
        senses.setdefault(share.pop("sense"), about)["shares"].append(share)
    for _, own in groupby(_records(found.passages), itemgetter("sense", "community")):
        for one in islice(own, _PASSAGES):
            senses[one["sense"]]["passages"].append(one | {"date": one["date"] and one["date"][:10]})
    texts = [(name, int(row[f"texts_{name}"])) for name in found.senses["community"].unique()]
    return {name: row[name] for name in _SHOWN} | {
        "summary": found.summary,
        "texts": texts,
        "senses": [*senses.values()],
    }


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """What is missing or infinite becomes None."""
    return json.loads(table.to_json(orient="records", date_format="iso", double_precision=15))
