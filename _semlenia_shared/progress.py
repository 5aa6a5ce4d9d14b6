"""Progress bars, which appear only for work that takes a while."""

from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")


def bar(items: Iterable[T], name: str, shown: bool = True, **options: Any) -> Iterable[T]:
    return tqdm(items, name, mininterval=2, delay=2, disable=not shown, **options)
