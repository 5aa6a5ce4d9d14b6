"""Faster matrix products on a CPU. They are always summed in float32, from the weights' own values.

Most models are published in 16 bits, so a float32 copy of one holds nothing more. Such weights are kept in 16 bits and
widened as they are used (FBGEMM), which halves the reading that bounds one text. Others go through oneDNN.
A CPU with instructions for a 16-bit type uses them for many rows, where the arithmetic is the bound.
"""

import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import torch
from torch import Tensor
from transformers.pytorch_utils import Conv1D

from .patches import is_stock

_PACKING_LIMIT = 2 * 2**30  # packed weights are a second copy, so only small models get them
_TYPICAL_ROWS = 64  # a hint for the packed layout; any number of rows works
_FEW_ROWS = 32  # up to here, reading packed weights gains more than 16-bit arithmetic does

Forward = Callable[[Tensor], Tensor]
Forwards = dict[Any, Forward]
_PACKED: WeakKeyDictionary[Any, tuple[Tensor, Forward]] = WeakKeyDictionary()
_JOINED: WeakKeyDictionary[Any, tuple[list[Forward], Forward]] = WeakKeyDictionary()


@torch.no_grad()
def fast_forwards(model: torch.nn.Module) -> Forwards:
    """A faster `forward` for each plain linear layer on the CPU. It holds a packed copy of the weights as they are.

    That copy lasts as long as the layer does, and is made again only if the weights have changed.
    """
    usable = torch.backends.mkldnn.is_available() and platform.machine().lower() in ("x86_64", "amd64")
    layers: list[Any] = [layer for layer in model.modules() if usable and _is_plain(layer)]
    pack, forwards = sum(4 * layer.weight.numel() for layer in layers) <= _PACKING_LIMIT, Forwards()
    for layer in layers:
        weight, bias = _parameters(layer)
        if pack:
            mark = _mark(weight, bias)
            if layer not in _PACKED or not torch.equal(_PACKED[layer][0], mark):
                _PACKED[layer] = mark, _packed(weight, bias)
            forwards[layer] = _PACKED[layer][1]
        elif weight.is_contiguous() and weight.dtype == torch.float32:
            forwards[layer] = partial(_onednn, weight, bias)
    return forwards


@contextmanager
def fast_linear_layers(model: torch.nn.Module, forwards: Forwards | None = None) -> Iterator[None]:
    """Give the layers those `forward`s for the duration. Weights are untouched."""
    forwards = fast_forwards(model) if forwards is None else forwards
    try:
        for layer, forward in forwards.items():
            layer.__dict__["forward"] = forward
        yield
    finally:
        for layer in forwards:
            layer.__dict__.pop("forward", None)


def side_by_side(layers: list[Any], prepared: Forwards) -> Forward:
    """The outputs of layers that read one input, end to end. Those with packed weights take one product for all."""
    forwards = [prepared.get(layer, layer.forward) for layer in layers]
    if len(layers) == 1:
        return forwards[0]
    packed = forwards == [_PACKED.get(layer, (None, None))[1] for layer in layers]
    if not packed or len({layer.bias is None for layer in layers}) > 1:
        return lambda inputs: torch.cat([forward(inputs) for forward in forwards], -1)
    if layers[0] not in _JOINED or _JOINED[layers[0]][0] != forwards:
        weights, biases = zip(*map(_parameters, layers), strict=True)
        bias = None if biases[0] is None else torch.cat(biases)
        _JOINED[layers[0]] = forwards, _packed(torch.cat(weights), bias)
    return _JOINED[layers[0]][1]


def _parameters(layer: Any) -> tuple[Tensor, Tensor | None]:
    weight = layer.weight.detach().T if isinstance(layer, Conv1D) else layer.weight.detach()
    return weight, None if layer.bias is None else layer.bias.detach().float()


def _is_plain(layer: Any) -> bool:
    """Subclasses (quantized layers), and layers whose `forward` has been replaced, keep their own path."""
    if type(layer) not in (torch.nn.Linear, Conv1D) or "forward" in vars(layer) or not is_stock(type(layer).forward):
        return False
    return layer.weight.is_cpu and layer.weight.dtype in (torch.float32, torch.bfloat16, torch.float16)


def _mark(weight: Tensor, bias: Tensor | None) -> Tensor:
    """The layer's answer to one random input. PyTorch's version counter would miss an edit through `.data`."""
    probe = torch.randn(weight.shape[1], generator=torch.Generator().manual_seed(0))
    if weight.is_contiguous():  # 16 bits are widened a block at a time, since new pages are slow
        answers = [_onednn(block.float(), None, probe[None])[0] for block in weight.split(1024)]
    else:
        answers = [weight.float() @ probe]
    answers.append(torch.tensor([torch.finfo(weight.dtype).eps]))  # the same values may have changed their type
    return torch.cat(answers if bias is None else [*answers, bias])


def _packed(weight: Tensor, bias: Tensor | None) -> Forward:
    """A CPU with no instructions for a 16-bit type would widen it anyway, and slowly. Results are rounded back."""
    native = {torch.bfloat16: torch.cpu._is_avx512_bf16_supported(), torch.float16: torch.cpu._is_amx_fp16_supported()}
    widened = _widened(weight.float().contiguous(), bias)
    if not native.get(weight.dtype):
        return widened
    return partial(_by_rows, widened, weight, None if bias is None else bias.to(weight.dtype))


def _by_rows(widened: Forward, weight: Tensor, bias: Tensor | None, inputs: Tensor) -> Tensor:
    few = inputs.numel() <= _FEW_ROWS * inputs.shape[-1]
    return widened(inputs) if few else torch.nn.functional.linear(inputs, weight, bias)


def _widened(weight: Tensor, bias: Tensor | None) -> Forward:
    """In 16 bits, no weight may move by more than float32 would round the layer's largest."""
    moved = max(block.half().float().sub_(block).abs_().max() for block in weight.split(256))  # new pages are slow
    fits = moved <= 2**-24 * max(weight.max(), -weight.min())
    with suppress(AttributeError, RuntimeError):  # FBGEMM's operators are deprecated, and may be gone
        if fits and torch.backends.quantized.engine in ("x86", "fbgemm"):
            product = torch.ops.quantized.linear_dynamic_fp16._op  # its wrapper costs as much as a small product
            return partial(_fbgemm, product, torch.ops.quantized.linear_prepack_fp16(weight, bias))
    return partial(_onednn, torch.ops.mkldnn._reorder_linear_weight(weight, _TYPICAL_ROWS), bias)


def _fbgemm(product: Callable[[Tensor, Any], Tensor], packed: Any, inputs: Tensor) -> Tensor:
    if inputs.dtype == torch.float32 and inputs.ndim > 1:
        return product(inputs, packed)
    return product(inputs.float()[None], packed)[0].to(inputs.dtype)


def _onednn(weight: Tensor, bias: Tensor | None, inputs: Tensor) -> Tensor:
    product = torch.ops.mkldnn._linear_pointwise.default(inputs.float().contiguous(), weight, bias, "none", [], "")
    return product.to(inputs.dtype)
