"""The profile's labellers, and the labelled texts that score them."""

import json
from collections.abc import Iterator
from functools import cache

import pandas as pd

from ..engine.files import atomic
from ..engine.results import Sweep
from ..phenotypes import Encoder, Judge, label, table1_rule
from ..phenotypes.rule import with_steady_state
from ..phenotypes.taxonomy import PHENOTYPE_OF
from .settings import Source
from .study import Study
from .sweeps import load, phase_sweep


@cache
def encoder(source: Source) -> Encoder:
    return Encoder(source.name, source.revision)


def labelled(study: Study, sweep: Sweep, unsteered: Sweep) -> pd.DataFrame:
    """A sweep's frame with the `default` and `rule` labels."""
    cells = with_steady_state(sweep)
    return cells.assign(default=label(sweep, unsteered, encoder(study.settings.encoder)), rule=table1_rule(cells))


def reference_sweeps(study: Study) -> Iterator[tuple[str, Sweep, Sweep]]:
    """The runs in data/labels. They are stored whole, so every profile is scored on the same texts."""
    for folder in sorted(path for path in (study.root / "data" / "labels").iterdir() if path.is_dir()):
        yield folder.name, Sweep.load(folder / "grid.parquet"), Sweep.load(folder / "unsteered.parquet")


def reference(study: Study) -> pd.DataFrame:
    """The labelled texts: `reference` and `split`, beside all three labellers."""
    runs = pd.concat(
        labelled(study, sweep, unsteered).assign(sweep=name, judge=judged(study, sweep))
        for name, sweep, unsteered in reference_sweeps(study)
    )
    labels = pd.read_csv(study.root / "data" / "labels" / "labels.csv")
    return runs.merge(labels, on=["sweep", "mu", "sigma"], validate="one_to_one")


def judge(study: Study) -> None:
    """Judge the labelled texts and the first Happy→Computer grid, and store the verdicts."""
    own, kept = study.settings.judge, study.checkpoints / "judge"
    ask = Judge.server(own.server.url, own.server.model, kept) if own.server else Judge.local(load(own.model), kept)
    grid, _ = phase_sweep(study, "first", "computer", study.settings.geometry)
    verdicts: dict[str, dict[str, str]] = {}
    for sweep in (grid, *(sweep for _, sweep, _ in reference_sweeps(study))):
        some = sweep.to_frame().drop_duplicates("text").head(own.texts_per_sweep)
        codes = ask(Sweep(some, sweep.provenance)).dropna()
        verdicts.setdefault(sweep.provenance["prompt"], {}).update(zip(some["text"][codes.index], codes, strict=True))
    with atomic(study.data / "judge.json") as scratch:
        scratch.write_text(json.dumps(verdicts))


def judged(study: Study, sweep: Sweep) -> pd.Series:
    """The judge's phenotype for each cell, or NaN where it gave none."""
    if not (study.data / "judge.json").exists():
        judge(study)
    verdicts = json.loads((study.data / "judge.json").read_text()).get(sweep.provenance["prompt"], {})
    return sweep.to_frame()["text"].map(verdicts).map(PHENOTYPE_OF)
