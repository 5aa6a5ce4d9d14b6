"""Walking a sweep as a tree of prefixes, so that the model runs once for each."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray

from .frontier import Frontier, Ints
from .plan import Plan
from .sampling import PROBABILITY_FLOOR, Cells, Sampler, require_finite, surprisal
from .substrate import Substrate
from .traces import Traces


class Tree:
    """Fills the rows `mine` of `traces`, step by step. Cells that do not fit in `budget` bytes wait their turn."""

    frontier: Callable[..., Frontier] = Frontier

    def __init__(
        self, substrate: Substrate, prompt: list[int], plan: Plan, budget: float, traces: Traces, mine: np.ndarray
    ) -> None:
        self._substrate, self._prompt, self._loops = substrate, prompt, plan.loops
        self._request, self._traces, self._budget = plan.request, traces, budget
        self._seed, self._temperature = (plan.cells[name].to_numpy() for name in ("seed", "temperature"))
        self._ended = self._has_ended(np.arange(len(mine))) | ~mine
        self.evaluated = 0  # prefixes that went through the model, repeats included

    def grow(self) -> Iterator[None]:
        """Run to the end, pausing after each step. Waiting and resumed cells are the same thing here."""
        while not self._ended.all():
            length = np.where(self._ended, -1, self._traces.length)
            yield from self._walk(np.flatnonzero(length == length.max()), int(length.max()))

    def steps_done(self) -> int:
        """Progress in cell-steps. A cell that ended early counts in full."""
        return int(np.where(self._ended, self._request.max_new_tokens, self._traces.length).sum())

    def _has_ended(self, cells: Ints) -> np.ndarray:
        length = self._traces.length[cells]
        stopped = np.isin(self._traces.token_ids[cells, length - 1], self._substrate.stop_ids) & (length > 0)
        return stopped | (length == self._request.max_new_tokens)

    def _walk(self, cells: Ints, start: int) -> Iterator[None]:
        """Take cells that all hold `start` tokens as far as memory allows."""
        traces, steps = self._traces, self._request.max_new_tokens
        frontier = self.frontier(self._substrate, self._prompt, len(self._prompt) + steps, len(cells), self._budget)
        sampler = Sampler(self._request, self._substrate.stop_ids)
        rows, fed, before = np.zeros(len(cells), np.int64), 0, self.evaluated
        for step in range(start, steps):
            fits = self._fit(cells, rows, fed, step, frontier.capacity)
            cells = cells[fits]
            rows, fed = frontier.extend(rows[fits], traces.token_ids[cells, fed:step].astype(np.int64)), step
            decided = self._decide(frontier, sampler, cells, rows, step)
            self._record(decided.cpu().numpy(), cells, step)  # the step's one wait for a GPU
            self.evaluated = before + frontier.evaluated
            yield
            cells, rows = self._going_on(cells, rows)
            if not len(cells):
                break

    def _going_on(self, cells: Ints, rows: Ints) -> tuple[Ints, Ints]:
        alive = ~self._ended[cells]
        return cells[alive], rows[alive]

    def _fit(self, cells: Ints, rows: Ints, fed: int, step: int, capacity: int) -> np.ndarray:
        """Which cells go on. When there are too many prefixes, whole subtrees stay behind."""
        tokens = self._traces.token_ids
        if len(cells) <= capacity or len(np.unique(np.c_[rows, tokens[cells, fed:step]], axis=0)) <= capacity:
            return np.ones(len(cells), bool)
        rank = np.unique(tokens[cells, :step], axis=0, return_inverse=True)[1]  # sorted: relatives are neighbours
        return rank < min(capacity, (rank.max() + 2) // 2)  # a half leaves room to branch again

    def _decide(self, frontier: Frontier, sampler: Sampler, cells: Ints, rows: Ints, step: int) -> torch.Tensor:
        """A row for each cell: its token, that token's probability and loss, and the loops' signals."""
        traces, logits, scores = self._traces, frontier.logits, frontier.scores
        seen = frontier.states, scores, np.broadcast_to(self._prompt, (len(logits), len(self._prompt)))
        last = traces.signals[cells, step - 1] if step else None
        signals, fields = self._loops.step(seen, rows, cells, traces.token_ids[cells, :step], last)
        own = Cells(rows, self._seed[cells], self._temperature[cells])
        tokens, probability = sampler.draw(scores, fields, signals[..., -1], own, step)
        return torch.column_stack([tokens.float(), probability, surprisal(logits, rows, tokens), signals.flatten(1)])

    def _record(self, decided: NDArray, cells: Ints, step: int) -> None:
        traces, (tokens, probability, loss) = self._traces, decided.T[:3]
        require_finite(probability, step)
        traces.token_ids[cells, step], traces.loss[cells, step] = tokens, loss
        traces.perplexity[cells, step] = 1 / np.maximum(probability, PROBABILITY_FLOOR)
        traces.signals[cells, step] = decided[:, 3:].reshape(len(cells), *traces.signals.shape[2:])
        traces.length[cells] = step + 1  # last, so that an interrupt never leaves half a step
        self._ended[cells] = self._has_ended(cells)
