"""Runs. A run is a folder that a notebook of notebooks/run/ filled.

The one that the pipeline stored is used while DVC calls it up to date, and the reader has changed none of its
settings. Any other is a trial, in a folder that is named by a hash of all that its stage depends on.
"""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import pooch
import psutil
from ruamel.yaml import YAML

from _semlenia_shared.files import fingerprint, replacing, write_text
from semlenia.engine.results import Sweep
from semlenia.engine.sweeps import sweep

from .notebooks import Notebook
from .settings import DEFAULT_PROFILE, inside, plain, read, read_yaml, values_in
from .stages import Stage
from .study import ASKED, Origin, Study, start

Score = Callable[[Study, Path], pd.DataFrame]

_LITTER = re.compile(r"(^|/)(\.\w|__pycache__|Thumbs\.db)|~$")  # what .dvcignore has, too


class TooLongError(ValueError):
    """A trial would take longer than the reader has allowed."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this, in place of a traceback."""
        return str(self).splitlines()


def stored(study: Study, name: str, /, **given: Any) -> Path:
    """The folder of what notebooks/run/<name>.ipynb makes with the study's settings.

    `given` has those of its parameters that are no settings. If the stored run does not fit, and no earlier trial
    does, that notebook is run now, after saying why and what it will cost. One that costs too much is an error.
    """
    study.require_started()
    plan = Plan(study, name, given)
    if study.stage:
        changes = plan.changes()
        if changes or plan.stage.name not in study.pipeline.stages or not study.stage.reads(plan.stage.outs[0]):
            raise ValueError(
                f"The stage {study.stage.name} reads {plan.stage.outs[0]}{' with ' * bool(changes)}"
                f"{'; '.join(changes)}. In dvc.yaml, a stage must make that run, and this one list it in its `deps`."
            )
    why = "" if study.stage else plan.misfit()
    folder = plan.trial if why else plan.stored
    if why and not folder.is_dir():
        plan.require_short(why)
        plan.make(why)
    about = ["trial" if why else "stored", *plan.seeds(), why or "nothing changed"]
    study.origins[folder] = Origin(plan.name, "; ".join(about))
    return folder


def table(folder: Path, name: str) -> pd.DataFrame:
    """A table that `Job.save_table` wrote."""
    return pd.read_parquet(folder / f"{name}.parquet")


def scored(study: Study, folder: Path, score: Score) -> pd.DataFrame:
    """What `score` makes of a run's texts, such as their labels. A stage keeps that, or else it is worked out now."""
    path = _place_of_scores(study, folder)
    if (stage := study.pipeline.making(study.shown(path))) and path.exists():
        stages = study.pipeline.with_upstream(stage)
        if study.stage or not (changes(study, stages) or outdated(study, stages)):
            return pd.read_parquet(path)
    return score(study, folder)


def keep_scores(study: Study, run: Path, score: Score) -> None:
    """The work of a stage that scores a run, or each of its parts if it has subfolders."""
    for folder in sorted({path.parent for path in run.rglob("*.parquet")}):
        with replacing(_place_of_scores(study, folder)) as scratch:
            score(study, folder).to_parquet(scratch, compression="zstd")


def _place_of_scores(study: Study, folder: Path) -> Path:
    name = study.shown(folder).removeprefix(study.pipeline.data).removeprefix("data/")
    return study.root / study.pipeline.data / "scores" / name / "scores.parquet"


def changes(study: Study, stages: list[Stage]) -> list[str]:
    """What the reader has changed, of the settings that these stages use."""
    names = {setting for stage in stages for setting in stage.settings}
    usual, now = values_in(study.usual, names), values_in(study.settings, names)
    changed = [f"{name} = {own!r}" for name, own in now.items() if name not in usual or own != usual[name]]
    return changed + [f"no {name}" for name in usual if name not in now]


def outdated(study: Study, stages: list[Stage]) -> list[str]:
    """Why `dvc repro` would rerun any of these stages, if it would."""
    if study.pipeline.profile != study.profile:
        return [f"the pipeline is set to the {study.pipeline.profile} profile"]
    path = study.root / study.pipeline.data / "inputs.yaml"
    kept = read_yaml(path) if path.exists() else {}
    now = inputs(study)
    if edited := sorted({name for stage in stages for name in stage.inputs if now.get(name) != kept.get(name)}):
        return [f"the code or the profile's settings of {', '.join(edited)} have changed"]
    reasons = study.pipeline.outdated(stages)
    return [f"DVC finds {', '.join(dict.fromkeys(reasons))}"] if reasons else []


def inputs(study: Study) -> dict[str, Any]:
    """What DVC cannot see by itself: each run notebook's code alone, and what the profile changes.

    Those changes are given for the settings of each run notebook, and for each section of params.yaml.
    """
    defaults = read(study.root, DEFAULT_PROFILE)

    def own(names: list[str]) -> str:
        usual = values_in(defaults, names)
        found = {name: value for name, value in values_in(study.usual, names).items() if value != usual.get(name)}
        return json.dumps(found, ensure_ascii=False)

    entries: dict[str, Any] = {section: own([section]) for section in defaults}
    for notebook in Notebook.every(study.root, "run/*"):
        names = [setting.partition(".{")[0] for setting in notebook.settings.values()]
        entries[notebook.name] = {"code": notebook.mark, "profile": own(names)}
    return entries


