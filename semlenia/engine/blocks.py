"""One token through Llama's blocks in few calls. For one text, Python's share of a step is as large as the weights'."""

from functools import cached_property, partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention, silu
from torch.nn.modules.module import _global_forward_hooks, _global_forward_pre_hooks
from transformers.activations import ACT2FN
from transformers.modeling_outputs import BaseModelOutputWithPast
from transformers.models.llama import modeling_llama as llama

from _semlenia_shared.models.caches import cache_argument, cache_in
from _semlenia_shared.models.matmul import Forward, Forwards, side_by_side
from _semlenia_shared.models.patches import is_stock

from .cache import InPlaceLayer

_PARTS = [llama.LlamaDecoderLayer, llama.LlamaAttention, llama.LlamaMLP, llama.LlamaRMSNorm, llama.LlamaRMSNorm]
_SHORT = 2**18  # multiplications for one key head. Past this NumPy starts threads of its own, which fight PyTorch's


def lean_forwards(model: torch.nn.Module, forwards: Forwards) -> Forwards:
    """A shorter `forward` for a stock Llama on a CPU, made from the `forwards` of its linear layers."""
    stacks = [part for part in model.modules() if type(part) is llama.LlamaModel and _is_stock(part, forwards)]
    return {stack: _lean(stack, forwards) for stack in stacks}


def _lean(stack: Any, forwards: Forwards) -> Forward:
    hooks = [own for part in stack.layers.modules() for own in (part._forward_hooks, part._forward_pre_hooks)]
    hooks += [_global_forward_hooks, _global_forward_pre_hooks]
    return partial(_forward, stack, [_Block(block, forwards) for block in stack.layers], hooks)


def _is_stock(stack: Any, forwards: Forwards) -> bool:
    blocks, config = [[block, *block.children()] for block in stack.layers], stack.config
    if any(list(map(type, parts)) != _PARTS for parts in blocks) or len(blocks) != config.num_hidden_layers:
        return False
    activations = [block.mlp.act_fn for block in stack.layers]
    parts = [stack, *activations, *(part for parts in blocks for part in parts)]
    functions = [llama.apply_rotary_pos_emb, llama.rotate_half, *{type(part).forward for part in parts}]
    untouched = all(map(is_stock, functions)) and not any("forward" in vars(part) for part in parts)
    untouched = untouched and {*map(type, activations)} <= {torch.nn.SiLU, type(ACT2FN["silu"])}
    packed = all(part in forwards for part in stack.modules() if isinstance(part, torch.nn.Linear))
    kinds = (torch.float32, torch.bfloat16) if packed else (torch.float32,)  # packed layers take float32 as well
    plain = all(parts[-1].weight.is_cpu and parts[-1].weight.dtype in kinds for parts in blocks)
    return untouched and plain and config._attn_implementation == "sdpa"


