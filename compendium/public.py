"""Other people's data: from the folder in SEMLENIA_DATA_MIRROR if that is set, else from its pinned address."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pooch

from _semlenia_shared.files import fingerprint, replacing

from .study import Study

GITHUB = "https://raw.githubusercontent.com/"
PINS = "data/sources.csv"  # each file's folder in a mirror, its address under GITHUB, and its SHA-256 if one is known
NO_DATA = "It needs public data, which this run did without."


class Pin(NamedTuple):
    folder: str
    address: str
    sha256: str

    @property
    def name(self) -> str:
        """The file's, after its subfolder if it is in one."""
        return "/".join([*self.folder.split("/")[1:], self.address.rpartition("/")[2]])


def pins(study: Study) -> dict[str, Pin]:
    """By file name."""
    rows = pd.read_csv(study.root / PINS, keep_default_na=False)[list(Pin._fields)].itertuples(index=False)
    return {pin.name: pin for pin in map(Pin._make, rows)}


def public_file(study: Study, name: str) -> Path | None:
    """One pinned file, or None if the profile does without public data. A file that is out of reach is an error."""
    if not study["public_data"]:
        return None
    pin, file = pins(study)[name], Path(name).name
    version = "" if pin.sha256 else fingerprint(pin.address)[:12]  # with no hash to go by, the commit is the pin
    target = study.root / "data" / "public" / pin.folder / version / file
    if target.exists() and _fits(target, pin):
        return target
    mirror = os.environ.get("SEMLENIA_DATA_MIRROR")
    try:
        with replacing(target) as scratch:
            if mirror:
                shutil.copyfile(Path(mirror, pin.folder, file), scratch)
            else:
                pooch.HTTPDownloader(timeout=10)(GITHUB + pin.address, scratch, None)
            if not _fits(scratch, pin):
                raise ValueError("what came is not the pinned file")
    except (OSError, ValueError) as error:
        source = "SEMLENIA_DATA_MIRROR" if mirror else GITHUB + pin.address
        reason = error if isinstance(error, ValueError) else "it is out of reach"
        raise ConnectionError(
            f"Could not get {file} from {source}: {reason}. Try again with a network, "
            f"or set SEMLENIA_DATA_MIRROR to a folder that holds {pin.folder}/{file}."
        ) from None
    return target


def _fits(path: Path, pin: Pin) -> bool:
    """The files with no hash are the author's sweeps and soliton. A login page lacks the names of their fields."""
    if pin.sha256:
        return pooch.file_hash(path) == pin.sha256
    return any(name in path.read_bytes() for name in (b"mean_u", b"target_centroid"))
