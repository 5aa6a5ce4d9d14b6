"""What each community's texts say around a sign."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from ..data.sentences import WORD, sentences

_PRIOR = 0.2  # the share of the pooled counts that each side starts with


class Side(NamedTuple):
    words: list[str]  # those that mark its contexts
    examples: list[str]


def log_odds(own: Counter[str], others: Counter[str]) -> pd.Series:
    """Each word's z-score for being `own`'s, with the pooled counts as a prior (Monroe, Colaresi and Quinn, 2008)."""
    counts = pd.DataFrame({"own": pd.Series(own, dtype=float), "others": pd.Series(others, dtype=float)}).fillna(0)
    counts = counts.add(_PRIOR * counts.sum(axis=1), axis=0)
    odds = np.log(counts / (counts.sum() - counts + 1e-9))
    return ((odds["own"] - odds["others"]) / np.sqrt((1 / counts).sum(axis=1))).sort_index()


def context_words(contexts: Mapping[str, Sequence[str]], sign: str, count: int = 6) -> dict[str, list[str]]:
    """For each community, the content words that most mark its sentences with a sign."""
    left_out = ENGLISH_STOP_WORDS | {*WORD.findall(sign.lower())}
    counts = {
        name: Counter(
            word for text in own for word in {*WORD.findall(text.lower())} - left_out if not word[0].isdigit()
        )
        for name, own in contexts.items()
    }
    scores = {name: log_odds(own, sum(counts.values(), Counter[str]()) - own) for name, own in counts.items()}
    return {name: own[own > 0].nlargest(count).index.tolist() for name, own in scores.items()}


def sides_of(texts: pd.DataFrame, sign: str, communities: Sequence[str]) -> dict[str, Side]:
    """From a corpus's frame. An example is a sentence whose words are common in its community's uses of the sign."""
    pattern = re.compile(rf"(?<!\w){re.escape(sign)}(?!\w)", re.I)
    using = texts[texts["text"].map(pattern.search).notna()]
    contexts = {
        name: sorted(
            {
                one
                for text in using["text"][using["community"] == name]
                for one in sentences(text)
                if pattern.search(one)
            }
        )
        for name in communities
    }
    words = context_words(contexts, sign)
    return {name: Side(words[name], _typical(own)) for name, own in contexts.items()}


def _typical(contexts: list[str]) -> list[str]:
    bags = {text: {*WORD.findall(text.lower())} - ENGLISH_STOP_WORDS for text in contexts}
    counts = Counter(word for bag in bags.values() for word in bag)
    return sorted(
        bags, key=lambda text: -sum(np.log(counts[word]) for word in sorted(bags[text])) / (len(bags[text]) + 5)
    )[:2]
