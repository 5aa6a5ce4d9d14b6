"""One pass through a notebook: its settings, and the places where its results go."""

import os
import sys
from collections.abc import Mapping
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from pprint import pformat
from typing import Any, ClassVar, NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from _semlenia_shared.files import replacing, write_text
from semlenia.analysis.encoder import Encoder
from semlenia.engine.substrate import Substrate

from .settings import at, brief, changed, pinned, read, values_in
from .stages import Pipeline, checkout
from .verdicts import Tables

ASKED = "asked_for"  # the variable in which a notebook hands a run that it needs its `settings`, and a `folder` to fill


class Origin(NamedTuple):
    """Where a run that has been read came from."""

    name: str
    about: str  # stored or trial, its seed, and what was changed


class Study:
    """The profile is the one given, else SEMLENIA_PROFILE, else the one in params.yaml, which a stage always has.

    Only a stage of the pipeline writes to data/ and figures/. Any other study has a new folder of its own under
    trials/, which git ignores, unless SEMLENIA_OUTPUT names a folder for its results.
    """

    latest: ClassVar["Study | None"] = None  # the one that began last

    def __init__(self, profile: str | None = None, name: str = "trial") -> None:
        self.root = checkout()
        self.pipeline = Pipeline(self.root)
        self.stage = staged = self.pipeline.running()
        chosen = None if staged else profile or os.environ.get("SEMLENIA_PROFILE")
        self.profile = chosen or self.pipeline.profile
        self.usual = self.settings = read(self.root, self.profile)  # `start` changes the second
        home = self.root if staged else os.environ.get("SEMLENIA_OUTPUT")
        self.trials = Path(home or self.root).absolute() / "trials"
        self.trial = self.trials / name / f"{datetime.now():%Y-%m-%d_%H-%M-%S.%f}"
        self.output = Path(home).absolute() if home else self.trial
        self.figures = self.output / "figures" / self.profile if home else self.trial
        self.tables = Tables(self.figures, self.root / "figures" / self.profile)
        self.origins: dict[Path, Origin] = {}
        self.parameters: dict[str, str] = {}  # each one's setting
        self.variables: Mapping[str, Any] = {}  # the notebook's
        Study.latest = self

    def __repr__(self) -> str:
        lines = [f"# The {self.profile} profile"]
        for name, setting in self.parameters.items():
            value = pformat(self.value(setting), width=116 - len(name), compact=True, sort_dicts=False)
            mark = "" if values_in(self.settings, [setting]) == values_in(self.usual, [setting]) else "  # changed"
            lines.append(f"{name} = {value}{mark}".replace("\n", "\n" + " " * (len(name) + 3)))
        return "\n".join(lines)

    def __getitem__(self, setting: str) -> Any:
        """A setting in full, such as study["substrates.first"]."""
        return at(self.settings, setting)

    def value(self, setting: str) -> Any:
        """A setting as plain values, as a reader would type it."""
        return brief(self.usual, self[setting])

    def require_started(self) -> None:
        """Refuse to go on if a parameter has been set since `start` read it. No run would get the new value."""
        for name, setting in self.parameters.items():
            if repr(self.variables[name]) != repr(self.value(setting)):
                raise ValueError(f"`{name}` was set after the notebook's start. Run again from the cell with `start`.")

    def load(self, model: str | Mapping[str, Any]) -> Substrate:
        """A notebook's `model` parameter, loaded at the revision that the profile pins."""
        return _load(**pinned(self.usual, model))

    def encoder(self, name: str | Mapping[str, Any]) -> Encoder:
        """The same for a sentence encoder."""
        model = pinned(self.usual, name)
        return _encoder(model["name"], model["revision"])

    def shown(self, path: Path) -> str:
        """A path as a reader should see it: from the checkout, if it is in there."""
        return str(path.relative_to(self.root) if path.is_relative_to(self.root) else path)

    def save_figure(self, figure: Figure, name: str, *runs: Path) -> Figure:
        """Write PNG and PDF, and say where, and which of the `runs` that `stored` gave it shows. Returns the figure.

        The files hold no date, so a rerun changes no byte.
        """
        for suffix, metadata in ((".png", {"Software": None}), (".pdf", {"CreationDate": None})):
            with replacing(self.figures / f"{name}{suffix}") as scratch:
                figure.savefig(scratch, dpi=170, metadata=metadata)
        groups: dict[str, list[str]] = {}
        for origin in dict.fromkeys(self.origins[folder] for folder in runs):
            groups.setdefault(origin.about, []).append(origin.name)
        sources = [f"Drawn from {', '.join(names)}: {about}." for about, names in groups.items()]
        caption = "\n".join(sources or ["Computed just now, from no stored run."])
        if not self.stage:
            write_text(f"{caption}\n\n{self!r}\n", self.figures / f"{name}.txt")
        print(
            *filter(None, [" ".join(figure.get_suptitle().split())]),
            f"{caption}\nSaved as {self.shown(self.figures / name)}.png and .pdf",
            sep="\n",
        )
        return figure

    def save_table(self, table: pd.DataFrame, name: str) -> pd.DataFrame:
        """Write a CSV file in which no text can pass for a spreadsheet formula. Returns the table."""
        inert = table.map(
            lambda cell: f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
        )
        write_text(inert.to_csv(index=False, float_format="%.5g"), self.figures / f"{name}.csv")
        return table


def start(name: str, variables: dict[str, Any], /, **settings: str) -> Study:
    """Begin a notebook. `settings` ties parameters among its `variables` to the profile, as in seed="sampling.seed".

    A parameter that is None gets that setting's value. Any other value replaces the setting, for this notebook and
    for every run that it needs, however indirectly.
    """
    study, asked = Study(variables.get("profile"), name), variables.get(ASKED)
    settings |= {"max_minutes": "max_minutes"} if "max_minutes" in variables else {}
    if not (study.stage or asked):
        _follow_edits(study.root)
    study.parameters, study.variables = settings, variables
    typed = [parameter for parameter in settings if variables[parameter] is not None]
    if typed and (study.stage or asked):
        raise ValueError(
            f"{name}.ipynb gives `{typed[0]}` a value of its own, but is being run for "
            f"{'another notebook' if asked else 'the pipeline'}. Set it to None, "
            f"or change {settings[typed[0]]} in params.yaml or the profile."
        )
    if asked:
        study.settings = asked["settings"]
    for parameter in typed:
        try:
            study.settings = changed(study.settings, settings[parameter], variables[parameter], study.usual)
        except ValueError as error:
            raise ValueError(f"The parameter `{parameter}`: {error}") from None
    variables.update({parameter: study.value(setting) for parameter, setting in settings.items()})
    return study


def _follow_edits(root: Path) -> None:
    """In Jupyter, a module of the checkout is loaded again once its file has been edited."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and shell.extension_manager.load_extension("autoreload") != "already loaded":
        ours = [name for name in sys.modules if (root / name.partition(".")[0] / "__init__.py").is_file()]
        shell.run_line_magic("autoreload", "explicit")
        shell.run_line_magic("aimport", ", ".join(ours))


@lru_cache(maxsize=1)
def _load(**model: Any) -> Substrate:
    """Only the latest stays in memory."""
    _load.cache_clear()
    return Substrate.load(**model)


_encoder = cache(Encoder)
