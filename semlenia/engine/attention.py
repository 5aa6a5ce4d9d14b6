"""The attention kernels of a sweep, and grouped queries that read each key and value once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention
from transformers.modeling_utils import ALL_ATTENTION_FUNCTIONS

# Not cuDNN's, which compiles a plan for each new shape, and a tree has a new shape at every step.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH, SDPBackend.OVERRIDEABLE]


@contextmanager
def grouped_decoding() -> Iterator[None]:
    """For the duration, `sdpa` decodes the heads that share a key as so many queries of one head.

    The result is the same. PyTorch's CPU kernel would otherwise pass over the cache once for every head.
    """
    stock = ALL_ATTENTION_FUNCTIONS["sdpa"]
    ALL_ATTENTION_FUNCTIONS["sdpa"] = partial(_attend, stock)
    try:
        with sdpa_kernel(_KERNELS):
            yield
    finally:
        ALL_ATTENTION_FUNCTIONS.pop("sdpa")
        if ALL_ATTENTION_FUNCTIONS["sdpa"] is not stock:  # it was itself an override
            ALL_ATTENTION_FUNCTIONS["sdpa"] = stock


def _attend(
    stock: Callable[..., Any],
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    **options: Any,
) -> Any:
    rows, heads, new, size = query.shape
    plain = not options.get("dropout") and all(options.get(n) is None for n in ("softcap", "position_bias", "s_aux"))
    one_mask = attention_mask is None or attention_mask.shape[1] == 1
    if not (plain and one_mask and new == 1 and heads > key.shape[1]):
        return stock(module, query, key, value, attention_mask, **options)
    groups = query.reshape(rows, key.shape[1], -1, size)
    mixed = scaled_dot_product_attention(groups, key, value, attention_mask, scale=options.get("scaling"))
    return mixed.reshape(rows, 1, heads, -1), None