def _forward(stack: Any, blocks: list["_Block"], hooks: list[dict], *more: Any, **given: Any) -> Any:
    """With a hook on or in a block, or in any other call than the engine's step, it goes the stock way."""
    ids, mask, positions = (given.get(name) for name in ("input_ids", "attention_mask", "position_ids"))
    kept = getattr(cache_in(given), "layers", None) or [None]
    if type(kept[0]) is not InPlaceLayer or ids is None or ids.shape[1] > 1 or positions is None or _acts(hooks):
        return llama.LlamaModel.forward(stack, *more, **given)
    states, config = stack.embed_tokens(ids), stack.config
    cos, sin = stack.rotary_emb(states, positions)
    first, second = sin.chunk(2, -1)
    sin = torch.cat([-first, second], -1)
    work = kept[0].get_seq_length() * config.head_dim * config.num_attention_heads // config.num_key_value_heads
    if len(ids) == 1 and mask is None and work < _SHORT and kept[0].takes_float32:
        along, across = (np.diag(part.float().numpy().ravel()) for part in (cos, sin))
        state, rotation = states.float().numpy()[0], along + np.roll(across, len(across) // 2, 0)
        for block, own in zip(blocks, kept, strict=True):
            state = block.one(state, own, rotation)
        states = torch.from_numpy(state[None]).to(states.dtype)
    else:
        padding = None if mask is None else mask[:, None, None].bool()
        for block, own in zip(blocks, kept, strict=True):
            states = block.many(states, own, padding, cos, sin)
    return BaseModelOutputWithPast(stack.norm(states), **cache_argument(given))


def _acts(hooks: list[dict]) -> bool:
    """Those that transformers leaves behind after `output_hidden_states` do nothing in other calls."""
    homes = {getattr(hook, "__module__", None) for own in filter(None, hooks) for hook in own.values()}
    return bool(homes - {"transformers.utils.output_capturing"})


class _Block:
    def __init__(self, block: Any, forwards: Forwards) -> None:
        self._attention, self._mlp, self._forwards = block.self_attn, block.mlp, forwards
        norms = block.input_layernorm, block.post_attention_layernorm
        self._norms = [(norm.weight.shape, norm.weight.detach(), norm.variance_epsilon) for norm in norms]
        self._norms_one = [(weight.float().numpy(), epsilon) for _, weight, epsilon in self._norms]
        self._size, self._scale = self._attention.head_dim, self._attention.scaling
        self._shared = self._attention.config.num_key_value_heads

    @cached_property
    def _products(self) -> list[Forward]:
        """Packed at the first step, since a model that only reads needs none."""
        a, m = self._attention, self._mlp
        groups = [a.q_proj, a.k_proj, a.v_proj], [a.o_proj], [m.gate_proj, m.up_proj], [m.down_proj]
        return [side_by_side(layers, self._forwards) for layers in groups]

    def many(self, states: Tensor, kept: InPlaceLayer, padding: Tensor | None, cos: Tensor, sin: Tensor) -> Tensor:
        """The block's output for states [rows, 1, width]."""
        (project, mix, widen, narrow), rows, size, shared = self._products, len(states), self._size, self._shared
        heads = project(torch.rms_norm(states, *self._norms[0])).view(rows, -1, size)
        both, values = heads[:, :-shared], heads[:, -shared:, None]
        both = (both * cos).addcmul_(both.roll(size // 2, -1), sin)
        queries = both[:, :-shared].view(rows, shared, -1, size)  # the heads that share a key, as queries of one head
        keys, values = kept.update(both[:, -shared:, None], values)
        mixed = scaled_dot_product_attention(queries, keys, values, padding, scale=self._scale)
        states = states + mix(mixed.reshape(rows, 1, -1))
        gate, up = widen(torch.rms_norm(states, *self._norms[1])).chunk(2, -1)
        return states.add_(narrow(silu(gate).mul_(up)))

    def one(self, state: NDArray, kept: InPlaceLayer, rotation: NDArray) -> NDArray:
        """The same for one row [1, width], in float32. At this size NumPy's calls are far cheaper than PyTorch's."""
        (project, mix, widen, narrow), size, shared = self._products, self._size, self._shared
        heads = project(_norm_one(state, *self._norms_one[0])).numpy().reshape(-1, size)
        both = heads[:-shared] @ rotation
        keys, values = kept.append(both[-shared:], heads[-shared:])
        scores = both[:-shared].reshape(shared, -1, size) @ keys.swapaxes(1, 2)
        weights = np.exp((scores - np.maximum.reduce(scores, -1, keepdims=True)) * self._scale)
        mixed = weights @ values / np.add.reduce(weights, -1, keepdims=True)
        state = state + mix(torch.from_numpy(mixed.reshape(1, -1))).numpy()
        wide = widen(_norm_one(state, *self._norms_one[1])).numpy().reshape(2, 1, -1)
        half = wide[0] / 2  # silu(x) = x/2 · (1 + tanh x/2), which cannot overflow
        return state + narrow(torch.from_numpy((np.tanh(half) + 1) * half * wide[1])).numpy()


def _norm_one(state: NDArray, weight: NDArray, epsilon: float) -> Tensor:
    return torch.from_numpy(state * weight * (float(np.vdot(state, state)) / state.size + epsilon) ** -0.5)
