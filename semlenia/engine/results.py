"""A run, and a sweep of runs."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..method.decay import damp
from . import storage
from .substrate import Substrate
from .text import distinct, mention_pattern

TRACES = ("potential", "growth", "perplexity", "stress", "loss")

# How results show themselves. The package fills this in, so that the engine need not import the views above it.
views: dict[str, Callable[..., Any]] = {}


@dataclass(frozen=True, eq=False)
class Run:
    """One continuation, without its prompt. The lists and arrays hold one value a token."""

    mu: float
    sigma: float
    alpha: float
    seed: int
    text: str
    token_ids: list[int] = field(repr=False)
    tokens: list[str] = field(repr=False)
    potential: NDArray[np.float32] = field(repr=False)  # U of the state that the token was drawn from
    growth: NDArray[np.float32] = field(repr=False)  # G for that draw, before any soft decay
    perplexity: NDArray[np.float32] = field(repr=False)  # 1/p under the steered, tempered distribution
    stress: NDArray[np.float32] = field(repr=False)  # Ω of the soft decay, or zero without it
    loss: NDArray[np.float32] = field(repr=False)  # -log p under the unsteered model, at temperature 1
    provenance: dict[str, Any] = field(repr=False)

    @property
    def gain(self) -> NDArray[np.float64]:
        """What multiplied the field at each token: α·G, after soft decay."""
        return self.alpha * damp(self.growth, self.stress)

    def _repr_html_(self) -> str:
        return views["run"](self)


class Sweep:
    """The runs of a sweep. Iterate over them, pick one with `run`, or take them all with `to_frame`."""

    def __init__(self, cells: pd.DataFrame, provenance: dict[str, Any]) -> None:
        self._cells, self.provenance = cells, provenance

    def __len__(self) -> int:
        return len(self._cells)

    def __iter__(self) -> Iterator[Run]:
        return self._runs(self._cells)

    def __repr__(self) -> str:
        about = self.provenance
        return f"Sweep({len(self)} cells, {about['model']}, {about['words']}, {about['geometry']})"

    def _repr_html_(self) -> str:
        return views["sweep"](self)

    def run(
        self,
        *,
        mu: float | None = None,
        sigma: float | None = None,
        alpha: float | None = None,
        seed: int | None = None,
    ) -> Run:
        """Pick one run.

        Args:
            mu, sigma, alpha, seed: its cell. An axis with a single value may be left out.

        Returns:
            That cell's `Run`.
        """
        asked = {"mu": mu, "sigma": sigma, "alpha": alpha, "seed": seed}
        asked = {name: value for name, value in asked.items() if value is not None}
        cells = self._cells
        for name, value in asked.items():
            cells = cells[(cells[name] - value).abs() < 1e-9]
        if len(cells.drop_duplicates(["mu", "sigma", "alpha", "seed"])) != 1:
            raise ValueError(f"{len(cells)} cells match {asked}: name one by its mu, sigma, alpha and seed.")
        return next(self._runs(cells))

    def to_frame(self) -> pd.DataFrame:
        """The sweep as a table.

        Returns:
            A row a cell: its settings, text and traces, and the summaries that docs/formats.md lists.
        """
        cells, pattern = self._cells, mention_pattern(self.provenance["words"])
        return cells.assign(
            length=cells["token_ids"].map(len),
            mean_u=[trace.mean(dtype=float) for trace in cells["potential"]],
            ppl_mean=[trace.mean(dtype=float) for trace in cells["perplexity"]],
            ppl_var=[trace.var(dtype=float) for trace in cells["perplexity"]],
            ppl_max=[float(trace.max()) for trace in cells["perplexity"]],
            mean_loss=[trace.mean(dtype=float) for trace in cells["loss"]],
            dist3=cells["token_ids"].map(distinct),
            mentions=[len(pattern.findall(text)) for text in cells["text"]],
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one Parquet file, whole or not at all.

        Args:
            path: the file, which `Sweep.load` reads.
        """
        storage.write(path, self._cells, self.provenance)

    def to_html(self, path: str | os.PathLike[str], substrate: Substrate | None = None) -> None:
        """Write the explorer for this sweep: one page that works offline.

        Args:
            path: the HTML file.
            substrate: the model that made the sweep. Without it the page has no orbits.
        """
        views["page"]([self], path, substrate)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Sweep":
        """Read a stored sweep. No model is needed.

        Args:
            path: a file that `save` wrote.

        Returns:
            The `Sweep`.
        """
        return cls(*storage.read(path))

    def _runs(self, cells: pd.DataFrame) -> Iterator[Run]:
        names = [column.name for column in fields(Run) if column.name in cells]
        return (Run(**row, provenance=self.provenance) for row in cells[names].to_dict("records"))
