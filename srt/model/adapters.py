"""LoRA on the backbone's linear layers (section 5.4), through peft. It acts only where a mode asks for it."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from _semlenia_shared.models.arithmetic import import_bitsandbytes


class Adapters:
    """They are put into the backbone itself, and `remove` takes them out again."""

    def __init__(self, backbone: Any, rank: int, adapted: str) -> None:
        import_bitsandbytes()  # before peft does
        import peft  # slow to import, and most uses never need it

        wanted = r"(attn|attention)\." if adapted == "attention" else r"\.\d+\."  # any layer within a block
        targets = {
            name: layer
            for name, layer in backbone.named_modules()
            if isinstance(layer, nn.Linear | Conv1D) and re.search(wanted, name)
        }
        if not targets or hasattr(backbone, "peft_config"):
            raise ValueError("This backbone has no linear layers to adapt, or has adapters already.")
        transposed = any(isinstance(layer, Conv1D) for layer in targets.values())
        config = peft.LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=list(targets), fan_in_fan_out=transposed)
        learning = [weight for weight in backbone.parameters() if weight.requires_grad]
        self._tuner = peft.LoraModel(backbone, config, "default")
        self._thawed = learning  # peft freezes them
        for weight in weights_of(backbone).values():
            weight.data = weight.data.float()
        _switch(backbone, on=False)

    def remove(self) -> None:
        self._tuner.unload()
        for weight in self._thawed:
            weight.requires_grad_(True)


@contextmanager
def switched_on(backbone: Any) -> Iterator[None]:
    """For the duration, the backbone's adapters act, if it has any."""
    try:
        _switch(backbone, on=True)
        yield
    finally:
        _switch(backbone, on=False)


def weakened(backbone: Any, share: float) -> AbstractContextManager:
    """For the duration, any adapters have this share of their effect."""
    if not hasattr(backbone, "peft_config"):
        return nullcontext()
    from peft.helpers import rescale_adapter_scale

    return rescale_adapter_scale(backbone, share)


def _switch(backbone: Any, on: bool) -> None:
    """peft's own method would also freeze the weights, before a backward pass could reach them."""
    for layer in backbone.modules():
        if "lora_A" in layer._modules:
            layer._disable_adapters = not on


def weights_of(backbone: Any) -> dict[str, Tensor]:
    return {name: weight for name, weight in backbone.named_parameters() if ".lora_" in name}
