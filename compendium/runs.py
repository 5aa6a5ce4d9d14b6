"""Stored runs. A run is a folder that a notebook of notebooks/run/ filled, and its recipe.json says from what.

A run is reused only while its parameters, and every file and run that it read, are what they would be now.
"""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pooch

from semlenia.engine.results import Sweep
from semlenia.engine.sweeps import sweep
from srt.common.files import fingerprint, replacing, write_text

from . import public
from .notebooks import Notebook
from .parameters import checked, filled
from .study import Study, start

RECIPE = "recipe.json"
FORMAT_VERSION = 1


def stored(study: Study, name: str, /, **given: Any) -> Path:
    """The folder of what notebooks/run/<name>.ipynb makes. Parameters that are not given are the profile's.

    If no stored run has these parameters, that notebook is run now, into trials/, after saying what it will cost.
    """
    if not (folder := find(study, name, **given)):
        notebook, parameters = _asked(study, name, given)
        print(f"No stored run fits, so {notebook.name}.ipynb runs now. {notebook.cost}", file=sys.stderr, flush=True)
        folder = notebook.run_here(parameters | {"profile": study.profile, "as_given": True})["job"].destination
    study.inputs.append({"run": name, "given": given, "recipe": fingerprint(recipe(folder))})
    return folder


def find(study: Study, name: str, /, **given: Any) -> Path | None:
    """What `stored` gives if that run has been made, and None if not."""
    _, parameters = _asked(study, name, given)
    for folder in (*_folders(study.data), *_folders(study.trials / "runs")):
        found = recipe(folder)
        alike = (found["version"], found["notebook"], found["parameters"]) == (FORMAT_VERSION, name, parameters)
        if alike and all(_unchanged(study, one) for one in found["inputs"]):
            return folder
    return None


def recipe(folder: Path) -> dict[str, Any]:
    """A run's `notebook`, `parameters` and `inputs`."""
    try:
        found = json.loads((folder / RECIPE).read_text(encoding="utf-8"))
        return {key: found[key] for key in ("version", "notebook", "parameters", "inputs")}
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{folder / RECIPE} is damaged. Restore it from git, or delete that folder.") from None


def table(folder: Path, name: str) -> pd.DataFrame:
    """A table that `Job.save_table` wrote."""
    return pd.read_parquet(folder / f"{name}.parquet")


def expire(study: Study) -> None:
    """Take the recipe from each stored run that lacked a public file which has now come, so that DVC redoes it."""
    for folder in list(_folders(study.data)):
        lacked = [one for one in recipe(folder)["inputs"] if "public" in one and one["pin"] is None]
        if not all(_unchanged(study, one) for one in lacked):
            (folder / RECIPE).unlink()


class Job:
    """The work of one run notebook. It fills `folder`, which takes the place of any earlier run at `finish`.

    Until then the work lives under a name made from its parameters, so the same notebook resumes it, and no other
    can touch it. It goes to data/<profile>/<stored_as>, or to trials/ if `stored_as` is None.
    """

    def __init__(self, name: str, variables: dict[str, Any]) -> None:
        self.name, self.study = name, start(f"run/{name}", variables)
        study, stored_as = self.study, variables["stored_as"]
        self.parameters = checked(Notebook.open(study.root, f"run/{name}"), study.settings, variables)
        own = f"{name}-{fingerprint(self.parameters)[:12]}"
        self.destination: Path = study.data / stored_as if stored_as else study.trials / "runs" / own
        self._work = (study.data if stored_as else study.trials) / "checkpoints" / own
        self.folder, self.checkpoint = self._work / "done", self._work / "partial"
        self.folder.mkdir(parents=True, exist_ok=True)

    def sweep(self, name: str, *arguments: Any, **options: Any) -> Sweep:
        """`semlenia.sweep`, saved as <name>.parquet. After an interruption, one that had finished is not redone."""
        path = self.folder / f"{name}.parquet"
        if not path.exists():
            sweep(*arguments, **options, checkpoint=self.checkpoint).save(path)
        return Sweep.load(path)

    def save_table(self, rows: pd.DataFrame, name: str) -> pd.DataFrame:
        """Write <name>.parquet, and return the table."""
        with replacing(self.folder / f"{name}.parquet") as scratch:
            rows.to_parquet(scratch, compression="zstd")
        return rows

    def finish(self) -> None:
        """Write the recipe, and put the folder in its place."""
        inputs = {json.dumps(one, sort_keys=True): one for one in self.study.inputs}
        made = {"version": FORMAT_VERSION, "notebook": self.name, "parameters": self.parameters}
        text = json.dumps(made | {"inputs": list(inputs.values())}, indent=1, ensure_ascii=False)
        write_text(text + "\n", self.folder / RECIPE)
        self.destination.parent.mkdir(parents=True, exist_ok=True)
        if self.destination.exists():
            shutil.rmtree(self._work / "earlier", ignore_errors=True)
            self.destination.rename(self._work / "earlier")
        self.folder.rename(self.destination)
        shutil.rmtree(self._work)


def _asked(study: Study, name: str, given: dict[str, Any]) -> tuple[Notebook, dict[str, Any]]:
    notebook = Notebook.open(study.root, f"run/{name}")
    usual = filled(notebook, study.settings)
    if unknown := given.keys() - usual.keys():
        raise ValueError(f"{notebook.path.name} has no parameter {', '.join(sorted(unknown))}.")
    return notebook, checked(notebook, study.settings, usual | given)


def _folders(home: Path) -> Iterator[Path]:
    return (path.parent for depth in ("*", "*/*") for path in sorted(home.glob(f"{depth}/{RECIPE}")))


def _unchanged(study: Study, read: dict[str, Any]) -> bool:
    """A public file that the run had need not be in reach now: its pin is enough."""
    if "file" in read:
        return (study.root / read["file"]).is_file() and pooch.file_hash(study.root / read["file"]) == read["sha256"]
    if "public" in read:
        pin = public.pins(study).get(read["public"])
        if pin is None or read["pin"]:
            return pin is not None and read["pin"] == (pin.sha256 or pin.address)
        return public.reach(study, pin) is None
    folder = find(study, read["run"], **read["given"])
    return folder is not None and fingerprint(recipe(folder)) == read["recipe"]
