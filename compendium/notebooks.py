"""A notebook as source: its cells, and its parameters.

A parameter's comment may name a setting of the profile, as in `steps = 80  # profile: sampling.max_new_tokens`.
That comment is all that ties the two: stages fill the parameter from it, and dvc.yaml watches that setting.
"""

import ast
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

ENTRY = {"substrate": "first", "task": "computer"}  # what fills a setting such as tasks.{task}.prompt, by default
PLUMBING = ("profile", "stored_as")  # parameters that say where results go, and not what they are


class Cell(NamedTuple):
    source: str
    tags: list[str]


class Parameter(NamedTuple):
    default: Any
    setting: str | None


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
        code = [Cell("".join(c["source"]), c["metadata"].get("tags", [])) for c in cells if c["cell_type"] == "code"]
        return cls(name, path, code, "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown"))

    @classmethod
    def every(cls, root: Path, pattern: str) -> list["Notebook"]:
        """Those whose names match a pattern, such as run/*, in order."""
        folder = root / "notebooks"
        paths = sorted(folder.glob(f"{pattern}.ipynb"))
        return [cls.open(root, path.relative_to(folder).with_suffix("").as_posix()) for path in paths]

    @property
    def parameters(self) -> dict[str, Parameter]:
        """The assignments in the cell that is tagged `parameters`."""
        source = "\n".join(cell.source for cell in self.code if "parameters" in cell.tags)
        lines, found = source.split("\n"), {}
        for statement in ast.parse(source).body:
            setting = re.search(r"# profile: (\S+)", lines[(statement.end_lineno or 1) - 1])
            try:
                (target,), value = statement.targets, statement.value  # type: ignore[attr-defined]
                found[target.id] = Parameter(ast.literal_eval(value), setting and setting[1])
            except (AttributeError, ValueError):
                line = lines[statement.lineno - 1]
                raise ValueError(f"{self.path.name}: a parameter must be `name = a plain value`, not {line}") from None
        return found

    @property
    def cost(self) -> str:
        """Its paragraph on what it downloads and how long it takes."""
        found = re.search(r"\*\*Cost\.\*\* (.*?)(?:\n\n|\Z)", self.prose, re.S)
        return " ".join(found[1].split()) if found else ""

    def cells_for(self, figure: str | None) -> list[Cell]:
        """All the code, or only what one figure needs: the cells that are tagged with its name, or as the start."""
        return [cell for cell in self.code if figure is None or {figure, "parameters", "start"} & {*cell.tags}]

    def run_here(self, parameters: dict[str, Any], figure: str | None = None) -> dict[str, Any]:
        """Run it in this process, as papermill would in a new one. Returns its variables."""
        variables: dict[str, Any] = {}
        for cell in self.cells_for(figure):
            exec(compile(cell.source, self.path.name, "exec"), variables)
            variables |= parameters if "parameters" in cell.tags else {}
        return variables
