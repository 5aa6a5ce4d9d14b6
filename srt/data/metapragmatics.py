"""The document-level scores of the schema (section 5.1.1), computed from its triples and chains."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cosine, jensenshannon

from .schema import Chain, Document, Interpretant

Embed = Callable[[Sequence[str]], NDArray]  # texts to vectors [texts, width]


def indexing_gap(document: Document, embed: Embed) -> float | None:
    """The cosine distance between the mean interpretants of the two communities that are furthest apart."""
    means = [embed([one.text for one in own]).mean(0) for own in _by_community(document)]
    return max((_distance(a, b) for a, b in combinations(means, 2)), default=None)


def enregisterment_divergence(document: Document) -> float | None:
    """The largest Jensen-Shannon divergence, in bits, between two communities' distributions of figures."""
    counts = [Counter(one.figure for one in own if one.figure) for own in _by_community(document)]
    figures = sorted(set().union(*counts))
    rows = [[count[figure] for figure in figures] for count in counts if count]
    return max((min(1.0, float(jensenshannon(a, b, 2) ** 2)) for a, b in combinations(rows, 2)), default=None)


def measured(document: Document, embed: Embed) -> Document:
    """Compute a document's indexing gap and enregisterment divergence.

    Args:
        document: one with triples.
        embed: turns texts into vectors.

    Returns:
        A copy with both scores, and with each link's divergence.
    """
    scores = {"indexing_gap": indexing_gap(document, embed)}
    scores |= {"enregisterment_divergence": enregisterment_divergence(document)}
    chains = [_with_divergence(chain, document.chains, embed) for chain in document.chains]
    about = document.metapragmatics.model_copy(update=scores)
    return document.model_copy(update={"metapragmatics": about, "chains": chains})


def _with_divergence(chain: Chain, chains: list[Chain], embed: Embed) -> Chain:
    """The consensus at each depth is the mean link of all chains of the same sign."""
    rivals, links = [other for other in chains if (other.start, other.end) == (chain.start, chain.end)], []
    for depth, link in enumerate(chain.links):
        consensus = embed([other.links[min(depth, len(other.links) - 1)].text for other in rivals]).mean(0)
        links.append(link.model_copy(update={"divergence": _distance(embed([link.text])[0], consensus)}))
    return chain.model_copy(update={"links": links})


def _distance(a: NDArray, b: NDArray) -> float:
    return round(float(np.clip(cosine(a, b), 0, 1)), 6)


def _by_community(document: Document) -> list[list[Interpretant]]:
    groups = defaultdict(list)
    for triple in document.triples:
        for one in triple.interpretants:
            groups[one.community].append(one)
    return list(groups.values())
