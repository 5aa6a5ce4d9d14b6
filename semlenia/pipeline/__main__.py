"""The commands that dvc.yaml and the Makefile call."""

import argparse
import os
import sys
import textwrap

from papermill import PapermillExecutionError

from ..analysis.reach import specimens
from . import contest, figures, labelling, public, tuning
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


_PLAIN = {"show": show, "fetch": public.fetch, "judge": labelling.judge, "contest": contest.run, "tune": tuning.tune}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m semlenia.pipeline")
    parser.add_argument("--profile", help="by default, the one in params.yaml")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="validate the settings")
    commands.add_parser("show", help="print a few texts of the Happy→Computer sweep")
    commands.add_parser("fetch", help="get the public data")
    commands.add_parser("judge", help="ask the judge")
    commands.add_parser("contest", help="run the steering benchmark")
    commands.add_parser("tune", help="repeat the search behind the steering defaults")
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
            study.save_figure(getattr(figures, arguments.name)(study), arguments.name)
        elif arguments.command in _PLAIN:
            _PLAIN[arguments.command](study)
        else:
            execute(study, arguments.name, dict(arguments.p))
    except (ValueError, OSError, MemoryError) as error:
        sys.exit(f"error: {error}")
    except PapermillExecutionError as error:
        sys.exit(f"error in {arguments.name}.ipynb, cell [{error.exec_count}]: {error.ename}: {error.evalue}")


if __name__ == "__main__":
    main()
