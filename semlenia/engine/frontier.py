"""The model's view of the prefix tree: one batch row for each distinct prefix."""

import inspect
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from _semlenia_shared.models.caches import cache_in, cache_name

from ..method.devices import sent
from . import cache as caches
from .head import watch_states
from .sampling import distinct_rows
from .substrate import Substrate

Ints = NDArray[np.int64]

_REPLAY_BLOCK = 8  # known tokens fed at once; a longer block repeats more of what its rows share


class Frontier:
    """The logits [rows, vocabulary] and states [rows, width] at the tips of a growing tree of prefixes."""

    logits: torch.Tensor
    states: torch.Tensor

    def __init__(self, substrate: Substrate, prompt: list[int], length: int, cells: int, budget: float) -> None:
        """Read the prompt, and set room aside for as many rows of `length` tokens as `budget` bytes hold."""
        _refuse_adapters_that_rewrite_the_prompt(substrate.model)
        self._substrate = substrate
        bare = getattr(substrate.model, "get_base_model", lambda: substrate.model)()  # under a peft adapter
        self._accepted = inspect.signature(bare.forward).parameters
        self._cache_name = cache_name(self._accepted)
        self._cache: Any = None
        self._ids = torch.tensor([prompt])
        self._switch, self._length = _rope_switch(substrate.model.config), length
        self.evaluated = 0
        self._forward(len(prompt))

        logits = 2 * self.logits.nbytes  # one step's logits are made before the last's are let go
        row = logits * length if self._cache is None else logits + caches.bytes_per_row(self._cache, length)
        if row > budget:
            raise ValueError(f"One run needs {row / 2**30:.3g} GB, more than memory_gb={budget / 2**30:.3g}.")
        self.capacity = int(min(cells, budget / row))
        caches.preallocate(self._cache, self.capacity, length)

    @property
    def scores(self) -> torch.Tensor:
        """What is steered and drawn from. Losses and the chooser always go by the logits."""
        return self.logits

    def extend(self, rows: Ints, tokens: Ints) -> Ints:
        """Append tokens [cells, steps] to each cell's row. Returns the cells' new rows."""
        block = _REPLAY_BLOCK if caches.takes_blocks(self._cache) else 1
        for start in range(0, tokens.shape[1], block):
            edges = np.column_stack([rows, tokens[:, start : start + block]])
            edges, child = self._distinct(edges)
            seats = _seat(edges[:, 0])
            rows = seats[child]
            self._branch(torch.from_numpy(edges[np.argsort(seats)]))
        return rows

    @staticmethod
    def _distinct(edges: Ints) -> tuple[Ints, Ints]:
        """The (parent, tokens) to evaluate, sorted, and which of them each cell has."""
        return distinct_rows(edges)

    def _branch(self, edges: torch.Tensor) -> None:
        parents, tokens = edges[:, 0], edges[:, 1:]
        if self._cache is not None and not torch.equal(parents, torch.arange(len(self._ids))):
            self._cache.reorder_cache(parents)
        self._ids = torch.cat([self._ids[parents], tokens], dim=1)
        outdated = self._ids.shape[1] - tokens.shape[1] <= self._switch < self._ids.shape[1]
        if outdated:
            self._cache = None
        self._forward(tokens.shape[1])
        if outdated:
            caches.preallocate(self._cache, self.capacity, self._length)

    def _forward(self, new: int) -> None:
        model, length = self._substrate.model, self._ids.shape[1]
        start = 0 if self._cache is None else length - new  # a model with no cache rereads its prefix
        positions = torch.arange(start, length, device=model.device).expand(len(self._ids), -1)
        wanted = {"use_cache": True, "logits_to_keep": 1, "position_ids": positions, self._cache_name: self._cache}
        with watch_states(self._substrate.head) as latest:
            output = model(
                sent(self._ids[:, start:], model.device),
                **{name: value for name, value in wanted.items() if name in self._accepted},
            )
        cache = cache_in(output)
        self._cache = cache if hasattr(cache, "reorder_cache") else None
        self.logits, self.states = output.logits[:, -1], latest[0][:, -1]
        self.evaluated += len(self._ids) * (new if length > new else 1)


def _rope_switch(config: Any) -> int:
    """Past this many tokens, LongRoPE turns every key in another way, so all must be read again. 0 means never."""
    rope = getattr(config.get_text_config(), "rope_parameters", None) or {}
    return rope["original_max_position_embeddings"] if rope.get("rope_type") == "longrope" else 0


def _refuse_adapters_that_rewrite_the_prompt(model: Any) -> None:
    """peft handles these in its own `generate`, and a plain cached step would give other tokens than the model's."""
    adapters = getattr(model, "peft_config", {})
    for name in getattr(model, "active_adapters", []) if hasattr(model, "get_base_model") else []:
        if adapters[name].is_prompt_learning or getattr(adapters[name], "alora_invocation_tokens", None):
            kind = adapters[name].peft_type.value if adapters[name].is_prompt_learning else "activated LoRA"
            raise ValueError(
                f"A PEFT adapter of the kind {kind} cannot be run by `generate`, `stream` or `sweep`. "
                "Use `semlenia.steering` with the model's own `generate`."
            )


def _seat(parents: Ints) -> Ints:
    """A row for each child. A first child takes its parent's row, so that most of the cache stays put."""
    stays = np.r_[True, parents[1:] != parents[:-1]] & (parents < len(parents))
    seats = parents.copy()
    if not stays.all():
        seats[~stays] = np.setdiff1d(np.arange(len(parents)), parents[stays])
    return seats
