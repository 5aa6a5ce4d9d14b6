"""`make ship`: the stored Congress model into the package, with a model card whose figures are its results."""

import shutil

from _semlenia_shared.files import write_text
from srt.pretrained import FOLDER

from ..runs import Plan, stored, table
from ..study import Study
from ..verdicts import estimate
from .results import Scores
from .run.models import signs
from .run.press import PRESS
from .run.systems import AWARE

_CARD = """# The `congress` model

An SRT that reads and writes English as a `Democrat` or a `Republican` in the US Congress would in a press release.
Load it with `srt.load_pretrained("congress")`. Its backbone is {backbone}, which is downloaded
separately under its own licence. These weights, the four modules and LoRA adapters, are under the project's MIT
licence. `make ship` wrote this card.

## Data

The modules first learned from {paragraphs:,} paragraphs by {authors} members, half from each party, from August 2021 to
January 2022. Derek Willis collected them (`dwillis/congress-press`, MIT). Party tags, the authors' own names and copied
paragraphs were taken out. Other people's names remain.

Its estimate r̂ says whether a passage takes a side in a live dispute. It was fitted to model-written sentences and
signs, to simulations, and to some of those paragraphs, which a rule of keywords labelled as attacks or notices.

Adapters then learned to predict chains, to write bridges and commentaries, and to describe simulations. They act only
in those four tasks. Their examples are simulated, or come from {signs} model-written signs that no person has reviewed.
Notebook 10 describes both phases.

## Scores

Reading is scored on paragraphs by other members. Brackets are 95% intervals over authors, openings, signs or stretches
of text. Every score is of these weights. Notebooks 11, 13 and 14 explain each one.

| | This model | The strongest baseline |
|---|---|---|
{rows}

## What it must not be used for

- **Judging a person.** It is often wrong about one paragraph, and has seen only politicians' offices. Do not use it to
  guess anyone's politics, or to rank, screen or moderate people.
- **Speaking for anyone.** What it writes is invented, often false, and may name real people. Do not pass it off as a
  statement or as opinion, and do not use it for political messaging.
- **Explaining a dispute.** On a sign that it was taught, it mostly repeats its model-written lesson. On a new one it
  tends to give each party its usual values, and the details are often wrong. Read what it writes before you quote it.
- **Telling what someone supports.** `score` weighs vocabulary, and is blind to stance.
- **Standing in for voters or surveys.** Politicians' press releases are not what their voters think.
- **Other times, countries or languages.** It learned what two parties talked about while one held the presidency. Much
  of what it knows is topic, and not the sense of words.
- **Measuring polarization.** r̂ says that a text argues, and not how far a public is divided, or who is right.
"""
_ROWS = {  # by table: a title, the set, the metric, the model's system, and a format
    "srt_congress": [
        ("Telling the parties apart, AUROC", "same months", "AUROC", "SRT", ".2f"),
        ("The same, nine months later", "later months", "AUROC", "SRT", ".2f"),
        ("Its texts that a classifier gives to their party", "writing", "accuracy", "SRT", ".0%"),
        ("How partisan it writes as both (lower is less)", "modes", "absolute log-odds", "both, reflexive", ".2f"),
    ],
    "srt_bifurcation": [
        ("r̂ on written sentences, AUROC", "written sentences", "AUROC", "SRT", ".2f"),
        ("r̂ on real attacks and notices, AUROC", "real paragraphs", "AUROC", "SRT", ".2f"),
        ("r̂ on unseen signs, AUROC", "unseen signs", "AUROC", "SRT", ".2f"),
    ],
    "srt_tasks": [
        ("Bridges whose sides a model could tell", "sides are right", "share", "SRT", ".0%"),
        ("Bridges that also fit their sign", "and fit the sign", "share", "SRT", ".0%"),
        ("A simulation's outcome is right", "outcome", "share", "SRT", ".0%"),
    ],
    "srt_language": [("Loss on WikiText-2, in nats (lower is better)", "WikiText-2", "loss", AWARE, ".3f")],
}
_LABELLED = ("sides are right", "and fit the sign")  # new bridges have no labels, and so neither of these sets
_LOWER_IS_BETTER = ("absolute log-odds", "loss")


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
        for title, name, metric, own, spec in listed:
            if name in _LABELLED and name not in scores.sets:
                continue
            rivals = scores.rows.query("set == @name and metric == @metric")
            rivals = rivals[~rivals["system"].str.match("SRT|both")].sort_values("score")
            best = rivals.iloc[0 if metric in _LOWER_IS_BETTER else -1]
            ours, theirs = (format(estimate(row, "score"), spec) for row in (scores(name, metric, own), best))
            rows.append(f"| {title} | {ours} | {best['system']}: {theirs} |")
    taught = len(signs(study, "train"))
    return _CARD.format(backbone=study["srt.backbone.name"], rows="\n".join(rows), signs=taught, **sizes)
