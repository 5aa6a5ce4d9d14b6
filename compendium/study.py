"""A profile's settings, and the places where its results go."""

import os
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import pandas as pd
import pooch
from matplotlib.figure import Figure

from semlenia.analysis.encoder import Encoder
from semlenia.engine.substrate import Substrate
from srt.common.files import replacing, write_text

from .notebooks import ENTRY, Notebook
from .parameters import checked, filled, pinned
from .settings import Choice, Model, Settings, Source, read

DEFAULT_PROFILE = "laptop"
TRIALS = "trials"


class Study:
    """The profile is the one given, else SEMLENIA_PROFILE, else the one in params.yaml.

    Stored runs are read from `data`. Whatever is saved goes under trials/, which git ignores, unless SEMLENIA_OUTPUT
    names a folder. A stage of the pipeline sets that to the checkout.
    """

    def __init__(self, profile: str | None = None) -> None:
        self.root = checkout()
        self.profile = profile or os.environ.get("SEMLENIA_PROFILE") or read(self.root / "params.yaml", Choice).profile
        known = sorted(path.stem for path in (self.root / "params").glob("*.yaml"))
        if self.profile not in known:
            raise ValueError(f"There is no profile {self.profile!r}: choose from {', '.join(known)}.")
        self.settings: Settings = read(self.root / "params" / f"{self.profile}.yaml", Settings)
        chosen = os.environ.get("SEMLENIA_OUTPUT")
        home = Path(chosen).absolute() if chosen else self.root
        self.data, self.trials = home / "data" / self.profile, home / TRIALS
        self.output = home if chosen else self.trials
        self.figures = self.output / "figures" / self.profile
        self.checkpoints = self.output / "data" / self.profile / "checkpoints"  # no stage's output: DVC leaves it
        self.inputs: list[dict[str, Any]] = []  # the files and runs that have been read, for a run's recipe

    def load(self, model: str | Mapping[str, Any]) -> Substrate:
        """A notebook's `model` parameter, loaded at the revision that the profile pins."""
        return load(pinned(self.settings, model))

    def encoder(self, name: str | Mapping[str, Any]) -> Encoder:
        """The same for a sentence encoder."""
        return encoder(pinned(self.settings, name, Source))

    def file(self, path: str) -> Path:
        """A file of the checkout. A run that reads it is out of date once it changes."""
        self.inputs.append({"file": path, "sha256": pooch.file_hash(self.root / path)})
        return self.root / path

    def save_figure(self, figure: Figure, name: str) -> Figure:
        """Write PNG and PDF, with no date in them, so that a rerun changes no byte. Returns the figure."""
        for suffix, metadata in ((".png", {"Software": None}), (".pdf", {"CreationDate": None})):
            with replacing(self.figures / f"{name}{suffix}") as scratch:
                figure.savefig(scratch, dpi=170, metadata=metadata)
        return figure

    def save_text(self, text: str, path: Path) -> None:
        """Write a text file, whole or not at all."""
        write_text(text, path)

    def save_table(self, table: pd.DataFrame, name: str) -> pd.DataFrame:
        """Write a CSV file in which no text can pass for a spreadsheet formula. Returns the table."""
        inert = table.map(
            lambda cell: f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
        )
        write_text(inert.to_csv(index=False, float_format="%.5g"), self.figures / f"{name}.csv")
        return table


def publishing(profile: str) -> Study:
    """A study whose results replace the checkout's own, as do those of any notebook that it then starts."""
    os.environ.setdefault("SEMLENIA_OUTPUT", str(checkout()))
    return Study(profile)


def arguments(study: Study, notebook: Notebook, given: dict[str, Any]) -> dict[str, Any]:
    """What a stage passes: the profile's values, and then those given. `substrate` and `task` choose its entries."""
    chooses = {key for key in ENTRY if any(f"{{{key}}}" in (one.setting or "") for one in notebook.parameters.values())}
    if unknown := given.keys() - notebook.parameters.keys() - chooses:  # papermill would only warn
        raise ValueError(f"{notebook.path.name} has no parameter {', '.join(sorted(unknown))}.")
    entry = {key: given.get(key, usual) for key, usual in ENTRY.items()}
    own = {key: value for key, value in given.items() if key not in chooses}
    return filled(notebook, study.settings, entry) | own | {"profile": study.profile, "as_given": True}


def start(name: str, variables: dict[str, Any]) -> Study:
    """Begin a notebook: open its profile, and check its parameters, which are among `variables`.

    The values written in a notebook are the default profile's. Each that a reader has left alone follows the profile
    in use. A stage passes them all itself, and says so with `as_given`.
    """
    study = Study(variables["profile"])
    notebook = Notebook.open(study.root, name)
    if not variables.get("as_given"):
        written = notebook.parameters
        for key, value in filled(notebook, study.settings).items():
            if repr(variables[key]) == repr(written[key].default) and value != written[key].default:
                variables[key] = value
                print(f"The {study.profile} profile sets {key} = {value!r}")
    checked(notebook, study.settings, variables)
    return study


@lru_cache(maxsize=1)
def load(model: Model) -> Substrate:
    """The model of a profile. Only the latest stays in memory."""
    load.cache_clear()
    return Substrate.load(**model.model_dump())


@cache
def encoder(source: Source) -> Encoder:
    """The sentence encoder of a profile."""
    return Encoder(source.name, source.revision)


def checkout() -> Path:
    """The project's folder. JupyterLab starts in the notebook's folder, and papermill in the caller's."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "params.yaml").is_file():
            return folder
    raise FileNotFoundError("No params.yaml in this folder or above it: run this inside the checkout.")
