"""dvc.yaml, from the notebooks: a stage for each, and for each figure that can be drawn alone.

A stage's code comes from its imports, and its settings from its parameters' comments. Its other inputs and its outputs
are the names that stand in quotation marks in calls such as `stored(study, "orbits")` and `save_table(rows, "table2")`.
"""

import ast
import io
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from itertools import product
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from .imports import modules_used
from .notebooks import Notebook
from .public import PINNED, PINS, pins
from .study import Study

Stage = dict[str, Any]

_HEADER = "# Written by `make stages` from the notebooks. Change those, and not this file.\n"
_COMMAND = "${python} -m compendium --profile ${profile}"
_DATA, _FIGURES = "data/${profile}", "figures/${profile}"
_GEOMETRIES = ["whitened", "paper"]
_NAMES = {"00_start_here": "start", "15_srt_own_corpus": "srt_own"}  # stages that are not named for their notebooks
_NAMES |= {f"run/{name}": name for name in ("sweep", "judge", "contest", "srt_corpus", "srt_control")}
_NAMES |= {"run/srt_pretrained": "srt_pretrain", "run/srt_finetuned": "srt_finetune"}
# These say where things go, and decide no result. What they hand over is listed by the call that asks for it.
_PLUMBING = ["srt.common.moved", *(f"compendium.{name}" for name in ("public", "runs", "settings", "study"))]
_HANDED_OVER = {
    "job.sweep(": "import semlenia.engine.sweeps",
    "sweep_and_label(": "import semlenia.engine.sweeps",
    "study.load(": "import semlenia.engine.substrate",
    "study.encoder(": "import semlenia.analysis.encoder",
}


def figures(root: Path) -> dict[str, Notebook]:
    """The figures that can be drawn alone: a cell that saves one is tagged with its name."""
    return {
        name: notebook
        for notebook in Notebook.every(root, "[0-9]*")
        for cell in notebook.code
        for name in _saved(cell.source, "save_figure")
        if name in cell.tags
    }


def dvc_yaml(study: Study) -> str:
    """The whole file. Only the list of sweeps depends on the profile."""
    alone, reading = figures(study.root), Notebook.every(study.root, "[0-9]*")
    tables = {name: nb for nb in reading for cell in nb.code for name in _saved(cell.source, "save_table")}
    stages = _fixed_stages()
    for notebook in Notebook.every(study.root, "run/*"):
        stages[_NAMES.get(notebook.name, notebook.name.replace("/", "_"))] = _run_stage(study, notebook)
    for name, notebook in alone.items():
        stages[name] = _stage(study, notebook, f"draw {name}", _images(name), name) | {"desc": f"{name} alone"}
    for notebook in reading:
        code = "\n".join(cell.source for cell in notebook.code)
        outs = [out for name in _saved(code, "save_figure") if name not in alone for out in _images(name)]
        outs += [f"{_FIGURES}/{name}.csv" for name in _saved(code, "save_table")]
        outs += [f"{_FIGURES}/{name}" for name in re.findall(r'study\.figures / "(.+?)"', code)]
        outs += [f"{_DATA}/{name}" for name in re.findall(r'study\.profile / "(.+?)"', code)]
        outs += [f"{_FIGURES}/notebooks/{notebook.path.name}"]
        stage = _stage(study, notebook, f"notebook {notebook.name}", outs)
        read = re.findall(r'tables(?:\[|, )"(\w+)"', _with_experiments(study.root, code))
        stage["deps"] += [
            f"{_FIGURES}/{name}.csv" for name in sorted(set(read)) if tables.get(name, notebook) != notebook
        ]
        stages[_NAMES.get(notebook.name, notebook.name.partition("_")[2])] = stage
    curves = {
        "pretrained": ["language", "first link", "basin", "r", "alignment"],
        "finetuned": ["language", "coverage", "completeness", "outcome"],
    }
    plots = [{f"SRT, {n}": {"x": "step", "y": {f"{_FIGURES}/srt_{n}_curves.csv": y}}} for n, y in curves.items()]
    yaml, text = YAML(), io.StringIO()
    yaml.width = 200
    yaml.dump({"vars": [{"python": 'env PATH=".venv/bin:$PATH" python'}], "stages": stages, "plots": plots}, text)
    return _HEADER + re.sub(r":\n +cache: false\n(?! +persist)", ": {cache: false}\n", text.getvalue())


