"""A topic is a share of each token. It is both what the dose rule senses, and where it pushes."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray

from .dose import MEMORY
from .senses import Prefixes

_RECENT = 80  # tokens, within which a word counts as used


def by_rank(nearness: torch.Tensor, words: torch.Tensor, near: int, far: int) -> torch.Tensor:
    """Shares [vocabulary]: 1 for the `near` nearest of the tokens that are `words`, and 0 from the `far`-th on."""
    order = nearness.masked_fill(~words, -math.inf).argsort(descending=True, stable=True)
    rank = torch.empty_like(order).scatter_(0, order, torch.arange(1, len(order) + 1, device=order.device))
    return ((far / rank).log() / math.log(far / near)).clamp(0, 1) * (words & (nearness > 0))


class Topic:
    """`shares_for` gives each token's share [vocabulary], on the CPU, for a prompt's ids."""

    def __init__(self, shares_for: Callable[[tuple[int, ...]], torch.Tensor], reuse: float, plausible: float) -> None:
        self._shares_for, self._reuse, self._plausible = lru_cache(1024)(shares_for), reuse, plausible

    def potential(self, prefixes: Prefixes) -> NDArray[np.float32]:
        """A fading mean of the written tokens' shares."""
        if prefixes.before is None:
            return np.zeros(len(prefixes.tokens), np.float32)
        last = self._shares(prefixes).numpy()[np.arange(len(prefixes.tokens)), prefixes.tokens[:, -1]]
        return prefixes.before + (last - prefixes.before) / MEMORY

    def field(self, prefixes: Prefixes) -> torch.Tensor:
        """The shares, less for words just used, and none for one that is implausible or would repeat a pair.

        Right after a word of the topic there is a rest, or "ship" would be followed by "boat".
        """
        logits, text = prefixes.logits, np.hstack([prefixes.prompt, prefixes.tokens])
        shares = self._shares(prefixes)
        ready = (1 - 2 * shares.gather(1, torch.from_numpy(text[:, -1:]))).clamp_min(0)
        field = (shares * ready).to(logits.device).mul_(logits >= logits.amax(-1, keepdim=True) - self._plausible)
        if self._reuse < 1:
            used = torch.as_tensor(prefixes.tokens[:, -_RECENT:], device=field.device)
            field.scatter_reduce_(1, used, field.new_full(used.shape, self._reuse), "prod")
        rows, places = np.nonzero(text[:, :-1] == text[:, -1:])
        field[rows, text[rows, places + 1]] = 0
        return field

    def _shares(self, prefixes: Prefixes) -> torch.Tensor:
        prompts = prefixes.prompt
        if (prompts == prompts[0]).all():
            return self._shares_for(tuple(prompts[0].tolist())).expand(len(prompts), -1)
        return torch.stack([self._shares_for(tuple(prompt)) for prompt in prompts.tolist()])
