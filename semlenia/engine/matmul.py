"""Route a model's float32 matrix products through oneDNN, which is about twice as fast as PyTorch's default."""

import platform
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D

_PACKING_LIMIT = 2 * 2**30  # packed weights are a second copy, so only small models get them
_TYPICAL_ROWS = 64  # a hint for the packed layout; any number of rows works


@contextmanager
def fast_linear_layers(model: torch.nn.Module) -> Iterator[None]:
    """Give each plain linear layer on the CPU a faster `forward` for the duration. Weights are untouched."""
    usable = torch.backends.mkldnn.is_available() and platform.machine().lower() in ("x86_64", "amd64")
    layers: list[Any] = [layer for layer in model.modules() if usable and _is_plain(layer)]
    pack = sum(layer.weight.nbytes for layer in layers) <= _PACKING_LIMIT
    try:
        for layer in layers:
            weight = layer.weight.detach().T if isinstance(layer, Conv1D) else layer.weight.detach()
            if pack:
                weight = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _TYPICAL_ROWS)
            if pack or weight.is_contiguous():
                layer.forward = partial(_linear, weight, layer.bias)
        yield
    finally:
        for layer in layers:
            vars(layer).pop("forward", None)


def _is_plain(layer: Any) -> bool:
    """Subclasses (quantized layers) and layers that accelerate has already wrapped keep their own path."""
    if type(layer) not in (torch.nn.Linear, Conv1D) or "forward" in vars(layer):
        return False
    return layer.weight.dtype == torch.float32 and layer.weight.device.type == "cpu"


def _linear(weight: torch.Tensor, bias: torch.Tensor | None, inputs: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs.contiguous(), weight, bias, "none", [], "")
