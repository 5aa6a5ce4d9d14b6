"""Traces as the rows of a sweep."""

from functools import cache
from typing import Any

import pandas as pd

from ..method.spelling import Speller
from .traces import Traces


def table(tokenizer: Any, cells: pd.DataFrame, traces: Traces, after: list[int]) -> pd.DataFrame:
    """`after` is the last token of each cell's prompt. A strength or temperature that all share gets no column."""
    plain, special = Speller(tokenizer, special=False), Speller(tokenizer)
    spelt = cache(lambda ids, last: (plain.text(ids, last), special.pieces(ids, last)))

    def cut(rows: Any) -> list[Any]:
        return [row[:length].copy() for row, length in zip(rows, traces.length, strict=True)]

    ids = [row.tolist() for row in cut(traces.token_ids)]
    texts, tokens = zip(*map(spelt, map(tuple, ids), after), strict=True)
    potential, growth, stress = (cut(traces.signals[:, :, 0, signal]) for signal in range(3))
    columns = {"text": texts, "token_ids": ids, "tokens": list(map(list, tokens)), "potential": potential}
    columns |= {"growth": growth, "perplexity": cut(traces.perplexity), "stress": stress, "loss": cut(traces.loss)}
    columns |= {name: cells[name] for name in ("strength", "temperature") if cells[name].nunique() > 1}
    if traces.signals.shape[2] > 1:
        columns["others"] = [row.ravel() for row in cut(traces.signals[:, :, 1:])]
    return cells[["mu", "sigma", "alpha", "seed"]].assign(**columns)
