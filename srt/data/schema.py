"""The Semiotic Annotation Schema (section 5.1.1): a document a line, as JSON. Spans count characters."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, NonNegativeInt, ValidationError, model_validator

from _semlenia_shared.files import Place, replacing

from .text import json_values, read_text

FORMAT_VERSION = 2

Text = Annotated[str, Field(pattern=r"\S")]
Unit = Annotated[float, Field(ge=0, le=1)]
Signed = Annotated[float, Field(ge=-1, le=1)]
_Digit = BeforeValidator(lambda value: int(value) if value in ("1", "2", "3") else value)
Basin = Literal["basin A", "basin B", "boundary", "consensus", "uncontested"]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class Span(Record):
    start: NonNegativeInt
    end: NonNegativeInt


class Interpretant(Record):
    community: Text
    text: Text
    order: Annotated[Literal[1, 2, 3], _Digit] = 1  # Silverstein's indexical order
    figure: Text | None = None  # the kind of person that the sign calls up
    valence: Signed | None = None
    name: Text | None = None  # what review sheets call it, once a review has changed it


class Triple(Span):
    """A sign, its object, and what each community makes of it."""

    sign: Text
    interpretants: Annotated[list[Interpretant], Field(min_length=1)]
    immediate_object: Text | None = None
    dynamic_object: Text | None = None
    iconicity: Unit | None = None


class Link(Record):
    text: Text
    divergence: Unit | None = None  # how far it is from the other communities' links at this depth
    document: Text | None = None  # the id of another document in which it acts as a sign


class Chain(Span):
    """Each link is the interpretant of the one before, and the first is that of the sign in the span."""

    community: Text
    links: Annotated[list[Link], Field(min_length=1)]


class Attractor(Span):
    basin: Basin | None = None
    r: Signed | None = None
    confidence: Unit = 1.0  # the weight of r in training


class Metapragmatics(Record):
    indexing_gap: Unit | None = None
    enregisterment_divergence: Unit | None = None
    r: Signed | None = None
    phase: Literal["pre-bifurcation", "near-critical", "post-bifurcation", "hysteresis"] | None = None
    basin: Basin | None = None


class Document(Record):
    version: Annotated[Literal[1, 2], _Digit] = 1  # 2 only where an interpretant has a name
    id: Text
    text: Text
    origin: Text  # who or what made the labels: "model-written", "simulated", a reviewer's name…
    community: Text | None = None
    group: Text | None = None  # documents of one group, such as a sign or a year, are held out together
    triples: list[Triple] = []
    chains: list[Chain] = []
    attractors: list[Attractor] = []
    metapragmatics: Metapragmatics = Metapragmatics()
    bridge: Text | None = None
    commentary: Text | None = None
    notes: list[str] = []

    @model_validator(mode="after")
    def _spans_fit(self) -> Self:
        for field in ("triples", "chains", "attractors"):
            for number, span in enumerate(getattr(self, field)):
                found = self.text[span.start : span.end]
                if span.end > len(self.text) or not found.strip():
                    raise ValueError(f"{field}.{number}.end: {span.start} to {span.end} is no span of the text")
                if isinstance(span, Triple) and found != span.sign:
                    raise ValueError(f"{field}.{number}.sign: the span holds {found!r}, not {span.sign!r}")
        return self


def read_documents(path: Place) -> list[Document]:
    """Read and check annotated documents.

    Args:
        path: a JSONL file or a JSON array, as docs/formats.md describes it.

    Returns:
        The documents, in order.
    """
    documents: dict[str, Document] = {}
    path = Path(path).expanduser()
    for place, record in _records(path):
        try:
            json.dumps(record, ensure_ascii=False).encode()
            if (
                isinstance(record, dict)
                and isinstance(record.get("version"), int)
                and record["version"] > FORMAT_VERSION
            ):
                raise ValueError(f"version: this release reads up to {FORMAT_VERSION}. Upgrade semlenia")
            document = Document.model_validate(record)
            if documents.setdefault(document.id, document) is not document:
                raise ValueError(f"id: {document.id!r} is used twice")
        except ValueError as error:
            raise ValueError(f"{path.name}, {place}: {complaint(error)}.") from None
    return list(documents.values())


def _records(path: Path) -> Iterator[tuple[str, Any]]:
    for line, value in json_values(read_text(path), path.name):
        value = value["data"] if isinstance(value, dict) and value.keys() == {"data"} else value
        if isinstance(value, list):
            yield from ((f"document {number}", one) for number, one in enumerate(value, 1))
        else:
            yield f"line {line}", value


def write_documents(documents: Iterable[Document], path: Place) -> None:
    """Write annotated documents, whole or not at all.

    Args:
        documents: those to write.
        path: the JSONL file.
    """
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        for document in documents:
            named = any(one.name for triple in document.triples for one in triple.interpretants)
            record = {"version": 1} | document.model_dump(exclude_defaults=True) | ({"version": 2} if named else {})
            file.write(json.dumps(record, ensure_ascii=False) + "\n")


def complaint(error: ValueError) -> str:
    """The first thing wrong, by the name of its field."""
    if isinstance(error, UnicodeError):
        return "it holds half of an emoji or other character"
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")]))
