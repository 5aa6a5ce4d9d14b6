"""A report's tables and figures as files, for a paper."""

import json
import platform
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from pooch import file_hash

from _semlenia_shared.files import Place, put_in_place, staging

from ..corpus.sheets import sheet_bytes
from .measures.readings import Readings
from .plots import draw_signs, plot_polarization

ABOUT = "srt-report.json"
_FILES = re.compile(r"(signs|senses|passages|index)\.(csv|pdf|svg)")
_PACKAGES = ["semlenia", "numpy", "pandas", "scipy", "scikit-learn", "torch", "transformers"]


def require_folder(folder: Place | None) -> None:
    """Only an earlier export's files may be replaced, and only while they are as it wrote them."""
    if folder is None or not (place := Path(folder).expanduser()).exists():
        return
    if not place.is_dir():
        raise NotADirectoryError(f"{place} is a file. An export needs a folder.")
    ours = json.loads((place / ABOUT).read_bytes()).get("files", {}) if (place / ABOUT).exists() else {}
    for path in sorted(place.iterdir()):
        if _FILES.fullmatch(path.name.lower()) and ours.get(path.name) != file_hash(path):
            raise FileExistsError(f"The export would replace {path}, which no export wrote. Choose another folder.")


def write_export(
    folder: Place, signs: pd.DataFrame, each: list[Readings], indices: pd.DataFrame | str, about: dict[str, Any]
) -> None:
    """All files are made before any is put in its place."""
    tables = {"signs": signs}
    for name in ("senses", "passages"):
        tables[name] = pd.concat({one.sign: getattr(one, name) for one in each}, names=["sign"]).reset_index("sign")
    figures = {"signs": Figure(figsize=(4.2, 1.2 + 0.19 * min(len(signs), 20)), layout="constrained")}
    draw_signs(figures["signs"].subplots(), signs)
    if isinstance(indices, pd.DataFrame):
        tables["index"], figures["index"] = indices, plot_polarization(indices)
    versions = {"python": platform.python_version()} | {name: version(name) for name in _PACKAGES}
    with staging(folder := Path(folder).expanduser(), folder) as scratch:
        for name, table in tables.items():
            (scratch / f"{name}.csv").write_bytes(sheet_bytes(table))
        for name, figure in figures.items():
            for suffix in ("pdf", "svg"):
                figure.savefig(scratch / f"{name}.{suffix}")
        about = about | {"versions": versions, "files": {one.name: file_hash(one) for one in sorted(scratch.iterdir())}}
        (scratch / ABOUT).write_text(json.dumps(about, indent=2, ensure_ascii=False), "utf-8")
        require_folder(folder)  # again, since the report may have taken minutes
        made = {path.name for path in scratch.iterdir()}
        for name in made:
            put_in_place(scratch / name, folder / name)
    for stale in {"index.csv", "index.pdf", "index.svg"} - made:
        (folder / stale).unlink(missing_ok=True)
