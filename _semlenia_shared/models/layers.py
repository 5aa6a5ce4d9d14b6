"""Finding the layers of a Hugging Face model."""

from typing import Any

from torch import nn


def blocks_of(backbone: Any, depth: int) -> nn.ModuleList:
    """The decoder blocks. Families name them differently, but each keeps them in one list."""
    for module in backbone.get_decoder().modules():
        if isinstance(module, nn.ModuleList) and len(module) == depth:
            return module
    raise ValueError(f"Found no list of {depth} decoder blocks in this {backbone.config.model_type} model.")
