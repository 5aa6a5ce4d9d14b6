"""Tokens as text, where one letter or emoji may be spread over several tokens."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

BROKEN = "\ufffd"  # what a decoder writes for bytes that are no whole character


class Speller:
    """Each token's piece of text is what it completes, so the first bytes of a character give nothing."""

    def __init__(self, tokenizer: Any, special: bool = True) -> None:
        options = {"skip_special_tokens": not special, "clean_up_tokenization_spaces": False}
        self._decode = cache(lambda ids: tokenizer.decode(list(ids), **options))
        self._plain = tokenizer.encode("a", add_special_tokens=False)[-1]

    def text(self, ids: Sequence[int], after: int) -> str:
        """What `ids` add to the token before them. Without that one, some tokenizers drop the first space."""
        whole = self._after(after, ids)
        return "".join(self.pieces(ids, after)) if BROKEN in whole else whole

    def pieces(self, ids: Sequence[int], after: int | None = None) -> list[str]:
        """A piece for each token."""
        *pieces, rest = self.follow(ids, self._plain if after is None else after)
        return [*pieces[:-1], pieces[-1] + rest] if pieces else []

    def follow(self, ids: Iterable[int], after: int) -> Iterable[str]:
        """Each token's piece as soon as it comes, and last whatever was left unfinished."""
        waiting: list[int] = []
        for token in ids:
            waiting.append(token)
            piece = self._mended(after, waiting)
            if piece.endswith(BROKEN):
                yield ""
            else:
                after, waiting = token if piece else after, []
                yield piece
        yield self._after(after, waiting)

    def _mended(self, after: int, ids: list[int]) -> str:
        """A byte-fallback decoder spoils a whole run of bytes for one bad one, so the good end is decoded alone."""
        for start in range(min(len(ids), 8)):
            if BROKEN not in (end := self._after(ids[start - 1] if start else after, ids[start:])):
                return self._after(after, ids[:start]) + end
        return self._after(after, ids)

    def _after(self, after: int, ids: Sequence[int]) -> str:
        lead = self._decode((after,))
        if BROKEN in lead or BROKEN in (whole := self._decode((after, *ids))):  # `after` may be a byte too
            lead, whole = self._decode((self._plain,)), self._decode((self._plain, *ids))
        return whole.removeprefix(lead)
