"""An unfinished run: the weights that learn, Adam's moments and the history, in one safetensors file."""

import hashlib
import json
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from _semlenia_shared.files import Place, fingerprint, replacing
from _semlenia_shared.marks import Code, tensors_mark, weights_mark

from ..model import SRT

CODE = Code(Path(__file__).parents[1])


def path_for(folder: Place, model: SRT, *settings: object) -> Path:
    """Named by all that decides the run, so that no other run can resume from it."""
    marks = [CODE.mark(), weights_mark(model.backbone), tensors_mark(model.semiotic.state_dict())]
    learning = [name for name, weight in model.named_parameters() if weight.requires_grad]
    name = fingerprint([repr((model.config, settings)), marks, learning])[:24]
    return Path(folder, f"{name}.safetensors").expanduser()


def save(path: Path, model: SRT, optimizer: Any, history: list[dict], accelerator: Accelerator) -> None:
    """Every process holds the same weights, so only the first writes."""
    if not accelerator.is_main_process:
        return
    tensors = {}
    for name, weight in model.named_parameters():
        if weight.requires_grad:
            for kind, tensor in {"weight": weight, **optimizer.state.get(weight, {})}.items():
                tensors[f"{kind} {name}"] = tensor.detach().cpu().contiguous()
    about = {"history": history, "scaler": accelerator.scaler and accelerator.scaler.state_dict()}
    try:
        with replacing(path) as scratch:
            save_file(tensors, scratch, {"run": json.dumps(about), "sha256": _digest(tensors, about)})
    except SafetensorError as error:
        raise OSError(f"Could not write {path}: {error}") from None


def load(path: Path, model: SRT, optimizer: Any, accelerator: Accelerator) -> list[dict]:
    """Returns the history, which has a row for each step that is done."""
    try:
        with safe_open(path, "pt") as file:
            about, tensors = json.loads(file.metadata()["run"]), {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
            if file.metadata()["sha256"] != _digest(tensors, about):
                raise ValueError
    except (SafetensorError, ValueError, KeyError, TypeError):
        raise ValueError(f"The checkpoint {path} is damaged. Delete it to start the run again.") from None
    weights = dict(model.named_parameters())
    for key, tensor in tensors.items():
        kind, name = key.split(" ")
        if kind == "weight":
            weights[name].detach().copy_(tensor)
        else:
            optimizer.state[weights[name]][kind] = tensor if kind == "step" else tensor.to(weights[name].device)
    if accelerator.scaler:
        accelerator.scaler.load_state_dict(about["scaler"])
    return about["history"]


def _digest(tensors: dict[str, Tensor], about: Any) -> str:
    digest = hashlib.sha256(json.dumps(about).encode())
    for name in sorted(tensors):
        digest.update(name.encode() + tensors[name].flatten().view(torch.uint8).numpy().tobytes())
    return digest.hexdigest()
