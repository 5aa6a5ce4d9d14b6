"""Places where a library would compute something other than what was asked."""

import importlib
import importlib.util
import logging
import sys
from contextlib import nullcontext
from typing import Any
from unittest import mock

import torch


def import_bitsandbytes() -> None:
    """Import it, if it is there, with `kernels` hidden. It would otherwise fetch unpinned native code from the hub."""
    if "bitsandbytes" in sys.modules or importlib.util.find_spec("bitsandbytes") is None:
        return
    logging.getLogger("bitsandbytes.backends.cpu.ops").setLevel(logging.ERROR)  # it complains of the loss
    hidden = mock.patch("kernels.get_kernel", side_effect=ImportError)
    with hidden if importlib.util.find_spec("kernels") else nullcontext():
        importlib.import_module("bitsandbytes")


def leave_fast_nf4(model: Any) -> list[Any]:
    """Take NF4 layers off bitsandbytes' fast CPU kernel where it is wrong. Returns those layers.

    It computes in bfloat16 whatever was asked, and fails on all but whole blocks.
    """
    fast = (layer for layer in model.modules() if vars(layer).get("support_avx512bf16_for_cpu"))
    wrong = [
        one for one in fast if one.compute_dtype != torch.bfloat16 or one.out_features % 32 or one.in_features % 64
    ]
    for layer in wrong:
        layer.state_dict()  # which undoes that kernel's repacking, if it has run
        layer.support_avx512bf16_for_cpu = False
    return wrong


def attention_for(config: Any) -> dict[str, str]:
    """The option for `from_pretrained` with which a cap on attention scores, such as Gemma 2's, is applied."""
    return {"attn_implementation": "eager"} if getattr(config.get_text_config(), "attn_logit_softcapping", None) else {}


def require_capped_attention(model: Any) -> None:
    """Refuse such a model under `sdpa`, where transformers 5.17 leaves the cap out and says nothing."""
    if attention_for(model.config) and model.config.get_text_config()._attn_implementation == "sdpa":
        raise ValueError(
            f"This {model.config.model_type} caps its attention scores, which `sdpa` attention does not do. "
            'Call model.set_attn_implementation("eager") first.'
        )
