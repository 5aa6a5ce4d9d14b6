"""The concept kernel (Eq. 1), the potential that it senses (Eq. 2) and the field that it exerts (Eq. 4)."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import torch
from torch.nn.functional import normalize, pad

from .geometry import Geometry


class Kernel:
    """A concept as one direction among a model's tokens. Make one with `Substrate.kernel`."""

    def __init__(self, words: Sequence[str], tokenizer: Any, geometry: Geometry, vocabulary: int) -> None:
        self.words = _checked(words)
        self.geometry = geometry.name
        self._space, self._tokenizer = geometry, tokenizer
        self._used = [self._choose_pieces(word) for word in self.words]
        self.vector = normalize(torch.stack([self._blend(ids) for ids in self._used]).sum(0), dim=0)
        cosines = geometry.cosines(self.vector)
        self.field = pad(cosines, (0, vocabulary - len(cosines)))  # rows that are no token feel no force
        self.token_ids = [token for ids in self._used for token in ids]
        # Each token's cosine, as a share of what the concept's own tokens have on average.
        self.closeness = (self.field / self.field[self.token_ids].mean()).cpu().numpy()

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
            A row for each `token`, with its `cosine` to the kernel.
        """
        top = self.field[: len(self._tokenizer)].topk(min(count, len(self._tokenizer)))
        return pd.DataFrame({"token": self._spell(top.indices.tolist()), "cosine": top.values.tolist()})

    def pieces(self) -> pd.DataFrame:
        """How the concept's words became tokens.

        Returns:
            A row for each `word`: how the tokenizer would `split` it, and the tokens that are `used` for it.
        """
        split = [self._spell(self._split(word)) for word in self.words]
        return pd.DataFrame({"word": self.words, "split": split, "used": map(self._spell, self._used)})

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
        return f"Kernel({list(self.words)}, geometry={self.geometry!r})"

    def _spell(self, ids: list[int]) -> list[str]:
        return [self._tokenizer.decode([token], clean_up_tokenization_spaces=False) for token in ids]

    def _split(self, word: str) -> list[int]:
        ids = self._tokenizer.encode(" " + word, add_special_tokens=False)
        return [token for token, piece in zip(ids, self._spell(ids), strict=True) if piece.strip()]

    def _choose_pieces(self, word: str) -> list[int]:
        ids = self._split(word)
        if not ids or self._tokenizer.unk_token_id in ids:
            raise ValueError(f"The concept word {word!r} is not in this model's vocabulary.")
        if self.geometry == "paper":
            return ids[:1]
        # " Conductor" begins with " Con", which means nothing; " conductor" is one token.
        spellings = [ids, self._split(word.lower()), self._split(word.capitalize())]
        return min((known for known in spellings if self._tokenizer.unk_token_id not in known), key=len)

    def _blend(self, ids: list[int]) -> torch.Tensor:
        """One unit vector for a word. Long pieces say more about it than short ones, so they weigh more."""
        lengths = torch.tensor([len(piece.strip()) for piece in self._spell(ids)])
        vectors = self._space.tokens(ids)
        return normalize(lengths.to(vectors) @ vectors, dim=0)


def _checked(words: Sequence[str]) -> tuple[str, ...]:
    if isinstance(words, str):
        raise ValueError(f"Give the concept as a list of words, such as {words.replace(',', ' ').split()}.")
    words = tuple(words)
    if not words:
        raise ValueError("The concept is empty: give at least one word.")
    for word in words:
        if not isinstance(word, str) or not word.strip():
            raise ValueError(f"Each concept word must be non-empty text, not {word!r}.")
    return tuple(word.strip() for word in words)
