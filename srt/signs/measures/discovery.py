"""Annotation phase 1: which signs do the communities use differently?"""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import srt
from _semlenia_shared.progress import bar

from ...corpus.cleaning import cleaned
from ...corpus.groups import Periods, grouped, require_seed, spans
from ...corpus.reading import Corpus
from ...corpus.terms import Counts, count, spelt, tokens
from ...corpus.units import attributed, is_testable
from .divergence import assess, directions, divergence, in_order, judged, kind, variation
from .findings import context_words, leaning
from .readers import Vectors, use_vectors
from .uses import MIN_AUTHORS, default_signs, find_uses, tally

USES = 120  # of one sign, over all communities: enough for its score, and it bounds the cost
MIN_TEXTS, MAX_SIGNS = 5, 20_000


class TooRareError(ValueError):
    """No sign has enough uses to be scored."""


class Survey(NamedTuple):
    """The table of `contested_signs`, with what it was worked out from."""

    table: pd.DataFrame
    dropped: dict[str, str]  # why each sign that was asked for has no row
    known: pd.DataFrame  # the `attributed` texts
    tested: bool
    texts: pd.DataFrame
    counts: Counts
    uses: pd.DataFrame
    vectors: Vectors


def contested_signs(
    model: "srt.SRT | None",
    corpus: Corpus,
    *,
    signs: Sequence[str] | None = None,
    periods: Periods = None,
    min_texts: int = MIN_TEXTS,
    max_signs: int = 300,
    reader: str = "encoder",
    strata: str | None = None,
    independent: bool = False,
    seed: int = 0,
    progress: bool = True,
) -> pd.DataFrame:
    """Words by how differently the communities use them, most contested first. docs/signs.md lists the columns.

    The `clear` ones, which differ by more than chance, come first. Each part is in the order of the divergence.

    Args:
        model: an SRT, for reader="srt". The other readers need none, so it may be None.
        corpus: from `read_corpus`. Shuffles and intervals go by its authors.
        signs: words or phrases to score. By default, `max_signs` common ones that belong to a topic.
        periods: dates at which to cut a dated corpus, or a number of spans of equally many texts. Each sign gets a
            row in each, which is blank and has a `reason` if the sign is too rare there.
        min_texts: a sign is scored if at least two communities use it in this many different texts.
        max_signs: the most signs to choose.
        reader: what turns each use into a vector: "encoder" (a download of 440 MB), the name or folder of another
            encoder, "words" for a bag of words, or "srt".
        strata: "year", or a column that `read_corpus` kept. Authors are then shuffled only among their own kind.
            In a dated corpus they are always shuffled only among those who wrote at about the same time.
        independent: your word that each text with no known author is by one of its own. Without that, such texts are
            left out or, if no author is known at all, there are no p-values or intervals.
        seed: of the choice of uses, the shuffles and the intervals.
        progress: whether to show bars.

    Returns:
        A row a `sign`, with its `divergence`, a p-value, and each community's context words and a typical example.
        A sign that was asked for and left out is named in a warning, and in `attrs["dropped"]`.
    """
    return survey(**locals()).table


def survey(
    model: "srt.SRT | None",
    corpus: Corpus,
    *,
    signs: Sequence[str] | None = None,
    periods: Periods = None,
    min_texts: int = MIN_TEXTS,
    max_signs: int = 300,
    reader: str,
    strata: str | None = None,
    independent: bool = False,
    seed: int = 0,
    progress: bool = True,
) -> Survey:
    """The steps of `contested_signs`."""
    _check_options(signs, min_texts, max_signs)
    require_seed(seed)
    known, tested = attributed(corpus, independent), is_testable(corpus, independent)
    texts = grouped(known, periods, strata)
    counts = counted(texts, signs, progress)
    uses, dropped = chosen_uses(texts, counts, signs, min_texts, max_signs, seed)
    vectors = use_vectors(reader, model, uses, texts, progress, seed)
    table = ranked(texts, counts, uses, vectors, min_texts, progress, seed)
    table = table if tested else _untested(table)
    table = table.drop(columns="period") if periods is None else _by_period(table, texts, counts, periods, min_texts)
    table.attrs["dropped"] = dropped
    table = table.drop(columns=[] if periods is None and "date" in texts else "trend")
    return Survey(table, dropped, known, tested, texts, counts, uses, vectors)


