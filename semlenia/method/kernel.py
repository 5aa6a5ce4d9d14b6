"""The concept kernel (Eq. 1), the potential that it senses (Eq. 2) and the field that it exerts (Eq. 4)."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any

import pandas as pd
import torch
from torch.nn.functional import normalize, pad

from .geometry import Geometry
from .spelling import BROKEN, Speller

Words = Sequence[str] | Mapping[str, float]


class Kernel:
    """A concept as one direction among a model's tokens. Make one with `Substrate.kernel`."""

    def __init__(self, words: Words, tokenizer: Any, geometry: Geometry, vocabulary: int) -> None:
        self._weighted = _checked(words)
        self.weights = {word: sum(own for same, own in self._weighted if same == word) for word, _ in self._weighted}
        self.words = tuple(word for word, weight in self._weighted if weight > 0)
        self.geometry = geometry.name
        self._space, self._tokenizer = geometry, tokenizer
        self._used = [self._choose_pieces(word) for word, _ in self._weighted]
        largest = max(abs(weight) for _, weight in self._weighted)
        parts = [(ids, weight / largest) for ids, (_, weight) in zip(self._used, self._weighted, strict=True)]
        total = torch.stack([weight * self._blend(ids) for ids, weight in parts]).sum(0)
        if total.norm() < 1e-4:
            raise ValueError(f"The weights {self.weights} cancel out, and leave no direction to steer in.")
        self.vector = normalize(total, dim=0)
        cosines = geometry.cosines(self.vector)
        self.field = pad(cosines, (0, vocabulary - len(cosines)))  # rows that are no token feel no force
        self.spellings = [ids for ids, weight in parts if weight > 0]
        self.token_ids = [token for ids in self.spellings for token in ids]
        # Each token's cosine, as a share of what the concept's own tokens have on average.
        self.closeness = (self.field / self.field[self.token_ids].mean()).cpu().numpy()
        self._neighbourhoods: dict[tuple[int, int], torch.Tensor] = {}

    def project(self, hidden: torch.Tensor) -> torch.Tensor:
        """Put states into the kernel's geometry.

        Args:
            hidden: the output head's inputs [..., width].

        Returns:
            Unit vectors [..., width].
        """
        return self._space.states(hidden)

    def potential(self, hidden: torch.Tensor) -> torch.Tensor:
        """How near states are to the concept (Eq. 2).

        Args:
            hidden: the output head's inputs [..., width].

        Returns:
            U [...], from 0 to 1.
        """
        return (self.project(hidden) @ self.vector + 1) / 2

    def nearest(self, count: int = 10) -> pd.DataFrame:
        """The tokens that steering favours most.

        Args:
            count: how many.

        Returns:
            A row for each `token`, with its `cosine` to the kernel. Those that are only part of a letter are left out.
        """
        cosines, ids = self.field[: len(self._tokenizer)].sort(descending=True)
        spelt = (
            (self._spell([token])[0], cosine) for token, cosine in zip(ids.tolist(), cosines.tolist(), strict=True)
        )
        whole = (row for row in spelt if BROKEN not in row[0])
        return pd.DataFrame(islice(whole, count), columns=["token", "cosine"])

    def neighbourhood(self, near: int, far: int) -> torch.Tensor:
        """The concept's vocabulary, by rank. It means the same on any model, which a cosine does not.

        Args:
            near, far: this many of the nearest tokens count in full, and none counts from that rank on.

        Returns:
            Each token's share [vocabulary], from 0 to 1.
        """
        if not 0 < near < far:
            raise ValueError(f"A neighbourhood needs 0 < near < far, not {near} and {far}.")
        if (near, far) not in self._neighbourhoods:
            self._neighbourhoods[near, far] = by_rank(self.field, self.field > 0, near, far)
        return self._neighbourhoods[near, far]

    def pieces(self) -> pd.DataFrame:
        """How the concept's words became tokens.

        Returns:
            A row for each `word`: how the tokenizer would `split` it, the tokens `used` for it, and its `weight`.
        """
        words, weights = zip(*self._weighted, strict=True)
        split = [self._legible(self._split(word)) for word in words]
        return pd.DataFrame({"word": words, "split": split, "used": map(self._legible, self._used), "weight": weights})

    def was_made_from(self, rows: torch.Tensor) -> bool:
        """Check a kernel against a model.

        Args:
            rows: an output head's weight [vocabulary, width].

        Returns:
            Whether the kernel came from that head, in any precision.
        """
        own = self._space.rows
        if (len(rows), rows.shape[1]) != (len(self.field), own.shape[1]):
            return False
        return torch.allclose(rows[self.token_ids].to(own), own[self.token_ids], rtol=0.02, atol=1e-4)

    def __repr__(self) -> str:
        plain = all(weight == 1 for _, weight in self._weighted)
        return f"Kernel({list(self.words) if plain else self.weights}, geometry={self.geometry!r})"

    def _legible(self, ids: list[int]) -> list[str]:
        alone = self._spell(ids)
        return Speller(self._tokenizer).pieces(ids) if BROKEN in "".join(alone) else alone

    def _spell(self, ids: list[int]) -> list[str]:
        return [self._tokenizer.decode([token], clean_up_tokenization_spaces=False) for token in ids]

    def _split(self, word: str) -> list[int]:
        ids = self._tokenizer.encode(" " + word, add_special_tokens=False)
        return [token for token, piece in zip(ids, self._spell(ids), strict=True) if piece.strip()]

    def _choose_pieces(self, word: str) -> list[int]:
        ids = self._split(word)
        if not ids or self._tokenizer.unk_token_id in ids or max(ids) >= len(self._space.rows):
            raise ValueError(f"The concept word {word!r} is not in this model's vocabulary.")
        if self.geometry == "paper":
            return [token for part in word.split() for token in self._split(part)[:1]]
        # " Conductor" begins with " Con", which means nothing; " conductor" is one token.
        spellings = [ids, self._split(word.lower()), self._split(word.capitalize())]
        return min((known for known in spellings if self._tokenizer.unk_token_id not in known), key=len)

    def _blend(self, ids: list[int]) -> torch.Tensor:
        """One unit vector for a word. Long pieces say more about it than short ones, so they weigh more."""
        lengths = torch.tensor([len(piece.strip()) for piece in self._spell(ids)])
        vectors = self._space.tokens(ids)
        return normalize(lengths.to(vectors) @ vectors, dim=0)


