"""Runs. A run is a folder that a notebook of notebooks/run/ filled.

The one that the pipeline stored is used while DVC calls it up to date, and the reader has changed none of its
settings. Any other is a trial, in a folder that is named by a hash of all that its stage depends on.
"""

import json
import os
import shutil
import sys
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import pooch
import psutil

from _semlenia_shared.files import fingerprint, replacing, write_text
from semlenia.engine.results import Sweep
from semlenia.engine.sweeps import sweep

from .notebooks import Notebook
from .parameters import at, plain, values_in
from .stages import Stage, inside, pipelines_profile
from .study import ASKED, Origin, Study, start


def stored(study: Study, name: str, /, **given: Any) -> Path:
    """The folder of what notebooks/run/<name>.ipynb makes with the study's settings.

    `given` has those of its parameters that are no settings. If the stored run does not fit, and no earlier trial
    does, that notebook is run now, after saying why and what it will cost.
    """
    study.require_started()
    plan = Plan(study, name, given)
    changes = plan.changes()
    if study.stage:
        if changes or plan.stage.name not in study.pipeline.stages or not study.stage.reads(plan.stage.outs[0]):
            raise ValueError(
                f"The stage {study.stage.name} reads {plan.stage.outs[0]}{' with ' * bool(changes)}"
                f"{'; '.join(changes)}. In dvc.yaml, a stage must make that run, and this one list it in its `deps`."
            )
        faults = []
    else:
        faults = plan.faults()
    folder, kind = (plan.trial, "trial") if changes or faults else (plan.stored, "stored")
    about = "; ".join([kind, *plan.seeds(), *(changes + faults or ["nothing changed"])])
    if kind == "trial" and not folder.is_dir():
        plan.make("; ".join(changes + faults))
    study.origins[folder] = Origin(plan.name, about)
    return folder


def table(folder: Path, name: str) -> pd.DataFrame:
    """A table that `Job.save_table` wrote."""
    return pd.read_parquet(folder / f"{name}.parquet")


def outdated(study: Study, stages: list[Stage]) -> list[str]:
    """Why DVC would rerun any of these stages, if it would."""
    if (used := pipelines_profile(study.root)) != study.profile:
        return [f"the pipeline is set to the {used} profile"]
    files = {"dvc.yaml", "dvc.lock", f"params/{study.profile}.yaml"}
    files |= {dep for stage in stages for dep in stage.deps if not inside(dep, f"data/{study.profile}", "/")}
    reasons = study.pipeline.outdated(stages, fingerprint([_stamp(study.root / one) for one in sorted(files)]))
    return [f"DVC finds {', '.join(dict.fromkeys(reasons))}"] if reasons else []