def _check_options(signs: Sequence[str] | None, min_texts: int, max_signs: int) -> None:
    """Refuse bad ones before any long work."""
    listed = signs is None or (len(signs) and all(isinstance(sign, str) and sign.strip() for sign in signs))
    if isinstance(signs, str) or not listed:
        raise ValueError("signs must be a list of words or phrases.")
    if min_texts < 3 or max_signs < 1:
        raise ValueError("min_texts must be at least 3, and max_signs at least 1.")
    if (max_signs if signs is None else len(signs)) > MAX_SIGNS:
        raise ValueError(f"At most {MAX_SIGNS:,} signs can be scored at once.")


def counted(texts: pd.DataFrame, signs: Sequence[str] | None, progress: bool) -> Counts:
    """Which of the texts hold each term and sign."""
    shown = bar(texts["text"], "counting", progress)
    return count(shown, [] if signs is None else list(map(_cleaned, signs)))


def chosen_uses(
    texts: pd.DataFrame, counts: Counts, signs: Sequence[str] | None, min_texts: int, max_signs: int, seed: int = 0
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The uses to read, and why each sign that was asked for has none."""
    asked = [] if signs is None else list(dict.fromkeys(spelt(tokens(_cleaned(sign))) for sign in signs))
    most = max(min_texts, USES // texts["community"].nunique())
    found = find_uses(texts, counts, asked or default_signs(texts, counts, max_signs), most, not asked, seed)
    sides = found.groupby(["sign", "period", "community"])["unit"]
    uses = found[(sides.transform("size") >= min_texts) & (sides.transform("nunique") >= MIN_AUTHORS)]
    uses = uses[uses.groupby(["sign", "period"])["community"].transform("nunique") > 1].reset_index(drop=True)
    need = _need(min_texts) + " in one period" * (texts["period"].nunique() > 1)
    dropped = {sign: _shortfall(found[found["sign"] == sign]) for sign in sorted({*asked} - {*uses["sign"]})}
    reasons = "".join(f" {sign!r} {why}." for sign, why in dropped.items())
    if uses.empty:
        raise TooRareError(
            f"Too little data: no {'such sign' if asked else 'word'} occurs in {need}. "
            f"Add texts, or lower min_texts.{reasons}"
        )
    if dropped:
        warnings.warn(f"Left out {len(dropped)} of the signs, since each needs {need}.{reasons}", stacklevel=4)
    return uses, dropped


def ranked(
    texts: pd.DataFrame,
    counts: Counts,
    uses: pd.DataFrame,
    vectors: Vectors,
    min_texts: int,
    progress: bool,
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each sign and period."""
    communities, dates = sorted(texts["community"].unique()), texts.get("date", pd.Series(np.nan, texts.index))
    uses = uses.assign(late=uses["number"].map((dates > dates.median()).where(dates.notna())))
    groups = bar(uses.groupby(["sign", "period"]), "scoring", progress)
    table = judged(pd.DataFrame(_row(own, vectors.at(own.index), communities, min_texts, seed) for _, own in groups))
    table["differs_in"] = table["differs_in"].where(table["clear"])
    table = table.merge(_frequencies(texts, counts, table["sign"].unique()), on=["sign", "period"])
    first = ["sign", "period", *table.filter(regex="^divergence"), "p_value", "q_value", "clear", "detectable"]
    last = list(table.filter(regex="^(words|example)_"))
    return table[[*first, *table.columns.difference(first + last, sort=False), *last]]


def _untested(table: pd.DataFrame) -> pd.DataFrame:
    blank = ["divergence_low", "divergence_high", "p_value", "q_value", "detectable", "differs_in"]
    return in_order(table.assign(**dict.fromkeys(blank, np.nan), clear=False))


def _by_period(table: pd.DataFrame, texts: pd.DataFrame, counts: Counts, periods: Periods, least: int) -> pd.DataFrame:
    """Each sign's row in every period, together and in time's order, with the dates and the `reason` for a blank."""
    signs, dates = table["sign"].unique(), spans(texts, periods)
    rows = pd.DataFrame({"sign": signs}).merge(dates, how="cross")
    keys, sizes = ["sign", "period"], list(table.filter(regex="^texts_"))
    rows = rows.merge(_frequencies(texts, counts, signs)[keys + sizes], how="left", on=keys)
    rows = rows.merge(table.drop(columns=sizes), how="left", on=keys)
    rows[sizes], rows["clear"] = rows[sizes].fillna(0).astype(int), rows["clear"].eq(True)
    reasons = np.where(rows["first_date"].isna(), "The period has no texts.", f"Too rare: it needs {_need(least)}.")
    rows["reason"] = pd.Series(reasons).where(rows["divergence"].isna())
    return rows[[*table, "first_date", "last_date", "reason"]]


def _need(min_texts: int) -> str:
    return f"{min_texts} different texts, by {MIN_AUTHORS} authors, of each of two communities"


def _cleaned(sign: str) -> str:
    return cleaned([sign])[0] or sign


def _shortfall(uses: pd.DataFrame) -> str:
    sides = uses.groupby("community")["unit"].agg(["size", "nunique"])
    each = (f"{texts} by {authors} of {name}" for name, (texts, authors) in sides.iterrows())
    return f"has {' and '.join(each)}" if len(sides) else "never occurs"


def _row(uses: pd.DataFrame, read: Vectors, communities: list[str], min_texts: int, seed: int) -> dict[str, Any]:
    labels, units, sign = uses["community"].to_numpy(str), uses["author"].to_numpy(), uses["sign"].iloc[0]
    vectors, sentences = read
    row = {"sign": sign, "period": uses["period"].iloc[0]}
    row |= assess(vectors, labels, units, uses["stratum"].to_numpy(), seed)._asdict()
    row["differs_in"] = None if sentences is None else kind(vectors, sentences, labels, units, seed)
    row["variation"] = variation(vectors, labels)
    halves = [(uses["late"] == late).to_numpy() for late in (False, True)]
    sides = [units[half & (labels == name)] for half in halves for name in set(labels)]
    enough = all(len(own) >= min_texts and len(set(own)) >= MIN_AUTHORS for own in sides)
    early, late = (divergence(vectors[half], labels[half], units[half]) if enough else np.nan for half in halves)
    row["trend"] = late - early
    words = context_words({str(name): own.tolist() for name, own in uses.groupby("community")["sentence"]}, sign)
    row |= {f"words_{name}": ", ".join(words.get(name, [])) for name in communities}
    return row | {f"example_{name}": _typical(uses, vectors, name) for name in communities}


def _typical(uses: pd.DataFrame, vectors: NDArray, community: str) -> str | None:
    """The sentence nearest to the centre of a community's own uses."""
    own = (uses["community"] == community).to_numpy()
    unit = directions(vectors[own])
    return uses["sentence"][own].iloc[(unit @ unit.sum(0)).argmax()] if own.any() else None


def _frequencies(texts: pd.DataFrame, counts: Counts, signs: Sequence[str]) -> pd.DataFrame:
    """How many texts of each community hold each sign, and which community uses it most."""
    held, groups = tally(texts, counts, ["period", "community"])
    totals, some = held.sum(1), held[:, pd.Index(counts.names).get_indexer(pd.Index(signs))].toarray()
    parts = []
    for period, own in groups.groupby("period"):
        table = pd.DataFrame(some[own.index].T, pd.Index(signs, name="sign"), own["community"].tolist())
        odds = leaning(table, totals[own.index])
        lean = {"used_more_by": odds.idxmax(axis=1), "log_odds": odds.max(axis=1), "period": period}
        parts.append(pd.DataFrame(lean).join(table.add_prefix("texts_")).reset_index())
    return pd.concat(parts)
