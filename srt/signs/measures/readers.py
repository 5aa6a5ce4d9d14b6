"""Three ways to turn each use of a sign into a vector: a pretrained encoder, a bag of words, and an SRT."""

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import py3langid
from numpy.typing import NDArray
from sklearn.feature_extraction.text import HashingVectorizer

from ...corpus.terms import terms, tokens

ENCODER = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Vectors(NamedTuple):
    """A row for each use."""

    sign: NDArray
    sentence: NDArray | None = None  # the mean over its whole sentence, from the default encoder alone

    def at(self, rows: Any) -> "Vectors":
        return Vectors(self.sign[rows], None if self.sentence is None else self.sentence[rows])


def use_vectors(
    reader: str, model: Any, uses: pd.DataFrame, texts: pd.DataFrame, progress: bool, seed: int = 0
) -> Vectors:
    """A row for each of the `uses`, which have a `sentence`, and the sign's `start` and `end` in it."""
    if reader == "words":
        around = (
            text[:start] + " . " + text[end:] for text, start, end in uses[["sentence", "start", "end"]].to_numpy()
        )
        bags = HashingVectorizer(analyzer=lambda text: terms(tokens(text)), n_features=2048, dtype=np.float32)
        return Vectors(bags.transform(around).toarray())
    if reader == "encoder":
        _require_english(uses)
    from . import networks  # PyTorch is slow to import, and a bag of words needs none

    if reader == "srt":
        return Vectors(networks.read_by(model, uses, texts, progress, seed))
    name = ENCODER if reader == "encoder" else reader
    signs, sentences, unknown = networks.encoded(name, uses, progress)
    if unknown > 0.05:
        warnings.warn(f"{name} does not know {unknown:.0%} of these tokens. Try reader={MULTILINGUAL!r}.", stacklevel=4)
    return Vectors(signs, sentences if name == ENCODER else None)


def _require_english(uses: pd.DataFrame) -> None:
    """The default encoder knows no other language. A short sentence is often misjudged, so a few go together."""
    for community, own in uses.groupby("community")["sentence"]:
        sentences = own.drop_duplicates()
        sample = sentences.sample(min(len(sentences), 300), random_state=0)
        pieces = sample.groupby((sample.str.len().cumsum() - 1).to_numpy() // 100).agg(" ".join)
        languages = pd.Series([py3langid.classify(piece)[0] for piece in pieces])
        if (others := languages[languages != "en"]).size > len(languages) / 3:
            raise ValueError(
                f"The default reader knows only English, and {len(others) / len(languages):.0%} of {community}'s "
                f"sentences seem to be in another language ({others.mode()[0]}). Pass reader={MULTILINGUAL!r}. "
                f"If they are English after all, pass reader={ENCODER!r}."
            )
