"""Texts, each from one community."""

import re
import unicodedata
import warnings
from collections.abc import Sequence

import pandas as pd

from ..data.schema import Document
from .dates import read_dates
from .tables import SPREADSHEET_ERRORS, Source, read_table

MAX_COMMUNITIES = 200
_ID = re.compile(r"(?=.*(\d|[a-z][A-Z]))\S+")  # one word, with a digit or a capital inside it
# What R, pandas, databases, Stata and people write for a missing value. Letter case counts: Nan may be someone's name.
MISSING = (
    *("NA", "N/A", "n/a", "#NA", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "None", "\\N", ".", "-", "?"),
    *("unknown", "Unknown", "UNKNOWN", "missing", "Missing", "[deleted]", "[removed]"),
)


class Corpus:
    """Make one with `read_corpus`. Its `notes` say what was left out as it was read."""

    def __init__(self, texts: pd.DataFrame, notes: Sequence[str] = ()) -> None:
        self.notes = list(notes)
        self._texts = texts.reset_index(drop=True)
        self.communities: list[str] = sorted(set(texts["community"]))

    def __len__(self) -> int:
        return len(self._texts)

    def __repr__(self) -> str:
        return f"Corpus({len(self):,} texts: {self._texts['community'].value_counts().to_dict()})"

    def to_frame(self) -> pd.DataFrame:
        """The corpus as a table.

        Returns:
            A copy, with the columns text, community and, if there are any, date, author and those kept.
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
    source: Source,
    *,
    text: str = "text",
    community: str = "community",
    date: str | None = None,
    author: str | None = None,
    keep: Sequence[str] = (),
    dayfirst: bool | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    missing: Sequence[str] = MISSING,
    epoch: str | None = None,
) -> Corpus:
    """Read texts from a table. Rows with no text or no community are left out, with a warning.

    Args:
        source: a CSV, TSV, JSON, JSONL, Parquet or Excel file, a folder or list of those, or a pandas frame.
        text, community, date, author: the names of the columns. Those called "date" and "author" are used if there.
            A name such as "member.party" reaches into nested records.
        keep: other columns to keep, such as a genre to use as `strata`.
        dayfirst: whether 03/04/2024 is in April. It is needed only if no date in the file settles that.
        encoding: for a file that is not UTF-8, UTF-16 or Windows-1252.
        sheet: of a workbook, by name or from 0. It is needed only if several have these columns.
        missing: what stands for no value, in any column. Give () if a name such as "NA" or "None" is a real one.
        epoch: what dates that are bare numbers count, such as "days since 1960-01-01" or "seconds since 1970-01-01".

    Returns:
        A `Corpus`.
    """
    names = {
        text: "text",
        community: "community",
        **{name: role for role, name in (("date", date), ("author", author)) if name},
    }
    if len(names) < 2 + bool(date) + bool(author):
        raise ValueError("text, community, date and author must name different columns.")
    usual = [role for role in ("date", "author") if role not in names.values() and role not in map(str.lower, names)]
    kept = [name for name in ([keep] if isinstance(keep, str) else keep) if name not in [*names, *usual]]
    rows = read_table(source, [*names, *kept], usual, encoding, sheet)
    notes = rows.attrs.pop("notes", [])
    rows = rows.rename(columns=names)
    if rows.empty:
        raise ValueError("The corpus is empty: it has a header and no texts.")
    marks = [missing] if isinstance(missing, str) else list(missing)
    for column in ("text", "community"):
        for values, why in (
            (SPREADSHEET_ERRORS, "is a spreadsheet's error, such as #NAME?"),
            (marks, "is a mark of no value, such as NA (see `missing`)"),
            ([""], "is empty"),
        ):
            if (blank := rows[column].isin(values)).all():
                raise ValueError(f"The {column} {why} in every row.")
            if blank.any():
                lines = rows.index[blank][:10].tolist()
                notes.append(f"Left out {blank.sum()} rows whose {column} {why}: lines {lines}.")
            rows = rows[~blank]
    for note in notes:
        warnings.warn(note, stacklevel=2)
    for name in rows.columns.intersection(["community", "author"]):
        _refuse_rounded(rows[name])
    rows = rows.mask(rows.isin([*marks, *SPREADSHEET_ERRORS]), "")
    rows["text"] = rows["text"].str.normalize("NFC").str.replace("\r\n?", "\n", regex=True)
    rows["community"] = _one_spelling(rows["community"])
    found = rows["community"].unique().tolist()
    if len(found) < 2:
        raise ValueError(f"The corpus has only one community, {found[0]!r}. At least two are needed to compare.")
    if len(found) > MAX_COMMUNITIES:
        raise ValueError(f"The column {community!r} names {len(found):,} communities. The limit is {MAX_COMMUNITIES}.")
    _refuse_more_headers(rows["community"])
    if "date" in rows:
        rows["date"] = read_dates(rows["date"], dayfirst, epoch)
    for name in rows.columns.intersection(["author", *kept]):
        rows[name] = _one_spelling(rows[name], ids=name == "author").replace("", None)
    return Corpus(rows.dropna(axis="columns", how="all"), notes)


def _refuse_more_headers(communities: pd.Series) -> None:
    """A survey's export may have the questions under its header, where each looks like a community of one."""
    sizes = communities.value_counts()
    if sizes[communities.iloc[0]] == 1 and (sizes >= 5).sum() >= 2:
        raise ValueError(
            f"Line {communities.index[0]} looks like a second row of the header: no other has the community "
            f"{communities.iloc[0][:60]!r}. Delete that row or, if it is a text, move it further down."
        )


def _refuse_rounded(names: pd.Series) -> None:
    if len(rounded := names[names.str.fullmatch(r"\d(?:[.,]\d+)?[eE]\+\d+|\d{10,}0{6}")]):
        raise ValueError(
            f"Line {rounded.index[0]}: the {names.name} {rounded.iloc[0]} is a long id that has been rounded, so that "
            "different ones look the same. Go back to the original file, and import that column as text."
        )


def require_corpus(corpus: object) -> None:
    if not isinstance(corpus, Corpus):
        raise TypeError(f"Expected a corpus, not a {type(corpus).__name__}: make one with srt.read_corpus.")


def _one_spelling(names: pd.Series, ids: bool = False) -> pd.Series:
    """'Left', 'left' and 'left.' are one, under the commoner spelling. With `ids`, 'aZ3x' and 'Az3X' stay two."""
    names = names.map({name: unicodedata.normalize("NFC", " ".join(name.split())) for name in names.unique()})
    keys = names.str.normalize("NFKC").str.casefold().str.rstrip(".")
    if ids:
        coded = names.map({name: bool(_ID.fullmatch(name)) for name in names.unique()})
        keys = names if coded[names != ""].mean() > 0.5 else keys.mask(coded, names)
    counts = pd.DataFrame({"key": keys, "name": names}).groupby(["key", "name"]).size()
    commonest = counts.sort_values(ascending=False, kind="stable").reset_index().drop_duplicates("key")
    return keys.map(commonest.set_index("key")["name"])
