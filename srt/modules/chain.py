"""The chain head (section 5.2.2): which interpretant comes next."""

import torch
from torch import Tensor, nn

from ..config import Shape


class ChainHead(nn.Module):
    """The paper's head sees [e^I | h] alone, so it could not tell one link from the next. This one sees the last."""

    def __init__(self, shape: Shape, prototypes: int) -> None:
        super().__init__()
        self.start = prototypes  # stands for the link before the first
        self.links = nn.Embedding(prototypes + 1, shape.meta)
        self.predict = nn.Sequential(
            nn.Linear(shape.quarter + 2 * shape.meta, shape.quarter), nn.ReLU(), nn.Linear(shape.quarter, prototypes)
        )

    def forward(self, interpretant: Tensor, h: Tensor, previous: Tensor) -> Tensor:
        return self.predict(torch.cat([interpretant, h, self.links(previous)], dim=-1))

    def unroll(self, interpretant: Tensor, h: Tensor, length: int) -> Tensor:
        """The likeliest link at each of `length` steps [..., length]."""
        chain = [torch.full(h.shape[:-1], self.start, device=h.device)]
        for _ in range(length):
            chain.append(self(interpretant, h, chain[-1]).argmax(-1))
        return torch.stack(chain[1:], dim=-1)
