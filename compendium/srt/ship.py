"""`make ship`: the stored Congress model into the package, with a model card whose figures are its results."""

import shutil

from _semlenia_shared.files import write_text
from srt.pretrained import FOLDER

from ..runs import Plan, stored, table
from ..study import Study
from ..verdicts import estimate
from .results import Scores
from .run.press import PRESS

_CARD = """# The `congress` model

An SRT that reads and writes English as a `Democrat` or a `Republican` in the US Congress would in a press release.
Load it with `srt.load_pretrained("congress")`. Its backbone is {backbone}, which is downloaded
separately under its own licence. These weights, the four modules and LoRA adapters, are under the project's MIT
licence. `make ship` wrote this card.

## Data

The modules first learned from {paragraphs:,} paragraphs by {authors} members, half from each party, from August 2021 to
January 2022. Derek Willis collected them (`dwillis/congress-press`, MIT). Party tags, the authors' own names and copied
paragraphs were taken out. Other people's names remain. Labels for r̂ were measured in the same texts, and simulated.

The model was then fine-tuned to predict chains, to write bridges and commentaries, and to describe simulations. Those
examples are few, and are model-written or simulated. Notebook 10 describes both phases.

## Scores

Reading is scored on paragraphs by other members. Brackets are 95% intervals over authors, openings, signs or stretches
of text. Notebooks 11, 13 and 14 explain each score.

| | This model | Beside it |
|---|---|---|
{rows}

## What it must not be used for

- **Judging a person.** It is often wrong about one paragraph, and has seen only politicians' offices. Do not use it to
  guess anyone's politics, or to rank, screen or moderate people.
- **Speaking for anyone.** What it writes is invented, often false, and may name real people. Do not pass it off as a
  statement or as opinion, and do not use it for political messaging.
- **Explaining a dispute.** Its chains, bridges and commentaries have the right form, and often little else. Most of
  its bridges begin as if both sides agreed, even on a contested word.
- **Standing in for voters or surveys.** Politicians' press releases are not what their voters think.
- **Other times, countries or languages.** It learned what two parties talked about while one held the presidency. Much
  of what it knows is topic, and not the sense of words.
- **Measuring polarization.** r̂ says only how well the text around a word tends to show the party, and loosely.
"""
_ROWS = {  # by table: a title, the set, the metric, the model's system, the one beside it, and a format
    "srt_congress": [
        ("Telling the parties apart, AUROC", "same months", "AUROC", "SRT", "TF-IDF", ".2f"),
        ("The same, nine months later", "later months", "AUROC", "SRT", "TF-IDF", ".2f"),
        ("Its texts that a classifier gives to their party", "writing", "accuracy", "SRT", "backbone", ".0%"),
        ("How partisan it writes as both", "modes", "absolute log-odds", "both, reflexive", "inferred party", ".2f"),
    ],
    "srt_bifurcation": [
        ("r̂ on held-out signs, Spearman", "measured signs", "Spearman", "SRT", "linear head on the backbone", ".2f")
    ],
    "srt_tasks": [
        ("A commentary's verdict is right", "verdict", "accuracy", "SRT", "the commonest", ".0%"),
        ("A simulation's outcome is right", "outcome", "accuracy", "SRT", "the commonest", ".0%"),
    ],
    "srt_language": [("Loss on WikiText-2, in nats", "WikiText-2", "loss", "SRT", "backbone", ".3f")],
}


def ship(study: Study) -> None:
    """Replace srt/pretrained/congress/."""
    plan, target = Plan(study, "srt_congress", {}), FOLDER / "congress"
    if why := plan.misfit():
        raise ValueError(f"The stored model is not up to date ({why}). Run `make repro` first.")
    if study.tables["srt_congress"]["source"].iloc[0] != PRESS:
        raise ValueError("The stored model was trained without the press releases, so it is not the one to ship.")
    card = _card(study)
    for old in target.glob("*.safetensors"):
        old.unlink()
    for path in [path for path in plan.stored.iterdir() if path.suffix != ".parquet"]:
        shutil.copyfile(path, target / path.name)
    write_text(card, target / "README.md")


def _card(study: Study) -> str:
    rows, sizes = [], table(stored(study, "srt_pretrained"), "sizes")[["paragraphs", "authors"]].iloc[0]
    for source, listed in _ROWS.items():
        scores = Scores(study.tables, source)
        for title, name, metric, own, rival, spec in listed:
            ours, theirs = (format(estimate(scores(name, metric, one), "score"), spec) for one in (own, rival))
            rows.append(f"| {title} | {ours} | {rival}: {theirs} |")
    return _CARD.format(backbone=study["srt.backbone.name"], rows="\n".join(rows), **sizes)
