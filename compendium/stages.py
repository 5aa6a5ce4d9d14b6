"""The stages of dvc.yaml, and DVC's word on whether each is up to date."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

# `dvc status --json`, but also in a download that has no .git folder.
_STATUS = """import json, sys, dvc.repo
print(json.dumps(dvc.repo.Repo(config={"core": {"no_scm": True}}).status(sys.argv[1:])))"""


class Stage(NamedTuple):
    name: str
    deps: list[str]
    settings: list[str]  # its `params`, such as sampling.seed
    outs: list[str]

    def reads(self, path: str) -> bool:
        """Whether a file or folder of the checkout is among its dependencies."""
        return any(inside(path, dep, "/") for dep in self.deps)


class Pipeline:
    """dvc.yaml, as it reads on one profile."""

    def __init__(self, root: Path, profile: str) -> None:
        self.root, self.profile = root, profile
        self._written = _parsed((root / "dvc.yaml").read_text(encoding="utf-8"))["stages"]

    @cached_property
    def stages(self) -> dict[str, Stage]:
        """By name, with each `foreach` and `matrix` spelt out."""
        return {stage.name: stage for name in self._written for stage in self._spelt_out(name)}

    def running(self) -> Stage | None:
        """The stage that DVC is running in this process, if any."""
        return self.stages[name] if (name := os.environ.get("DVC_STAGE")) else None

    def axes(self, run: str) -> list[str]:
        """The parameters of a run notebook for which it has a stage for each value."""
        return list(self._written.get(f"run_{run}", {}).get("matrix", ()))

    def run(self, run: str, item: Mapping[str, str]) -> Stage:
        """The stage of notebooks/run/<run>.ipynb. `item` has a value for each of its axes, listed there or not."""
        if item:
            return self._filled(f"run_{run}", self._written[f"run_{run}"], "-".join(item.values()), item)
        for stage in self.stages.values():
            if stage.outs == [f"data/{self.profile}/{run}"]:
                return stage
        raise ValueError(f"No stage of dvc.yaml makes data/{self.profile}/{run}. See docs/extending.md.")

    def upstream(self, stage: Stage) -> list[Stage]:
        """The stages whose results it reads."""
        return [other for other in self.stages.values() if any(map(stage.reads, other.outs))]

    def with_upstream(self, stage: Stage) -> list[Stage]:
        """The stage, and all that must run before it."""
        earlier = (one for other in self.upstream(stage) for one in self.with_upstream(other))
        return list({one.name: one for one in (stage, *earlier)}.values())

    def outdated(self, stages: list[Stage], state: str) -> list[str]:
        """Why DVC would rerun any of these. It is asked again only once `state`, a hash of its inputs, has changed."""
        status = _status(self.root, tuple(sorted({stage.name.partition("@")[0] for stage in stages})), state)
        return [reason for stage in stages for entry in status.get(stage.name, ()) for reason in _reasons(entry)]

    def _spelt_out(self, name: str) -> Iterator[Stage]:
        written = self._written[name]
        if axes := written.get("matrix"):
            for values in product(*axes.values()):
                yield self._filled(name, written, "-".join(values), dict(zip(axes, values, strict=True)))
        elif items := written.get("foreach"):
            for key, item in items.items() if isinstance(items, dict) else zip(items, items, strict=True):
                yield self._filled(name, written["do"], key, item)
        else:
            yield self._filled(name, written, "", {})

    def _filled(self, name: str, written: dict[str, Any], key: str, item: Any) -> Stage:
        values = {"profile": self.profile, "key": key}
        values |= {f"item.{name}": own for name, own in item.items()} if isinstance(item, Mapping) else {"item": item}

        def fill(texts: Any) -> list[str]:
            return [re.sub(r"\$\{(.+?)\}", lambda found: values[found[1]], text) for text in texts]

        settings = (setting for files in written.get("params", ()) for own in files.values() for setting in own)
        outs = (out if isinstance(out, str) else next(iter(out)) for out in written["outs"])
        return Stage(f"{name}@{key}" if key else name, fill(written["deps"]), fill(settings), fill(outs))


def inside(name: str, whole: str, separator: str = ".") -> bool:
    """Whether a setting is a section or lies in it. With "/", the same for a path and a folder."""
    return f"{name}{separator}".startswith(f"{whole}{separator}")


def checkout() -> Path:
    """The project's folder. JupyterLab starts in the notebook's folder, and papermill in the caller's."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "params.yaml").is_file():
            return folder
    raise FileNotFoundError("No params.yaml in this folder or above it: run this inside the checkout.")


def pipelines_profile(root: Path) -> str:
    """The profile that params.yaml names."""
    written = _parsed((root / "params.yaml").read_text(encoding="utf-8"))
    if not isinstance(written, dict) or list(written) != ["profile"]:
        raise ValueError("params.yaml must hold one setting, as in `profile: laptop`. The rest belong in params/.")
    return str(written["profile"])


@cache
def _parsed(text: str) -> Any:
    return YAML(typ="safe").load(text)


@cache
def _status(root: Path, targets: tuple[str, ...], _state: str) -> dict[str, list[Any]]:
    done = subprocess.run([sys.executable, "-c", _STATUS, *targets], cwd=root, capture_output=True, text=True)
    if done.returncode:
        raise OSError(f"DVC could not say whether the stored runs are current: {done.stderr.strip()[-500:]}")
    return json.loads(done.stdout)


def _reasons(entry: Any) -> Iterator[str]:
    """From an entry such as {"changed deps": {"semlenia/method": "modified"}}, or "changed command"."""
    if isinstance(entry, str):
        yield entry
        return
    for changes in entry.values():
        for path, change in changes.items():
            named = change if isinstance(change, dict) else {path: change}
            yield from (f"{name} {how}" for name, how in named.items())
