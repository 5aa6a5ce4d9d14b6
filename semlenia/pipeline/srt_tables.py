"""The result tables of notebooks 13 to 15."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

import srt
from srt.annotation.divergence import assess
from srt.data.planted import plant
from srt.training.examples import Example
from srt.training.scoring import item_losses, trivial_losses

from ..analysis import intervals

Sources = dict[str, list[Example]]
RIVALS = {"Democratic": "Republican", "progressive": "conservative", "specialist": "lay"}
RIVALS |= {second: first for first, second in RIVALS.items()}
_COMMUNITY_HIDDEN = ["basin", "r", "topology"]  # a given community would give the basin away


def scored(model: srt.SRT, sources: Sources, mode: srt.Mode | None = None) -> pd.DataFrame:
    parts = [item_losses(model, part, mode).assign(source=source) for source, part in sources.items() if part]
    return pd.concat(parts, ignore_index=True)


def held_out(model: srt.SRT, given: pd.DataFrame, test: Sources, training: Sources) -> pd.DataFrame:
    """Each loss beside its trivial predictor, over all sources and within each. `given` is `scored(model, test)`."""
    labelled = {
        source: [replace(one, community=None) for one in part if one.basins and one.scored_from == 1]
        for source, part in test.items()
    }
    hidden = scored(model, labelled)
    items = pd.concat(
        [given[~given["loss"].isin([*_COMMUNITY_HIDDEN, "stability"])], hidden[hidden["loss"].isin(_COMMUNITY_HIDDEN)]],
        ignore_index=True,
    )
    pooled = items.assign(baseline=trivial_losses(items, model, [one for part in training.values() for one in part]))
    within = [
        part.assign(baseline=trivial_losses(part, model, training[str(source)]))
        for source, part in items[items.groupby("loss")["source"].transform("nunique") > 1].groupby("source")
    ]
    return gains(pd.concat([pooled.assign(source="all"), *within]))


def gains(items: pd.DataFrame) -> pd.DataFrame:
    """`gain` is the baseline's loss less ours. Its interval resamples whole signs, years or simulations."""
    return pd.DataFrame(
        {"loss": loss, "source": source, "items": len(part), "groups": part["group"].nunique()}
        | {"value": part["value"].mean(), "baseline": part["baseline"].mean()}
        | intervals.mean(part["baseline"] - part["value"], part["group"]).columns("gain")
        for (loss, source), part in items.groupby(["loss", "source"])
    )


def gates(model: srt.SRT, given: pd.DataFrame, test: Sources) -> pd.DataFrame:
    """How much the language loss rises, in nats a token, when one thing is changed."""
    swapped = {
        source: [replace(one, community=RIVALS.get(str(one.community))) for one in part]
        for source, part in test.items()
        if source != "synthetic"  # which has no communities
    }
    changes = {
        "no injection": scored(model, test, model.config.mode.model_copy(update={"injection": False})),
        "the other community": scored(model, swapped),
        "backbone alone": scored(model, test, srt.ABLATIONS["backbone alone"]),
    }
    rows = []
    for change, items in changes.items():
        for source, part in items[items["loss"] == "language"].groupby("source"):
            ours = given.loc[(given["loss"] == "language") & (given["source"] == source), "value"].to_numpy()
            rise = intervals.mean(part["value"] - ours, part["group"])
            rows.append(
                {"change": change, "source": source, "tokens": len(part), "loss": ours.mean()} | rise.columns("rise")
            )
    return pd.DataFrame(rows)


def planted_trial(
    sentences: Sequence[str], backbone: str, signs: int, uses: int, seed: int
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Plant signs, fit, and rank. Returns the planted signs and controls, and how each ranking did."""
    posts, kinds = plant(sentences, signs, uses, seed)
    corpus, began = srt.read_corpus(posts), time.perf_counter()
    model = srt.fit(corpus, backbone, seed=seed)
    seconds = time.perf_counter() - began
    ranked = srt.contested_signs(model, corpus)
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
