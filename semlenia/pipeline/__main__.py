"""The commands that dvc.yaml and the Makefile call."""

import argparse
import os
import sys
import textwrap
from pkgutil import resolve_name
from typing import Any

from papermill import PapermillExecutionError

from ..analysis.reach import specimens
from .execute import execute
from .settings import Choice, read
from .study import Study
from .sweeps import phase_sweep


def show(study: Study) -> None:
    sweep, _ = phase_sweep(study, "first", "computer", "whitened")
    print(f"\n{sweep.provenance['model']}: “{sweep.provenance['prompt']}…”")
    for label, run in specimens(sweep).items():
        print(f"\n{label} (μ = {run.mu:g}, σ = {run.sigma:g}, α = {run.alpha:g})")
        text = "".join(letter if letter.isprintable() else " " for letter in run.text)
        print(textwrap.fill("…" + " ".join(text.split()), 96, initial_indent="  ", subsequent_indent="  "))
    print(f"\nThe phase diagram is in {os.path.relpath(study.figures / 'diagram.png')}")


# Each is imported when it is asked for, so that no stage waits for another's libraries.
_STEPS = {
    "show": ("__main__.show", "print a few texts of the Happy→Computer sweep"),
    "fetch": ("public.fetch", "get the public data"),
    "judge": ("labelling.judge", "ask the judge"),
    "contest": ("contest.run", "run the steering benchmark"),
    "tune": ("tuning.tune", "repeat the search behind the steering defaults"),
    "srt-corpus": ("srt_corpus.build", "write the SRT's documents"),
    "srt-pretrain": ("srt_models.pretrain", "train the SRT's own modules"),
    "srt-finetune": ("srt_models.finetune", "fine-tune it on the four tasks"),
    "srt-control": ("srt_models.control", "fine-tune the backbone alone in the same way"),
}


def _find(name: str) -> Any:
    return resolve_name(f"{__package__}.{name}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m semlenia.pipeline")
    parser.add_argument("--profile", help="by default, the one in params.yaml")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="validate the settings")
    for command, (_, purpose) in _STEPS.items():
        commands.add_parser(command, help=purpose)
    commands.add_parser("draw", help="draw one figure").add_argument("name", choices=["diagram", "figure2", "figure5"])
    notebook = commands.add_parser("notebook", help="execute a notebook")
    notebook.add_argument("name")
    notebook.add_argument("-p", nargs=2, action="append", default=[], metavar=("PARAMETER", "VALUE"))
    arguments = parser.parse_args()
    try:
        study = Study(arguments.profile)
        if arguments.command == "check":
            read(study.root / "params.yaml", Choice)
        elif arguments.command == "draw":
            study.save_figure(_find(f"figures.{arguments.name}")(study), arguments.name)
        elif arguments.command in _STEPS:
            _find(_STEPS[arguments.command][0])(study)
        else:
            execute(study, arguments.name, dict(arguments.p))
    except (ValueError, OSError, MemoryError) as error:
        sys.exit(f"error: {error}")
    except PapermillExecutionError as error:
        sys.exit(f"error in {arguments.name}.ipynb, cell [{error.exec_count}]: {error.ename}: {error.evalue}")


if __name__ == "__main__":
    main()
