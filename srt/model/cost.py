"""What an SRT adds to its backbone, in parameters."""

from typing import Any

import pandas as pd
import torch
import transformers

from ..modules.semiotic import Semiotic
from .backbone import shape_of
from .config import SRTConfig


def count_parameters(
    backbone_config: Any, config: SRTConfig, vision_width: int = 768, scratch: bool = False
) -> pd.Series:
    """The backbone's parameters and each module's, counted on the meta device, so that any size will do."""
    with torch.device("meta"):
        backbone = transformers.AutoModelForCausalLM.from_config(backbone_config)
        semiotic = Semiotic(config, shape_of(backbone), (1, vision_width) if config.vision_model else None, scratch)
    parts = {"backbone": backbone} | dict(semiotic.named_children())
    return pd.Series({name: sum(weight.numel() for weight in part.parameters()) for name, part in parts.items()})