def by_rank(nearness: torch.Tensor, words: torch.Tensor, near: int, far: int) -> torch.Tensor:
    """Shares [vocabulary]: 1 for the `near` nearest of the tokens that are `words`, and 0 from the `far`-th on."""
    order = nearness.masked_fill(~words, -math.inf).argsort(descending=True, stable=True)
    rank = torch.empty_like(order).scatter_(0, order, torch.arange(1, len(order) + 1, device=order.device))
    return ((far / rank).log() / math.log(far / near)).clamp(0, 1) * (words & (nearness > 0))


def _checked(words: Words) -> list[tuple[str, float]]:
    """Each word with its weight. A pandas Series of numbers counts as a mapping."""
    if isinstance(words, str):
        raise ValueError(f"Give the concept as a list of words, such as {words.replace(',', ' ').split()}.")
    if isinstance(words, pd.Series) and pd.api.types.is_numeric_dtype(words):
        words = words.to_dict()
    weighted = list(words.items()) if isinstance(words, Mapping) else [(word, 1.0) for word in words]
    if not weighted:
        raise ValueError("The concept is empty: give at least one word.")
    for word, weight in weighted:
        if not isinstance(word, str) or not word.strip():
            raise ValueError(f"Each concept word must be non-empty text, not {word!r}.")
        if not (isinstance(weight, Real) and math.isfinite(weight)):
            raise ValueError(f"The weight of {word!r} must be a finite number, not {weight!r}.")
    if max(weight for _, weight in weighted) <= 0:
        raise ValueError("A concept needs a word of positive weight. To steer away from one, pass it as `avoid=`.")
    return [(" ".join(word.split()), float(weight)) for word, weight in weighted]
