"""Putting data, style and script into one file."""

import base64
import gzip
import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from _semlenia_shared.files import Place, require_page, write_text

from ..phenotypes.taxonomy import LABELS, PHENOTYPES
from ..plots.phenotypes import colours_for

_AS_LABELLED = {  # where the default labeller differs from the paper's judge
    "drift": "It goes its own way, as an unsteered text would, with no real trace of the concept.",
    "leap": "It comes near the concept, and moves on to a third subject.",
}
_SUPPLIED = "Each colour is a label that was supplied with this sweep."


def write(packed: list[dict[str, Any]], path: Place, note: str = _SUPPLIED, findings: str = "") -> None:
    """The data goes in compressed and in base 64, so no text of a model's is ever part of the markup.

    `note` says where the labels came from, and `findings` is the address of a page to link back to.
    """
    if not packed:
        raise ValueError("There is no sweep to export.")
    require_page(path)
    meanings = {phenotype: f"{meaning.capitalize()}." for phenotype, _, meaning in LABELS.values()} | _AS_LABELLED
    kinds = [
        (name, {"title": PHENOTYPES.get(name, name), "colour": colour, "meaning": meanings.get(name, "")})
        for name, colour in colours_for(cell["label"] for one in packed for cell in one["cells"]).items()
    ]
    varied = [name for name in packed[0]["about"] if len({str(one["about"][name]) for one in packed}) > 1]
    titled = [
        one | {"title": "".join([one["title"], *(f", {_named(n, one['about'][n])}" for n in varied)])} for one in packed
    ]
    data = json.dumps({"sweeps": titled, "kinds": kinds, "note": note}, separators=(",", ":"), allow_nan=False)
    names = ("explorer.html", "explorer.css", "draw.js", "explorer.js")
    markup, css, *scripts = (files(__package__).joinpath(name).read_text("utf-8") for name in names)
    stored = base64.b64encode(gzip.compress(data.encode(), mtime=0)).decode()
    link = findings and f'<a href="{escape(findings)}">Read what held, and what did not.</a>'
    page = Template(markup).substitute(css=css, js="\n".join(scripts), data=stored, findings=link)
    write_text(page, path)


def _named(setting: str, value: Any) -> str:
    geometries = {"paper": "the equations as written", "whitened": "the whitened variant"}
    return geometries[value] if setting == "geometry" else f"{setting} {value}"