def keep_inputs(study: Study) -> None:
    """The work of the `inputs` stage."""
    yaml = YAML(typ="safe")
    yaml.default_flow_style = False
    with replacing(study.root / study.pipeline.data / "inputs.yaml") as scratch:
        yaml.dump(inputs(study), scratch)


class Plan:
    """One run as a study asks for it, beside the stage that makes it for the pipeline."""

    def __init__(self, study: Study, run: str, given: dict[str, Any]) -> None:
        self.study = study
        self.notebook = Notebook.open(study.root, f"run/{run}")
        self.notebook.require(given)
        if bound := {name: setting for name, setting in self.notebook.settings.items() if name in given}:
            raise ValueError(f"run/{run}.ipynb takes these from the settings, so give them to `start`: {bound}.")
        self._given, written = plain(given), self.notebook.parameters
        self.stage = study.pipeline.of_run(run, {name: own.strip("'") for name, own in written.items()} | self._given)
        self._own = {
            name: own for name, own in self._given.items() if name not in self.stage.item and repr(own) != written[name]
        }
        self.name = self.stage.outs[0].removeprefix(study.pipeline.data)
        self.stored = study.root / "data" / study.profile / self.name
        named = [one for one in study.pipeline.stages.values() if one.run in self._own.values()]  # as a `model` may be
        self._stages = [one for stage in (self.stage, *named) for one in study.pipeline.with_upstream(stage)]

    @property
    def key(self) -> str:
        """A hash of the code, data and settings that decide it. A stage finds its inputs made, and hashes those."""
        stages = [self.stage] if self.study.stage else self._stages
        code = [Notebook.open(self.study.root, f"run/{stage.run}").mark for stage in stages if stage.run]
        names = {setting for stage in self._stages for setting in stage.settings}
        values = [values_in(self.study.settings, names), self._own]
        return fingerprint([self.stage.name, code, self._contents(stages), values, self._local_models(values)])[:12]

    @property
    def trial(self) -> Path:
        return self.study.trials / "runs" / f"{self.name.replace('/', '-')}-{self.key}"

    def changes(self) -> list[str]:
        """What the reader has changed, of all that it depends on."""
        return changes(self.study, self._stages) + [f"{name} = {own!r}" for name, own in self._own.items()]

    def misfit(self) -> str:
        """Why the stored run is not the one that is asked for. It is empty if it is that one."""
        if self.stage.name not in self.study.pipeline.stages or not self.stored.is_dir():
            return "; ".join([*self.changes(), "the pipeline has not stored this run"])
        return "; ".join(self.changes() + outdated(self.study, self._stages))

    def seeds(self) -> list[str]:
        """Its seed, if the settings hold one."""
        own = values_in(self.study.settings, self.stage.settings)
        return [f"seed {value}" for name, value in own.items() if name.endswith(".seed")]

    def require_short(self, why: str) -> None:
        """Refuse a trial whose stated cost, with that of the trials that it would need first, is over `max_minutes`."""
        earlier = {stage.name: Plan(self.study, stage.run, stage.item) for stage in self._stages[1:] if stage.run}
        due = [self, *(plan for plan in earlier.values() if plan.misfit() and not plan.trial.is_dir())]
        if (minutes := sum(plan.notebook.minutes for plan in due)) > self.study["max_minutes"]:
            raise TooLongError(
                f"The stored {self.name} does not fit: {why}.\n"
                f"A trial would run {', '.join(dict.fromkeys(plan.notebook.path.name for plan in due))}, "
                f"which at the default size takes about {minutes} minutes. Nothing has been started.\n"
                f"To go on, set `max_minutes = {minutes}` in the notebook's first code cell, and run it again.\n"
                "To go back, set what you changed to None, or undo your edit."
            )

    def make(self, why: str) -> None:
        """Run the notebook as a trial. If code was edited since this process began, it may hold the old code."""
        study, began = self.study, psutil.Process().create_time()
        said = f"The stored {self.name} does not fit ({why}), so {self.notebook.name}.ipynb runs now, as a trial."
        print(said, self.notebook.cost, file=sys.stderr, flush=True)
        asked = {"settings": study.settings, "folder": str(self.trial)}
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
        self.parameters = {parameter: study[setting] for parameter, setting in settings.items()}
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
        if self.lacks(name):
            sweep(*arguments, **options, checkpoint=self.checkpoint).save(path)
        return Sweep.load(path)

    def lacks(self, name: str) -> bool:
        """Whether the table of that name is still to be made, as it may not be after an interruption."""
        return not (self.folder / f"{name}.parquet").exists()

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
    return sorted(one for one in found if one.is_file() and not _LITTER.search(one.relative_to(path).as_posix()))


def _stamp(path: Path) -> list[Any]:
    return [(one.name, one.stat().st_size, one.stat().st_mtime_ns) for one in _files(path)]


@cache
def _hash(path: Path, _modified: int) -> str:
    return str(pooch.file_hash(path))
