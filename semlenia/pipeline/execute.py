"""Running a notebook as a stage."""

import sys
import tempfile
from pathlib import Path

import nbformat
import papermill
from traitlets.config import Config

from ..engine.files import atomic
from .study import DEFAULT_PROFILE, Study


def execute(study: Study, name: str, parameters: dict[str, str]) -> None:
    """Run notebooks/<name>.ipynb, passing its progress on, and keep the executed copy."""
    source = study.root / "notebooks" / f"{name}.ipynb"
    if unknown := parameters.keys() - papermill.inspect_notebook(source).keys():  # papermill would only warn
        raise ValueError(f"{source.name} has no parameter {', '.join(sorted(unknown))}.")
    with tempfile.TemporaryDirectory() as folder:
        local = Config(transport="ipc", ip=f"{folder}/kernel")  # sockets in the folder, and no open port
        notebook = papermill.execute_notebook(
            source,
            Path(folder, source.name),
            parameters | {"profile": study.profile},
            cwd=study.root,
            progress_bar=False,
            stderr_file=sys.stderr,
            config=Config(KernelManager=local),
        )
    scrub(notebook)
    # A notebook that one stage runs many times is kept with the data, and not for reading.
    published = study.profile == DEFAULT_PROFILE and not parameters
    target = study.output / "notebooks" / "executed" if published else study.data / "notebooks"
    with atomic(target / f"{'-'.join([name, *parameters.values()])}.ipynb") as scratch:
        nbformat.write(notebook, scratch)


def scrub(notebook: nbformat.NotebookNode) -> None:
    """Drop what belongs to one machine or one run: paths, timings, warnings, progress bars and live widgets."""
    notebook.metadata = {"kernelspec": notebook.metadata["kernelspec"]}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}
        if cell.cell_type == "code":
            cell.outputs = [
                output
                for output in cell.outputs
                if output.get("name") != "stderr" and not any("widget-view" in kind for kind in output.get("data", {}))
            ]
