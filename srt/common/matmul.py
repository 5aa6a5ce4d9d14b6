"""Route a model's matrix products through oneDNN, which is up to twice as fast as PyTorch's default on a CPU."""

import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D

_PACKING_LIMIT = 2 * 2**30  # packed weights are a second copy, so only small models get them
_TYPICAL_ROWS = 64  # a hint for the packed layout; any number of rows works


Forwards = dict[Any, Callable[[torch.Tensor], torch.Tensor]]


def fast_forwards(model: torch.nn.Module) -> Forwards:
    """A faster `forward` for each plain linear layer on the CPU. It holds a packed copy of the weights as they are."""
    usable = torch.backends.mkldnn.is_available() and platform.machine().lower() in ("x86_64", "amd64")
    layers: list[Any] = [layer for layer in model.modules() if usable and _is_plain(layer)]
    pack, forwards = sum(4 * layer.weight.numel() for layer in layers) <= _PACKING_LIMIT, Forwards()
    for layer in layers:
        weight = layer.weight.detach().T if isinstance(layer, Conv1D) else layer.weight.detach()
        if pack:
            weight = torch.ops.mkldnn._reorder_linear_weight(weight.float().contiguous(), _TYPICAL_ROWS)
        if pack or (weight.is_contiguous() and weight.dtype == torch.float32):
            forwards[layer] = partial(_linear, weight, None if layer.bias is None else layer.bias.float())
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


def _is_plain(layer: Any) -> bool:
    """Subclasses (quantized layers) and layers that accelerate has already wrapped keep their own path."""
    if type(layer) not in (torch.nn.Linear, Conv1D) or "forward" in vars(layer):
        return False
    return layer.weight.is_cpu and layer.weight.dtype in _summed_in_float32()


@cache
def _summed_in_float32() -> list[torch.dtype]:
    """A CPU with no instructions for a 16-bit type widens it anyway, and slowly. Results are rounded back."""
    native = {torch.bfloat16: torch.cpu._is_avx512_bf16_supported(), torch.float16: torch.cpu._is_amx_fp16_supported()}
    return [torch.float32, *(dtype for dtype, supported in native.items() if not supported)]


def _linear(weight: torch.Tensor, bias: torch.Tensor | None, inputs: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs.float().contiguous(), weight, bias, "none", [], "").to(
        inputs.dtype
    )
