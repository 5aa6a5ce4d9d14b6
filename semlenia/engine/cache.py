"""A key-value cache that grows and branches in place."""

from typing import Any

import torch
from transformers.cache_utils import DynamicLayer, DynamicSlidingWindowLayer


class InPlaceLayer(DynamicLayer):
    """One full-attention layer's keys and values, as views into buffers of their final size.

    The stock layer copies itself whole to add a token and again to select rows. At hundreds of rows that
    costs about as much as the matrix products. On a CPU, pages that are never written take no memory.
    """

    def __init__(self, start: Any, rows: int, length: int) -> None:
        super().__init__()
        self.lazy_initialization(start.keys, start.values)
        self._buffers = [t.new_empty(rows, t.shape[1], length, t.shape[3]) for t in (start.keys, start.values)]
        self._length = 0
        self.update(start.keys, start.values)

    def update(self, keys: torch.Tensor, values: torch.Tensor, *_: Any, **__: Any) -> tuple[Any, Any]:
        start, self._length = self._length, self._length + keys.shape[2]
        for buffer, new in zip(self._buffers, (keys, values), strict=True):
            buffer[: len(new), :, start : self._length] = new
        self._expose(len(keys))
        return self.keys, self.values

    def reorder_cache(self, parents: torch.Tensor) -> None:
        parents = parents.to(self.device)
        moved = (parents != torch.arange(len(parents), device=self.device)).nonzero()[:, 0]
        for buffer in self._buffers:
            buffer[moved, :, : self._length] = buffer[parents[moved], :, : self._length]
        self._expose(len(parents))

    def _expose(self, rows: int) -> None:
        self.keys, self.values = (buffer[:rows, :, : self._length] for buffer in self._buffers)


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
