"""What `semlenia.pipeline` offered for the SRT."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import srt
from srt.evaluation import contested
from srt.evaluation.responses import System
from srt.training import encode, task_examples
from srt.training.examples import Example

from ..public import pins, public_file
from ..runs import stored, table
from ..srt import annotated, corpus
from ..srt.annotated import SPLITS
from ..srt.corpus import documents
from ..srt.models import trained
from ..srt.systems import writers
from ..srt.tables import combined
from ..study import Study, encoder


def evaluation_file(study: Study, name: str) -> Path | None:
    return public_file(study, name) if name in pins(study) else None


def political_texts(study: Study) -> pd.DataFrame:
    return corpus.political_texts(study, study.settings.srt_corpus.first_year)


def examples(study: Study, model: srt.SRT, split: str) -> dict[str, list[Example]]:
    embed = encoder(study.settings.encoder)
    return {source: encode(model, part, embed) for source, part in documents(study, split).items()}


def tasks(study: Study, model: srt.SRT, split: str) -> dict[str, list[Example]]:
    count, embed = getattr(study.settings.srt_corpus.simulations, split), encoder(study.settings.encoder)
    return task_examples(model, annotated.annotated(study, "seed", split), embed, count, seed=SPLITS.index(split))


def curves(study: Study, name: str) -> pd.DataFrame:
    return table(stored(study, name), "curves")


def save(study: Study, tables: dict[str, pd.DataFrame], name: str) -> pd.DataFrame:
    own, model = study.settings.srt_ablations, study.settings.srt.backbone.name.split("/")[-1]
    model = f"Llama, {own.depth} layers of width {own.width}, from scratch" if name == "srt_ablations" else model
    return study.save_table(combined(tables, model), name)


def signs(study: Study, split: str, only_contested: bool = False) -> list[srt.Document]:
    count = study.settings.srt_evaluation.signs if split == "test" else None
    return annotated.signs(study, split, only_contested, count)


def systems(study: Study) -> dict[str, System]:
    return writers(*(trained(study, name) for name in ("srt_finetuned", "srt_pretrained", "srt_control")))


def simulations(study: Study, count: int) -> list[srt.Document]:
    return annotated.simulations(count, signs(study, "test"))


def unseen_signs(study: Study, split: str) -> pd.DataFrame:
    more = contested.read_pairs(study.root / "data" / "seed" / f"pairs-{split}.csv")
    return pd.concat([contested.signs_of(signs(study, split)), more], ignore_index=True)


def platform_signals(study: Study, model: srt.SRT) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series] | None:
    from ..srt import history  # it needs the `evaluation` extra

    return history.platform_signals(study, model, study.settings.srt_evaluation.history_signs)


def language_tables(study: Study) -> Iterator[tuple[str, pd.DataFrame]]:
    scores = table(stored(study, "srt_language"), "scores")
    for name, part in scores.groupby("set", sort=False):
        yield str(name), part.drop(columns=["set", "model"])


def trials(study: Study) -> list[pd.DataFrame]:
    return [
        part for _, part in table(stored(study, "srt_ablations"), "trials").groupby(["seed", "condition"], sort=False)
    ]


def runs(study: Study) -> pd.DataFrame:
    return table(stored(study, "together"), "runs")
