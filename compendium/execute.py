"""Running a notebook with papermill, and keeping a copy that is fit to read and to commit."""

import base64
import logging
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill
from traitlets.config import Config

from _semlenia_shared.files import replacing

from .notebooks import Notebook
from .stages import checkout

_WATCH = "--IPKernelApp.exec_lines=__import__('compendium.reads').reads.watch()"
_TO_THE_COPY = re.compile(r"\n\nTo read it without running it, .*")


def in_a_kernel(source: Notebook, parameters: dict[str, Any]) -> nbformat.NotebookNode:
    """Run it in a new kernel, passing its progress on. Returns the executed notebook."""
    logging.getLogger("papermill").setLevel(logging.ERROR)
    os.environ["JUPYTER_PATH"] = f"{sys.prefix}/share/jupyter"  # this environment's kernel, before any other python3
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # a socket's path must be short, which TMPDIR may not be
        local = Config(transport="ipc", ip=f"{folder}/kernel")  # sockets in the folder, and no open port
        try:
            return papermill.execute_notebook(
                source.path,
                Path(folder, source.path.name),
                parameters,
                cwd=checkout(),
                progress_bar=False,
                request_save_on_cell_execute=False,
                stderr_file=sys.stderr,
                config=Config(KernelManager=local),
                extra_arguments=[_WATCH],
            )
        except papermill.PapermillExecutionError as error:
            raise ValueError(f"{source.path.name}, cell [{error.exec_count}]: {error.ename}: {error.evalue}") from None


def keep(notebook: nbformat.NotebookNode, source: Notebook, path: Path) -> None:
    """Save it without what belongs to one machine or one run: paths, timings, warnings, progress bars and widgets."""
    notebook.metadata = {"kernelspec": notebook.metadata["kernelspec"]}
    for number, cell in enumerate(notebook.cells):
        tags = cell.metadata.get("tags", [])
        cell.id, cell.metadata = f"cell-{number}", {"tags": tags} if tags else {}
        if cell.cell_type == "markdown":
            cell.source = _relinked(_TO_THE_COPY.sub("", cell.source), source.path.parent, path.parent.resolve())
        elif cell.cell_type == "code":
            cell.outputs = _pictures(tags) or [output for output in cell.outputs if _lasts(output)]
    with replacing(path) as scratch:
        nbformat.write(notebook, scratch)


def _lasts(output: nbformat.NotebookNode) -> bool:
    return output.get("name") != "stderr" and not any("widget-view" in kind for kind in output.get("data", {}))


def _pictures(tags: list[str]) -> list[nbformat.NotebookNode]:
    """A widget needs a live kernel, so a cell tagged `picture:<file>` shows that picture of it."""
    paths = (checkout() / tag.removeprefix("picture:") for tag in tags if tag.startswith("picture:"))
    pictures = (base64.b64encode(path.read_bytes()).decode() for path in paths if path.is_file())
    words = {"text/markdown": "*This is a picture of the widget. Run the notebook to use it.*"}
    shown = (one for picture in pictures for one in ({"image/png": picture, "text/plain": "A widget"}, words))
    return [nbformat.v4.new_output("display_data", one) for one in shown]


def _relinked(text: str, old: Path, new: Path) -> str:
    """Relative links, as seen from another folder. One to a numbered notebook goes to the copy that is there."""
    return re.sub(r"(?<=\]\()(?!\w+:|\d\d\w+\.ipynb)[^)#\s]+", lambda link: os.path.relpath(old / link[0], new), text)
