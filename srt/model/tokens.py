"""A text's tokens, and where its characters went."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Tokens:
    """Text that spells a special token stays text."""

    def __init__(self, tokenizer: Any, text: str) -> None:
        encoded = tokenizer(text, return_offsets_mapping=True, split_special_tokens=True, verbose=False)
        self.ids: list[int] = encoded["input_ids"]
        self.text, (self._starts, self._ends) = text, np.reshape(encoded["offset_mapping"], (-1, 2)).T
        self._own = np.flatnonzero(self._ends > self._starts)  # not those that the tokenizer adds

    def within(self, start: int, end: int) -> list[int]:
        """The tokens that hold any of these characters, less the spaces at either end."""
        span = self.text[start:end]
        start, end = end - len(span.lstrip()), start + len(span.rstrip())
        found = np.flatnonzero((self._starts < end) & (self._ends > start)).tolist()
        if not found:
            raise ValueError(f"The tokenizer has no token for {span!r}.")
        return found

    def first(self, starts: ArrayLike) -> NDArray:
        """The first token of each word that starts there."""
        return self._own[np.searchsorted(self._ends[self._own], starts, "right")]

    def last(self, ends: ArrayLike) -> NDArray:
        """The last token of each word that ends there."""
        return self._own[np.searchsorted(self._starts[self._own], ends) - 1]
