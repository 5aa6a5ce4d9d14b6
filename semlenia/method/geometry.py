"""The space in which tokens and states are compared."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import torch

GeometryName = Literal["whitened", "paper"]

_BLOCK = 4096  # rows at a time, so that a large head is never copied whole in float32
_EIGENVALUE_FLOOR = 1e-6  # of the largest: a flat direction holds rounding noise, not meaning


@dataclass(frozen=True)
class Geometry:
    """A linear view of the output head. Under `paper` it is the identity, and the three maps are None."""

    name: GeometryName
    rows: torch.Tensor  # [tokens, width], the head's own rows; never written to
    mean: torch.Tensor | None = None
    token_map: torch.Tensor | None = None
    state_map: torch.Tensor | None = None

    @classmethod
    def whitened(cls, rows: torch.Tensor) -> "Geometry":
        """Make the rows isotropic, and map states so that dot products stay the logits less a constant."""
        blocks = rows.split(_BLOCK)
        mean = torch.stack([block.float().sum(0) for block in blocks]).sum(0) / len(rows)
        covariance = torch.zeros(rows.shape[1], rows.shape[1], dtype=torch.float64)
        for block in blocks:
            centred = block.float() - mean
            covariance += (centred.T @ centred).cpu()
        values, vectors = torch.linalg.eigh(covariance / len(rows))
        scale = values.clamp_min(_EIGENVALUE_FLOOR * values.max()).sqrt()
        return cls("whitened", rows, mean, (vectors / scale).to(mean), (vectors * scale).to(mean))

    def tokens(self, ids: list[int]) -> torch.Tensor:
        """Unit vectors of the given tokens."""
        return torch.nn.functional.normalize(self._mapped(self.rows[ids]), dim=-1)

    def states(self, hidden: torch.Tensor) -> torch.Tensor:
        """Unit vectors of the head's inputs [..., width]."""
        vectors = hidden.to(self.rows.device, torch.float32)
        if self.state_map is not None:
            vectors = vectors @ self.state_map
        return torch.nn.functional.normalize(vectors, dim=-1)

    def cosines(self, direction: torch.Tensor) -> torch.Tensor:
        """Every token's cosine with a unit vector."""
        back = direction if self.token_map is None else self.token_map @ direction  # cheaper than mapping every row
        products = torch.cat([block.float() @ back for block in self.rows.split(_BLOCK)])
        return (products if self.mean is None else products - self.mean @ back) / self._lengths

    @cached_property
    def _lengths(self) -> torch.Tensor:
        return torch.cat([self._mapped(block).norm(dim=-1) for block in self.rows.split(_BLOCK)]).clamp_min(1e-12)

    def _mapped(self, rows: torch.Tensor) -> torch.Tensor:
        centred = rows.float() if self.mean is None else rows.float() - self.mean
        return centred if self.token_map is None else centred @ self.token_map
