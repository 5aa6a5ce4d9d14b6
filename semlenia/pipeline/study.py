"""A profile's settings, and the places where its results go."""

import os
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from ..engine.files import atomic
from .settings import Choice, Settings, read

DEFAULT_PROFILE = "laptop"


class Study:
    """The profile is the one given, else SEMLENIA_PROFILE, else the one in params.yaml.

    Results go under the checkout, or under SEMLENIA_OUTPUT if that is set.
    """

    def __init__(self, profile: str | None = None) -> None:
        self.root = _checkout()
        self.profile = profile or os.environ.get("SEMLENIA_PROFILE") or read(self.root / "params.yaml", Choice).profile
        known = sorted(path.stem for path in (self.root / "params").glob("*.yaml"))
        if self.profile not in known:
            raise ValueError(f"There is no profile {self.profile!r}: choose from {', '.join(known)}.")
        self.settings: Settings = read(self.root / "params" / f"{self.profile}.yaml", Settings)
        self.output = Path(os.environ.get("SEMLENIA_OUTPUT", self.root))
        self.data = self.output / "data" / self.profile
        self.figures = self.output / "figures" / self.profile
        self.checkpoints = self.data / "checkpoints"  # no stage's output, so DVC never deletes it

    def save_figure(self, figure: Figure, name: str) -> Figure:
        """Write PNG and PDF, with no date in them, so that a rerun changes no byte."""
        for suffix, metadata in ((".png", {"Software": None}), (".pdf", {"CreationDate": None})):
            with atomic(self.figures / f"{name}{suffix}") as scratch:
                figure.savefig(scratch, dpi=170, metadata=metadata)
        return figure

    def save_text(self, text: str, path: Path) -> None:
        with atomic(path) as scratch:
            scratch.write_text(text, encoding="utf-8")

    def save_table(self, table: pd.DataFrame, name: str) -> pd.DataFrame:
        """Write a CSV file in which no text can pass for a spreadsheet formula."""
        inert = table.map(
            lambda cell: f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
        )
        with atomic(self.figures / f"{name}.csv") as scratch:
            inert.to_csv(scratch, index=False, float_format="%.5g")
        return table


def _checkout() -> Path:
    """nbval and JupyterLab start in the notebook's folder, papermill in the caller's."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "params.yaml").is_file():
            return folder
    raise FileNotFoundError("No params.yaml in this folder or above it: run this inside the checkout.")
