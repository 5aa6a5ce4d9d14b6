"""What the `congress` model learns from in each of its two phases, and how well it learned it."""

from dataclasses import replace

import pandas as pd

import srt
from srt.data.metapragmatics import Embed
from srt.training import anchors, cluster_interpretants, disputes, encode, own_samples, task_examples
from srt.training.examples import Example, spoken
from srt.training.scoring import item_losses, trivial_losses

from ...study import Study
from . import press, stances
from .models import annotated, sign_labels, signs
from .seed import COMMON

Sources = dict[str, list[Example]]
_SIMULATIONS = 60  # among the texts that teach r̂
_REPEATS = 2  # how many more times a common sign is taught

_COMMUNITY_HIDDEN = ["basin", "r", "topology"]


def configured(study: Study, embed: Embed, prototypes: int, vision_model: str | None, words: int) -> srt.SRTConfig:
    """The two parties, and the prototypes from which the chain head chooses."""
    found = cluster_interpretants(signs(study, "train"), embed, prototypes)
    return srt.SRTConfig(communities=press.PARTIES, prototypes=found, vision_model=vision_model, vision_words=words)


def annotated_sources(study: Study, model: srt.SRT, embed: Embed, split: str) -> Sources:
    """The seed corpus's chains and basins, and the simulations, for their labels alone.

    A neutral sign is read as each party too, as a contested one is. Otherwise a party would give the basin away.
    """
    documents = annotated(study, "seed", split)
    seed = encode(model, documents, embed)
    neutral = encode(model, [one for one in documents if not one.chains])
    seed += [one.read_as(party) for one in neutral for party in press.PARTIES]
    return {
        "seed": [replace(one, rs=[], scored_from=len(one.ids)) for one in seed],
        "synthetic": _simulated(study, model, split),
    }


def _simulated(study: Study, model: srt.SRT, split: str) -> list[Example]:
    return [replace(one, scored_from=len(one.ids)) for one in encode(model, annotated(study, "synthetic", split))]


def first_phase(study: Study, model: srt.SRT, embed: Embed, rows: pd.DataFrame, ordinary: int) -> Sources:
    """Press releases, annotated and simulated texts, and the backbone's own writing as an anchor."""
    held = anchors(own_samples(model.backbone, model.tokenizer, ordinary, tokens=110))
    return {"press": spoken(model, rows), "anchors": held} | annotated_sources(study, model, embed, "train")


def for_r_hat(study: Study, model: srt.SRT, paragraphs: int) -> list[Example]:
    """Beside the package's own passages: real attacks and notices, the seed corpus's signs, and some simulations."""
    real = disputes.passages(model, stances.taught(study, paragraphs))
    return [
        *real,
        *disputes.signs(model, sign_labels(study, "train")),
        *_simulated(study, model, "train")[:_SIMULATIONS],
    ]


def four_tasks(study: Study, model: srt.SRT, simulations: int) -> Sources:
    """The second phase. The signs that people try first come up more often than the rest."""
    documents = signs(study, "train")
    common = [one for one in documents if COMMON in one.notes]
    return task_examples(model, documents + _REPEATS * common, simulations=simulations)


def _items(model: srt.SRT, sources: Sources) -> pd.DataFrame:
    """Every item of every loss, with its `source`."""
    parts = [item_losses(model, part).assign(source=source) for source, part in sources.items() if part]
    return pd.concat(parts, ignore_index=True)


def held_out(model: srt.SRT, test: Sources, training: Sources) -> pd.DataFrame:
    """Each item's loss beside a trivial predictor's, over all sources and within each."""
    labelled = {source: [one for one in part if one.basins and not one.community] for source, part in test.items()}
    given, hidden = _items(model, test), _items(model, labelled)
    items = pd.concat(
        [given[~given["loss"].isin([*_COMMUNITY_HIDDEN, "stability"])], hidden[hidden["loss"].isin(_COMMUNITY_HIDDEN)]],
        ignore_index=True,
    )
    pooled = items.assign(baseline=trivial_losses(items, model, [one for part in training.values() for one in part]))
    within = [
        part.assign(baseline=trivial_losses(part, model, training[str(source)]))
        for source, part in items[items.groupby("loss")["source"].transform("nunique") > 1].groupby("source")
    ]
    return pd.concat([pooled.assign(source="all"), *within])[["loss", "source", "group", "value", "baseline"]]
