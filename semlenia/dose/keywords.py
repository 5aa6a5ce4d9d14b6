"""The words that say what a text is about."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import torch
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from _semlenia_shared.words import WORD

MAX_CHARACTERS = 200_000
_KEPT = 24
_WINDOW = 256  # tokens read at a time
_MOST_SURPRISE = 10.0  # nats


def is_content(word: str) -> bool:
    """Whether a word could carry a topic: it is no number, contraction or English function word."""
    stem = re.split("['’]", word.lower())[0]
    short = len(stem) < 3 and stem.isascii()
    return any(map(str.isalpha, stem)) and not (
        short or stem in ENGLISH_STOP_WORDS or word.endswith(("n't", "n’t", "'", "’"))
    )


def keywords(texts: Sequence[str], tokenizer: Any, read: Callable[[list[int]], Any]) -> dict[str, float]:
    """A weight for each of the most telling words, from how often it occurs and how much it surprises the model.

    Function words are predictable in any language. A word of many tokens counts for less, since its pieces mean little.
    """
    if not texts or not all(isinstance(text, str) and text.strip() for text in texts):
        raise ValueError("Give an example text, or a list of them, with none empty.")
    if sum(map(len, texts)) > MAX_CHARACTERS:
        raise ValueError(f"The examples hold more than {MAX_CHARACTERS:,} characters. A few paragraphs are enough.")
    uses, spelling = defaultdict[str, list[float]](list), dict[str, str]()
    for text in texts:
        encoded = tokenizer(text, return_offsets_mapping=True, add_special_tokens=False, verbose=False)
        surprise = _surprise(encoded["input_ids"], read)
        starts, ends = zip(*encoded["offset_mapping"], strict=True)
        for word in WORD.finditer(text):
            own = range(bisect_right(ends, word.start()), bisect_left(starts, word.end()))
            if own and is_content(word[0]) and tokenizer.unk_token_id not in encoded["input_ids"][own[0] : own.stop]:
                key = spelling.setdefault(word[0].lower(), word[0])
                uses[key].append(surprise[own[0]] / len(own))
    weights = {word: max(found) * (1 + math.log(len(found))) for word, found in uses.items()}
    if not weights:
        raise ValueError("The example text has no content words that this model knows.")
    kept = sorted(weights, key=lambda word: -weights[word])[:_KEPT]
    return {word: round(weights[word] / weights[kept[0]], 2) for word in kept}


def _surprise(ids: list[int], read: Callable[[list[int]], Any]) -> list[float]:
    found = [_MOST_SURPRISE / 2]  # nothing comes before the first token
    for start in range(0, len(ids) - 1, _WINDOW):
        following = ids[start + 1 : start + _WINDOW + 1]
        logits, _ = read(ids[start : start + len(following)])
        found += torch.nn.functional.cross_entropy(logits.cpu(), torch.tensor(following), reduction="none").tolist()
    return [min(max(nats, 0.1), _MOST_SURPRISE) for nats in found]
