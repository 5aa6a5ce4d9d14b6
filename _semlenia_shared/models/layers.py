"""What a Hugging Face model is made of."""

from pathlib import Path
from typing import Any

from torch import nn


def blocks_of(backbone: Any, depth: int) -> nn.ModuleList:
    """The decoder blocks. Families name them differently, but each keeps them in one list."""
    for module in backbone.get_decoder().modules():
        if isinstance(module, nn.ModuleList) and len(module) == depth:
            return module
    raise ValueError(f"Found no list of {depth} decoder blocks in this {backbone.config.model_type} model.")


def refuse_bare_adapter(name: str) -> None:
    """A folder that holds only a PEFT adapter is no model, whatever the error from loading it would say."""
    folder = Path(name)
    if (folder / "adapter_config.json").is_file() and not (folder / "config.json").is_file():
        raise ValueError(
            f"{name!r} holds only a PEFT adapter. Load it onto its base model with "
            "peft.AutoPeftModelForCausalLM.from_pretrained, and pass that model and its tokenizer."
        )
