"""The Bifurcation Estimation Network (section 4.5): the estimate r̂, and the modulation of the logits."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import torch
from torch import Tensor, nn

from .community import TRUST

if TYPE_CHECKING:
    from ..model.config import Shape
    from ..model.modes import Mode


REGIMES = ("subcritical", "near-critical", "supercritical")
LEANS = (1.0, 5.0, 10.0)  # λ in each regime, as a multiple of the mode's strength; chosen on training authors
RANK = 16


class Estimate(NamedTuple):
    """What the BEN makes of each token [B, T, ...], before that is spread over the vocabulary."""

    r_hat: Tensor
    code: Tensor  # scores the tokens' own vectors
    gain: Tensor  # on the community's counts


class BEN(nn.Module):
    """Its last layer spans the vocabulary, in two parts: a learned vector for each token, and the communities' counts.

    Beside the paper's h, e^A and cross-community divergence, it reads the backbone's last state and that state's mean.
    """

    centre: Tensor  # of the backbone's states; training measures both
    spread: Tensor
    direct: Tensor  # a linear path from the `summary` to r̂, which `teach_r_hat` fits

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        inputs, hidden = shape.meta + shape.quarter + 1 + 2 * shape.ends, shape.meta
        self.register_buffer("centre", torch.zeros(shape.ends))
        self.register_buffer("spread", torch.ones(shape.ends))
        self.register_buffer("direct", torch.zeros(2 * shape.ends))
        self.first = nn.Linear(inputs, 2 * hidden)
        self.second = nn.Linear(2 * hidden, hidden)
        self.skip = nn.Linear(inputs, hidden, bias=False)
        self.third = nn.Linear(hidden, 2 + RANK)
        self.tokens = nn.Embedding.from_pretrained(torch.zeros(shape.vocabulary, RANK), freeze=False)
        self.known = nn.Parameter(torch.ones(1))
        for weight in self.third.parameters():
            nn.init.zeros_(weight[:2])
        nn.init.ones_(self.third.bias[2:3])  # so that one number of each token's vector starts as a plain bias

    def forward(self, h: Tensor, attractor: Tensor, context: Tensor, agreement: Tensor) -> Estimate:
        """`context` is the cross-community divergence beside the `summary`.

        `agreement`, from -1 to 1, is how much the text so far sounds like the community. The more it does, the more
        the backbone has already adapted to it, and the less the counts have to add.
        """
        inputs = torch.cat([h, attractor, context], dim=-1)
        outputs = self.third(self.second(self.first(inputs).relu()).relu() + self.skip(inputs))
        r_hat = outputs[..., 0] + context[..., 1:] @ self.direct
        return Estimate(r_hat, outputs[..., 2:], TRUST * (1 + outputs[..., 1] - self.known * agreement))

    def modulate(
        self, logits: Tensor, estimate: Estimate, weights: Tensor, odds: Tensor, among: Tensor | slice, share: float
    ) -> Tensor:
        """logits + share × m, for the tokens `among`, and the communities' `weights` [B, T, communities] and `odds`."""
        learned = logits.flatten(0, 1).addmm(estimate.code.flatten(0, 1), self.tokens.weight[among].T, alpha=share)
        counted = share * estimate.gain[..., None] * weights, odds[..., among].expand(len(logits), -1, -1)
        return learned.view_as(logits).baddbmm_(*counted)  # in place: a copy of the logits costs as much as m does


def summary(states: Tensor, mask: Tensor, counts: Tensor, total: Tensor | float) -> tuple[Tensor, Tensor]:
    """Each standardized state beside the mean of those so far, which says what the text is about [B, T, 2 × width].

    `counts` [B, T] is the number of real tokens so far, and `total` the sum over earlier calls. Also returns the new
    sum. A text's first state is an outlier, hence the bound.
    """
    seen = torch.where(mask[..., None], states.clamp(-8, 8), 0)
    sums = total + seen.cumsum(1)
    return torch.cat([seen, 4 * sums / (counts[..., None] + 3)], dim=-1), sums[:, -1:]


def regime(r_hat: Tensor, mode: Mode) -> Tensor:
    """An index into REGIMES, or -1 where there is no r̂."""
    low, high = mode.regime_bounds
    return (r_hat >= low).long() + (r_hat > high).long() - r_hat.isnan().long()


def strength(r_hat: Tensor, mode: Mode) -> Tensor:
    """λ for each token: how far to lean toward what all of several communities would say. With no r̂, the least."""
    return mode.strength * r_hat.new_tensor(LEANS)[regime(r_hat, mode).clamp_min(0)]
