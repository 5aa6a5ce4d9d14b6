"""A key-value cache that grows and branches in place."""

import math
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers.cache_utils import DynamicLayer, DynamicSlidingWindowLayer

from ..method.devices import sent


class InPlaceLayer(DynamicLayer):
    """One full-attention layer's keys and values, as views into buffers of their final size.

    The stock layer copies itself whole to add a token and again to select rows. At hundreds of rows that
    costs about as much as the matrix products.
    """

    def __init__(self, start: Any, rows: int, length: int) -> None:
        super().__init__()
        self.lazy_initialization(start.keys, start.values)
        self._buffers = [_zeros(t, rows, t.shape[1], length, t.shape[3]) for t in (start.keys, start.values)]
        self.takes_float32 = start.keys.dtype == torch.float32 or rows == 1  # one row has room to be widened
        self._length = 0
        self.update(start.keys, start.values)

    @cached_property
    def keys(self) -> torch.Tensor:  # type: ignore[override]
        return self._buffers[0][: self._rows, :, : self._length]

    @cached_property
    def values(self) -> torch.Tensor:  # type: ignore[override]
        return self._buffers[1][: self._rows, :, : self._length]

    @cached_property
    def _first_row(self) -> list[NDArray]:
        self._buffers = [buffer.float() for buffer in self._buffers]
        return [buffer.numpy()[0] for buffer in self._buffers]

    def update(self, keys: torch.Tensor, values: torch.Tensor, *_: Any, **__: Any) -> tuple[Any, Any]:
        start = self._length
        self._expose(len(keys), start + keys.shape[2])
        self.keys[:, :, start:], self.values[:, :, start:] = keys, values
        return self.keys.to(keys.dtype), self.values.to(values.dtype)

    def append(self, key: NDArray, value: NDArray) -> tuple[NDArray, NDArray]:
        """`update` for one token of one row [heads, size], in NumPy. Returns that row's keys and values."""
        self._expose(1, self._length + 1)
        keys, values = self._first_row[0][:, : self._length], self._first_row[1][:, : self._length]
        keys[:, -1], values[:, -1] = key, value
        return keys, values

    def reorder_cache(self, parents: torch.Tensor) -> None:
        targets, sources = _moves(parents, self.device)
        for buffer in self._buffers:
            filled = buffer.narrow(2, 0, self._length)
            filled.index_copy_(0, targets, filled.index_select(0, sources))
        self._expose(len(parents), self._length)

    def _expose(self, rows: int, length: int) -> None:
        self._rows, self._length = rows, length
        self.__dict__.pop("keys", None)  # the views are made again if they are asked for
        self.__dict__.pop("values", None)


@lru_cache(maxsize=1)
def _moves(parents: torch.Tensor, device: torch.device) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows that change, and where they come from. Every layer asks with the same tensor."""
    targets = (parents != torch.arange(len(parents), device=parents.device)).nonzero()[:, 0]
    return sent(targets, device), sent(parents[targets], device)


def _zeros(like: torch.Tensor, *shape: int) -> torch.Tensor:
    """On a CPU the memory is NumPy's, which asks for huge pages and leaves them untouched until they are used."""
    if not like.is_cpu:
        return like.new_zeros(shape)
    return torch.from_numpy(np.zeros(math.prod(shape) * like.element_size(), np.uint8)).view(like.dtype).view(shape)


def preallocate(cache: Any, rows: int, length: int) -> None:
    """Swap the cache's plain layers for in-place ones. Sliding-window and recurrent layers stay as they are."""
    for index, layer in enumerate(getattr(cache, "layers", [])):
        if type(layer) is DynamicLayer and layer.get_seq_length() and layer.keys.ndim == 4:
            cache.layers[index] = InPlaceLayer(layer, rows, length)


def takes_blocks(cache: Any) -> bool:
    """Whether several tokens can be added at once. Some recurrent layers continue only one at a time."""
    layers = getattr(cache, "layers", [None])
    return all(type(layer) in (InPlaceLayer, DynamicLayer, DynamicSlidingWindowLayer) for layer in layers)


def bytes_per_row(cache: Any, length: int) -> int:
    """What one row of a one-row cache will weigh at `length` tokens. Sliding windows are counted in full."""
    total = 0
    for layer in getattr(cache, "layers", [cache]):
        for name, value in vars(layer).items():
            parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
            for part in parts:
                if isinstance(part, torch.Tensor) and part.numel():
                    total += part.nbytes * length // part.shape[-2] if name in ("keys", "values") else part.nbytes
    return total
