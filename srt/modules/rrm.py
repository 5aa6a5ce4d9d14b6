"""The Reflexive Recurrent Module (section 4.4): a running observation of the divergence, fed back in."""

from __future__ import annotations

from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

if TYPE_CHECKING:
    from ..model.config import Shape


class RRM(nn.Module):
    """The paper's GRU. `torch.nn.GRU` resets after the product, and its update gate has the opposite sense."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        meta = self.meta = shape.meta
        self.mix = nn.Linear(len(shape.taps) * meta, meta)
        self.gates = nn.Linear(2 * meta, 2 * meta)  # z and r, from [d | h]
        self.candidate = nn.Linear(2 * meta, meta)
        self.out = nn.ModuleList(nn.Linear(meta, shape.width, bias=False) for _ in shape.injections)
        self.opening = nn.Parameter(torch.zeros(len(shape.injections)))

    @property
    def gamma(self) -> Tensor:
        """γ in [0, 1). Reflecting at 0 keeps a gradient there, where a clamp would let a gate die."""
        return torch.where(self.opening >= 0, self.opening, -self.opening).tanh()

    def forward(self, divergences: list[Tensor], mask: Tensor, state: Tensor | None, remember: bool = True) -> Tensor:
        """h [B, T, meta], from the taps that the pass has reached so far. A pad leaves the state as it was."""
        meta = self.meta
        d = linear(torch.cat(divergences, dim=-1), self.mix.weight[:, : len(divergences) * meta], self.mix.bias)
        gates_in, candidate_in = (
            linear(d, layer.weight[:, :meta], layer.bias) for layer in (self.gates, self.candidate)
        )
        if not remember:
            return gates_in[..., :meta].sigmoid() * candidate_in.tanh()
        gates_back, candidate_back = (layer.weight[:, meta:].T for layer in (self.gates, self.candidate))
        h, states = torch.zeros_like(d[:, 0]) if state is None else state, []
        for gate, candidate, real in zip(
            *(t.unbind(1) for t in (gates_in, candidate_in, mask[..., None].to(d))), strict=True
        ):
            z, r = torch.addmm(gate, h, gates_back).sigmoid().chunk(2, dim=-1)
            h = torch.lerp(h, torch.addmm(candidate, r * h, candidate_back).tanh(), z * real)
            states.append(h)
        return torch.stack(states, dim=1)

    def injection(self, site: int, h: Tensor) -> Tensor:
        """γ W h, for the residual stream at one of the injection layers."""
        return self.out[site](self.gamma[site] * h)
