"""Words and phrases of any script, and which texts hold them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from _semlenia_shared.words import UNSPACED, WORD

# A mark of punctuation is a token too, and the 's of a possessive is parted from its word.
_TOKEN = regex.compile(rf"(?:{WORD.pattern})(?<!\w['’][sS])|\S\p{{M}}*", regex.V1)
_CHARACTER = regex.compile(UNSPACED)
_END = regex.compile(r"(?<!\b\p{Lu}|\b\p{Lu}\p{Ll}{1,2})[.!?…][\"”’]?\s|[。！？।]")
_WHOLE, _REACH = 56, 20  # in tokens: a longer sentence than the first is cut to the second on each side of a use
_LONGEST = 40  # characters in a word
_FUNCTION_WORDS = ENGLISH_STOP_WORDS - {"bill", "fire", "interest", "system"} | {"just", "said", "did", "does", "like"}


def tokens(text: str) -> list[str]:
    """In lower case, with one kind of apostrophe."""
    return _TOKEN.findall(text.lower().replace("’", "'"))


def spelt(parts: Sequence[str]) -> str:
    """The name of a run of tokens. Spaces stand only between words that have them."""
    spaced = [part[0].isalnum() and not _CHARACTER.match(part) for part in parts]
    name = parts[0] + "".join(" " * all(both) + part for both, part in zip(pairwise(spaced), parts[1:], strict=True))
    return name.replace("' ", "'")


@lru_cache(2**18)
def _kind(token: str) -> str | None:
    """`word` if it can carry a topic, and `character` if it can be half of such a word."""
    if _CHARACTER.match(token):
        return "character"
    stem = token.partition("'")[0]
    short = (len(stem) < 3 and stem.isascii()) or token.endswith(("n't", "'"))
    plain = short or not token[0].isalpha() or stem in _FUNCTION_WORDS
    return None if plain else "word"


def terms(parts: list[str]) -> set[str]:
    """A text's content words, its pairs of them, and in a script with no spaces its pairs of characters."""
    kinds = list(map(_kind, parts))
    found = {part for part, kind in zip(parts, kinds, strict=True) if kind == "word"}
    for (first, second), (kind, following) in zip(pairwise(parts), pairwise(kinds), strict=True):
        if kind and kind == following:
            found.add(f"{first} {second}" if kind == "word" else first + second)
    return found


def neighbours(text: str, start: int, end: int) -> tuple[set[str], set[str]]:
    """The word just before a part of a text, and the one just after it, if they are content words."""
    return terms(tokens(text[:start][-_LONGEST:])[-1:]), terms(tokens(text[end:][:_LONGEST])[:1])


@lru_cache(2**15)
def content_words(sentence: str) -> set[str]:
    """Its single `terms`. Many signs share a sentence, so these are kept."""
    return {term for term in terms(tokens(sentence)) if " " not in term}


class Counts(NamedTuple):
    held: csr_array  # [texts, terms]: whether a text holds a term
    names: NDArray


def count(texts: Iterable[str], signs: Sequence[str] = ()) -> Counts:
    """Of every term, and of these `signs`, whatever they are."""
    asked: dict[str, list[list[str]]] = {}
    for parts in map(tokens, signs):
        asked.setdefault(parts[0], []).append(parts)

    def held(text: str) -> set[str]:
        parts = tokens(text)
        runs = (run for first in asked.keys() & parts for run in asked[first])
        return terms(parts) | {spelt(run) for run in runs if next(_places(parts, run), None) is not None} | {""}

    counter = CountVectorizer(analyzer=held, dtype=np.int32)  # the empty term keeps its vocabulary from being empty
    return Counts(csr_array(counter.fit_transform(texts))[:, 1:], counter.get_feature_names_out()[1:])


class Passage:
    """One text, in which to find uses."""

    def __init__(self, text: str) -> None:
        found = list(_TOKEN.finditer(text))
        self._text, self._spans = text, np.array([one.span() for one in found])
        self._parts = [one[0].lower().replace("’", "'") for one in found]
        self._ends = np.array([0, *(one.end() for one in _END.finditer(text)), len(text)])

    def places(self, sign: str) -> Iterator[tuple[int, int]]:
        """Where each use of a sign starts and ends in the text."""
        run = tokens(sign)
        return ((int(self._spans[at, 0]), int(self._spans[at + len(run) - 1, 1])) for at in _places(self._parts, run))

    def uses(self, sign: str) -> Iterator[tuple[str, int, int]]:
        """Each sentence that holds a sign, and where the sign starts and ends in it."""
        run, spans = tokens(sign), self._spans
        for first in _places(self._parts, run):
            last = first + len(run) - 1
            start, end = spans[first, 0], spans[last, 1]
            left, right = self._ends[self._ends <= start][-1], self._ends[self._ends >= end][0]
            if np.ptp(np.searchsorted(spans[:, 0], [left, right])) > _WHOLE:
                left = max(left, spans[max(first - _REACH, 0), 0])
                right = min(right, spans[min(last + _REACH, len(spans) - 1), 1])
            left = start - len(self._text[left:start].lstrip())
            yield self._text[left:right].rstrip(), int(start - left), int(end - left)


def _places(parts: list[str], run: list[str]) -> Iterator[int]:
    return (place for place, part in enumerate(parts) if part == run[0] and parts[place : place + len(run)] == run)
