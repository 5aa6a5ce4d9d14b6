"""Trained SRTs that come with the package. Each folder has a model card, README.md."""

from pathlib import Path
from typing import Any

from ..model import SRT
from ..model.storage import CONFIG

FOLDER = Path(__file__).parent


def load_pretrained(name: str = "congress", *, backbone: Any = None) -> SRT:
    """Load an SRT that comes with the package. Only its backbone is downloaded: 270 MB, once.

    Args:
        name: "congress" reads as "Democrat" or "Republican", from press releases of the US Congress in 2021 and 2022.
        backbone: as in `SRT.from_pretrained`.

    Returns:
        The `SRT`. Its model card, in srt/pretrained/<name>/README.md, says what it must not be used for.
    """
    known = sorted(path.parent.name for path in FOLDER.glob(f"*/{CONFIG}"))
    if name not in known:
        raise ValueError(
            f"No SRT named {name!r} comes with the package: choose from {known}, or use SRT.from_pretrained."
        )
    return SRT.from_pretrained(FOLDER / name, backbone=backbone)
