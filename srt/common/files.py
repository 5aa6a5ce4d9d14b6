"""Writing a file whole or not at all, and naming one by what decides its contents."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

Place = str | os.PathLike[str]


@contextmanager
def staging(folder: Path, name: Place) -> Iterator[Path]:
    """Yield a scratch folder inside `folder`, for the files of `name`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".saving-") as scratch:
            yield Path(scratch)
    except OSError as error:
        raise OSError(error.errno, f"Could not write {name}: {error.strerror or error}") from None


def put_in_place(scratch: Path, path: Place) -> None:
    """Flush a finished file to the disk, and move it to `path`."""
    with scratch.open("rb+") as written:
        os.fsync(written.fileno())
    scratch.replace(path)


@contextmanager
def replacing(path: Place) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block ends well."""
    with staging(Path(path).parent, path) as folder:
        yield (scratch := folder / Path(path).name)
        put_in_place(scratch, path)


def write_text(text: str, path: Place) -> None:
    """Write UTF-8 text, whole or not at all."""
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def fingerprint(values: object) -> str:
    """A SHA-256 of a text or of plain JSON values, to name what is cached for them."""
    text = values if isinstance(values, str) else json.dumps(values, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
