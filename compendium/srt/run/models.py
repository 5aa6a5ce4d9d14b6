"""What earlier runs stored: the trained SRTs, and the documents that have labels."""

from typing import Any

import pandas as pd

import srt
from _semlenia_shared.models.processes import processes
from semlenia.engine.substrate import Substrate
from srt.data.synthetic import synthetic_documents

from ...runs import stored
from ...study import Study

_STORED = ("srt_pretrained", "srt_congress")

TEST_SEED = 100  # of simulations; the corpus uses 0 to 2


def backbone(model: dict[str, Any]) -> Substrate:
    """A copy of its own, since adapters change it. Under a launcher, each process has one device."""
    return Substrate.load(**model, device=processes().device)


def trained(study: Study, name: str) -> srt.SRT:
    """The SRT that the notebook run/<name>.ipynb trains, or else one of your own in the folder `name`."""
    if name not in _STORED:
        return srt.SRT.from_pretrained(study.root / name)
    return srt.SRT.from_pretrained(stored(study, name), backbone=backbone(study["srt.backbone"]).model)


def halve(model: srt.SRT) -> None:
    """Round what it has learned to half precision, in which it is then stored, at half the size."""
    adapters = [weight for weight in model.backbone.parameters() if weight.requires_grad]
    for weight in (*model.semiotic.state_dict().values(), *adapters):
        weight.data.copy_(weight.half() if weight.is_floating_point() else weight)


def backbone_name(model: srt.SRT) -> str:
    """For titles and tables."""
    return str(model.backbone.config.name_or_path).rsplit("/")[-1]


def annotated(study: Study, source: str, split: str) -> list[srt.Document]:
    """One split of the `seed` corpus, or of the `synthetic` one."""
    return srt.read_documents(stored(study, "srt_corpus") / f"{source}-{split}.jsonl")


def signs(study: Study, split: str, count: int | None = None) -> list[srt.Document]:
    """The seed corpus's first `count` contested signs, or all of them."""
    return [one for one in annotated(study, "seed", split) if one.chains][:count]


def sign_labels(study: Study, split: str) -> pd.DataFrame:
    """Every `sign` of the seed corpus, and whether it is `contested`."""
    return pd.DataFrame({"sign": one.id, "contested": bool(one.chains)} for one in annotated(study, "seed", split))


def simulations(count: int, unseen: list[srt.Document]) -> list[srt.Document]:
    """New simulated texts, about signs that were never trained on."""
    return synthetic_documents(count, [one.id for one in unseen], seed=TEST_SEED)
