"""The SRT's documents, by source and split."""

from functools import lru_cache
from pathlib import Path

import pandas as pd

import srt

from ..public import public_file
from ..study import Study
from . import speeches
from .annotated import annotated


def platforms_folder(study: Study) -> Path | None:
    """Where both parties' platforms are, or None if the profile does without public data."""
    first, second = (public_file(study, name) for name in speeches.PLATFORMS.values())
    return first.parent if first and second else None


def political_texts(study: Study, first_year: int) -> pd.DataFrame:
    """The addresses since that year, and the platforms if the profile uses public data."""
    return _political_texts(platforms_folder(study), first_year)


def spoken(study: Study, first_year: int, sentences: dict[str, int]) -> dict[str, list[srt.Document]]:
    """That many real sentences for each split. The platforms may be in copyright, so no run stores these."""
    return _spoken(platforms_folder(study), first_year, tuple(sentences.items()))


def documents(study: Study, split: str) -> dict[str, list[srt.Document]]:
    """One split, by source: `speeches`, `seed` and `synthetic`."""
    real = spoken(study, study.value("srt_corpus.first_year"), study.value("srt_corpus.sentences"))[split]
    return {"speeches": real} | {source: annotated(study, source, split) for source in ("seed", "synthetic")}


def _political_texts(folder: Path | None, first_year: int) -> pd.DataFrame:
    texts = pd.concat([speeches.addresses(), *([speeches.platforms(folder)] if folder else [])], ignore_index=True)
    return texts[texts["year"] >= first_year]


@lru_cache(maxsize=1)
def _spoken(folder: Path | None, first_year: int, counts: tuple[tuple[str, int], ...]) -> dict[str, list[srt.Document]]:
    return speeches.speech_documents(_political_texts(folder, first_year), dict(counts))
