"""What the `congress` model learns from in each of its two phases, and how well it learned it."""

import zlib
from dataclasses import replace

import pandas as pd

import srt
from srt.data.evidence import contexts, labelled_documents, polarization_of
from srt.data.metapragmatics import Embed
from srt.training import anchors, cluster_interpretants, encode, own_samples, task_examples
from srt.training.examples import Example
from srt.training.measured import r_check
from srt.training.scoring import item_losses, trivial_losses
from srt.training.tasks import descriptions, verdicts_of

from ...study import Study
from . import press
from .models import annotated

Sources = dict[str, list[Example]]
FOR_R_HAT = ("synthetic", "press")  # sources of the second phase that only an SRT has a use for
_PARAGRAPHS = 600
_CHECKED = 300  # paragraphs

_COMMUNITY_HIDDEN = ["basin", "r", "topology"]  # a given community would give the basin away


def political(study: Study, split: str) -> list[srt.Document]:
    """The seed corpus's documents whose readers are the two parties."""
    return [one for one in annotated(study, "seed", split) if "field: politics" in one.notes]


def configured(study: Study, embed: Embed, prototypes: int, vision_model: str | None, words: int) -> srt.SRTConfig:
    """The two parties, and the prototypes from which the chain head chooses."""
    found = cluster_interpretants(political(study, "train"), embed, prototypes)
    return srt.SRTConfig(communities=press.PARTIES, prototypes=found, vision_model=vision_model, vision_words=words)


def paragraphs_of(model: srt.SRT, rows: pd.DataFrame) -> list[Example]:
    """Press releases, with r as measured in them for two thirds of the frequent words. The rest are for the test."""
    r = polarization_of(contexts(rows))
    return encode(model, labelled_documents(rows, r[[not is_held_out(sign) for sign in r.index]]))


def annotated_sources(study: Study, model: srt.SRT, embed: Embed, split: str) -> Sources:
    """The seed corpus, less its model-written values of r, and the simulations, for their labels alone."""
    seed = [replace(one, rs=[]) for one in encode(model, political(study, split), embed)]
    return {"seed": seed, "synthetic": _simulated(study, model, split)}


def _simulated(study: Study, model: srt.SRT, split: str) -> list[Example]:
    return [replace(one, scored_from=len(one.ids)) for one in encode(model, annotated(study, "synthetic", split))]


def first_phase(study: Study, model: srt.SRT, embed: Embed, rows: pd.DataFrame, ordinary: int) -> Sources:
    """Press releases, annotated and simulated texts, and the backbone's own writing as an anchor."""
    held = anchors(own_samples(model.backbone, model.tokenizer, ordinary, tokens=110))
    return {"press": paragraphs_of(model, rows), "anchors": held} | annotated_sources(study, model, embed, "train")


def four_tasks(study: Study, model: srt.SRT, embed: Embed, split: str, simulations: int, seed: int = 0) -> Sources:
    """Specialists and lay people are none of the model's communities, so only the prompt names them."""
    tasks = task_examples(model, annotated(study, "seed", split), embed, simulations, seed)
    known = [None, *press.PARTIES, dict.fromkeys(press.PARTIES, 1.0)]
    tasks["commentary"] = [replace(one, rs=[]) for one in tasks["commentary"]]
    return {
        task: [one if one.community in known else replace(one, community=None, chains=[]) for one in examples]
        for task, examples in tasks.items()
    }


def second_phase(
    study: Study, model: srt.SRT, embed: Embed, rows: pd.DataFrame, simulations: int, ordinary: int
) -> Sources:
    """The four tasks, short drills on the one token that decides two of them, labels for r̂, and two anchors."""
    return four_tasks(study, model, embed, "train", simulations) | {
        "verdicts": verdicts_of(model, annotated(study, "seed", "train")),
        "descriptions": descriptions(model, simulations),
        "synthetic": _simulated(study, model, "train"),
        "press": anchors(paragraphs_of(model, rows)[:_PARAGRAPHS]),
        "anchors": anchors(own_samples(model.backbone, model.tokenizer, ordinary, tokens=110)),
    }


def is_held_out(sign: str) -> bool:
    """A third of the signs, by their first letters, so that the forms of a word stay together."""
    return zlib.crc32(sign[:5].encode()) % 3 == 0


def checked(study: Study, model: srt.SRT) -> tuple[float, float, float]:
    """r̂ against r, on the test authors and the held-out signs."""
    rows = press.corpus(study).query("split == 'test'")
    evidence = contexts(rows)
    return r_check(model, press.evenly(rows, _CHECKED), evidence[evidence["sign"].map(is_held_out).astype(bool)])


def _items(model: srt.SRT, sources: Sources) -> pd.DataFrame:
    """Every item of every loss, with its `source`."""
    parts = [item_losses(model, part).assign(source=source) for source, part in sources.items() if part]
    return pd.concat(parts, ignore_index=True)


def held_out(model: srt.SRT, test: Sources, training: Sources) -> pd.DataFrame:
    """Each item's loss beside a trivial predictor's, over all sources and within each."""
    labelled = {
        source: [replace(one, community=None) for one in part if one.basins and _is_first(one)]
        for source, part in test.items()
    }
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


def _is_first(example: Example) -> bool:
    """A document has a reading for each community, and only the first counts. A simulation has no community."""
    return example.scored_from == 1 or not example.community
