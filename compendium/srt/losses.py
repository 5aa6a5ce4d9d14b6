"""Held-out losses, beside a trivial predictor's and with one thing changed."""

from dataclasses import replace

import pandas as pd

import srt
from semlenia.analysis import intervals
from srt.training.examples import Example
from srt.training.scoring import item_losses, trivial_losses

Sources = dict[str, list[Example]]
RIVALS = {"Democratic": "Republican", "progressive": "conservative", "specialist": "lay"}
RIVALS |= {second: first for first, second in RIVALS.items()}
_COMMUNITY_HIDDEN = ["basin", "r", "topology"]  # a given community would give the basin away


def scored(model: srt.SRT, sources: Sources, mode: srt.Mode | None = None) -> pd.DataFrame:
    """Every item of every loss, with its `source`."""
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
