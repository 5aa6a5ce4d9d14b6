"""The chain head (section 5.2.2): which interpretant comes next."""

from __future__ import annotations

from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn

if TYPE_CHECKING:
    from ..model.config import Shape


class ChainHead(nn.Module):
    """The paper's head is an MLP on [e^I | h]. This one also sees the last link, to tell one from the next.

    On few signs that MLP only memorizes. What carries over to new ones comes through two linear paths: from the last
    link, and from the MAH's readings, which hold the backbone's knowledge of the word. It reads those, and does not
    train them.
    """

    def __init__(self, shape: Shape, prototypes: int) -> None:
        super().__init__()
        self.start = prototypes  # stands for the link before the first
        self.links = nn.Embedding(prototypes + 1, shape.meta)
        self.predict = nn.Sequential(
            nn.Linear(shape.quarter + 2 * shape.meta, shape.quarter), nn.ReLU(), nn.Linear(shape.quarter, prototypes)
        )
        self.from_link = nn.Embedding(prototypes + 1, prototypes)
        self.from_readings = nn.Linear(len(shape.taps) * shape.quarter, prototypes, bias=False)
        for name in ("predict.2", "from_link", "from_readings"):
            nn.init.zeros_(self.get_parameter(f"{name}.weight"))

    def forward(self, interpretant: Tensor, h: Tensor, readings: Tensor, previous: Tensor) -> Tensor:
        direct = self.from_link(previous) + self.from_readings(readings.detach().flatten(-2))
        return direct + self.predict(torch.cat([interpretant, h, self.links(previous)], dim=-1))

    def unroll(self, interpretant: Tensor, h: Tensor, readings: Tensor, length: int) -> Tensor:
        """The likeliest new link at each of `length` steps [..., length], or as many as there are prototypes."""
        chain = torch.full((*h.shape[:-1], 1), self.start, device=h.device)
        for _ in range(min(length, self.start)):
            logits = self(interpretant, h, readings, chain[..., -1]).scatter(-1, chain[..., 1:], -torch.inf)
            chain = torch.cat([chain, logits.argmax(-1, keepdim=True)], dim=-1)
        return chain[..., 1:]
