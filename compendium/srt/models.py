"""Loading the profile's trained SRTs."""

from typing import Any

import torch

import srt
from _semlenia_shared.processes import processes
from semlenia.engine.substrate import Substrate
from srt.fitting import RANK
from srt.modules.semiotic import Semiotic
from srt.training.communities import tilt_of

from ..runs import stored
from ..study import Study

_STORED = {f"srt_{name}" for name in ("pretrained", "congress", "finetuned", "control")}


def backbone(model: dict[str, Any]) -> Substrate:
    """A copy of its own, since adapters change it. Under a launcher, each process has one device."""
    return Substrate.load(**model, device=processes().device)


def trained(study: Study, name: str) -> srt.SRT:
    """The SRT that the notebook run/<name>.ipynb trains, or else one of your own in the folder `name`."""
    if name not in _STORED:
        return srt.SRT.from_pretrained(study.root / name)
    folder = stored(study, name)
    return srt.SRT.from_pretrained(folder, backbone=backbone(study.settings.srt.backbone.model_dump()).model)


def with_tilt(substrate: Substrate, communities: list[str], rank: int = RANK, seed: int = 0) -> srt.SRT:
    """An untrained SRT of our form."""
    torch.manual_seed(seed)
    config = srt.SRTConfig(communities=communities, tilt=rank)
    return srt.SRT.from_backbone(substrate.model, substrate.tokenizer, config, revision=substrate.revision)


def ready_for_tasks(congress: srt.SRT, paper_form: srt.SRT) -> srt.SRT:
    """The first model's tilt, with the second's prototypes and iconic tables, and the seed corpus's communities too.

    Progressives start as Democrats and conservatives as Republicans. The others start with no tilt of their own.
    """
    names = [*congress.config.communities, "progressive", "conservative", "specialist", "lay"]
    config = paper_form.config.model_copy(update={"communities": names, "tilt": congress.config.tilt})
    config = config.model_copy(update={"mode": congress.config.mode, "learned": congress.config.learned})
    modules = Semiotic(config, congress.semiotic.shape, paper_form.semiotic.sights, False)
    modules.sel.iconic.load_state_dict(dict(paper_form.semiotic.sel.iconic.named_buffers()), strict=False)
    weights = {name: own.cpu() for name, own in tilt_of(congress).state_dict().items()}
    start = torch.eye(3)[[0, 1, 2, 1, 2, 0, 0]] * torch.tensor([1, 1, 1, 1, 1, 0, 0])[:, None]  # new rows from old
    weights["words"] = weights["words"] @ start.T
    for name in ("context.weight", "context.bias"):
        weights[name] = torch.tensordot(start, weights[name].unflatten(0, (3, -1)), 1).flatten(0, 1)
    modules.get_submodule("tilt").load_state_dict(weights)
    return srt.SRT(congress.backbone, congress.tokenizer, config, modules, congress.revision)


def backbone_name(model: srt.SRT) -> str:
    """For titles and tables."""
    return str(model.backbone.config.name_or_path).rsplit("/")[-1]
