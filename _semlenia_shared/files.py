"""Writing a file whole or not at all, and naming one by what decides its contents."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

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
    """Flush a finished file to the disk, and move it to `path`. It takes the mode of any file that is there."""
    with scratch.open("rb+") as written:
        os.fsync(written.fileno())
    if Path(path).exists():
        shutil.copymode(path, scratch)
    scratch.replace(path)


@contextmanager
def replacing(path: Place) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block ends well. A link leads on to its file."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    with staging(target.parent, path) as folder:
        yield (scratch := folder / Path(path).name)
        put_in_place(scratch, target)


def locked(folder: Path) -> FileLock:
    """One process or thread of this machine at a time. The lock lives elsewhere, since the folder may be read-only."""
    return FileLock(
        Path(
            tempfile.gettempdir(), f"semlenia-{fingerprint([os.path.expanduser('~'), str(folder.resolve())])[:24]}.lock"
        )
    )


def write_text(text: str, path: Place) -> None:
    """Write UTF-8 text, whole or not at all."""
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def require_page(path: Place) -> None:
    """Refuse to write a page over anything but a page, such as the data that it shows."""
    if (path := Path(path).expanduser()).is_dir():
        raise IsADirectoryError(f"{path} is a folder: name the page's file, such as page.html.")
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if not file.read(14).lower().startswith(b"<!doctype html"):
                raise FileExistsError(f"The page would replace {path}, which is no such page. Choose another name.")


def fingerprint(values: object) -> str:
    """A SHA-256 of a text or of plain JSON values, to name what is cached for them."""
    text = values if isinstance(values, str) else json.dumps(values, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def public_name(name: str) -> str:
    """A model's name on the hub, or only the last part of its folder's path, whose other parts may name a person."""
    path = Path(name)
    local = path.is_absolute() or name.startswith((".", "~")) or name.count("/") > 1 or (name and path.is_dir())
    return path.resolve().name if local else name
