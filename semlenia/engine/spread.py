"""One sweep over the processes of `accelerate launch`. Each takes whole subtrees, so no prefix is run twice."""

from datetime import timedelta

import numpy as np
import torch
from accelerate.utils import reduce
from numpy.typing import NDArray

from _semlenia_shared.models.processes import processes

from .traces import Traces
from .tree import Tree

_SUBTREES = 16  # for each process: enough to even out their sizes
_TRUNK_SHARE = 4  # at most one step in this many is taken before the tree is split


class Team:
    """The processes. With no launcher there is one, and it does everything."""

    def __init__(self, fingerprint: str) -> None:
        self._state = processes(timeout=timedelta(days=7))  # the first to finish waits for the last
        self.rank, self.size = self._state.process_index, self._state.num_processes
        mine = np.frombuffer(fingerprint.encode(), np.uint8).astype(np.int64)
        if (self._sum(mine**2) * self.size != self._sum(mine) ** 2).any():
            raise ValueError("The processes were not given the same sweep: their model, prompt or settings differ.")

    def divide(self, tree: Tree, traces: Traces, seeds: NDArray) -> NDArray[np.bool_]:
        """The first process grows the trunk, and all receive it. Returns which cells this one goes on with."""
        if self.rank == 0:
            for step, _ in enumerate(tree.grow(), 1):
                enough = _subtrees(traces, seeds, step).max() + 1 >= _SUBTREES * self.size
                if enough or step * _TRUNK_SHARE >= traces.token_ids.shape[1]:
                    break
        self.merge(traces, np.full(len(seeds), self.rank == 0))
        subtree = _subtrees(traces, seeds, int(traces.length.max()))
        cost = np.sqrt(np.bincount(subtree))  # n cells do not go on to make n prefixes
        owners, loads = np.empty(len(cost), int), np.zeros(self.size)
        for index in np.argsort(-cost, kind="stable"):
            owners[index] = loads.argmin()
            loads[owners[index]] += cost[index]
        return owners[subtree] == self.rank

    def merge(self, traces: Traces, mine: NDArray[np.bool_]) -> None:
        """Give every process every cell. Each cell has one owner, so a sum with zeros copies it exactly."""
        for array in vars(traces).values():
            array[:] = self._sum(np.where(mine.reshape(-1, *[1] * (array.ndim - 1)), array, 0))

    def total(self, count: int) -> int:
        return int(self._sum(np.array([count]))[0])

    def _sum(self, array: NDArray) -> NDArray:
        return reduce(torch.from_numpy(array).to(self._state.device), "sum").cpu().numpy()


def _subtrees(traces: Traces, seeds: NDArray, steps: int) -> NDArray[np.int64]:
    return np.unique(np.c_[seeds, traces.token_ids[:, :steps]], axis=0, return_inverse=True)[1]