def _fixed_stages() -> dict[str, Stage]:
    fetched = [{f"{_DATA}/{name}": {"cache": False, "persist": True}} for name in ("public", *PINNED)]
    status = f"{_DATA}/public.status"
    return {
        "settings": {
            "desc": "Stop at a misspelt or mistyped setting, before any long work.",
            "cmd": f"{_COMMAND} check",
            "deps": ["params.yaml", "params/${profile}.yaml"],
        },
        "public": {
            "desc": "Other people's data, if it can be reached. A run that lacked a file that has now come is redone.",
            "cmd": f"{_COMMAND} fetch",
            "deps": [PINS],
            "outs": [*fetched, *_uncached([*(f"{_DATA}/pins/{place}.txt" for place in PINNED), status])],
        },
        "public_retry": {
            "desc": "While a file is missing, leave `public` out of date, so that the next run tries again.",
            "cmd": f"grep -q complete {status} || echo retry >> {status}",
            "deps": [status],
        },
        "runs": {
            "foreach": ["orbits", "hardware", "ladder", "heavy", "lifespan"],
            "do": {"desc": "Another name for run_${item}.", "cmd": "echo", "deps": [_DATA + "/${item}/recipe.json"]},
        },
    }


def _run_stage(study: Study, notebook: Notebook) -> Stage:
    if notebook.name != "run/sweep":
        return _stage(study, notebook, f"notebook {notebook.name}", [f"{_DATA}/{notebook.path.stem}"])
    matrix = _matrix(study)
    choice = " ".join(f"-p {axis} ${{item.{axis}}}" for axis in matrix)
    return {"matrix": matrix} | _stage(study, notebook, f"notebook run/sweep {choice}", [_DATA + "/sweeps/${key}"])


def _matrix(study: Study) -> dict[str, list[str]]:
    settings = study.settings
    return {"substrate": list(dict(settings.substrates)), "task": list(dict(settings.tasks)), "geometry": _GEOMETRIES}


def _stage(study: Study, notebook: Notebook, command: str, outs: list[str], figure: str | None = None) -> Stage:
    cells = notebook.cells_for(figure)
    code = "\n".join(cell.source for cell in cells)
    patterns = [tag.removeprefix("sweeps:") for cell in cells for tag in cell.tags if tag.startswith("sweeps:")]
    settings = {one.setting.replace("{", "${item.") for one in notebook.parameters.values() if one.setting}
    inputs = sorted(set(_inputs(study, code, patterns or ["*"])) - set(outs))
    return {
        "desc": notebook.prose.partition("\n")[0].lstrip("# "),
        "cmd": f"{_COMMAND} {command}",
        "deps": [f"notebooks/{notebook.name}.ipynb", *inputs, *_code(study.root, code)],
        **({"params": [{"params/${profile}.yaml": sorted(settings)}]} if settings else {}),
        "outs": _uncached(outs),
    }


def _inputs(study: Study, code: str, sweeps: list[str]) -> Iterator[str]:
    """Stored runs, public data, and the project's own data. `sweeps` narrows a need for sweeps to those that match."""
    text = _with_experiments(study.root, code)
    runs = {*re.findall(r'stored\(\s*(?:job\.)?study,\s*"(\w+)"', text)}
    runs |= {*re.findall(r'(?:^\w+ = |trained\(study, )"(srt_(?:pretrained|congress|finetuned|control))"', code, re.M)}
    yield from (f"{_DATA}/{name}" for name in runs - {"sweep"})
    keys = ["-".join(key) for key in product(*_matrix(study).values())] if "sweep" in runs else []
    yield from (f"{_DATA}/sweeps/{key}" for key in keys if any(fnmatch(key, pattern) for pattern in sweeps))
    for place in {pin.place.partition("/")[0] for name, pin in pins(study).items() if f'"{name}"' in text}:
        yield f"{_DATA}/public" if place == "public" else f"{_DATA}/pins/{place}.txt"
    yield from re.findall(r'"(data/(?:labels(?=")|(?:recorded|seed)/[\w.-]+))', text)


def _modules(root: Path, code: str) -> list[Path]:
    implied = [statement for call, statement in _HANDED_OVER.items() if call in code]
    return sorted(modules_used(root, "\n".join([code, *implied]), _PLUMBING))


def _with_experiments(root: Path, code: str) -> str:
    own = (path for path in _modules(root, code) if path.is_relative_to(root / "compendium"))
    return "\n".join([code, *(path.read_text(encoding="utf-8") for path in own)])


def _code(root: Path, code: str) -> list[str]:
    """The modules, and any data files beside them. A folder stands for all its modules."""
    modules, listed = _modules(root, code), set[Path]()
    for folder in {path.parent for path in modules}:
        files = {path for path in folder.iterdir() if path.name not in ("__init__.py", "__pycache__", "py.typed")}
        used = {path for path in files if path in modules or (path.is_file() and path.suffix != ".py")}
        listed |= {folder} if used == files else used
    return sorted(path.relative_to(root).as_posix() for path in listed)


def _saved(code: str, method: str) -> list[str]:
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    return [ast.literal_eval(call.args[1]) for call in calls if ast.unparse(call.func) == f"study.{method}"]


def _images(name: str) -> list[str]:
    return [f"{_FIGURES}/{name}.{suffix}" for suffix in ("png", "pdf")]


def _uncached(paths: list[str]) -> list[dict[str, Any]]:
    """Git holds the default profile's, so DVC keeps no copy."""
    return [{path: {"cache": False}} for path in paths]
