"""The least time in which this machine could do a sweep's matrix products."""

from collections.abc import Callable

import torch
from transformers.pytorch_utils import Conv1D

from _semlenia_shared.models.matmul import fast_linear_layers

from .records import timed

_TRIES = 5


def multiplied_weights(model: torch.nn.Module) -> int:
    """How many weights each token is multiplied by. A table of embeddings is only looked up."""
    return sum(layer.weight.numel() for layer in model.modules() if isinstance(layer, torch.nn.Linear | Conv1D))


@torch.no_grad()
def floor(model: torch.nn.Module, prefixes: int, steps: int) -> float:
    """Every prefix's products at the best measured rate or, if that takes longer, reading the weights at each step.

    Attention, norms and sampling count as free.
    """
    like, weights = next(model.parameters()), multiplied_weights(model)
    width = 2048 if like.is_cpu else 8192
    flops = max(_rate(like, width, width), _rate(like, width // 8, width // 2))  # the second stays in the caches
    block, passes = like.new_ones(2**28 // like.element_size()), 1 if like.is_cpu else 32  # larger than any cache
    bandwidth = passes * block.nbytes / _fastest(lambda: [block.sum() for _ in range(passes)])
    return max(2 * weights * prefixes / flops, weights * like.element_size() * steps / bandwidth)


def _rate(like: torch.Tensor, rows: int, width: int) -> float:
    """Operations a second, in the fastest of the three matrix libraries."""
    layer = torch.nn.Linear(width, width, bias=False, device=like.device, dtype=like.dtype)
    inputs = torch.randn_like(layer.weight[:rows])
    times = [_fastest(lambda: layer(inputs))]
    for values in (layer.weight.clone(), layer.weight.half()):  # weights that fit in 16 bits take another library
        layer.weight.copy_(values)
        with fast_linear_layers(layer):
            times.append(_fastest(lambda: layer(inputs)))
    return 2 * rows * width**2 / min(times)


def _fastest(work: Callable[[], object]) -> float:
    return min(timed(work)[1] for _ in range(_TRIES))
