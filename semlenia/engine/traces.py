"""What each cell has produced so far. This is the whole state of a sweep, and so also its checkpoint."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from _semlenia_shared.files import replacing

from .loops import SIGNALS


@dataclass
class Traces:
    token_ids: NDArray[np.int32]  # these three are [cells, steps]
    perplexity: NDArray[np.float32]
    loss: NDArray[np.float32]
    signals: NDArray[np.float32]  # [cells, steps, loops, SIGNALS]
    length: NDArray[np.int64]  # [cells]: how many steps of them are filled

    @classmethod
    def empty(cls, cells: int, steps: int, loops: int = 1) -> "Traces":
        shape = cells, steps
        perplexity, loss, signals = (np.zeros(own, np.float32) for own in (shape, shape, (*shape, loops, len(SIGNALS))))
        return cls(np.zeros(shape, np.int32), perplexity, loss, signals, np.zeros(cells, np.int64))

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
