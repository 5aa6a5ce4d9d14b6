"""A tree that is pruned as it grows: every few tokens, the worse texts go on from the better ones."""

import math

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from ..dose.choice import EVERY, Chooser, parents
from ..method.devices import sent
from .frontier import Frontier, Ints
from .plan import Plan
from .sampling import Sampler
from .substrate import Substrate
from .traces import Traces
from .tree import Tree


class Contest(Tree):
    """The cells are one setting under several seeds. A text that has ended stays in the contest."""

    every = EVERY

    def __init__(self, substrate: Substrate, prompt: list[int], plan: Plan, traces: Traces, chooser: Chooser) -> None:
        cells, steps = traces.token_ids.shape
        super().__init__(substrate, prompt, plan, math.inf, traces, np.ones(cells, bool))
        self._chooser, self._rows = chooser, np.zeros(cells, np.int64)
        self.wanted = plan.loops.wanted(steps)
        self._leanings = np.zeros((cells, steps, chooser.vocabularies), np.float32)

    def scores(self) -> pd.DataFrame:
        """A row for each cell, as far as it has come."""
        parts = self._traces.token_ids, self._leanings, self._traces.loss
        texts = [[part[cell, :length] for part in parts] for cell, length in enumerate(self._traces.length)]
        return self._chooser.scores(texts, self.wanted)

    def _decide(self, frontier: Frontier, sampler: Sampler, cells: Ints, rows: Ints, step: int) -> torch.Tensor:
        leanings, self._rows[cells] = self._chooser.leanings(frontier.logits), rows
        decided = super()._decide(frontier, sampler, cells, rows, step)
        return torch.hstack([decided, leanings[sent(rows, leanings.device)]])

    def _record(self, decided: NDArray, cells: Ints, step: int) -> None:
        decided, self._leanings[cells, step] = np.hsplit(decided, [-self._leanings.shape[2]])
        super()._record(decided, cells, step)
        if (step + 1) % self.every == 0 and not self._ended.all():
            chosen = parents(self.scores())
            for part in (*vars(self._traces).values(), self._leanings, self._rows, self._ended):
                part[:] = part[chosen]

    def _going_on(self, cells: Ints, rows: Ints) -> tuple[Ints, Ints]:
        return super()._going_on(np.arange(len(self._rows)), self._rows)
