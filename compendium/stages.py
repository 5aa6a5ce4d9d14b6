"""The stages of dvc.yaml as DVC reads them, and its word on whether each is up to date."""

import os
import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from dvc.exceptions import DvcException
from dvc.repo import Repo

from .settings import inside, read_yaml


class Stage(NamedTuple):
    name: str
    command: str
    deps: list[str]
    settings: list[str]  # its `params` in params.yaml, such as sampling.seed
    outs: list[str]
    inputs: list[str]  # its `params` in inputs.yaml

    @property
    def run(self) -> str:
        """The name of the notebook of notebooks/run/ that it executes, if any."""
        return "".join(re.findall(r" notebook run/(\w+)", self.command))

    @property
    def item(self) -> dict[str, str]:
        """The parameters that its command sets."""
        return dict(re.findall(r" -p (\w+) (\S+)", self.command))

    def reads(self, path: str) -> bool:
        """Whether a file or folder of the checkout is among its dependencies."""
        return any(inside(path, dep, "/") for dep in self.deps)


class Pipeline:
    """dvc.yaml, on the `profile` that params.yaml names."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.profile = str(read_yaml(root / "params.yaml")["profile"])
        self.data = f"data/{self.profile}/"

    @cached_property
    def stages(self) -> dict[str, Stage]:
        """By name, with each `foreach` and `matrix` spelt out."""
        return {one.name: _stage(one) for one in self._loaded()}

    def running(self) -> Stage | None:
        """The stage that DVC is running in this process, if any."""
        return self.stages[name] if (name := os.environ.get("DVC_STAGE")) else None

    def of_run(self, run: str, parameters: dict[str, Any]) -> Stage:
        """The stage of notebooks/run/<run>.ipynb with these parameters. It is made up if its matrix lacks them."""
        stage = next((one for one in self.stages.values() if one.run == run), None)
        if not stage:
            raise ValueError(f"No stage of dvc.yaml runs notebooks/run/{run}.ipynb. See docs/extending.md.")
        words = {value: str(parameters[axis]) for axis, value in stage.item.items()}

        def reworded(text: str) -> str:
            return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text)

        name, command, out = map(reworded, (stage.name, stage.command, stage.outs[0]))
        return stage._replace(name=name, command=command, settings=list(map(reworded, stage.settings)), outs=[out])

    def making(self, path: str) -> Stage | None:
        """The stage among whose outputs a path lies."""
        return next((one for one in self.stages.values() if any(inside(path, out, "/") for out in one.outs)), None)

    def with_upstream(self, stage: Stage) -> list[Stage]:
        """The stage, and all that must run before it."""
        direct = (other for other in self.stages.values() if any(map(stage.reads, other.outs)))
        earlier = (one for other in direct for one in self.with_upstream(other))
        return list({one.name: one for one in (stage, *earlier)}.values())

    def outdated(self, stages: list[Stage]) -> list[str]:
        """Why DVC would rerun any of these. It takes no lock, so it also answers while `dvc repro` is running."""
        asked = {stage.name for stage in stages}
        found = [type(one).status.__wrapped__(one) for one in self._loaded() if one.name in asked]
        return [
            reason for status in found for entries in status.values() for one in entries for reason in _reasons(one)
        ]

    def _loaded(self) -> list[Any]:
        """DVC takes seconds to read the pipeline, so it does that again only if a file has changed."""
        files = (self.root / name for name in ("dvc.yaml", "dvc.lock", "params.yaml"))
        return _read(self.root, *(file.read_bytes() for file in files if file.exists()))


def checkout() -> Path:
    """The project's folder. JupyterLab starts in the notebook's folder, and papermill in the caller's."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "params.yaml").is_file():
            return folder
    raise FileNotFoundError("No params.yaml in this folder or above it: run this inside the checkout.")


@lru_cache(maxsize=1)
def _read(root: Path, *_contents: bytes) -> list[Any]:
    try:
        repo = Repo(str(root), config={"core": {"no_scm": True}})  # a download has no .git folder
        return list(repo.stage.load_file(str(root / "dvc.yaml")))
    except DvcException as error:
        raise ValueError(f"DVC cannot read the pipeline: {error} {error.__cause__ or ''}") from None


def _stage(stage: Any) -> Stage:
    deps = [dep.def_path for dep in stage.deps if dep not in stage.params]
    params = {Path(one.def_path).name: list(one.params) for one in stage.params}
    outs = [out.def_path for out in stage.outs]
    return Stage(stage.name, stage.cmd, deps, params.get("params.yaml", []), outs, params.get("inputs.yaml", []))


def _reasons(entry: Any) -> list[str]:
    """From an entry such as {"changed deps": {"semlenia/method": "modified"}}, or "changed command"."""
    if isinstance(entry, str):
        return [entry]
    return [f"{name} {how}" for name, how in entry.items() if isinstance(how, str)] + [
        reason for part in entry.values() if isinstance(part, dict) for reason in _reasons(part)
    ]
