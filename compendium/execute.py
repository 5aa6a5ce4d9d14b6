"""Running a notebook as a stage."""

import base64
import logging
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill
from traitlets.config import Config

from srt.common.files import replacing

from .notebooks import Notebook
from .study import Study, arguments


def execute(study: Study, name: str, given: dict[str, Any]) -> None:
    """Run notebooks/<name>.ipynb with papermill, passing its progress on. A numbered notebook's copy is kept."""
    source = Notebook.open(study.root, name)
    values = arguments(study, source, given)
    logging.getLogger("papermill").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        local = Config(transport="ipc", ip=f"{folder}/kernel")  # sockets in the folder, and no open port
        notebook = papermill.execute_notebook(
            source.path,
            Path(folder, source.path.name),
            values,
            cwd=study.root,
            progress_bar=False,
            stderr_file=sys.stderr,
            config=Config(KernelManager=local),
        )
    if not name.startswith("run/"):
        as_written = all(values[key] == one.default for key, one in source.parameters.items() if key != "profile")
        scrub(notebook, as_written)
        _picture_widgets(notebook, study.root)
        with replacing(study.figures / "notebooks" / source.path.name) as scratch:
            nbformat.write(notebook, scratch)


def _picture_widgets(notebook: nbformat.NotebookNode, root: Path) -> None:
    """A widget needs a live kernel, so a cell tagged `picture:<file>` shows that picture of it."""
    for cell in notebook.cells:
        for tag in cell.metadata.get("tags", []):
            if tag.startswith("picture:") and (path := root / tag.removeprefix("picture:")).is_file():
                shown = {
                    "image/png": base64.b64encode(path.read_bytes()).decode(),
                    "text/plain": "A picture of the widget",
                }
                cell.outputs = [nbformat.v4.new_output("display_data", shown)]


def scrub(notebook: nbformat.NotebookNode, as_written: bool) -> None:
    """Drop what belongs to one machine or one run: paths, timings, warnings, progress bars and live widgets.

    Parameters that were passed in are dropped too, if they only repeat those written above them.
    """
    notebook.metadata = {"kernelspec": notebook.metadata["kernelspec"]}
    if as_written:
        notebook.cells = [cell for cell in notebook.cells if "injected-parameters" not in cell.metadata.get("tags", [])]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}
        if cell.cell_type == "code":
            cell.outputs = [
                output
                for output in cell.outputs
                if output.get("name") != "stderr" and not any("widget-view" in kind for kind in output.get("data", {}))
            ]
