"""Sentences, by their punctuation."""

import re

_BREAK = re.compile(r"(?<=[.!?…।])(?<!\b[A-Z]\.)(?<!\b[MD]r\.)(?<!\bMrs\.)\s+|(?<=[.!?…][\"”’])\s+|\s*\n\s*\n\s*")
MAX_WORDS = 60


def sentences(text: str) -> list[str]:
    """One that runs past MAX_WORDS is cut into pieces of that many."""
    parts = (sentence.split() for sentence in _BREAK.split(text))
    return [" ".join(words[start : start + MAX_WORDS]) for words in parts for start in range(0, len(words), MAX_WORDS)]
