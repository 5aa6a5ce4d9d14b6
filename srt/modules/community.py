"""The community vector c (section 4.2.4): given, blended, or inferred from the first tokens."""

import math
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from ..config import Shape, SRTConfig

One = str | Mapping[str, float]
Community = One | Sequence[One | None] | None  # a sequence holds one for each row of the batch


class Communities(nn.Module):
    def __init__(self, config: SRTConfig, shape: Shape) -> None:
        super().__init__()
        self.names, self.limit = config.communities, config.inference_tokens
        self.prototypes = nn.Parameter(torch.randn(len(self.names), shape.community))
        self.classifier = nn.Linear(shape.quarter, len(self.names))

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

    def infer(self, signs: Tensor, mask: Tensor, counts: Tensor, total: Tensor | float) -> tuple[Tensor, Tensor]:
        """Weights [B, T, communities] from the running mean of e^R, which stops at the limit.

        A mean over all the first tokens at once would let each of them see the future. `counts` [B, T] is the
        number of real tokens so far, and `total` the sum over earlier calls. Also returns the new sum.
        """
        sums = total + (signs * (mask & (counts <= self.limit))[..., None]).cumsum(1)
        return self.classifier(sums / counts.clamp(1, self.limit)[..., None]).softmax(-1), sums[:, -1:]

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
