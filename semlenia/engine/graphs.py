"""One decoding step as a CUDA graph. Launching a large model's kernels one by one takes longer than running them."""

import copy
import functools
import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from transformers.cache_utils import DynamicLayer

from .cache import InPlaceLayer

Tips = tuple[Tensor, Tensor]  # logits and states

_BUCKET = 128  # rows and positions are padded to a multiple of this, so that one graph serves many steps


class Unrecordable(RuntimeError):
    """The model's Python depends on the step, so a recording of one step would be wrong at the next."""


def may_record(model: Any, cache: Any) -> bool:
    """Whether to try. A graph replays kernels and no Python, so it would skip anyone's hooks."""
    return (
        _on_one_gpu(model)
        and getattr(model, "_can_compile_fullgraph", False)
        and model.config._attn_implementation == "sdpa"
        and all(type(layer) is InPlaceLayer for layer in getattr(cache, "layers", [None]))
        and not any(part._forward_hooks or part._forward_pre_hooks for part in model.modules())
    )


class RecordedStep:
    """`forward(ids, positions, cache, attention_mask=...)` for one new token a row, replayed over `cache`."""

    def __init__(self, forward: Callable[..., tuple[Tensor, Tensor, Any]], cache: Any) -> None:
        self._forward, self._cache = forward, cache
        self._room = cache.layers[0].buffers[0].shape  # [rows, heads, positions, size]
        self._ids = torch.zeros(self._room[0], 1, dtype=torch.long, device=cache.layers[0].device)
        self._position = self._ids.new_zeros(1)
        self._shape = 0, 0

    def __call__(self, ids: Tensor, position: int) -> Tips:
        """The results are overwritten by the next call."""
        rows = len(ids)
        self._ids[:rows] = ids
        self._position.fill_(position)
        shape = _padded(rows, self._room[0]), _padded(position + 1, self._room[2])
        if shape != self._shape:
            step = self._fixed_step(*shape)
            if not any(self._shape):
                _rehearse(step)
            self._replay, self._shape = _record(step, self._ids.device), shape
        logits, states = self._replay()
        for layer in self._cache.layers:
            layer.expose(rows, position + 1)
        return logits[:rows], states[:rows]

    def _fixed_step(self, rows: int, length: int) -> Callable[[], Tips]:
        ids, position, forward, cache = self._ids[:rows], self._position, self._forward, copy.copy(self._cache)
        cache.layers = [
            _FixedLayer([buffer[:rows, :, :length] for buffer in layer.buffers], position) for layer in cache.layers
        ]

        def step() -> Tips:
            seen = torch.arange(length, device=ids.device) <= position
            mask = torch.where(seen, 0.0, -torch.inf).to(cache.layers[0].keys.dtype).expand(rows, 1, 1, -1)
            return forward(ids, position.expand(rows, 1), cache, attention_mask=mask)[:2]

        return step


class _FixedLayer(DynamicLayer):
    """Keys and values of one shape at every step. A tensor says where the new ones go."""

    def __init__(self, buffers: list[Tensor], position: Tensor) -> None:
        super().__init__()
        (self.keys, self.values), self._position = buffers, position

    def update(self, keys: Tensor, values: Tensor, *_: Any, **__: Any) -> Tips:
        return self.keys.index_copy_(2, self._position, keys), self.values.index_copy_(2, self._position, values)

    def get_seq_length(self) -> int:
        raise Unrecordable("The model asks the cache for its length.")


def _padded(size: int, limit: int) -> int:
    return min(limit, -(-size // _BUCKET) * _BUCKET)


def _on_one_gpu(model: Any) -> bool:
    return model.device.type == "cuda" and all(weight.device == model.device for weight in model.parameters())


def _rehearse(step: Callable[[], Tips]) -> None:
    """A model that reads a value back from the GPU, to choose experts for example, cannot be recorded."""
    before = torch.cuda.get_sync_debug_mode()
    with warnings.catch_warnings(action="ignore"):  # that the mode is a prototype
        torch.cuda.set_sync_debug_mode("error")
    try:
        step()
    except RuntimeError as error:
        raise Unrecordable(str(error)) from error
    finally:
        torch.cuda.set_sync_debug_mode(before)


def _record(step: Callable[[], Tips], device: torch.device) -> Callable[[], Tips]:
    """`torch.cuda.graph` would first empty the allocator's cache, which takes longer than the recording."""
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.stream(_stream(device)):
        graph.capture_begin(capture_error_mode="thread_local")
        try:
            tips = step()
        finally:
            graph.capture_end()

    def replay() -> Tips:
        graph.replay()
        return tips

    return replay


@functools.cache
def _stream(device: torch.device) -> torch.cuda.Stream:
    """One for all recordings, since cuBLAS keeps a workspace for each stream that it has seen."""
    return torch.cuda.Stream(device)
