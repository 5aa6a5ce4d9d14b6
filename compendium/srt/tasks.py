"""What the fine-tuning learns from, and what holds it in place."""

from dataclasses import replace

import srt
from _semlenia_shared.words import WORD
from srt.data.evidence import contexts, polarization_of
from srt.data.metapragmatics import Embed
from srt.data.schema import Attractor
from srt.training import anchors, encode, own_samples, task_examples
from srt.training.examples import Example
from srt.training.tasks import descriptions

from ..study import Study
from . import press
from .annotated import annotated

FOR_R_HAT = ("descriptions", "synthetic")  # sources with labels and no text to learn
_PARAGRAPHS = 200


def task_sources(
    study: Study, model: srt.SRT, embed: Embed, simulations: int, ordinary: int
) -> dict[str, list[Example]]:
    """The four tasks, two more sources of exact labels for r̂, and two kinds of text that must stay as they were.

    The seed corpus's values of r are model-written, so none is used.
    """
    sources = task_examples(model, annotated(study, "seed", "train"), embed, simulations)
    simulated = encode(model, annotated(study, "synthetic", "train"))
    return sources | {
        "commentary": [replace(one, rs=[]) for one in sources["commentary"]],
        "descriptions": descriptions(model, simulations),
        "synthetic": [replace(one, scored_from=len(one.ids)) for one in simulated],
        "press": anchors(encode(model, _labelled_paragraphs(study))),
        "anchors": anchors(own_samples(model.backbone, model.tokenizer, ordinary, tokens=110)),
    }


def _labelled_paragraphs(study: Study) -> list[srt.Document]:
    rows = press.corpus(study).query("split == 'train'")
    r = polarization_of(contexts(rows))
    return [
        srt.Document(
            id=str(row.Index),
            text=row.text,
            community=row.community,
            origin="corpus",
            attractors=[
                Attractor(start=word.start(), end=word.end(), r=r[word[0].lower()], confidence=0.5)
                for word in WORD.finditer(row.text)
                if word[0].lower() in r.index
            ],
        )
        for row in press.evenly(rows, _PARAGRAPHS).itertuples()
    ]
