"""What each cell has produced so far. This is the whole state of a sweep, and so also its checkpoint."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from srt.common.files import replacing


@dataclass
class Traces:
    token_ids: NDArray[np.int32]  # these six are [cells, steps]
    potential: NDArray[np.float32]
    growth: NDArray[np.float32]
    perplexity: NDArray[np.float32]
    stress: NDArray[np.float32]
    loss: NDArray[np.float32]
    length: NDArray[np.int64]  # [cells]: how many steps of them are filled

    @classmethod
    def empty(cls, cells: int, steps: int) -> "Traces":
        shape = cells, steps
        potential, growth, perplexity, stress, loss = (np.zeros(shape, np.float32) for _ in range(5))
        return cls(np.zeros(shape, np.int32), potential, growth, perplexity, stress, loss, np.zeros(cells, np.int64))

    @classmethod
    def load(cls, path: Path) -> "Traces":
        try:
            with path.open("rb") as file:
                return cls(**np.load(file, allow_pickle=False))
        except (zipfile.BadZipFile, ValueError, TypeError, EOFError):
            raise ValueError(f"The checkpoint {path} is damaged. Delete it to start the sweep again.") from None

    def save(self, path: Path) -> None:
        with replacing(path) as scratch:
            np.savez(scratch, **vars(self))
