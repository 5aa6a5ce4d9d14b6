"""The model-written seed corpus, from its tables in data/seed to documents of the schema."""

from pathlib import Path

import pandas as pd

from srt.data.schema import Document
from srt.data.synthetic import phase

PARTIES = ["Democrat", "Republican"]
ORIGIN = "model-written"
COMMON = "common"  # the note on signs that people try first
R = 0.7  # of a contested sign, and minus that of a neutral one
_CONTEXTS = [
    "The panel spent an hour on {}.",
    "She gave a talk about {}.",
    "The article is about {}.",
    "They talked about {}.",
    "His letter mentions {}.",
]


def seed_documents(folder: Path) -> dict[str, list[Document]]:
    """By split: a document for each contested sign, and then one for each neutral sign."""
    splits = {name: list[Document]() for name in ("train", "validation", "test")}
    for name in ("signs", "neutral"):
        for number, row in pd.read_csv(folder / f"{name}.csv", comment="#").iterrows():
            splits[row["part"].replace(COMMON, "train")].append(_document(row, _CONTEXTS[number % len(_CONTEXTS)]))
    return splits


def _document(row: pd.Series, context: str) -> Document:
    sign, contested = row["sign"], "parting" in row
    span = {"start": context.index("{}"), "end": context.index("{}") + len(sign)}
    r = R if contested else -R
    fields = {
        "id": sign,
        "text": context.format(sign),
        "origin": ORIGIN,
        "attractors": [span | {"basin": "boundary" if contested else "uncontested"}],
        "metapragmatics": {"r": r, "phase": phase(r)},
        "notes": [COMMON] if row["part"] == COMMON else [],
    }
    if contested:
        links = {name: row[name].split(" > ") for name in PARTIES}
        interpretants = [
            {"community": name, "text": links[name][0], "order": int(row["order"]), "figure": row[f"{name} figure"]}
            for name in PARTIES
        ]
        fields |= {
            "triples": [span | {"sign": sign, "interpretants": interpretants}],
            "chains": [span | {"community": name, "links": [{"text": one} for one in links[name]]} for name in PARTIES],
            "bridge": f"Parting: {row['parting']}\nGround: {row['ground']}",
            "commentary": f"Order: {int(row['order'])}\nIdeologies: they differ on {row['parting']}",
        }
    return Document.model_validate(fields)
