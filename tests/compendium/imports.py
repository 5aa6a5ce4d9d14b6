"""Which of the project's files a piece of code depends on. DVC does not follow imports, so this does."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

PACKAGES = ("_semlenia_shared", "compendium", "semlenia", "srt")


def modules_used(root: Path, code: str, skipped: Iterable[str] = ()) -> set[Path]:
    """The source files that `code` reaches, without going through the `skipped` modules.

    A name that a package only passes on, such as `sl.sweep`, leads to the module that defines it, and not to all the
    package.
    """
    found, waiting = set(skipped), list(_imported(root, ast.parse(code), ""))
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _imported(root, _tree(_file(root, module)), module.rpartition(".")[0])
    return {_file(root, module) for module in found - set(skipped)}


def _file(root: Path, module: str) -> Path:
    path = root.joinpath(*module.split("."))
    return path / "__init__.py" if (path / "__init__.py").is_file() else path.with_suffix(".py")


@cache
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


def _tree(path: Path) -> ast.Module:
    return _parsed(path.read_text(encoding="utf-8"))


@cache
def _nodes(tree: ast.Module) -> list[ast.AST]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom | ast.Attribute)]


def _bindings(tree: ast.Module, package: str) -> Iterator[tuple[str, str, str | None]]:
    """Each name that an import binds, the module that it comes from, and its name there if it is not the module."""
    for node in _nodes(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.asname or alias.name, alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((alias.asname or alias.name, module, alias.name) for alias in node.names)


def _home(root: Path, module: str, name: str | None) -> str:
    if name is None or _file(root, module).name != "__init__.py":
        return module
    stub = _file(root, module).with_suffix(".pyi")
    for bound, source, original in _bindings(_tree(stub if stub.is_file() else _file(root, module)), module):
        if bound == name and source != module:
            return _home(root, source, original)
    return f"{module}.{name}" if _file(root, f"{module}.{name}").is_file() else module


def _imported(root: Path, tree: ast.Module, package: str) -> Iterator[str]:
    uses = {(getattr(node.value, "id", ""), node.attr) for node in _nodes(tree) if isinstance(node, ast.Attribute)}
    for bound, module, name in _bindings(tree, package):
        if module.split(".")[0] in PACKAGES:
            home = _home(root, module, name)
            homes = {home, *(_home(root, home, used) for owner, used in uses if owner == bound)}
            yield from (one for one in homes if _file(root, one).name != "__init__.py")
