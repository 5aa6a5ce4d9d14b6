"""The model-written seed corpus, from its compact form (data/seed/signs.yaml) to documents of the schema."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from _semlenia_shared.files import Place
from srt.data.schema import Document
from srt.data.synthetic import phase

ORIGIN = "model-written"
NEUTRAL_R = -0.6
_CONFIDENCE = 0.5  # r is a judgment here, and exact only in simulations
_ORDERS = {1: "what it refers to", 2: "who uses it", 3: "how it is argued over"}


class Side(NamedTuple):
    community: str
    figure: str
    valence: float
    links: list[str]
    voice: str


def seed_documents(path: Place) -> dict[str, list[Document]]:
    """By split. A sign, its neutral match and both voices stay together, and each kind of field is split alike."""
    entries = yaml.safe_load(Path(path).read_text(encoding="utf-8"))
    random, splits = np.random.default_rng(0), {name: list[Document]() for name in ("train", "validation", "test")}
    for political in (True, False):
        own = [entry for entry in entries if (entry["about"][0] == "politics") == political]
        for entry, place in zip(own, random.permutation(len(own)) / len(own), strict=True):
            splits["train" if place < 0.6 else "validation" if place < 0.75 else "test"] += _documents(entry)
    return splits


def _documents(entry: dict[str, Any]) -> list[Document]:
    sign, (field, difficulty, order, r) = entry["sign"], entry["about"]
    names = ("Democrat", "Republican") if field == "politics" else ("specialist", "lay")
    a, b = sides = [
        Side(name, figure, float(valence), chain.split(" > "), voice)
        for name, (figure, valence, chain, voice) in zip(names, (s.split(" | ") for s in entry["sides"]), strict=True)
    ]
    neutral, shared = entry["neutral"].split(" | ")
    alike = [Side(name, "anyone", 0.0, shared.split(" > "), "") for name in names]
    common = {"origin": ORIGIN, "group": sign, "notes": [f"field: {field}", f"difficulty: {difficulty}"]}
    contested = _in_context(sign, entry["context"], sides, order, r) | {
        "bridge": f"{_reading(a)} {_reading(b)} They part over {entry['parting']}. {entry['ground']}",
        "commentary": _commentary(sign, sides, order, f"they differ on {entry['parting']}", r, entry["ground"]),
    }
    agreed = _in_context(neutral, entry["context"], alike, 1, NEUTRAL_R) | {
        "bridge": f"Both hear {', then '.join(alike[0].links)}. They do not part, so there is nothing to bridge.",
        "commentary": _commentary(neutral, alike, 1, "they assume the same", NEUTRAL_R, "The whole meaning is shared."),
    }
    voices = [
        {"id": f"{sign} ({side.community})", "text": side.voice, "community": side.community}
        | {"attractors": [_span(side.voice.index(sign), sign) | {"basin": basin, "r": r, "confidence": _CONFIDENCE}]}
        for side, basin in zip(sides, ("basin A", "basin B"), strict=True)
    ]
    return [Document.model_validate(common | fields) for fields in (contested, agreed, *voices)]


def _in_context(sign: str, frame: str, sides: list[Side], order: int, r: float) -> dict[str, Any]:
    span = _span(frame.index("{}"), sign)
    interpretants = [
        {
            "community": side.community,
            "text": side.links[0],
            "order": order,
            "figure": side.figure,
            "valence": side.valence,
        }
        for side in sides
    ]
    return {
        "id": sign,
        "text": frame.format(sign),
        "triples": [span | {"sign": sign, "interpretants": interpretants}],
        "chains": [span | {"community": side.community, "links": [{"text": x} for x in side.links]} for side in sides],
        "attractors": [span | {"basin": "boundary" if r > 0 else "uncontested", "r": r, "confidence": _CONFIDENCE}],
        "metapragmatics": {"r": r, "phase": phase(r)},
    }


def _span(start: int, sign: str) -> dict[str, Any]:
    return {"start": start, "end": start + len(sign)}


def _reading(side: Side) -> str:
    return f"The {side.community} reader hears {', then '.join(side.links)}."


def _commentary(sign: str, sides: list[Side], order: int, ideologies: str, r: float, ground: str) -> str:
    """Under the headings of the paper's section 5.3.3. The verdict comes early, or later lines would give it away."""
    return (
        f"Sign: {sign}.\nPosition: {phase(r)}.\n"
        f"Interpretants: {'; '.join(f'{side.community}, {side.links[0]}' for side in sides)}.\n"
        f"Order: {order}, {_ORDERS[order]}.\nIdeologies: {ideologies}.\n"
        f"Figures: {'; '.join(side.figure for side in sides)}.\nGround: {ground}"
    )
