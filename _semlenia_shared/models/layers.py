"""What a Hugging Face model is made of."""

import math
from typing import Any

from torch import nn


def blocks_of(backbone: Any, depth: int) -> nn.ModuleList:
    """The decoder blocks. Families name them differently, but each keeps them in one list."""
    for module in backbone.get_decoder().modules():
        if isinstance(module, nn.ModuleList) and len(module) == depth:
            return module
    raise ValueError(f"Found no list of {depth} decoder blocks in this {backbone.config.model_type} model.")


def context_of(model: Any) -> float:
    """The most tokens that it can attend over, which may be infinite."""
    config = model.config.get_text_config()
    limit = getattr(config, "max_position_embeddings", None) or getattr(config, "max_seq_len", None)
    return limit if limit and limit > 0 else math.inf
