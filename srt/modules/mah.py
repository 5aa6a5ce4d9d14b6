"""Metapragmatic Attention Heads (section 4.3): how far each token's reading is from those before it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm

if TYPE_CHECKING:
    from ..model.config import Shape


EPSILON = 1e-4  # under the root: its slope is infinite at 0, and a Gram matrix is least exact there
FEATURES = ("mean", "peak", "variance", "gradient")
_PAIRS = 2**19  # (query, key) pairs at a time, over all rows and heads


class MAH(nn.Module):
    def __init__(self, shape: Shape, heads: int) -> None:
        super().__init__()
        self.heads, self.size = heads, max(4, shape.quarter // heads)
        self.extract = nn.Linear(shape.width, shape.quarter)
        self.project = nn.Linear(shape.quarter, 3 * heads * self.size, bias=False)  # each head's Q, K and P
        self.summarize = nn.Sequential(nn.Linear(len(FEATURES) * heads, 256), nn.ReLU(), nn.Linear(256, shape.meta))

    def reading(self, hidden: Tensor) -> Tensor:
        """The part of x that a hidden state adds to e^I. The norm tames the outliers of a residual stream."""
        return self.extract(layer_norm(hidden, hidden.shape[-1:]))

    def forward(self, x: Tensor, mask: Tensor, past: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
        """d [B, T, meta], its features [B, T, heads, 4], and the new `past`. `mask` covers past and new tokens."""
        rows, new, _ = x.shape
        projected = self.project(x).view(rows, new, 3, self.heads, self.size).permute(0, 2, 3, 1, 4)
        queries, seen = projected[:, 0], projected[:, 1:]  # seen: keys and points [B, 2, heads, S, size]
        seen = seen.contiguous() if past is None else torch.cat([past, seen], dim=3)
        first, step = seen.shape[3] - new, max(16, _PAIRS // (rows * self.heads * seen.shape[3]))
        chunks = []
        for start in range(0, new, step):
            end = first + min(start + step, new)
            keys, points = seen[:, :, :, :end].unbind(1)
            chunks.append(
                _features(queries[:, :, start : start + step], keys, points / math.sqrt(self.size), mask[:, :end])
            )
        features = torch.cat(chunks, dim=2).transpose(1, 2)
        return self.summarize(features.flatten(2)), features, seen


def _features(queries: Tensor, keys: Tensor, points: Tensor, mask: Tensor) -> Tensor:
    """The four statistics of δ_ij over real tokens j ≤ i. The queries are the last of the keys' positions."""
    count, length = queries.shape[2], keys.shape[2]
    j = torch.arange(length, device=keys.device)
    i = j[-count:, None]
    allowed = (((j < i) & mask[:, None]) | (j == i))[:, None]  # a pad sees itself, so that no row is empty
    attention = (queries @ keys.mT / math.sqrt(keys.shape[-1])).masked_fill(~allowed, -torch.inf).softmax(-1)

    norms = points.square().sum(-1)  # ‖a - b‖² from the Gram matrix: T² numbers, and not T² × width
    squares = norms[..., -count:, None] + norms[..., None, :] - 2 * points[:, :, -count:] @ points.mT
    delta = (squares.clamp_min(0) * (j != i) + EPSILON).sqrt() * allowed

    n = allowed.sum(-1)
    spread = (delta - (delta.sum(-1) / n)[..., None]) * allowed
    rank = mask.cumsum(-1).to(delta)[:, None, :, None]
    # The least-squares slope over ranks 1..n, whose variance is (n² - 1) / 12, times their span of n - 1.
    gradient = 12 * (spread @ rank)[..., 0] / (n * (n + 1))
    return torch.stack([(attention * delta).sum(-1), delta.amax(-1), spread.square().sum(-1) / n, gradient], dim=-1)


def cross_divergence(readings: Tensor) -> Tensor:
    """‖x under A - x under B‖ for readings [communities, ...], with a last axis over the pairs in order."""
    a, b = torch.triu_indices(len(readings), len(readings), 1)
    return torch.linalg.vector_norm(readings[a] - readings[b], dim=-1).movedim(0, -1)
