"""What the benchmarks share: their task, a clock, and a place for their tables."""

import time
from collections.abc import Callable
from typing import Any

import pandas as pd

from _semlenia_shared.files import write_text
from semlenia import Kernel, Substrate

from ..lenia.grids import axes
from ..study import Study


def record(study: Study, table: pd.DataFrame, name: str) -> None:
    """Print it, and write data/recorded/<name>.csv."""
    write_text(table.to_csv(index=False, float_format="%.5g"), study.root / "data" / "recorded" / f"{name}.csv")
    print(table.T.to_string(header=False) if len(table) < 3 else table.round(3).to_string(index=False))


def task(study: Study, substrate: Substrate, geometry: Any) -> tuple[Substrate, str, Kernel]:
    """Happy→Computer, as the first arguments of `sweep` and `generate`."""
    return substrate, study["tasks.computer.prompt"], substrate.kernel(study["tasks.computer.words"], geometry)


def options(study: Study, grid: str = "grid") -> dict[str, Any]:
    """The other arguments of that task's sweep."""
    sampling = {name: value for name, value in study["sampling"].items() if name != "unsteered_seeds"}
    return sampling | axes(study[grid]) | {"alpha": study["tasks.computer.alpha"][0]}


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """What one call gives, and the seconds that it takes."""
    began = time.perf_counter()
    return work(), time.perf_counter() - began
