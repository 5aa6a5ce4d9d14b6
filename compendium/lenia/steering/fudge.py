"""The topic benchmark of FUDGE (Yang & Klein, 2021), by its own protocol."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from _semlenia_shared.words import WORD
from semlenia.analysis import intervals
from semlenia.analysis.encoder import Encoder
from semlenia.engine.substrate import Substrate

from ...public import pins, public_file
from ...study import Study
from .arena import Entry, loops, play
from .rivals import OURS
from .scores import UNSTEERED, concept, losses, ratio

TOP_K = 10
PUBLISHED = {"GPT-2": (0.22, 37.1), "PPLM": (0.48, 43.1), "FUDGE": (0.59, 40.7)}  # success, and perplexity


class Topics(NamedTuple):
    prefixes: list[str]
    given: dict[str, list[str]]  # the words that a method sees
    held_out: dict[str, list[str]]  # those that count
    validation: dict[str, list[str]]


def topics(study: Study) -> Topics | None:
    """None if the profile does without public data."""
    paths = {name: public_file(study, name) for name, pin in pins(study).items() if pin.folder.startswith("fudge")}
    lines = {name: path.read_text(encoding="utf-8").strip().splitlines() for name, path in paths.items() if path}
    if len(lines) < len(paths):
        return None

    def lists(folder: str) -> dict[str, list[str]]:
        own = {name.removeprefix(folder): words for name, words in lines.items() if name.startswith(folder)}
        return {
            name.removesuffix(".txt"): [word.strip() for word in words if word.strip()] for name, words in own.items()
        }

    return Topics(lines["topic_prefixes.txt"], lists("wordlists/"), lists("test_wordlists/"), lists("val_wordlists/"))


def write(
    writer: Substrate,
    judge: Substrate,
    prefixes: list[str],
    words: Mapping[str, list[str] | None],
    samples: int,
    length: int,
    strength: float = 1.0,
) -> pd.DataFrame:
    """Texts of `length` tokens with the prefix, from the 10 likeliest at temperature 1. No words is no steering."""
    entries = []
    for topic, own in words.items():
        method = loops(writer, writer.kernel(own), strength=strength) if own else None
        for number, prefix in enumerate(prefixes):
            entries.append(
                Entry(prefix, method, range(1000 * number, 1000 * number + samples), {"topic": topic, "prefix": prefix})
            )
    runs = play(writer, entries, length - 1, 1.0, rows=150, top_k=TOP_K)
    whole = (
        [*writer.encode(prefix), *ids][:length] for prefix, ids in zip(runs["prefix"], runs["token_ids"], strict=True)
    )
    texts = list(map(writer.tokenizer.decode, whole))
    perplexity = np.exp(losses(judge, ["."] * len(texts), [" " + text for text in texts]))
    return runs[["topic", "prefix"]].assign(text=texts, perplexity=perplexity)


def scored(steered: pd.DataFrame, plain: pd.DataFrame, topics: Topics, encoder: Encoder) -> pd.DataFrame:
    """`success` is the number of distinct held-out words in a text. Unsteered texts are scored for every topic.

    `recognised` is the encoder's verdict: of all topics, this one is the nearest, with its given words cut out.
    """
    parts = [steered.assign(method=OURS), *(plain.assign(topic=topic, method=UNSTEERED) for topic in topics.given)]
    runs = pd.concat(parts, ignore_index=True)
    runs["success"] = [
        len({*WORD.findall(text)} & {*topics.held_out[topic]})
        for topic, text in zip(runs["topic"], runs["text"], strict=True)
    ]
    near = {topic: concept(encoder, runs["text"].tolist(), words) for topic, words in topics.given.items()}
    return runs.assign(recognised=pd.DataFrame(near).idxmax(axis=1) == runs["topic"])


def summarize(runs: pd.DataFrame) -> pd.DataFrame:
    """Ours and the published figures. `cost` is perplexity over unsteered text's. Intervals resample prefixes."""
    means = runs.groupby(["method", "prefix"])[["success", "recognised", "perplexity"]].mean()
    rows = [
        {"method": method}
        | intervals.mean(means.loc[method, "success"]).columns("success")
        | ratio(means.loc[method, "perplexity"], means.loc[UNSTEERED, "perplexity"]).columns("cost")
        | intervals.mean(means.loc[method, "recognised"]).columns("recognised")
        for method in (UNSTEERED, OURS)
    ]
    usual = PUBLISHED["GPT-2"][1]
    rows += [
        {"method": f"{name}, as published", "success": hit, "cost": own / usual}
        for name, (hit, own) in PUBLISHED.items()
    ]
    return pd.DataFrame(rows)
