"""Loading the profile's trained SRTs."""

from typing import Any

import srt
from _semlenia_shared.processes import processes
from semlenia.engine.substrate import Substrate

from ..runs import stored
from ..study import Study

_STORED = ("srt_pretrained", "srt_congress")


def backbone(model: dict[str, Any]) -> Substrate:
    """A copy of its own, since adapters change it. Under a launcher, each process has one device."""
    return Substrate.load(**model, device=processes().device)


def trained(study: Study, name: str) -> srt.SRT:
    """The SRT that the notebook run/<name>.ipynb trains, or else one of your own in the folder `name`."""
    if name not in _STORED:
        return srt.SRT.from_pretrained(study.root / name)
    return srt.SRT.from_pretrained(stored(study, name), backbone=backbone(dict(study.settings.srt.backbone)).model)


def halve(model: srt.SRT) -> None:
    """Round what it has learned to half precision, in which it is then stored, at half the size."""
    adapters = [weight for weight in model.backbone.parameters() if weight.requires_grad]
    for weight in (*model.semiotic.state_dict().values(), *adapters):
        weight.data.copy_(weight.half() if weight.is_floating_point() else weight)


def backbone_name(model: srt.SRT) -> str:
    """For titles and tables."""
    return str(model.backbone.config.name_or_path).rsplit("/")[-1]
