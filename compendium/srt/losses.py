"""Held-out losses, beside a trivial predictor's."""

from dataclasses import replace

import pandas as pd

import srt
from semlenia.analysis import intervals
from srt.training.examples import Example
from srt.training.scoring import item_losses, trivial_losses

Sources = dict[str, list[Example]]
_COMMUNITY_HIDDEN = ["basin", "r", "topology"]  # a given community would give the basin away


def scored(model: srt.SRT, sources: Sources, mode: srt.Mode | None = None) -> pd.DataFrame:
    """Every item of every loss, with its `source`."""
    parts = [item_losses(model, part, mode).assign(source=source) for source, part in sources.items() if part]
    return pd.concat(parts, ignore_index=True)


def held_out(model: srt.SRT, given: pd.DataFrame, test: Sources, training: Sources) -> pd.DataFrame:
    """Each loss beside its trivial predictor, over all sources and within each. `given` is `scored(model, test)`."""
    labelled = {
        source: [replace(one, community=None) for one in part if one.basins and _is_first(one)]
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


def _is_first(example: Example) -> bool:
    """A document has a reading for each community, and only the first counts. A simulation has no community."""
    return example.scored_from == 1 or not example.community
