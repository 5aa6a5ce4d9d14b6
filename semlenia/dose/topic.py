"""A topic is a share of each token. It is both what the dose rule senses, and where it pushes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
import torch
from numpy.typing import NDArray

from ..method.devices import sent
from ..method.senses import Prefixes
from .rule import MEMORY

_RECENT = 80  # tokens, within which a word counts as used
_UNTIL_NAMED = 0.75  # the part of the push that other words get while none of the given ones is among those tokens
_UNTIL_ARRIVED = 0.3  # the same for a concept that is one word or phrase, until that itself is in the text
_PATIENCE = 40  # tokens of waiting for it, after which it may be twice as implausible as other words
_JUST_WRITTEN = 3  # tokens that get no push, or a word would be doubled
_DOUBLED = regex.compile(r"\b(\p{L}+) \1\b", regex.IGNORECASE)


class Name(NamedTuple):
    """A concept that is a single word or phrase, for which no neighbour will do."""

    tokens: list[int]
    pattern: regex.Pattern[str]  # finds it in a text


@dataclass(frozen=True)
class Lexicon:
    """What tokens are as parts of words. Each mask is [vocabulary], on the CPU."""

    words: torch.Tensor  # begins a content word
    goes_on: NDArray[np.bool_]  # makes another word of the one before it, as "ving" does of " star"
    pieces: NDArray[np.object_]  # each token's own text
    halves: tuple[tuple[int, int], ...] = ()  # the first two tokens of each given word that has several
    names: tuple[Name | None, ...] = ()  # for each concept

    def whole(self, tokens: NDArray, following: NDArray) -> NDArray[np.bool_]:
        """Whether each token is the word that it stands for: neither " star" in "starving" nor " cell" for "cellar"."""
        whole = ~self.goes_on[following] & ~np.isin(tokens, [first for first, _ in self.halves])
        for first, second in self.halves:
            whole |= (tokens == first) & (following == second)
        return whole

    def whole_in(self, text: NDArray) -> NDArray[np.bool_]:
        """The same for each token of a text. Nothing follows the last one, which counts as whole."""
        return np.append(self.whole(text[:-1], text[1:]), True)

    def has(self, name: Name, text: NDArray) -> bool:
        """Whether a text's tokens spell the name, in any letter case."""
        return bool(name.pattern.search("".join(self.pieces[text])))

    def doubled(self, text: NDArray) -> int:
        """How many words come twice in a row, as in "castle castle"."""
        return len(_DOUBLED.findall("".join(self.pieces[text])))


class Topic:
    """`shares_for` gives each token's share [vocabulary], on the CPU, for a prompt's ids.

    `given` are the tokens that begin the words which the user gave, if any. The more concepts there are, the harder it
    is to name them all, and so the less goes to other words until then.
    """

    def __init__(
        self,
        shares_for: Callable[[tuple[int, ...]], torch.Tensor],
        lexicon: Lexicon,
        given: list[int],
        reuse: float,
        plausible: float,
        concepts: int,
    ) -> None:
        self._shares_for, self._reuse, self._plausible = lru_cache(1024)(shares_for), reuse, plausible
        self._lexicon, self._given, self._until_named = lexicon, given, _UNTIL_NAMED / concepts**2
        self._name = next((name for name in lexicon.names if name and name.tokens[0] in given), None)

    def potential(self, prefixes: Prefixes) -> NDArray[np.float32]:
        """A fading mean of the written words' shares. A token counts once the next one shows which word it is."""
        tokens = prefixes.tokens
        if prefixes.before is None or tokens.shape[1] < 2:
            return np.zeros(len(tokens), np.float32)
        last = self._shares(prefixes).numpy()[np.arange(len(tokens)), tokens[:, -2]]
        sensed = last * self._lexicon.whole(*tokens[:, -2:].T)
        return prefixes.before + (sensed * ~self._awaiting(tokens) - prefixes.before) / MEMORY

    def field(self, prefixes: Prefixes) -> torch.Tensor:
        """The shares, less for words just used, and none for one that is implausible or would repeat a pair.

        Right after a word of the topic there is a rest, or "ship" would be followed by "boat". The push on a given word
        was for that word, so a piece that would make another of it gives the push back, and one that it lacks gets it.
        """
        logits, text = prefixes.logits, np.hstack([prefixes.prompt, prefixes.tokens])
        shares, recent = self._shares(prefixes), prefixes.tokens[:, -_RECENT:]
        ready = (1 - 2 * shares.gather(1, torch.from_numpy(text[:, -1:]))).clamp_min(0)
        field, named = shares * ready, np.isin(recent, self._given)
        named[:, :-1] &= self._lexicon.whole(recent[:, :-1], recent[:, 1:])
        if self._given and (unnamed := ~named.any(1)).any():
            field[torch.as_tensor(unnamed)] *= self._until_named
            field[:, self._given] = shares[:, self._given] * ready
        if self._name and (awaiting := torch.from_numpy(self._awaiting(prefixes.tokens))).any():
            field[awaiting] = _UNTIL_ARRIVED * (shares * ready)[awaiting]
            field[awaiting, self._name.tokens[0]] = ready[awaiting, 0]
        field.scatter_(1, torch.from_numpy(recent[:, -_JUST_WRITTEN:]), 0)
        if self._reuse < 1:
            field.scatter_reduce_(1, torch.from_numpy(recent), field.new_full(recent.shape, self._reuse), "prod")
        rows, places = np.nonzero(text[:, :-1] == text[:, -1:])
        field[rows, text[rows, places + 1]] = 0
        behind = logits.amax(-1, keepdim=True) - logits
        if self._name:  # a rare word may be plausible nowhere, so the longer it is awaited, the less that counts
            waited = self._awaiting(prefixes.tokens) * prefixes.tokens.shape[1] / _PATIENCE
            behind[:, self._name.tokens[0]] /= sent(1 + waited.astype(np.float32), logits.device)
        field = sent(field, logits.device).mul_(behind <= self._plausible)
        if (open_word := named[:, -1:].any(1)).any():
            goes_on = sent(self._lexicon.goes_on, field.device)
            field.sub_((sent(open_word, field.device)[:, None] & goes_on).to(field.dtype))
            for first, second in self._lexicon.halves:
                field[:, second] += sent(open_word & (text[:, -1] == first), field.device)
        if self._name:
            self._finish(self._name.tokens, prefixes.tokens, field)
        return field

    def _awaiting(self, texts: NDArray) -> NDArray[np.bool_]:
        """Which texts still lack the concept's name. Its neighbours are no dose until it has come."""
        if not self._name:
            return np.zeros(len(texts), bool)
        return np.array([not self._lexicon.has(self._name, text) for text in texts], bool)

    def _finish(self, name: list[int], texts: NDArray, field: torch.Tensor) -> None:
        """Where a text that lacks the name ends in a part of it, the whole push goes to the name's next token."""
        for begun in range(1, min(len(name), texts.shape[1] + 1)):
            rows = np.flatnonzero((texts[:, -begun:] == name[:begun]).all(1))
            rows = rows[self._awaiting(texts[rows])].tolist()
            field[rows] = 0
            field[rows, name[begun]] = 1

    def _shares(self, prefixes: Prefixes) -> torch.Tensor:
        prompts = prefixes.prompt
        if (prompts == prompts[0]).all():
            return self._shares_for(tuple(prompts[0].tolist())).expand(len(prompts), -1)
        return torch.stack([self._shares_for(tuple(prompt)) for prompt in prompts.tolist()])
