"""MkDocs' hooks for `make site`. The site has the checkout's own layout, so every relative link works in both."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

import griffe
import nbformat
from latex2mathml.converter import convert
from mkdocs.structure.files import File, Files, InclusionLevel

ROOT = Path(__file__).parents[1]
PACKAGES = ["semlenia", "semlenia.phenotypes", "semlenia.explorer", "srt", "srt.annotation", "srt.training"]
_PAGES = ["*.md", "docs/*.md", "srt/pretrained/*/README.md", "notebooks/executed/*.ipynb", "notebooks/run/*.ipynb"]
_AS_THEY_ARE = ["docs/*.png", "LICENSE", "CITATION.cff", "figures/laptop/explorer.html", "figures/laptop/report.html"]


def on_config(config: Any) -> None:
    """Fill in the menu's two long lists."""
    lists = {"Notebooks": [_name(path) for path in _found(["notebooks/executed/*.ipynb"])]}
    lists["API"] = [f"api/{name}.md" for name in PACKAGES]
    config.nav = [{title: lists.get(title, own) for title, own in entry.items()} for entry in config.nav]


def on_files(files: Files, config: Any) -> Files:
    """The theme's files, the pages, and what they link to."""
    pages = {_name(path): _relinked(_markdown(path)) for path in _found(_PAGES)}
    for name in PACKAGES:
        package = import_module(name)
        listed = "".join(f"::: {name}.{one}\n\n" for one in package.__all__)
        pages[f"api/{name}.md"] = f"# {name}\n\n{package.__doc__}\n\n{listed}"
    shown: dict[str, Any] = {"inclusion": InclusionLevel.NOT_IN_NAV}
    made = [File.generated(config, name, content=text, **shown) for name, text in pages.items()]
    made += [File.generated(config, _name(path), abs_src_path=str(path)) for path in _found(_AS_THEY_ARE)]
    return Files([*(file for file in files if file.src_dir != config.docs_dir or file.is_css()), *made])


class Grouped(griffe.Extension):
    """Our docstrings describe several arguments on one line, and griffe would take all after a space for a type."""

    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        if own := func.docstring:
            own.value = re.sub(r"(?m)^    \w+(, \w+)+:", lambda line: line[0].replace(", ", ",\xa0"), own.value)


def _found(patterns: list[str]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def _name(path: Path) -> str:
    return path.relative_to(ROOT).as_posix().replace(".ipynb", ".md")


def _relinked(text: str) -> str:
    text = text.replace("notebooks/executed)", "notebooks/executed/00_start_here.ipynb)")
    return re.sub(r"(\]\([^):]*)\.ipynb(?=[#)])", r"\1.md", text)


def _markdown(path: Path) -> str:
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    parts = []
    for cell in nbformat.read(path, 4).cells:
        parts.append(_fenced(cell.source, "python") if cell.cell_type == "code" else _with_mathml(cell.source))
        parts += map(shown_output, cell.get("outputs", ()))
    return "\n\n".join(parts)


def _with_mathml(text: str) -> str:
    """Browsers draw MathML themselves, so the page fetches no script."""
    return re.sub(
        r"(\$\$?)([^$]+)\1", lambda tex: convert(tex[2], display="block" if tex[1] == "$$" else "inline"), text
    )


def shown_output(output: dict[str, Any]) -> str:
    """A cell's output, as Markdown. What was printed stays text."""
    data = output.get("data", {})
    if "image/png" in data:
        return f"![The cell's figure](data:image/png;base64,{data['image/png'].strip()})"
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    return data.get("text/markdown") or _fenced(output.get("text") or data["text/plain"], "{.text .printed}")


def _fenced(text: str, language: str) -> str:
    fence = "```" + max(re.findall("`*", text), key=len)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
