"""Reposts and lightly edited copies, which are no independent evidence."""

import heapq
from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from _semlenia_shared.words import WORD

_RUN = 5  # words
_SKETCH = 24


def originals(texts: Iterable[str]) -> NDArray[np.int64]:
    """For each text, the number of the first one that shares half of its runs of five words. That may be itself.

    Only the runs with the smallest hashes are compared, so the cost is in proportion to the words.
    """
    first: dict[int, int] = {}
    found: list[int] = []
    for number, text in enumerate(texts):
        words = WORD.findall(text.casefold())
        runs = (" ".join(words[start : start + _RUN]) for start in range(max(1, len(words) - _RUN + 1)))
        hashes = {int.from_bytes(blake2b(run.encode(), digest_size=8).digest()) for run in runs}
        sketch = heapq.nsmallest(_SKETCH, hashes)
        owners = Counter(first[one] for one in sketch if one in first)
        earlier, shared = owners.most_common(1)[0] if owners else (number, 0)
        found.append(earlier if 2 * shared >= len(sketch) else number)
        for one in sketch:
            first.setdefault(one, found[-1])
    return np.array(found, np.int64)
