"""A corpus as every analysis reads it: clean texts in one fixed order, each with an author."""

import warnings

import pandas as pd

from .cleaning import cleaned
from .copies import originals
from .reading import Corpus, require_corpus

NO_AUTHORS = (
    "The corpus names no authors, so there are no p-values or intervals: people repeat themselves, and any two groups "
    "of them differ. Name the column with `author`, or pass `independent` if no two texts share an author."
)


def prose(corpus: Corpus) -> pd.DataFrame:
    """Its frame with each text cleaned, in an order that owes nothing to that of the file's rows."""
    require_corpus(corpus)
    texts = corpus.to_frame()
    texts["text"] = cleaned(texts["text"])
    if (texts := texts[texts["text"] != ""]).empty:
        raise ValueError("The texts hold nothing but markup, links and quotations.")
    return texts.sort_values(
        [*texts.filter(["date"]), *texts.columns.difference(["date"], sort=False)], ignore_index=True
    )


def is_testable(corpus: Corpus, independent: bool) -> bool:
    """Whether it is known what is independent in it, without which no p-value or interval means anything."""
    return independent or "author" in corpus.to_frame()


def attributed(corpus: Corpus, independent: bool) -> pd.DataFrame:
    """Its `prose`, less the texts of unknown authors if others are known. They could be by any of those."""
    texts = prose(corpus)
    if not is_testable(corpus, independent):
        warnings.warn(NO_AUTHORS, stacklevel=4)
    elif not independent and (unknown := texts["author"].isna()).any():
        said = f"{unknown.sum():,} of {len(texts):,} texts have no author, and are left out"
        way = "Pass `independent` if each is by an author of its own."
        if texts["community"][~unknown].nunique() < texts["community"].nunique():
            raise ValueError(f"{said}, which leaves a community with none. {way}")
        warnings.warn(f"{said}. {way}", stacklevel=4)
        return texts[~unknown]
    return texts


def without_copies(texts: pd.DataFrame) -> pd.DataFrame:
    """With near-copies counted once in each community. A text with no author gets one of its own."""
    original = pd.Series(originals(texts["text"]), texts.index)
    authors = texts.get("author", pd.Series(None, texts.index, object)).fillna("text " + original.astype(str))
    return texts.assign(author=authors)[~texts.assign(original=original).duplicated(["original", "community"])]
