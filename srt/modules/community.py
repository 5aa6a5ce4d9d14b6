"""The community vector c (section 4.2.4): given, blended, or inferred from the first tokens."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn

if TYPE_CHECKING:
    from ..model.config import Shape, SRTConfig


One = str | Mapping[str, float]
Community = One | Sequence[One | None] | None  # a sequence holds one for each row of the batch
TRUST = 0.6  # in log-odds from counts, which are too sure of themselves


class Communities(nn.Module):
    """Each community's vector, and `odds`: how much more than the others it uses each token, which training counts."""

    odds: Tensor  # logarithms [1, communities, vocabulary]

    def __init__(self, config: SRTConfig, shape: Shape) -> None:
        super().__init__()
        self.names, self.limit = config.communities, config.inference_tokens
        self.prototypes = nn.Parameter(torch.randn(len(self.names), shape.community))
        self.classifier = nn.Linear(shape.quarter, len(self.names))
        self.register_buffer("odds", torch.zeros(1, len(self.names), shape.vocabulary))

    def evidence(self, ids: Tensor) -> Tensor:
        """Each token's log-odds [B, T, communities]."""
        return self.odds.expand(len(ids), -1, -1).gather(2, ids[:, None].expand(-1, len(self.names), -1)).mT

    def given(self, community: Community, rows: int) -> Tensor | None:
        """Weights [rows, 1, communities], with NaN in a row that is to be inferred. None if all are."""
        if community is None:
            return None
        each = [community] * rows if isinstance(community, str | Mapping) else list(community)
        if len(each) != rows:
            raise ValueError(
                f"A list as `community` needs one entry for each of the batch's {rows} rows, not {len(each)}. "
                "To read a text under several at once, use `communities=`."
            )
        return self.prototypes.new_tensor([self._weights(one) for one in each])[:, None]

    def infer(
        self, signs: Tensor, evidence: Tensor, mask: Tensor, counts: Tensor, total: Tensor | float
    ) -> tuple[Tensor, Tensor]:
        """Weights [B, T, communities] from the running mean of e^R and sum of `evidence`, which stop at the limit.

        A mean over all the first tokens at once would let each of them see the future. `counts` [B, T] is the
        number of real tokens so far, and `total` the sum over earlier calls. Also returns the new sum.
        """
        sums = total + (torch.cat([signs, evidence], -1) * (mask & (counts <= self.limit))[..., None]).cumsum(1)
        signs, evidence = sums.split([signs.shape[-1], len(self.names)], dim=-1)
        logits = self.classifier(signs / counts.clamp(1, self.limit)[..., None]) + TRUST * evidence
        return logits.softmax(-1), sums[:, -1:]

    def _weights(self, one: One | None) -> list[float]:
        if one is None:
            return [math.nan] * len(self.names)
        blend = one if isinstance(one, Mapping) else {one: 1.0}
        if unknown := [name for name in blend if name not in self.names]:
            raise ValueError(f"Unknown community {unknown[0]!r}: this model knows {self.names}.")
        total = sum(blend.values())
        if not (math.isfinite(total) and total > 0 and min(blend.values()) >= 0):
            raise ValueError(f"A blend's weights must be finite, not negative and not all zero: {dict(blend)}.")
        return [blend.get(name, 0) / total for name in self.names]
