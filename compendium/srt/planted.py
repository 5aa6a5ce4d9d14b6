"""A corpus with known answers: real sentences, dealt at random to two communities, with made-up signs put in."""

import re
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

import srt
from srt.annotation.divergence import assess

_SENSES = """army schools taxes farmers children energy prices treaty crime science housing water veterans trade debt
courts workers navy health budget weapons education forests banks elections railroads women peace wages commerce oil
cities tariff technology poverty students income jobs land defense"""
_NAMES = """lantern pebble saddle ribbon kettle meadow anchor basket candle feather hammer ladder mirror pillow tunnel
velvet walnut button carpet marble"""
KINDS = ("planted", "one sense", "planted", "both senses", "planted", "uneven use")


def plant(texts: Sequence[str], signs: int, uses: int, seed: int) -> tuple[pd.DataFrame, dict[str, str]]:
    """Posts (text, community), and the kind of each sign. Every sign stands in for two real words, in `2 * uses` posts.

    A `planted` sign replaces one word in community a, and the other in b. The controls mean the same in both: they
    have `one sense`, or `both senses` on each side, or one sense and `uneven use` of three to one.
    """
    random, pool = np.random.default_rng(seed), pd.Series(texts).sample(frac=1, random_state=seed)
    senses, kinds = random.permutation(_SENSES.split()).reshape(-1, 2).tolist(), {}
    posts: list[Any] = []
    if signs > len(senses):
        raise ValueError(f"At most {len(senses)} signs can be planted.")
    for number, (name, pair) in enumerate(zip(_NAMES.split()[:signs], senses, strict=False)):
        kind = kinds[name] = KINDS[number % len(KINDS)]
        words = [pair[0]] * 2 if kind in ("one sense", "uneven use") else list(pair)
        own = []
        for word in words:
            found = pool[pool.str.contains(rf"\b{word}\b")].head(uses)
            if len(found) < uses:
                raise ValueError(f"The texts use {word!r} too seldom to plant {uses} of it.")
            own += [re.sub(rf"\b{word}\b", name, text) for text in found]
            pool = pool.drop(found.index)
        sides = np.arange(2 * uses) < (uses // 2 if kind == "uneven use" else uses)
        posts += zip(own, np.where(sides if kind == "planted" else random.permutation(sides), "a", "b"), strict=True)
    return pd.DataFrame(posts, columns=["text", "community"]).sample(frac=1, random_state=seed), kinds


def planted_trial(
    sentences: Sequence[str], backbone: str, signs: int, uses: int, seed: int
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Plant signs, fit, and rank. Returns the planted signs and controls, and how each ranking did."""
    posts, kinds = plant(sentences, signs, uses, seed)
    corpus, began = srt.read_corpus(posts), time.perf_counter()
    model = srt.fit(corpus, backbone, seed=seed, form="paper")
    seconds = time.perf_counter() - began
    ranked = srt.contested_signs(model, corpus, reader="srt")
    own = ranked.assign(kind=ranked["sign"].map(kinds), rank=ranked.index + 1).dropna(subset="kind")
    own["unevenness"] = (own["texts_a"] - own["texts_b"]).abs()
    words = TfidfVectorizer().fit_transform(posts["text"])
    uses_of = (posts["text"].str.contains(rf"\b{sign}\b").to_numpy() for sign in own["sign"])
    own["bag_of_words"] = [
        assess(words[rows].toarray(), posts["community"].to_numpy(str)[rows])["divergence_low"] for rows in uses_of
    ]
    planted = own["kind"] == "planted"
    found = {
        score: int((own[score][planted] > own[score][~planted].max()).sum())
        for score in ("divergence_low", "bag_of_words", "variation", "unevenness")
    }
    facts = {"seed": seed, "posts": len(corpus), "fit_seconds": seconds, "words": len(ranked), "planted": planted.sum()}
    return own.assign(seed=seed), facts | found
