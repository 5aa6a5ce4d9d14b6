"""The chain head's vocabulary (section 5.2.2): interpretants, clustered by meaning."""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from ..data.metapragmatics import Embed
from ..data.schema import Document


def cluster_interpretants(documents: Sequence[Document], embed: Embed, count: int) -> list[str]:
    """Choose the short list of readings that a chain head predicts.

    Args:
        documents: ones with chains.
        embed: turns texts into vectors.
        count: how many clusters.

    Returns:
        The most central link of each, for `SRTConfig(prototypes=...)`.
    """
    texts, uses = np.unique(_links(documents), return_counts=True)
    if len(texts) < count:
        raise ValueError(f"The documents hold {len(texts)} different links, too few for {count} prototypes.")
    vectors = normalize(embed(texts.tolist()))
    centres = KMeans(count, n_init=10, random_state=0).fit(vectors, sample_weight=uses).cluster_centers_
    return sorted(set(texts[(centres @ vectors.T).argmax(1)].tolist()))


def nearest_prototypes(documents: Sequence[Document], prototypes: list[str], embed: Embed | None) -> dict[str, int]:
    """For each link in the documents. With no `embed`, each must be a prototype itself."""
    known = {text: number for number, text in enumerate(prototypes)}
    new = sorted(set(_links(documents)) - known.keys())
    if new and embed is None:
        raise ValueError(f"The link {new[0]!r} is not one of the model's prototypes: pass `embed` to find the nearest.")
    if new and embed:
        known |= zip(new, (embed(new) @ normalize(embed(prototypes)).T).argmax(1).tolist(), strict=True)
    return known


def _links(documents: Sequence[Document]) -> list[str]:
    return [link.text for document in documents for chain in document.chains for link in chain.links]
