"""Our form of the BEN's modulation: each community favours its own tokens, given the backbone's last state."""

import torch
from torch import Tensor, nn

from ..config import Shape

_HIDDEN = 64


class Tilt(nn.Module):
    """Row 0 is what all the communities share, such as a genre, and each later row is one community's own.

    A row has a bias for every token, and a vector from the state that scores the tokens' vectors. The shared row has a
    gate, which shuts on other kinds of text. `learn_communities` sets all this, and nothing else trains it.
    """

    centre: Tensor  # of the states
    spread: Tensor
    tokens: Tensor  # [vocabulary, rank]

    def __init__(self, shape: Shape, communities: int, rank: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(shape.ends))
        self.register_buffer("spread", torch.ones(shape.ends))
        self.register_buffer("tokens", torch.zeros(shape.vocabulary, rank))
        self.words = nn.Parameter(torch.zeros(shape.vocabulary, 1 + communities))
        self.context = nn.Linear(shape.ends, (1 + communities) * rank)
        self.gate = nn.Linear(shape.ends, 1)
        self.signs = nn.Linear(2 * shape.ends, 1)  # r̂, as `learn_signs` leaves it
        for weight in self.parameters():
            nn.init.zeros_(weight).requires_grad_(False)
        self.polarization = nn.Sequential(nn.Linear(2 * shape.ends, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))
        for weight in self.polarization[-1].parameters():  # what `train` adds to r̂, from other labels
            nn.init.zeros_(weight)

    def standard(self, states: Tensor) -> Tensor:
        """A text's first state is an outlier, hence the bound."""
        return ((states.to(self.centre) - self.centre) / self.spread).clamp(-8, 8)

    def summary(self, states: Tensor, mask: Tensor, counts: Tensor, total: Tensor | float) -> tuple[Tensor, Tensor]:
        """Each state beside the mean of those so far, which says what the text is about [B, T, 2 × width].

        `counts` [B, T] is the number of real tokens so far, and `total` the sum over earlier calls. Also returns the
        new sum.
        """
        seen = torch.where(mask[..., None], self.standard(states), 0)
        sums = total + seen.cumsum(1)
        return torch.cat([seen, 4 * sums / (counts[..., None] + 3)], dim=-1), sums[:, -1:]

    def r_hat(self, summary: Tensor) -> Tensor:
        return (self.signs(summary) + self.polarization(summary))[..., 0]

    def forward(self, states: Tensor, weights: Tensor, strength: float = 0.5) -> Tensor:
        """What is added to the logits [..., vocabulary]. A λ of 0.5 is as trained, and 1 doubles a community's part."""
        seen = self.standard(states)
        shares = torch.cat([min(2 * strength, 1) * self.gate(seen).sigmoid(), 2 * strength * weights], dim=-1)
        vector = (shares[..., None] * self.context(seen).unflatten(-1, (shares.shape[-1], -1))).sum(-2)
        flat = vector.flatten(0, -2) @ self.tokens.T
        return flat.addmm_(shares.flatten(0, -2), self.words.T).unflatten(0, vector.shape[:-1])