class Plan:
    """One run as a study asks for it, beside the stage that makes it for the pipeline."""

    def __init__(self, study: Study, run: str, given: dict[str, Any]) -> None:
        self.study, self.notebook, self._given = study, Notebook.open(study.root, f"run/{run}"), plain(given)
        self.notebook.require(given)
        if bound := {name: setting for name, setting in self.notebook.settings.items() if name in given}:
            raise ValueError(f"run/{run}.ipynb takes these from the settings, so give them to `start`: {bound}.")
        written, axes = self.notebook.parameters, study.pipeline.axes(run)
        item = {axis: self._given.get(axis, written[axis].strip("'")) for axis in axes}
        self._own = {name: own for name, own in self._given.items() if name not in axes and repr(own) != written[name]}
        self.stage = study.pipeline.run(run, item)
        self.name = self.stage.outs[0].removeprefix(f"data/{study.profile}/")
        self.stored = study.root / self.stage.outs[0]
        runs = [path.stem for path in (study.root / "notebooks/run").glob("*.ipynb")]
        others = [study.pipeline.run(own, {}) for own in self._own.values() if own in runs]  # one may name another run
        self._stages = [one for stage in (self.stage, *others) for one in study.pipeline.with_upstream(stage)]
        self._settings = {setting for stage in self._stages for setting in stage.settings}

    @property
    def key(self) -> str:
        """A hash of the code, data and settings that decide it. A stage finds its inputs made, and hashes those."""
        stages = [self.stage] if self.study.stage else self._stages
        values = [values_in(self.study.settings, self._settings), self._own]
        return fingerprint([self.stage.name, self._contents(stages), values, self._local_models(values)])[:12]

    @property
    def trial(self) -> Path:
        return self.study.trials / "runs" / f"{self.name.replace('/', '-')}-{self.key}"

    def changes(self) -> list[str]:
        """What the reader has changed, of all that it depends on."""
        usual, now = values_in(self.study.usual, self._settings), values_in(self.study.settings, self._settings)
        changed = {name: own for name, own in now.items() if name not in usual or own != usual[name]} | self._own
        gone = [f"no {name}" for name in usual if name not in now]
        return [f"{name} = {own!r}" for name, own in changed.items()] + gone

    def faults(self) -> list[str]:
        """Why the stored run is not that of the profile and the code as they now are."""
        if self.stage.name not in self.study.pipeline.stages or not self.stored.is_dir():
            return ["the pipeline has not stored this run"]
        return outdated(self.study, self._stages)

    def seeds(self) -> list[str]:
        """Its seed, if the settings hold one."""
        own = values_in(self.study.settings, self.stage.settings)
        return [f"seed {value}" for name, value in own.items() if name.endswith(".seed")]

    def make(self, why: str) -> None:
        """Run the notebook as a trial. If code was edited since this process began, it may hold the old code."""
        study, began = self.study, psutil.Process().create_time()
        said = f"The stored {self.name} does not fit ({why}), so {self.notebook.name}.ipynb runs now, as a trial."
        print(said, self.notebook.cost, file=sys.stderr, flush=True)
        asked = {"settings": plain(study.settings), "folder": str(self.trial)}
        values = self._given | {"profile": study.profile, ASKED: asked}
        code = (path for stage in self._stages for dep in stage.deps for path in _files(study.root / dep))
        if any(path.suffix == ".py" and path.stat().st_mtime > began for path in code):
            from .execute import in_a_kernel  # papermill is slow to import

            in_a_kernel(self.notebook, values)
        else:
            self.notebook.run_here(values)

    def _contents(self, stages: list[Stage]) -> dict[str, str]:
        made = [out for stage in stages for out in stage.outs]
        deps = {dep for stage in stages for dep in stage.deps if not any(inside(out, dep, "/") for out in made)}
        paths = (path for dep in deps for path in _files(self.study.root / dep))
        return {self.study.shown(path): _hash(path, path.stat().st_mtime_ns) for path in paths}

    def _local_models(self, values: Any) -> list[Any]:
        """A model may be a folder, whose files can change while its name does not."""
        paths = (home / text for text in json.dumps(values).split('"') for home in {self.study.root, Path.cwd()})
        return sorted(_stamp(path) for path in paths if os.path.isdir(path) and any(path.glob("*config.json")))


class Job:
    """The work of one run notebook. It fills `folder`, which takes the place of any earlier run at `finish`.

    Until then the work lives under the run's hash, so only the same code with the same settings resumes it.
    `settings` ties parameters to the profile, as in `start`, and `parameters` has their values with each model's pin.
    """

    def __init__(self, name: str, variables: dict[str, Any], /, **settings: str) -> None:
        self.study = study = start(f"run/{name}", variables, **settings)
        self.parameters = {parameter: plain(at(study.settings, setting)) for parameter, setting in settings.items()}
        own = Notebook.open(study.root, f"run/{name}").parameters.keys() - {"profile", *settings}
        plan = Plan(study, name, {parameter: variables[parameter] for parameter in own})
        for setting in settings.values():
            if not any(inside(setting, listed) for listed in plan.stage.settings):
                raise ValueError(f"The stage {plan.stage.name} uses {setting}. Add that to its `params` in dvc.yaml.")
        by_hand = Path(variables[ASKED]["folder"]) if ASKED in variables else study.trial
        self.destination = plan.stored if study.stage else by_hand
        home = study.root / "data" / study.profile if study.stage else study.trials
        self._work = home / "checkpoints" / plan.trial.name
        self.folder, self.checkpoint = self._work / "done", self._work / "partial"
        self.folder.mkdir(parents=True, exist_ok=True)

    def __repr__(self) -> str:
        return repr(self.study)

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
        """Put the folder in its place. A trial keeps a note of its settings, as dvc.lock does for a stage."""
        if not self.study.stage:
            write_text(f"{self!r}\n", self.folder / "settings.txt")
        self.destination.parent.mkdir(parents=True, exist_ok=True)
        if self.destination.exists():
            shutil.rmtree(self._work / "earlier", ignore_errors=True)
            self.destination.rename(self._work / "earlier")
        self.folder.rename(self.destination)
        shutil.rmtree(self._work)
        print(f"The run is in {self.study.shown(self.destination)}", file=sys.stderr)


def _files(path: Path) -> list[Path]:
    found = path.rglob("*") if path.is_dir() else [path]
    return sorted(one for one in found if one.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & {*one.parts})


def _stamp(path: Path) -> list[Any]:
    return [(one.name, one.stat().st_size, one.stat().st_mtime_ns) for one in _files(path)]


@cache
def _hash(path: Path, _modified: int) -> str:
    return str(pooch.file_hash(path))
