"""The forward pass of models in formats 1 and 2, which must give the outputs that they always gave.

Their MAH reads no interpretant. Their BEN is narrow: its m goes through the backbone's own head. One with a *tilt*
writes nothing into the backbone, and shifts the logits by the tilt alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from ..modules.ben import summary
from ..modules.semiotic import Semiotic
from .config import Shape, SRTConfig
from .wiring import Wiring


class Earlier(Semiotic):
    """`rank` is that of the tilt, if there is one."""

    ben: Any

    def __init__(
        self, config: SRTConfig, shape: Shape, sights: tuple[int, int] | None, scratch: bool, rank: int | None
    ) -> None:
        super().__init__(config, shape, sights, scratch)
        self.communities.register_buffer("odds", self.communities.odds, persistent=False)
        self.rank, self.ben = rank, _NarrowBEN(shape)
        self.tilt = _Tilt(shape, len(config.communities), rank) if rank else None

    def _paths(self) -> list[Tensor]:
        return [self.ben.third.weight[1:], *([self.tilt.words] if self.tilt else [])]


class EarlierWiring(Wiring):
    _modules: Earlier

    @contextmanager
    def around(self, backbone: Any) -> Iterator[None]:
        if self._modules.tilt:
            self._injections = []
        exact = torch.autocast(self._device.type, enabled=False)
        with super().around(backbone), backbone.get_output_embeddings().register_forward_pre_hook(exact(self._narrow)):
            yield

    def _embed(self, table: Any, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        embedded = super()._embed(table, inputs, output)
        return output if self._modules.tilt else embedded

    def _reading(self, mah: Any, hidden: Tensor) -> Tensor:
        return mah.reading(hidden)

    def _narrow(self, _head: Any, inputs: tuple[Tensor, ...]) -> Tensor:
        state, mode = inputs[0], self.mode
        self._meta = super()._scan("ben")
        self._r_hat, m = self._modules.ben(self._meta, self.sign.attractor)
        if self._modules.tilt or not mode.ben:
            return state
        strength = mode.strength * torch.where(self._r_hat < mode.regime_bounds[0], 0.1, 1.0)
        return state + (strength[..., None] * m)[:, -state.shape[1] :].to(state)

    def _scan(self, site: str) -> Tensor:
        return self._meta if site == "ben" else super()._scan(site)

    def _estimate(self, output: Any) -> Tensor:
        if not (tilt := self._modules.tilt):
            return self._r_hat
        kept, last = self.memory.tensors, slice(-output.logits.shape[1], None)
        seen = ((self._states.to(tilt.centre) - tilt.centre) / tilt.spread).clamp(-8, 8)
        about, kept["states"] = summary(seen, self.mask, self._counts, kept.get("states", 0.0))
        if self.mode.strength:
            shift = tilt(seen[:, last], self.weights[:, last], self.mode.strength)
            output.logits = output.logits.float() + shift.to(output.logits.device)
        return self._r_hat + (tilt.signs(about) + tilt.polarization(about))[..., 0]


class _NarrowBEN(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        inputs, hidden = shape.meta + shape.quarter, shape.meta
        self.first = nn.Linear(inputs, 2 * hidden)
        self.second = nn.Linear(2 * hidden, hidden)
        self.skip = nn.Linear(inputs, hidden, bias=False)
        self.third = nn.Linear(hidden, 1 + shape.ends)

    def forward(self, h: Tensor, attractor: Tensor) -> tuple[Tensor, Tensor]:
        inputs = torch.cat([h, attractor], dim=-1)
        outputs = self.third(self.second(self.first(inputs).relu()).relu() + self.skip(inputs))
        return outputs[..., 0], outputs[..., 1:]


class _Tilt(nn.Module):
    """Row 0 is what all the communities share, behind a gate, and each later row is one community's own."""

    centre: Tensor
    spread: Tensor
    tokens: Tensor

    def __init__(self, shape: Shape, communities: int, rank: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(shape.ends))
        self.register_buffer("spread", torch.ones(shape.ends))
        self.register_buffer("tokens", torch.zeros(shape.vocabulary, rank))
        self.words = nn.Parameter(torch.zeros(shape.vocabulary, 1 + communities))
        self.context = nn.Linear(shape.ends, (1 + communities) * rank)
        self.gate = nn.Linear(shape.ends, 1)
        self.signs = nn.Linear(2 * shape.ends, 1)
        self.polarization = nn.Sequential(nn.Linear(2 * shape.ends, 64), nn.GELU(), nn.Linear(64, 1))

    def forward(self, seen: Tensor, weights: Tensor, strength: float) -> Tensor:
        shares = torch.cat([min(2 * strength, 1) * self.gate(seen).sigmoid(), 2 * strength * weights], dim=-1)
        vector = (shares[..., None] * self.context(seen).unflatten(-1, (shares.shape[-1], -1))).sum(-2)
        return vector @ self.tokens.T + shares @ self.words.T
