"""The commands that dvc.yaml and the Makefile call."""

import argparse
import os
import sys
from pkgutil import resolve_name
from typing import Any

from papermill import PapermillExecutionError
from ruamel.yaml import YAML, YAMLError

from . import public, runs, stages
from .execute import execute
from .notebooks import ENTRY, Notebook
from .settings import Choice, read
from .study import Study, arguments, publishing

# Each is imported when it is asked for, so that no stage waits for another's libraries.
_STEPS = {
    "again": ("lenia.first_look:again", "sweep Happy→Computer anew, into trials/, and compare it with the stored run"),
    "show": ("lenia.first_look:show", "print a few texts of the stored Happy→Computer sweep"),
    "compare": ("comparison:compare", "set each claim, as it now comes out, beside the committed one"),
    "ship": ("srt.ship:ship", "copy the stored Congress model into the package, with its model card"),
}
# These write to the checkout's data/recorded/.
_RECORDS = {
    "time-report": ("srt.report_cost:time_report", "time srt-report on a corpus, and on ten times as much"),
    "tune": ("lenia.benchmark.tuning:tune", "repeat the search behind the calibration and soft decay"),
    "tune-blends": ("lenia.blends.tuning:tune", "repeat the search behind the settings of the dose rule's rivals"),
}
# These run their notebook in this very process, which is what `torchrun` needs.
_IN_PROCESS = {"judge": "judge", "contest": "contest", "srt-corpus": "srt_corpus", "srt-control": "srt_control"}
_IN_PROCESS |= {"srt-pretrain": "srt_pretrained", "srt-finetune": "srt_finetuned"}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m compendium")
    parser.add_argument("--profile", help="by default, the one in params.yaml")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="validate the settings")
    commands.add_parser("stages", help="write dvc.yaml from the notebooks")
    commands.add_parser("fetch", help="get the public data")
    for command, (_, purpose) in (_STEPS | _RECORDS).items():
        commands.add_parser(command, help=purpose)
    for command, name in _IN_PROCESS.items():
        commands.add_parser(command, help=f"run notebooks/run/{name}.ipynb in this process")
    commands.add_parser("draw", help="draw one figure").add_argument("name", help="a cell's tag, such as figure2")
    notebook = commands.add_parser("notebook", help="execute a notebook, such as 03_orbits or run/orbits")
    notebook.add_argument("name")
    notebook.add_argument("-p", nargs=2, action="append", default=[], metavar=("PARAMETER", "VALUE"))
    return parser


def _notebook(study: Study, name: str, texts: dict[str, str]) -> None:
    """A run is stored where its stage would put it, unless a parameter is changed: that makes it a trial."""
    name = {"sweep": "run/sweep", "runs": f"run/{texts.pop('experiment', 'orbits')}"}.get(name, name)
    declared = Notebook.open(study.root, name).parameters
    given: dict[str, Any] = {
        key: text if key not in declared or isinstance(declared[key].default, str) else YAML(typ="safe").load(text)
        for key, text in texts.items()
    }
    if name == "run/sweep" and given.keys() <= {*ENTRY, "geometry"}:
        given["stored_as"] = "sweeps/{substrate}-{task}-{geometry}".format(**ENTRY | {"geometry": "whitened"} | given)
        given.setdefault("geometry", "whitened")
    elif name.startswith("run/") and not given:
        given["stored_as"] = name.removeprefix("run/")
    elif not given:
        study = publishing(study.profile)
    execute(study, name, given)


def _draw(study: Study, name: str) -> None:
    drawn = stages.figures(study.root)
    if name not in drawn:
        raise ValueError(f"No notebook has a cell tagged {name!r}: choose from {', '.join(drawn)}.")
    drawn[name].run_here(arguments(study, drawn[name], {}), name)
    print(f"It is in {os.path.relpath(study.figures / name)}.png")


def main() -> None:
    asked = _parser().parse_args()
    try:
        study = Study(asked.profile)
        if asked.command == "check":
            read(study.root / "params.yaml", Choice)
        elif asked.command == "stages":
            study.save_text(stages.dvc_yaml(study), study.root / "dvc.yaml")
        elif asked.command == "fetch":
            public.fetch(study)
            runs.expire(study)
        elif asked.command == "draw":
            _draw(publishing(study.profile), asked.name)
        elif asked.command in _STEPS:
            resolve_name(f"compendium.{_STEPS[asked.command][0]}")(study)
        elif asked.command in _RECORDS:
            resolve_name(f"compendium.{_RECORDS[asked.command][0]}")(publishing(study.profile))
        elif name := _IN_PROCESS.get(asked.command):
            notebook = Notebook.open(study.root, f"run/{name}")
            notebook.run_here(arguments(study, notebook, {"stored_as": name}))
        else:
            _notebook(study, asked.name, dict(asked.p))
    except (ValueError, OSError, MemoryError, YAMLError) as error:
        sys.exit(f"error: {error}")
    except PapermillExecutionError as error:
        sys.exit(f"error in {asked.name}.ipynb, cell [{error.exec_count}]: {error.ename}: {error.evalue}")


if __name__ == "__main__":
    main()
