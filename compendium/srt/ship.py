"""`make ship`: the stored Congress model into the package, with a model card whose figures are its results."""

import shutil

from _semlenia_shared.files import write_text
from srt.pretrained import FOLDER

from ..runs import Plan, table
from ..study import Study
from ..verdicts import estimate
from .press import PRESS
from .results import Scores

_CARD = """# The `congress` model

An SRT that reads and writes English as a `Democrat` or a `Republican` in the US Congress would in a press release.
Load it with `srt.load_pretrained("congress")`. Its backbone is {backbone}, which is not changed, and is downloaded
separately under its own licence. These weights are under the project's MIT licence. `make ship` wrote this card.

## Data

{train[paragraphs]:,} paragraphs ({train[tokens]:,} tokens) by {train[authors]} members, half from each party, from five
months of 2021 and 2022. Derek Willis collected them (`dwillis/congress-press`, MIT). Party tags, the authors' own names
and copied paragraphs were taken out. Other people's names remain. The labels for r̂ were measured in the same texts.

## Scores

These are on {test[paragraphs]:,} paragraphs of up to 64 tokens, by {test[authors]} other members of the same months.
Brackets are 95% intervals, over authors, or for writing over openings. Notebook 13b explains each.

| | This model | Beside it |
|---|---|---|
{rows}

## What it must not be used for

- **Judging a person.** It is often wrong about one paragraph, and has seen only politicians' offices. Do not use it to
  guess anyone's politics, or to rank, screen or moderate people.
- **Speaking for anyone.** What it writes is invented, often false, and may name real people. Do not pass it off as a
  statement or as opinion, and do not use it for political messaging.
- **Standing in for voters or surveys.** See the ANES row.
- **Other times, countries or languages.** It learned what two parties talked about while one held the presidency. Much
  of what it knows is topic, and not the sense of words.
- **Measuring polarization.** r̂ says only how well the text around a word tends to show the party, and loosely.

It was not trained to give basins, chains, bridges or commentaries. `srt.analyze` leaves those blank.
"""
_ROWS = [
    ("Telling the parties apart, AUROC", "reading", "AUROC", "SRT", "TF-IDF", ".2f"),
    ("Loss under the own party, in nats", "loss", "loss", "own party", "trained blind", ".3f"),
    ("Its texts that a classifier gives to their party", "writing", "accuracy", "SRT", "backbone", ".0%"),
    ("The same, in reflexive mode", "writing", "accuracy", "SRT, reflexive mode", "backbone", ".0%"),
    ("r̂ on held-out signs, Spearman", "signs", "Spearman", "SRT", "linear head on the backbone", ".2f"),
    ("The ANES probe: which party is warmer", "ANES", "accuracy", "SRT", "always the Democrats", ".0%"),
]


def ship(study: Study) -> None:
    """Replace srt/pretrained/congress/."""
    plan, tables, target = Plan(study, "srt_congress", {}), study.tables, FOLDER / "congress"
    if faults := plan.faults():
        raise ValueError(f"The stored model is not up to date ({faults[0]}). Run `make repro` first.")
    folder = plan.stored
    if tables["srt_congress"]["source"].iloc[0] != PRESS:
        raise ValueError("The stored model was trained without the press releases, so it is not the one to ship.")
    scores = Scores(tables, "srt_congress")
    rows = (
        f"| {title} | {estimate(scores(name, metric, own), 'score'):{spec}} "
        f"| {rival}: {estimate(scores(name, metric, rival), 'score'):{spec}} |"
        for title, name, metric, own, rival, spec in _ROWS
    )
    name = study.settings.srt.backbone.name
    card = _CARD.format(backbone=name, rows="\n".join(rows), **table(folder, "sizes").T.to_dict())
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(folder, target, ignore=shutil.ignore_patterns("*.parquet"))
    write_text(card, target / "README.md")
