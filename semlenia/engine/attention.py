"""Grouped-query attention that reads each key and value once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor

from _semlenia_shared.models.patches import shared


@shared
@contextmanager
def grouped_decoding() -> Iterator[None]:
    """For the duration, `sdpa` decodes the heads that share a key as so many queries of one head.

    The result is the same. PyTorch's CPU kernel would otherwise pass over the cache once for every head.
    """
    from transformers.modeling_utils import ALL_ATTENTION_FUNCTIONS  # slow to import, and only a model needs it

    stock = ALL_ATTENTION_FUNCTIONS["sdpa"]
    ALL_ATTENTION_FUNCTIONS["sdpa"] = partial(_attend, stock)
    try:
        yield
    finally:
        ALL_ATTENTION_FUNCTIONS.pop("sdpa")
        if ALL_ATTENTION_FUNCTIONS["sdpa"] is not stock:  # it was itself an override
            ALL_ATTENTION_FUNCTIONS["sdpa"] = stock


def _attend(
    stock: Callable[..., Any], module: Any, query: Tensor, key: Tensor, value: Tensor, *mask: Any, **options: Any
) -> Any:
    rows, heads, new, size = query.shape
    padding = mask[0] if mask else options.get("attention_mask")
    extras = (options.get(name) for name in ("softcap", "position_bias", "s_aux"))
    plain = not options.get("dropout") and all(extra is None for extra in (*mask[1:], *extras))
    plain = plain and (padding is None or padding.shape[1:] == (1, 1, key.shape[2]))  # the same for every head
    if not (plain and new == 1 and heads > key.shape[1] and query.is_cpu):
        return stock(module, query, key, value, *mask, **options)
    groups = query.reshape(rows, key.shape[1], -1, size)
    mixed = torch.nn.functional.scaled_dot_product_attention(groups, key, value, padding, scale=options.get("scaling"))
    return mixed.reshape(rows, 1, heads, -1), None
