"""One token through a Llama block in few calls. For one text, Python's share of a step is as large as the weights'."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers.models.llama.modeling_llama import LlamaAttention, LlamaDecoderLayer, LlamaMLP, LlamaRMSNorm

from srt.common.caches import cache_name

from .cache import InPlaceLayer

_PARTS = [LlamaAttention, LlamaMLP, LlamaRMSNorm, LlamaRMSNorm]


@contextmanager
def lean_blocks(model: torch.nn.Module) -> Iterator[None]:
    """For the duration, stock Llama blocks in float32 on a CPU take the short way when they decode for the engine."""
    blocks = [block for block in model.modules() if type(block) is LlamaDecoderLayer and _is_stock(block)]
    try:
        for block in blocks:
            inner = [part for child in block.children() for part in child.modules()]
            hooks = [own for part in inner for own in (part._forward_hooks, part._forward_pre_hooks)]
            block.__dict__["forward"] = partial(_forward, block, hooks)
        yield
    finally:
        for block in blocks:
            block.__dict__.pop("forward", None)


def _is_stock(block: Any) -> bool:
    parts, weight = list(block.children()), block.input_layernorm.weight
    untouched = list(map(type, parts)) == _PARTS and not any("forward" in vars(part) for part in (block, *parts))
    plain = weight.is_cpu and weight.dtype == torch.float32
    return untouched and plain and block.self_attn.config._attn_implementation == "sdpa"


def _forward(block: Any, hooks: list[dict], states: Tensor, *more: Any, **given: Any) -> Tensor:
    """A block with a hook inside it, or in any other call than the engine's step, goes the stock way."""
    attention, mlp, layers = block.self_attn, block.mlp, getattr(given.get(cache_name(given)), "layers", [])
    kept = layers[attention.layer_idx] if len(layers) > attention.layer_idx else None
    if type(kept) is not InPlaceLayer or states.shape[1] > 1 or given.get("attention_mask") is not None or any(hooks):
        return LlamaDecoderLayer.forward(block, states, *more, **given)
    rows, size, (cos, sin) = len(states), attention.head_dim, _turn(*given["position_embeddings"])
    normed = _norm(block.input_layernorm, states)
    values = attention.v_proj.forward(normed).view(rows, -1, 1, size)
    both = torch.cat([attention.q_proj.forward(normed), attention.k_proj.forward(normed)], -1).view(rows, -1, size)
    both, shared = (both * cos).addcmul_(both.roll(size // 2, -1), sin), values.shape[1]
    queries = both[:, :-shared].view(rows, shared, -1, size)  # the heads that share a key, as queries of one head
    mixed = scaled_dot_product_attention(
        queries, *kept.update(both[:, -shared:, None], values), scale=attention.scaling
    )
    states = states + attention.o_proj.forward(mixed.reshape(rows, 1, -1))
    normed = _norm(block.post_attention_layernorm, states)
    gated = mlp.act_fn.forward(mlp.gate_proj.forward(normed)).mul_(mlp.up_proj.forward(normed))
    return states.add_(mlp.down_proj.forward(gated))


def _norm(layer: Any, states: Tensor) -> Tensor:
    return torch.rms_norm(states, states.shape[-1:], layer.weight, layer.variance_epsilon)


@lru_cache(maxsize=1)
def _turn(cos: Tensor, sin: Tensor) -> tuple[Tensor, Tensor]:
    """The rotation, with the sign that its first half needs. Every block asks with the same tensors."""
    first, second = sin.chunk(2, -1)
    return cos, torch.cat([-first, second], -1)
