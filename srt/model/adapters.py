"""LoRA on the backbone's attention projections (section 5.4), through peft."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from _semlenia_shared.models.arithmetic import import_bitsandbytes


class Adapters:
    """They are put into the backbone itself, and `remove` takes them out again."""

    def __init__(self, backbone: Any, rank: int) -> None:
        import_bitsandbytes()  # before peft does
        import peft  # slow to import, and most uses never need it

        targets = {
            name: layer
            for name, layer in backbone.named_modules()
            if isinstance(layer, nn.Linear | Conv1D) and re.search(r"(attn|attention)\.", name)
        }
        if not targets or hasattr(backbone, "peft_config"):
            raise ValueError("This backbone has no attention projections to adapt, or has adapters already.")
        transposed = any(isinstance(layer, Conv1D) for layer in targets.values())
        config = peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=list(targets), fan_in_fan_out=transposed)
        learning = [weight for weight in backbone.parameters() if weight.requires_grad]
        self._tuner = peft.LoraModel(backbone, config, "default")
        self._thawed = learning  # peft freezes them
        for weight in weights_of(backbone).values():
            weight.data = weight.data.float()

    def remove(self) -> None:
        self._tuner.unload()
        for weight in self._thawed:
            weight.requires_grad_(True)


@contextmanager
def switched_off(backbone: Any) -> Iterator[None]:
    """For the duration, the backbone is as it was before its adapters."""
    layers = {layer: layer.scaling for layer in backbone.modules() if hasattr(layer, "lora_A")}
    try:
        for layer, scaling in layers.items():
            layer.scaling = dict.fromkeys(scaling, 0.0)
        yield
    finally:
        for layer, scaling in layers.items():
            layer.scaling = scaling


def weights_of(backbone: Any) -> dict[str, Tensor]:
    return {name: weight for name, weight in backbone.named_parameters() if ".lora_" in name}
