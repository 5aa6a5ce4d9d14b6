"""Others' changes to PyTorch and transformers, which our fast paths must not skip, and ours, which threads share."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from importlib.util import find_spec
from typing import Any

import torch

# Where the `kernels` package is installed, transformers wraps its own functions with it, some of them as modules.
_LIBRARIES = filter(None, map(find_spec, ("torch", "transformers", "kernels")))
_HOMES = tuple(os.path.dirname(str(library.origin)) + os.sep for library in _LIBRARIES)


def is_stock(function: Any) -> bool:
    """Whether a function's code, and that of any that it wraps, is PyTorch's or transformers' own."""
    function = type(function).forward if isinstance(function, torch.nn.Module) else function
    file = getattr(getattr(function, "__code__", None), "co_filename", "")
    inner = getattr(function, "__wrapped__", None)
    return file.startswith(_HOMES) and (inner is None or is_stock(inner))


def shared(change: Callable[[], AbstractContextManager[Any]]) -> Callable[[], AbstractContextManager[None]]:
    """A change to the whole process, which the first thread to ask makes, and the last to leave undoes."""
    lock, undo, users = threading.Lock(), ExitStack(), 0

    @contextmanager
    def held() -> Iterator[None]:
        nonlocal users
        with lock:
            if not users:
                undo.enter_context(change())
            users += 1
        try:
            yield
        finally:
            with lock:
                users -= 1
                if not users:
                    undo.close()

    return held
