"""What the SRT's modules keep between decoding steps. It rides on the backbone's own cache."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch import Tensor


@dataclass
class Memory:
    """Tensors by name, each with the batch first."""

    tensors: dict[str, Tensor] = field(default_factory=dict)

    @classmethod
    def of(cls, cache: Any) -> "Memory":
        if hasattr(cache, "srt_memory"):
            return cache.srt_memory
        if cache is not None and cache.get_seq_length():
            raise ValueError("This cache was filled by the bare backbone. Use one that the SRT returned.")
        return cls()

    def append(self, name: str, new: Tensor) -> Tensor:
        """Add positions to a [B, T] record, and return all of it."""
        self.tensors[name] = torch.cat([self.tensors[name], new], dim=1) if name in self.tensors else new
        return self.tensors[name]

    def ride_on(self, cache: Any) -> None:
        """Go wherever this cache goes, so that beam search reorders both."""
        if cache is not None and not hasattr(cache, "srt_memory"):
            cache.srt_memory = self
            cache.reorder_cache = partial(_reorder, cache)


def _reorder(cache: Any, rows: Tensor) -> None:
    type(cache).reorder_cache(cache, rows)
    memory = cache.srt_memory
    memory.tensors = {name: tensor[rows.to(tensor.device)] for name, tensor in memory.tensors.items()}
