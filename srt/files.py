"""Writing a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

Place = str | os.PathLike[str]


@contextmanager
def replacing(path: Place) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block ends well."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=Path(path).parent, prefix=".saving-") as folder:
        yield (scratch := Path(folder, Path(path).name))
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
