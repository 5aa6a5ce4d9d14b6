"""Documents as tokens, with each label on the last token of its span: there the model has read all of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from _semlenia_shared.models.layers import context_of

from ..data.metapragmatics import Embed
from ..data.schema import Document
from ..model import SRT
from ..model.tokens import Tokens
from ..modules.community import One
from ..modules.sel import BASINS
from .prototypes import nearest_prototypes

ANCHOR = "anchor"
_SIDES = (BASINS.index("basin A"), BASINS.index("basin B"))


@dataclass(frozen=True)
class Example:
    ids: list[int]
    community: One | None
    group: str
    scored_from: int = 1  # the first token that the language loss counts
    chains: list[tuple[int, list[int]]] = field(default_factory=list)  # (token, prototypes)
    basins: list[tuple[int, int]] = field(default_factory=list)  # (token, basin)
    rs: list[tuple[int, float, float]] = field(default_factory=list)  # (token, r, confidence)
    task: str = ""
    parts: list[list[int]] = field(default_factory=list)  # what the task's auxiliary loss looks at

    @property
    def is_spoken(self) -> bool:
        """Whether it is a text of one named community's own, to be learned whole."""
        return isinstance(self.community, str) and self.scored_from == 1 < len(self.ids) and not self.task

    @property
    def is_task(self) -> bool:
        """Whether it is of one of the four tasks, in which the adapters act."""
        return self.task not in ("", ANCHOR)

    def read_as(self, community: One | None) -> "Example":
        """Under another community, the labels that belong to this one no longer hold."""
        return replace(self, community=community, chains=[], basins=[b for b in self.basins if b[1] not in _SIDES])


def encode(
    model: SRT, documents: Sequence[Document], embed: Embed | None = None, max_tokens: int = 128
) -> list[Example]:
    """Turn documents into training examples. A document is read once for each community that has a chain in it.

    Args:
        model: the SRT that will learn from them.
        documents: annotated or not.
        embed: turns texts into vectors, to match each link to the nearest of the model's prototypes.
        max_tokens: a longer text is cut into pieces.

    Returns:
        Examples for `train`.
    """
    if model.semiotic.chain is None and any(document.chains for document in documents):
        raise ValueError("These documents have chains: give the SRT `prototypes`, from `cluster_interpretants`.")
    prototype = nearest_prototypes(documents, model.config.prototypes, embed)
    size = int(min(max_tokens, context_of(model.backbone)))
    examples = [example for document in documents for example in _readings(model, document, prototype)]
    return [piece for example in examples for piece in _cut(example, size)]


def spoken(model: SRT, texts: pd.DataFrame) -> list[Example]:
    """Examples from rows with a `text`, a `community` and an `author`."""
    documents = [
        Document(id=str(row.Index), text=row.text, community=row.community, group=str(row.author), origin="corpus")
        for row in texts.itertuples()
    ]
    return encode(model, documents)


def _readings(model: SRT, document: Document, prototype: dict[str, int]) -> Iterator[Example]:
    tokens, chains = Tokens(model.tokenizer, document.text), dict[str | None, list]()
    for chain in document.chains:
        links = [prototype[link.text] for link in chain.links]
        chains.setdefault(chain.community, []).append((tokens.within(chain.start, chain.end)[-1], links))
    model.semiotic.communities.given([document.community, *chains], 1 + len(chains))  # refuses an unknown one
    labels = [(tokens.within(label.start, label.end)[-1], label) for label in document.attractors]
    rs = [(token, label.r, label.confidence) for token, label in labels if label.r is not None]
    if not rs and document.metapragmatics.r is not None:
        rs = [(len(tokens.ids) - 1, document.metapragmatics.r, 1.0)]
    basins = [(token, BASINS.index(label.basin)) for token, label in labels if label.basin]
    own = Example(tokens.ids, document.community, document.group or document.id, basins=basins, rs=rs)
    yield replace(own, chains=chains.pop(document.community, []))
    for community, its in chains.items():
        yield replace(own.read_as(community), chains=its, scored_from=len(own.ids))


def _cut(example: Example, size: int) -> Iterator[Example]:
    for start in range(0, len(example.ids), size):
        ids = example.ids[start : start + size]
        labels: dict[str, Any] = {
            name: [(token - start, *rest) for token, *rest in getattr(example, name) if 0 <= token - start < size]
            for name in ("chains", "basins", "rs")
        }
        scored_from = max(1, example.scored_from - start)
        if scored_from < len(ids) or any(labels.values()):
            yield replace(example, ids=ids, scored_from=scored_from, **labels)
