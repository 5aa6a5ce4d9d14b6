"""The commands that dvc.yaml and the Makefile call."""

import argparse
import ast
import gc
import os
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from ruamel.yaml import YAML, YAMLError

from .notebooks import Notebook
from .reads import watch
from .settings import DEFAULT_PROFILE, inside
from .stages import Pipeline, checkout
from .timing import record_stage

# Each is imported when it is asked for, so that no command waits for another's libraries.
_STEPS = {
    "again": ("lenia.first_look:again", "sweep Happy→Computer anew, into trials/, and compare it with the stored run"),
    "fresh": ("fresh:fresh", "fetch the data and models of all stages, or of one, and discard their checkpoints"),
    "inputs": ("runs:keep_inputs", "write down each run's code, and what the profile changes for it"),
    "score": ("__main__:score", "label or score a folder of texts, with a function such as lenia.labelled:labels_of"),
    "ship": ("srt.ship:ship", "copy the stored Congress model into the package, with its model card"),
}


def score(study: Any, folder: str, function: str) -> None:
    resolve_name("compendium.runs:keep_scores")(study, study.root / folder, resolve_name(f"compendium.{function}"))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m compendium")
    parser.add_argument("--profile", help="by default, the one in params.yaml")
    commands = parser.add_subparsers(dest="command", required=True)
    for command, (_, purpose) in _STEPS.items():
        commands.add_parser(command, help=purpose).add_argument("arguments", nargs="*")
    for command, purpose in (("notebook", "execute 03_orbits or run/orbits, say"), ("draw", "draw figure2, say")):
        own = commands.add_parser(command, help=purpose)
        own.add_argument("name")
        own.add_argument("-p", nargs=2, action="append", default=[], metavar=("PARAMETER", "VALUE"))
    return parser


def _value(text: str) -> Any:
    """A number, a truth value, a [list] or a {dict}, as YAML 1.2 writes them. Anything else is text."""
    if text.startswith(("[", "{")):
        return YAML(typ="safe").load(text)
    value = YAML(typ="safe").load(text) if text.lstrip("-").replace(".", "").replace("e-", "e").isalnum() else text
    return value if isinstance(value, int | float) else text


def _execute(root: Path, name: str, given: dict[str, Any]) -> None:
    from .execute import in_a_kernel, keep

    notebook = Notebook.open(root, name)
    notebook.require(given)
    executed = in_a_kernel(notebook, given)
    if name.startswith("run/"):
        return
    if "DVC_STAGE" in os.environ:
        profile = Pipeline(root).profile
        folder = "notebooks/executed" if profile == DEFAULT_PROFILE else f"figures/{profile}/notebooks"
        keep(executed, notebook, root / folder / notebook.path.name)
    else:
        study = resolve_name("compendium.study:Study")(given.get("profile"), name)
        keep(executed, notebook, study.trial / notebook.path.name)
        outputs = (output for cell in executed.cells for output in cell.get("outputs", ()))
        lines = (line for output in outputs for line in output.get("text", "").splitlines())
        print(*(line for line in lines if line.startswith(("Drawn from", "Saved as"))), sep="\n")
        print(f"The executed notebook is {study.shown(study.trial / notebook.path.name)}")


def offered(root: Path, figure: str) -> tuple[Notebook, list[str]]:
    """A figure's notebook, and those of its parameters that the figure's cells or its runs use."""
    notebooks = Notebook.every(root, "[0-9]*")
    if not (notebook := next((one for one in notebooks if any(figure in cell.tags for cell in one.code)), None)):
        raise ValueError(f"No notebook has a cell tagged {figure!r}. The Lenia paper's are figure1 to figure5.")
    pipeline = Pipeline(root)
    stages = pipeline.with_upstream(pipeline.stages[figure]) if figure in pipeline.stages else []
    used = [setting for stage in stages for setting in stage.settings]
    nodes = (node for cell in notebook.code if figure in cell.tags for node in ast.walk(ast.parse(cell.source)))
    names = {"profile", "max_minutes", *(node.id for node in nodes if isinstance(node, ast.Name))}
    for name, own in notebook.settings.items():
        names |= {name for one in used if inside(own, one) or inside(one, own)}
    return notebook, [name for name in notebook.parameters if name in names or not stages]


def _draw(root: Path, figure: str, given: dict[str, Any]) -> None:
    notebook, names = offered(root, figure)
    if unused := given.keys() - {*names}:
        raise ValueError(f"{figure} does not use {', '.join(sorted(unused))}. It takes {', '.join(names)}.")
    watch()
    gc.set_threshold(100_000)  # most of the time is imports, during which collecting finds nothing
    notebook.run_here(given, figure)


def main() -> None:
    asked = _parser().parse_args()
    try:
        if asked.command in _STEPS:
            study = resolve_name("compendium.study:Study")(asked.profile, asked.command)
            resolve_name(f"compendium.{_STEPS[asked.command][0]}")(study, *asked.arguments)
        else:
            given = {name: _value(text) for name, text in asked.p} | (
                {"profile": asked.profile} if asked.profile else {}
            )
            (_draw if asked.command == "draw" else _execute)(checkout(), asked.name, given)
    except (ValueError, OSError, MemoryError, YAMLError) as error:
        sys.exit(f"error: {error}")
    if stage := os.environ.get("DVC_STAGE"):
        record_stage(checkout(), Pipeline(checkout()).profile, stage)


if __name__ == "__main__":
    main()
