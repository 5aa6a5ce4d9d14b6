"""Texts, each from one community."""

import unicodedata
import warnings

import pandas as pd

from ..common.files import Place
from .dates import read_dates
from .schema import Document
from .tables import read_table

MAX_COMMUNITIES = 200


class Corpus:
    """Make one with `read_corpus`."""

    def __init__(self, texts: pd.DataFrame) -> None:
        self._texts = texts.reset_index(drop=True)
        self.communities: list[str] = sorted(set(texts["community"]))

    def __len__(self) -> int:
        return len(self._texts)

    def __repr__(self) -> str:
        return f"Corpus({len(self):,} texts: {self._texts['community'].value_counts().to_dict()})"

    def to_frame(self) -> pd.DataFrame:
        """The corpus as a table.

        Returns:
            A copy, with the columns text, community and, if there are any, date.
        """
        return self._texts.copy()

    def to_documents(self) -> list[Document]:
        """The corpus in the annotation schema.

        Returns:
            A document for each text, with no label but its community.
        """
        pairs = zip(self._texts["text"], self._texts["community"], strict=True)
        return [
            Document(id=f"text-{number}", text=text, community=community, origin="corpus")
            for number, (text, community) in enumerate(pairs)
        ]


def read_corpus(
    source: Place | pd.DataFrame,
    *,
    text: str = "text",
    community: str = "community",
    date: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Read a CSV, TSV, JSONL or Excel file, or a frame. Rows with no text or no community are left out, with a warning.

    Args:
        source: the file's path, or a pandas frame.
        text, community, date: the names of the columns. One called "date" is used if there is one.
        dayfirst: whether 03/04/2024 is in April. It is needed only if no date in the file settles that.
        encoding: for a file that is not UTF-8, UTF-16 or Windows-1252.

    Returns:
        A `Corpus`.
    """
    names = {text: "text", community: "community", date or "date": "date"}
    if len(names) < 3:
        raise ValueError("text, community and date must name three different columns.")
    rows = read_table(source, [text, community, *([date] if date else [])], [] if date else ["date"], encoding)
    rows = rows.rename(columns=names)
    if rows.empty:
        raise ValueError("The corpus is empty: it has a header and no texts.")
    for column in ("text", "community"):
        empty = rows.index[rows[column] == ""]
        if len(empty) == len(rows):
            raise ValueError(f"The {column} is empty in every row.")
        if len(empty):
            warnings.warn(
                f"Left out {len(empty)} rows whose {column} is empty: lines {list(empty[:10])}.", stacklevel=2
            )
        rows = rows.drop(empty)
    rows["text"] = rows["text"].str.normalize("NFC").str.replace("\r\n", "\n")
    rows["community"] = _one_spelling(rows["community"])
    found = rows["community"].unique().tolist()
    if len(found) < 2:
        raise ValueError(f"The corpus has only one community, {found[0]!r}. At least two are needed to compare.")
    if len(found) > MAX_COMMUNITIES:
        raise ValueError(f"The column {community!r} names {len(found):,} communities. The limit is {MAX_COMMUNITIES}.")
    if "date" in rows:
        rows["date"] = read_dates(rows["date"], dayfirst)
    return Corpus(rows.dropna(axis="columns", how="all"))


def require_corpus(corpus: object) -> None:
    if not isinstance(corpus, Corpus):
        raise TypeError(f"Expected a corpus, not a {type(corpus).__name__}: make one with srt.read_corpus.")


def _one_spelling(names: pd.Series) -> pd.Series:
    """'Left', 'left' and 'left.' are one community, under the commoner spelling."""
    names = names.map(lambda name: unicodedata.normalize("NFC", " ".join(name.split())))
    keys = names.str.normalize("NFKC").str.casefold().str.rstrip(".")
    return names.groupby(keys).transform(lambda spellings: spellings.mode()[0])
