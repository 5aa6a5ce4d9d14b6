"""A name for a user's callable that changes when its code, or a value that it uses, does."""

import builtins
import hashlib
import inspect
import sysconfig
from collections.abc import Iterator, Mapping
from functools import partial
from types import CodeType
from typing import Any

import numpy as np
import torch

_INSTALLED = tuple(sysconfig.get_paths()[name] for name in ("stdlib", "purelib", "platlib"))
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, np.generic)
_DEPTH = 12


def name_of(thing: Any) -> str:
    """What a message calls it."""
    named = thing.func if isinstance(thing, partial) else thing
    return getattr(named, "__name__", type(named).__name__)


def identity(thing: Any) -> str:
    """Such as `my_growth#3fa81c07d2`. It is the same in another process, and does not depend on line numbers."""
    digest = hashlib.sha256()
    for part in _parts(thing, (), 0):
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
    return f"{name_of(thing)}#{digest.hexdigest()[:10]}"


def _parts(thing: Any, above: tuple[int, ...], depth: int) -> Iterator[Any]:
    if isinstance(thing, _PLAIN):
        yield thing
    elif isinstance(thing, torch.Tensor):
        yield thing.detach().cpu().double().numpy().tobytes()
    elif isinstance(thing, np.ndarray) and thing.dtype != object:
        yield from (thing.shape, thing.tobytes())
    elif id(thing) not in above and depth < _DEPTH:
        yield name_of(thing)
        for inner in _contents(thing):
            yield from _parts(inner, (*above, id(thing)), depth + 1)


def _contents(thing: Any) -> list[Any]:
    """What decides how a thing behaves. An installed library's code is known by its name."""
    if isinstance(thing, CodeType):
        return [thing.co_code, thing.co_names, thing.co_consts]
    if inspect.isfunction(thing):
        enclosed = [cell.cell_contents for cell in thing.__closure__ or ()]
        if thing.__code__.co_filename.startswith(_INSTALLED):
            return enclosed  # a decorator's wrapper holds the user's function
        names = sorted(_names(thing.__code__))
        used = [thing.__globals__[name] for name in names if name in thing.__globals__]
        through = [vars(one)[name] for one in used if inspect.ismodule(one) for name in names if name in vars(one)]
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, enclosed, used, through]
    if inspect.ismethod(thing):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, Mapping):
        return list(thing.items())
    if isinstance(thing, set | frozenset):
        return sorted(map(identity, thing))
    if isinstance(thing, list | tuple | np.ndarray):
        return list(thing)
    if isinstance(thing, property):
        return [thing.fget]
    if inspect.isclass(thing):
        own = [kind for kind in thing.__mro__ if not _is_installed(kind)]
        return [value for kind in own for name, value in vars(kind).items() if name == "__call__" or name[:2] != "__"]
    if inspect.ismodule(thing) or type(thing).__name__ == "Kernel":
        return [getattr(thing, "weights", None)]
    slots = [getattr(thing, name, None) for name in getattr(thing, "__slots__", ())]
    return [type(thing), getattr(thing, "__dict__", None), getattr(thing, "__wrapped__", None), slots]


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _is_installed(kind: type) -> bool:
    home = getattr(inspect.getmodule(kind), "__file__", None)
    return getattr(builtins, kind.__name__, None) is kind or bool(home and home.startswith(_INSTALLED))
