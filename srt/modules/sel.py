"""The Semiotic Embedding Layer (section 4.2): e = [e^R | e^O | e^I | e^A]."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, rms_norm

from .iconic import Iconic

if TYPE_CHECKING:
    from ..model.config import Shape
    from ..model.modes import Mode


BASINS = ("basin A", "basin B", "boundary", "consensus", "uncontested")
_SCRATCH_SCALE = 0.1  # parts of size 1 would drown out freshly initialised blocks


class Sign(NamedTuple):
    """Each part is [B, T, width / 4]."""

    representamen: Tensor
    object: Tensor
    interpretant: Tensor
    attractor: Tensor


class SEL(nn.Module):
    """From scratch, the four parts are the embedding, and e^R and e^O come from tables of their own.

    Four quarter-width parts cannot hold a pretrained table. So on a pretrained model e^R and e^O are
    projections of its embedding, and a projection of the four parts, zero at first, is added to it.
    """

    basin_axes: Tensor

    def __init__(self, shape: Shape, sights: tuple[int, int] | None, scratch: bool) -> None:
        super().__init__()
        quarter, self.scratch = shape.quarter, scratch
        if scratch and shape.table:
            raise ValueError("From scratch the SEL is the embedding, which must then be as wide as the layers.")
        self.widths = [quarter, quarter - 2 * shape.channel]  # e^R, and the part of e^O that is not iconic
        own = sum(self.widths)
        self.source = nn.Embedding(shape.vocabulary, own) if scratch else nn.Linear(shape.ends, own)
        self.iconic = Iconic(shape, sights)
        self.interpret = nn.Sequential(
            nn.Linear(quarter + shape.community, quarter), nn.ReLU(), nn.Linear(quarter, quarter)
        )
        self.attract = nn.Sequential(nn.Linear(3 * quarter, quarter), nn.LayerNorm(quarter))
        self.register_buffer("basin_axes", normalize(torch.randn(len(BASINS), quarter)))
        if not scratch:
            self.out = nn.Linear(shape.width, shape.ends, bias=False)
            nn.init.zeros_(self.out.weight)

    def shared(self, ids: Tensor, embedded: Tensor, mode: Mode) -> tuple[Tensor, Tensor]:
        """e^R and e^O, which all communities have in common."""
        source = self.source(ids if self.scratch else rms_norm(embedded, embedded.shape[-1:], eps=1e-12))
        representamen, referent = source.split(self.widths, dim=-1)
        return representamen, torch.cat([referent, self.iconic(ids, mode)], dim=-1)

    def forward(self, representamen: Tensor, object_: Tensor, community: Tensor) -> Sign:
        interpretant = self.interpret(torch.cat([representamen, community], dim=-1))
        attractor = self.attract(torch.cat([representamen, object_, interpretant], dim=-1))
        return Sign(representamen, object_, interpretant, attractor)

    def embed(self, sign: Sign, embedded: Tensor) -> Tensor:
        """What the backbone receives in place of its own embedding."""
        parts = torch.cat(sign, dim=-1)
        if self.scratch:
            return _SCRATCH_SCALE * parts
        size = embedded.detach().square().mean(-1, keepdim=True).sqrt()  # one learning rate suits any table
        return embedded + size * self.out(parts)

    def basins(self, attractor: Tensor) -> Tensor:
        """Logits over BASINS. Each is a fixed direction, so that training shapes e^A itself."""
        return attractor @ self.basin_axes.T
