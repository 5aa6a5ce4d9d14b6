"""Drawing every cell's next token, exactly as `torch.multinomial` would for that cell alone.

`torch.multinomial(p, 1)` is argmax(p / q) with q drawn from Exp(1). Cells of one seed see the same q at each
step, so cells that also share a prefix, a temperature and the gains α·G draw the same token, and it is computed once.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import TopKLogitsWarper, TopPLogitsWarper

from ..method import devices
from ..method.devices import sent
from ..method.update import steer
from .request import Request

PROBABILITY_FLOOR = 1e-10


class Cells(NamedTuple):
    rows: NDArray  # of the logits
    seeds: NDArray
    temperatures: NDArray


class Sampler:
    """The draws of one walk down the tree. Steps must be asked for in rising order."""

    def __init__(self, request: Request, stop_ids: list[int]) -> None:
        self._request, self._banned = request, stop_ids if request.suppress_eos else []
        self._streams: dict[int, tuple[torch.Generator, int]] = {}
        self._cuts = [TopKLogitsWarper(request.top_k)] if request.top_k else []
        self._cuts += [TopPLogitsWarper(request.top_p)] if request.top_p and request.top_p < 1 else []

    def draw(
        self, logits: torch.Tensor, fields: list[torch.Tensor], gains: torch.Tensor, cells: Cells, step: int
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Each cell's token and its probability, on the logits' device. `gains` [cells, fields] multiply the fields."""
        tokens = logits.new_empty(len(cells.rows), dtype=torch.int64)
        probability = torch.empty_like(tokens, dtype=torch.float32)
        for seed in np.unique(cells.seeds):
            noise = self._noise(int(seed), step, logits)
            for temperature in np.unique(cells.temperatures).tolist():
                if len(mine := np.flatnonzero((cells.seeds == seed) & (cells.temperatures == temperature))):
                    rows, own = sent(cells.rows[mine], logits.device), sent(mine, logits.device)
                    rows, pushes, case = _cases(rows, gains[own])
                    drawn, p = self._draw_cases(logits, fields, rows, pushes.to(noise.dtype), temperature, noise)
                    tokens[own], probability[own] = drawn[case], p[case].float()
        return tokens, probability

    def _draw_cases(
        self,
        logits: torch.Tensor,
        fields: list[torch.Tensor],
        rows: torch.Tensor,
        gains: torch.Tensor,
        temperature: float,
        noise: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """At a temperature of 0 the likeliest token is taken, and its probability is that at a temperature of 1."""
        size, fields = logits.shape[1], [field.to(noise) for field in fields]
        block = min(_block(logits), len(rows))
        scratch = [like.new_empty(block, size) for like in (logits, noise, noise)]  # new pages are slow
        tokens, probabilities = [], []
        for some_rows, some_gains in zip(rows.split(block), gains.split(block), strict=True):
            plain, room, p = (whole[: len(some_rows)] for whole in scratch)
            own = [field if field.ndim == 1 else field[some_rows] for field in fields]
            plain = torch.index_select(logits, 0, some_rows, out=plain).to(room)  # arithmetic on mixed types is slow
            scores = steer(plain, some_gains, own, out=room)
            for banned in self._banned:
                scores[:, banned : banned + 1].fill_(-torch.inf)
            scores = scores.div_(temperature or 1).to(p)
            for cut in self._cuts if temperature else ():
                scores = cut(None, scores)
            torch.softmax(scores, -1, out=p)
            token = _argmax(torch.div(p, noise, out=room) if temperature else scores)
            tokens.append(token)
            probabilities.append(p.gather(1, token[:, None])[:, 0])
        return torch.cat(tokens), torch.cat(probabilities)

    def _noise(self, seed: int, step: int, logits: torch.Tensor) -> torch.Tensor:
        """The seed's q at this step, from a private generator. A resumed walk skips the draws before it."""
        noise = torch.empty_like(logits[0]) if self._request.device_noise else torch.empty(logits.shape[1])
        generator, drawn = self._streams.get(seed) or (torch.Generator(noise.device).manual_seed(seed), 0)
        for _ in range(step + 1 - drawn):
            _fill_exponential(noise, generator)
        self._streams[seed] = generator, step + 1
        return sent(noise, logits.device)


def _cases(rows: torch.Tensor, gains: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, Any]:
    """The distinct pairs of a row and gains, and which each cell has. To find them would mean waiting for a GPU."""
    if devices.is_remote(gains) or len(rows) == 1:
        return rows, gains, slice(None)
    distinct, case = distinct_rows(np.column_stack([rows, gains]))
    return torch.from_numpy(distinct[:, 0]).long(), torch.from_numpy(distinct[:, 1:]).float(), case


def require_finite(probability: NDArray, step: int) -> None:
    """Refuse a draw from scores that overflowed."""
    if np.isnan(probability).any():
        raise FloatingPointError(
            f"The scores at token {step + 1} are not finite. If the model runs in float16, "
            "try bfloat16 or float32; otherwise lower α."
        )


def distinct_rows(rows: NDArray) -> tuple[NDArray, NDArray]:
    """The distinct rows, sorted, and which of them each row is."""
    return (rows, np.zeros(1, np.int64)) if len(rows) == 1 else np.unique(rows, axis=0, return_inverse=True)


def _fill_exponential(noise: torch.Tensor, generator: torch.Generator) -> None:
    """`noise.exponential_`. On a CPU that takes one logarithm at a time, so we take the same ones together."""
    if noise.is_cpu:
        noise.copy_(torch.rand(noise.shape, dtype=torch.float64, generator=generator).neg_().log1p_().neg_())
    else:
        noise.exponential_(generator=generator)


def surprisal(logits: torch.Tensor, rows: NDArray, tokens: Any) -> torch.Tensor:
    """-log p of each cell's token under its row of the unsteered logits."""
    totals = torch.cat([block.float().logsumexp(-1) for block in logits.split(_block(logits))])
    own = sent(rows, logits.device)
    return totals[own] - logits[own, sent(tokens, logits.device)]


def _block(logits: torch.Tensor) -> int:
    """How many rows to work on at once: few enough to stay in a CPU's cache."""
    return max(1, (2**19 if logits.is_cpu else 2**24) // logits.shape[1])


def _argmax(values: torch.Tensor) -> torch.Tensor:
    """NumPy's argmax is vectorized on a CPU, and PyTorch's is not."""
    if values.device.type == "cpu" and values.dtype == torch.float32:
        return torch.from_numpy(values.numpy().argmax(-1))
    return values.argmax(-1)
