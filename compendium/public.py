"""Other people's data: from the folder in SEMLENIA_DATA_MIRROR if that is set, else from its pinned address."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pooch

from srt.common.files import replacing, write_text

from .study import Study

GITHUB = "https://raw.githubusercontent.com/"
PINS = "data/sources.csv"  # each file's folder in a mirror, its address under GITHUB, and its SHA-256 if one is known
AUTHORS_FOLDER = "kayama2026"
NO_DATA = "Its public data could not be downloaded, and SEMLENIA_DATA_MIRROR does not hold it."
_PLACES = {AUTHORS_FOLDER: f"public/{AUTHORS_FOLDER}", "platforms": "platforms"}  # the rest go to evaluation/
_PLACES |= {"congress_press": "congress", "anes2020": "congress", "fudge": "steering", "pplm": "steering"}
PINNED = ("platforms", "evaluation", "congress", "steering")  # the places whose pins a stage can depend on


class Pin(NamedTuple):
    folder: str
    address: str
    sha256: str

    @property
    def name(self) -> str:
        """The file's, after its subfolder if it is in one."""
        return "/".join([*self.folder.split("/")[1:], self.address.rpartition("/")[2]])

    @property
    def place(self) -> str:
        return f"{_PLACES.get(self.folder.partition('/')[0], 'evaluation')}/{self.name}"


def pins(study: Study) -> dict[str, Pin]:
    """By file name."""
    rows = pd.read_csv(study.root / PINS, keep_default_na=False)[list(Pin._fields)].itertuples(index=False)
    return {pin.name: pin for pin in map(Pin._make, rows)}


def public_file(study: Study, name: str) -> Path | None:
    """One pinned file, or None if it is out of reach. A run that lacked it is out of date once it can be had."""
    pin = pins(study)[name]
    path = reach(study, pin)
    study.inputs.append({"public": name, "pin": path and (pin.sha256 or pin.address)})
    return path


def reach(study: Study, pin: Pin) -> Path | None:
    """The copy on this machine if it fits the pin, or else a new one. What cannot be had is noted, and is no error."""
    target = study.data / pin.place
    stamp = target.with_name(f"{target.name}.address")  # with no hash to go by, the commit is the pin
    if target.exists() and (_fits(target, pin) if pin.sha256 else stamp.exists() and stamp.read_text() == pin.address):
        return target
    try:
        with replacing(target) as scratch:
            if mirror := os.environ.get("SEMLENIA_DATA_MIRROR"):
                shutil.copyfile(Path(mirror, pin.folder, target.name), scratch)
            else:
                pooch.HTTPDownloader(timeout=10)(GITHUB + pin.address, scratch, None)
            if not _fits(scratch, pin):
                raise ValueError("it is not the pinned file")
    except (OSError, ValueError) as error:
        reason = error if isinstance(error, ValueError) else "it is out of reach"
        print(f"Going on without {target.name}: {reason}. The next run tries again.", file=sys.stderr)
        return None
    if not pin.sha256:
        write_text(pin.address, stamp)
    return target


def _fits(path: Path, pin: Pin) -> bool:
    """The files with no hash are the author's sweeps. A login page lacks their header."""
    return pooch.file_hash(path) == pin.sha256 if pin.sha256 else b"mean_u" in path.read_bytes()[:1000]


def fetch(study: Study) -> None:
    """Get every file that is missing, and write down the pins, which the runs that use those files depend on."""
    every = pins(study).values()
    got = [reach(study, pin) for pin in every]
    for place in PINNED:
        own = "".join(f"{pin.sha256} {pin.place}\n" for pin in every if pin.place.startswith(place))
        write_text(own, study.data / "pins" / f"{place}.txt")
    write_text("complete\n" if all(got) else "missing\n", study.data / "public.status")
