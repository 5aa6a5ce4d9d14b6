"""What the benchmarks share: their task, a clock, and a place for their tables."""

import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import pandas as pd
import torch

from _semlenia_shared.files import write_text
from semlenia import Kernel, Substrate

from ..lenia.grids import axes
from ..study import Study


def record(study: Study, table: pd.DataFrame, name: str) -> None:
    """Print it, and write data/recorded/<name>.csv."""
    write_text(table.to_csv(index=False, float_format="%.5g"), study.root / "data" / "recorded" / f"{name}.csv")
    print(table.round(3).to_string(index=False))


def task(study: Study, substrate: Substrate, geometry: Any) -> tuple[Substrate, str, Kernel]:
    """Happy→Computer, as the first arguments of `sweep` and `generate`."""
    return substrate, study["tasks.computer.prompt"], substrate.kernel(study["tasks.computer.words"], geometry)


def options(study: Study, grid: str = "grid") -> dict[str, Any]:
    """The other arguments of that task's sweep."""
    sampling = {name: value for name, value in study["sampling"].items() if name != "unsteered_seeds"}
    return sampling | axes(study[grid]) | {"alpha": study["tasks.computer.alpha"][0]}


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """What one call gives, and the seconds that it takes, with any work that it left to a GPU."""
    began, result = time.perf_counter(), work()
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return result, time.perf_counter() - began


class Clock:
    """Keeps a row for each call. Its `ratio` is to the latest call that was timed as a `yardstick`."""

    def __init__(self) -> None:
        self.rows: list[dict[str, Any]] = []
        self.size = ""  # of the input, in words

    def __call__(self, call: str, work: Callable[[], Any], *, yardstick: bool = False, once: bool = False) -> Any:
        """The median of three tries, or of as many as take 10 seconds. Returns what the call gives."""
        times: list[float] = []
        while len(times) < (1 if once else 3) and sum(times) < 10:
            result, seconds = timed(work)
            times.append(seconds)
        if yardstick:
            self._unit = call, median(times)
        self.note(call, median(times))
        return result

    def note(self, call: str, seconds: float) -> None:
        """A time that was found in another way."""
        name, unit = self._unit
        self.rows.append({"call": call, "size": self.size, "seconds": seconds, "ratio": seconds / unit, "to": name})
        print(f"{call}, {self.size}: {seconds:.3g} s, or {seconds / unit:.3g} times {name}", file=sys.stderr)
