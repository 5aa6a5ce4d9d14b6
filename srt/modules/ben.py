"""The Bifurcation Estimation Network (section 4.5): the estimate r̂, and the modulation of the logits."""

import torch
from torch import Tensor, nn

from ..config import Shape
from ..modes import Mode

REGIMES = ("subcritical", "near-critical", "supercritical")
_SUBCRITICAL_SHARE = 0.1  # of λ


class BEN(nn.Module):
    """m is a vector of the backbone's width, which its own head turns into logits. It is zero at first."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        inputs, hidden = shape.meta + shape.quarter, shape.meta
        self.first = nn.Linear(inputs, 2 * hidden)
        self.second = nn.Linear(2 * hidden, hidden)
        self.skip = nn.Linear(inputs, hidden, bias=False)
        self.third = nn.Linear(hidden, 1 + shape.ends)
        nn.init.zeros_(self.third.weight[1:])
        nn.init.zeros_(self.third.bias[1:])

    def forward(self, h: Tensor, attractor: Tensor) -> tuple[Tensor, Tensor]:
        """r̂ [B, T] and m [B, T, width]."""
        inputs = torch.cat([h, attractor], dim=-1)
        outputs = self.third(self.second(self.first(inputs).relu()).relu() + self.skip(inputs))
        return outputs[..., 0], outputs[..., 1:]


def regime(r_hat: Tensor, mode: Mode) -> Tensor:
    """An index into REGIMES, or -1 where there is no r̂."""
    low, high = mode.regime_bounds
    return (r_hat >= low).long() + (r_hat > high).long() - r_hat.isnan().long()


def strength(r_hat: Tensor, mode: Mode) -> Tensor:
    """λ for each token: the mode's, or a tenth of it where the reading is stable."""
    return mode.strength * torch.where(r_hat < mode.regime_bounds[0], _SUBCRITICAL_SHARE, 1.0)
