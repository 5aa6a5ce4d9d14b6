"""What a report says in words: its answer, and its method."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from _semlenia_shared.files import public_name

from ...corpus.groups import period_names
from . import discovery, index
from .readers import ENCODER

_NAMED = 5
_READERS = {
    "words": "the bag of words of its sentence",
    "srt": "a Semiotic-Reflexive Transformer's reading of it in its sentence",
    "encoder": f"its last state in the encoder {ENCODER}",
}


def answer(
    texts: pd.DataFrame, signs: pd.DataFrame, indices: pd.DataFrame | str, named: bool, tested: bool
) -> list[str]:
    """Four short paragraphs: which words differ, how sure that is, whether polarization rose, and what was read."""
    sizes = texts["community"].value_counts().sort_index()
    corpus = f"The corpus has {len(texts):,} texts" + f" by {texts['author'].nunique():,} authors" * named
    if "date" in texts and texts["date"].notna().any():
        corpus += f", from {texts['date'].min():%Y-%m-%d} to {texts['date'].max():%Y-%m-%d}"
    corpus += f": {_listed(f'{count:,} of {name}' for name, count in sizes.items())}."
    return [*_words(signs, _listed(sizes.index), tested), _trend(indices, tested), corpus]


def _words(signs: pd.DataFrame, sides: str, tested: bool) -> list[str]:
    among, clear, least = f"{len(signs):,} words and phrases", signs["sign"][signs["clear"]], signs["detectable"]
    if not tested:
        return [f"It is not known whether any of these {among} differs in use between {sides} by more than chance."]
    power = "With so few authors who can be compared, no divergence could have been clear."
    if least.min() < np.inf:
        power = f"The smallest divergence that this corpus could have shown is about {least.min():.3f}"
        power += f", and a typical word needs {least.median():.3f}." if least.median() < np.inf else "."
        if untold := np.isinf(least).sum():
            power += f" For {untold:,} of the {len(signs):,}, too few authors could be compared to tell."
    if clear.empty:
        return [f"None of {among} clearly differs in use between {sides}.", f"Smaller differences may exist. {power}"]
    first = _listed(f"“{sign}”" for sign in clear.head(_NAMED))
    return [
        f"Of {among}, {len(clear)} clearly differ{'s' * (len(clear) == 1)} in use between {sides}"
        f"{', most of all' if len(clear) > _NAMED else ':'} {first}.",
        f"Of the words that this test calls clear, at most one in twenty is expected to be there by chance. {power}",
    ]


def _trend(indices: pd.DataFrame | str, tested: bool) -> str:
    if isinstance(indices, str):
        return "The corpus is too small to say how polarized its language is."
    rows = indices.assign(name=period_names(indices)).dropna(subset="index")
    first, last = rows.iloc[0], rows.iloc[-1]
    return f"{_change(first, last, len(rows), tested)} If all talked alike, the index would be {last['chance']:.2g}."


def _change(first: pd.Series, last: pd.Series, periods: int, tested: bool) -> str:
    if periods == 1:
        level = f"The index of polarization is {last['index']:.3f}"
        level += f", which is {'' if last['p_value'] <= 0.05 else 'not clearly '}above chance" * tested
        return f"{level}. With one period, it is not known whether it rose."
    if first["communities"] != last["communities"]:
        sides = (f"{row['communities']} in {row['name']}" for row in (first, last))
        return "The periods are not comparable, since the index compares {}, but {}.".format(*sides)
    change = f"index went from {first['index']:.3f} in {first['name']} to {last['index']:.3f} in {last['name']}"
    if not tested:
        return f"It is not known whether polarization rose by more than chance: its {change}."
    rise, margin = (
        last["index"] - first["index"],
        np.hypot(*(row["index_high"] - row["index"] for row in (first, last))),
    )
    verb = "did not clearly change" if abs(rise) <= margin else "rose" if rise > 0 else "fell"
    return f"Polarization {verb}: its {change}, a change of {rise:+.3f} ± {margin:.3f}."


def _listed(parts: Iterable[str]) -> str:
    *rest, last = parts
    return f"{', '.join(rest)} and {last}" if rest else last


def method(
    known: pd.DataFrame, texts: pd.DataFrame, signs: int, reader: str, strata: str | None, tested: bool, seed: int
) -> str:
    """A paragraph to cite."""
    unit = "author" if "author" in known else "text"
    by = f" by {texts['author'].nunique():,} authors" * (unit == "author")
    vector = _READERS.get(reader) or f"its last state in the encoder {public_name(reader)}"
    tests = (
        f"Its 95% interval resamples {unit}s. Its p-value shuffles whole {unit}s among the communities"
        f"{f', within each {strata}' * bool(strata)}"
        f"{', among those who wrote at about the same time' * ('date' in texts)}, "
        "and q is that after the Benjamini–Hochberg correction. "
    )
    return (
        f"We analysed {len(texts):,} texts{by}, after dropping markup, links, quoted replies, "
        f"recurring asides and {len(known) - len(texts):,} "
        f"near-copies, with the package srt of semlenia and seed {seed}. For each of {signs:,} words and phrases we "
        f"took up to {discovery.USES} uses, one a text and equally many from each community where there were enough, "
        f"and represented each by {vector}. A word's divergence is the mean cosine distance between uses from "
        f"different communities, less that between uses from the same one, with each {unit} counted once and never "
        f"paired with itself. {tests * tested}Its senses are k-means clusters of those uses, found with the "
        "communities hidden. Log-odds compare the texts that hold a word, with the pooled counts as a prior "
        "(Monroe, Colaresi and Quinn, 2008). The index is the leave-out estimator of Gentzkow, Shapiro and Taddy "
        f"(2019), on content words and pairs of them{f', beside {index.SHUFFLES} such shuffles' * tested}."
    )
