"""One sign, closely: its senses, each community's share of them, and passages to quote."""

import re
from collections import defaultdict
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import srt

from ...corpus.groups import Periods
from ...corpus.reading import Corpus
from ..plots import plot_readings
from .discovery import Survey, survey
from .senses import senses_of

_PASSAGES = 3  # for each sense and community
_CLOSED = re.compile(r"[.!?…。！？।][\"”’]?\s*$")
_TOO_FEW = "Too few authors can be compared: they must be of one kind, and have written at about the same time."
_KINDS = {
    "sense": "The word itself differs more than its sentences do, which suggests another sense.",
    "topic": "Its sentences differ about as much as the word does, which suggests only another topic.",
}


@dataclass(frozen=True, repr=False)
class Readings:
    """The result of `readings`. docs/signs.md lists the columns of its three tables."""

    sign: str
    senses: pd.DataFrame  # a row for each sense and community
    passages: pd.DataFrame  # the most typical of each, by different authors
    divergence: pd.DataFrame  # the sign's row of `contested_signs`, or one for each period

    @property
    def summary(self) -> str:
        """Whether the communities differ, and in what, in plain sentences."""
        rows = self.divergence
        if "period" in rows and rows["p_value"].notna().any():
            return f"The communities clearly differ in {rows['clear'].sum()} of {len(rows)} periods."
        row = rows.iloc[0]
        if pd.isna(row["p_value"]):
            return "With no authors, it is not known whether the communities differ by more than chance."
        if row["clear"]:
            why = _KINDS.get(row["differs_in"], "These uses cannot tell another sense from another topic.")
            return f"The communities clearly use it differently. {why}"
        least = f"A divergence of about {row['detectable']:.3f} would have shown."
        return "There is no clear difference. " + (least if row["detectable"] < np.inf else _TOO_FEW)

    def plot(self) -> Figure:
        """Draw each community's share of each sense and, with periods, the divergence over time.

        Returns:
            A matplotlib figure.
        """
        return plot_readings(self.sign, self.senses, self.divergence)

    def __repr__(self) -> str:
        return f"“{self.sign}”. {self.summary}\n{self.senses.round(2).to_string(index=False)}"

    def _repr_html_(self) -> str:
        first = self.passages.drop_duplicates(["sense", "community"])
        tables = (own.to_html(index=False, na_rep="") for own in (self.senses.round(2), first))
        heading = f"<p><b>{escape(self.sign)}</b>. {self.summary}</p>"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{heading}{"".join(tables)}</div>'


def readings(
    corpus: Corpus,
    sign: str,
    *,
    periods: Periods = None,
    reader: str = "encoder",
    model: "srt.SRT | None" = None,
    strata: str | None = None,
    independent: bool = False,
    seed: int = 0,
    progress: bool = True,
) -> Readings:
    """Find a word's senses, and how much each community uses each.

    Args:
        corpus: from `read_corpus`, best with authors and dates.
        sign: a word or a phrase. One that is too rare for `contested_signs` is refused.
        periods: dates at which to cut, or a number of spans. The divergence is then given for each.
        reader, model, strata, independent, seed, progress: as in `contested_signs`.

    Returns:
        `Readings`, with the tables `senses`, `passages` and `divergence`, a `summary` and `plot()`.
    """
    if not isinstance(sign, str) or not sign.strip():
        raise ValueError("The sign must be one word or phrase.")
    found = survey(
        model,
        corpus,
        signs=[sign],
        periods=periods,
        reader=reader,
        strata=strata,
        independent=independent,
        seed=seed,
        progress=progress,
    )
    return readings_in(found, found.table["sign"][0], seed)


def readings_in(found: Survey, sign: str, seed: int) -> Readings:
    """Of one of the signs that have been surveyed."""
    uses = found.uses[found.uses["sign"] == sign]
    senses, uses = senses_of(uses, found.vectors.sign[uses.index], seed)
    if not found.tested:
        senses[["share_low", "share_high"]] = np.nan
    keys, quoted = ["sense", "community", "author"], defaultdict[Any, dict](dict)
    for place, (*group, author) in enumerate(zip(*(uses[key].tolist() for key in keys), strict=True)):
        quoted[*group].setdefault(author, place)
    uses = uses.iloc[[place for group in sorted(quoted) for place in islice(quoted[group].values(), _PASSAGES)]]
    passages = {key: uses.get(key, np.nan) for key in [*keys, "date"]}
    passages["author"] = uses["author"].where(uses["author"].isin(found.known.get("author", ())))
    passages["passage"] = list(map(_marked, uses["sentence"], found.texts["text"].iloc[uses["number"]]))
    rows = found.table[found.table["sign"] == sign]
    return Readings(sign, senses, pd.DataFrame(passages).reset_index(drop=True), rows.reset_index(drop=True))


def _marked(sentence: str, text: str) -> str:
    """With an ellipsis where a long sentence was cut."""
    before, _, after = text.partition(sentence)
    return (
        "…" * bool(before and not _CLOSED.search(before[-9:]))
        + sentence
        + "…" * bool(after and not _CLOSED.search(sentence))
    )
