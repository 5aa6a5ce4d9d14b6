"""Loading the profile's trained SRTs."""

from typing import Any

from accelerate import PartialState

import srt
from semlenia.engine.substrate import Substrate

from ..runs import recipe, stored
from ..study import Study

_STORED = {f"srt_{name}" for name in ("pretrained", "finetuned", "control")}


def backbone(model: dict[str, Any]) -> Substrate:
    """A copy of its own, since adapters change it. Under a launcher, each process has one device."""
    return Substrate.load(**model, device=PartialState().device)


def trained(study: Study, name: str) -> srt.SRT:
    """The SRT that the notebook run/<name>.ipynb trains, or else one of your own in the folder `name`."""
    if name not in _STORED:
        return srt.SRT.from_pretrained(study.file(f"{name}/srt_config.json").parent)
    folder = stored(study, name)
    return srt.SRT.from_pretrained(folder, backbone=backbone(recipe(folder)["parameters"]["model"]).model)


def backbone_name(model: srt.SRT) -> str:
    """For titles and tables."""
    return str(model.backbone.config.name_or_path).rsplit("/")[-1]
