"""A notebook as source: its cells, its parameters and its cost."""

import ast
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from _semlenia_shared.files import fingerprint


class Cell(NamedTuple):
    source: str  # as plain Python, with each magic turned into a call
    tags: list[str]


@dataclass(frozen=True)
class Notebook:
    name: str  # such as 03_orbits or run/orbits
    path: Path
    code: list[Cell]
    prose: str

    @classmethod
    def open(cls, root: Path, name: str) -> "Notebook":
        """The notebook at notebooks/<name>.ipynb."""
        path = root / "notebooks" / f"{name}.ipynb"
        if not path.is_file():
            raise FileNotFoundError(f"There is no notebooks/{name}.ipynb.")
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        code = [
            Cell(_python("".join(cell["source"])), cell["metadata"].get("tags", []))
            for cell in cells
            if cell["cell_type"] == "code"
        ]
        return cls(name, path, code, "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown"))

    @classmethod
    def every(cls, root: Path, pattern: str) -> list["Notebook"]:
        """Those whose names match a pattern, such as run/*, in order."""
        folder = root / "notebooks"
        paths = sorted(folder.glob(f"{pattern}.ipynb"))
        return [cls.open(root, path.relative_to(folder).with_suffix("").as_posix()) for path in paths]

    @property
    def parameters(self) -> dict[str, str]:
        """The source of each value that is assigned in the cell tagged `parameters`."""
        source = "\n".join(cell.source for cell in self.code if "parameters" in cell.tags)
        lines = (line for line in ast.parse(source).body if isinstance(line, ast.Assign))
        return {ast.unparse(line.targets[0]): ast.unparse(line.value) for line in lines}

    @property
    def settings(self) -> dict[str, str]:
        """The setting that each parameter stands for, as its call of `start` or `Job` says."""
        nodes = (node for cell in self.code for node in ast.walk(ast.parse(cell.source)))
        calls = (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) in ("start", "Job"))
        return {str(one.arg): ast.unparse(one.value).split("'")[1] for call in calls for one in call.keywords}

    @property
    def cost(self) -> str:
        """Its paragraph on what it downloads and how long it takes."""
        found = re.search(r"\*\*Cost\.\*\* (.*?)(?:\n\n|\Z)", self.prose, re.S)
        return " ".join(found[1].split()) if found else ""

    @property
    def minutes(self) -> int:
        """The longest time that its cost names."""
        return max(map(int, re.findall(r"(\d+) minutes", self.cost)), default=0)

    @property
    def mark(self) -> str:
        """A hash of its code alone. Prose, outputs, empty cells and metadata do not count."""
        return fingerprint([cell.source for cell in self.code if cell.source.strip()])[:16]

    def require(self, given: dict[str, Any]) -> None:
        """Refuse a parameter that it does not have. papermill would only warn."""
        if unknown := given.keys() - self.parameters.keys():
            raise ValueError(f"{self.path.name} has no parameter {', '.join(sorted(unknown))}.")

    def run_here(self, parameters: dict[str, Any], figure: str | None = None) -> None:
        """Run it in this process: all of it, or the start and the cells that are tagged with a figure's name."""
        variables: dict[str, Any] = {"get_ipython": _shell}
        for cell in self.code:
            if figure is None or {figure, "parameters", "start"} & {*cell.tags}:
                exec(compile(cell.source, self.path.name, "exec"), variables)
                variables |= parameters if "parameters" in cell.tags else {}


@cache
def _python(source: str) -> str:
    try:
        ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import, and seldom needed

        return TransformerManager().transform_cell(source)
    return source


def _shell() -> Any:
    from IPython import get_ipython
    from IPython.terminal.interactiveshell import TerminalInteractiveShell

    return get_ipython() or TerminalInteractiveShell.instance()
