"""Which of a model's tokens belong to a concept, and which to a prompt's subject."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
import regex
import torch

from _semlenia_shared.words import WORD

from ..method.kernel import Kernel, by_rank
from .keywords import is_content
from .rule import Hold
from .topic import Lexicon, Name

if TYPE_CHECKING:
    from ..engine.substrate import Substrate


_NEUTRAL = ("thing", "people", "way", "time", "idea", "place")
_LISTED = 12  # of a concept's words, the most that are shown to the model
_SUBJECT_WORDS = 24
_ROLES = ("system", "user", "assistant", "model")
_AS_IS = {"clean_up_tokenization_spaces": False}
_PLURALS = ("s", "es")
_LEXICONS: WeakKeyDictionary[Any, Lexicon] = WeakKeyDictionary()
_NEARNESS: WeakKeyDictionary[Kernel, torch.Tensor] = WeakKeyDictionary()


def concept_shares(substrate: Substrate, kernel: Kernel, hold: Hold) -> torch.Tensor:
    """A word is near a concept if its vector is, and if the model would add it to a list of the concept's words.

    The list settles which sense is meant: after "chess, pawn", a queen is no bee.
    """
    words = lexicon(substrate, [kernel]).words
    if kernel not in _NEARNESS:
        listed = sorted(kernel.words, key=lambda word: -kernel.weights[word])[:_LISTED]
        added = _next_in_list(substrate, listed) - _next_in_list(substrate, _NEUTRAL) / 2
        _NEARNESS[kernel] = _standard(kernel.field.cpu(), words) + _standard(added, words)
    return by_rank(_NEARNESS[kernel], words, hold.near, hold.far)


def subject_shares(substrate: Substrate, like: Kernel, hold: Hold, prompt: Sequence[int]) -> torch.Tensor:
    """The words around the prompt's own. No model is run, since `steering` meets a prompt only inside `generate`."""
    if not (own := subject_words(substrate.tokenizer, prompt)):
        return torch.zeros(len(like.field))
    kernel = substrate.kernel(own, like.geometry)
    return by_rank(kernel.field.cpu(), lexicon(substrate, [kernel]).words, hold.near, hold.far)


def subject_words(tokenizer: Any, prompt: Sequence[int]) -> list[str]:
    """The last content words. Special tokens part a chat's turns, and only the last turn that has any is read."""
    special = {*tokenizer.all_special_ids, *(n for n, one in tokenizer.added_tokens_decoder.items() if one.special)}
    turns = [tokenizer.decode(list(ids), **_AS_IS) for marks, ids in groupby(prompt, special.__contains__) if not marks]
    for turn in reversed(turns):
        text = re.sub(rf"^\s*({'|'.join(_ROLES)})\s*(\n|$)", "", turn)
        known = (word for word in WORD.findall(text)[::-1] if is_content(word) and _is_known(tokenizer, word))
        if words := list(dict.fromkeys(known))[:_SUBJECT_WORDS]:
            return words
    return []


def _is_known(tokenizer: Any, word: str) -> bool:
    return tokenizer.unk_token_id not in tokenizer.encode(" " + word, add_special_tokens=False)


def lexicon(substrate: Substrate, kernels: Sequence[Kernel]) -> Lexicon:
    """Only a token that begins a word is pushed, or words would break up. The kernels' own words are always whole."""
    tokenizer, extra = substrate.tokenizer, len(kernels[0].field) - len(substrate.tokenizer)
    if tokenizer not in _LEXICONS or len(_LEXICONS[tokenizer].words) != len(tokenizer):
        lead = tokenizer.encode("a", add_special_tokens=False)[-1]  # alone, some tokens lose their space
        pairs = tokenizer.batch_decode(np.c_[[lead] * len(tokenizer), range(len(tokenizer))], **_AS_IS)
        start = len(tokenizer.decode([lead], **_AS_IS))
        pieces = [pair[start:] for pair in pairs]
        begins = torch.tensor([*map(_begins_word, pieces)])
        _LEXICONS[tokenizer] = Lexicon(begins, np.array([*map(_goes_on, pieces)]), np.array(pieces, object))
    words = torch.nn.functional.pad(_LEXICONS[tokenizer].words, (0, extra))
    goes_on = np.pad(_LEXICONS[tokenizer].goes_on, (0, max(extra, 0)))
    for kernel in kernels:
        words[given_tokens(tokenizer, kernel)], goes_on[kernel.token_ids] = True, False
    spelt = [ids for kernel in kernels for ids in kernel.spellings if _leads(tokenizer, ids[0])]
    halves = {(ids[0], ids[1]) for ids in spelt if ids[:1] not in spelt}  # "vine" may be given beside "vineyard"
    spelling = np.append(_LEXICONS[tokenizer].pieces, [""] * extra)
    return Lexicon(words, goes_on[: len(words)], spelling, tuple(sorted(halves)), tuple(map(_name, kernels)))


def _name(kernel: Kernel) -> Name | None:
    if len(kernel.words) > 1:
        return None
    return Name(kernel.spellings[0], regex.compile(rf"\b{regex.escape(kernel.words[0])}(e?s)?\b", regex.IGNORECASE))


def given_tokens(tokenizer: Any, kernel: Kernel) -> list[int]:
    """The tokens that begin the kernel's own words."""
    return [token for token in kernel.token_ids if kernel.closeness[token] > 0 and _leads(tokenizer, token)]


def _goes_on(piece: str) -> bool:
    return piece == "-" or (piece[:1].lower() != piece[:1].upper() and piece not in _PLURALS)


def _leads(tokenizer: Any, token: int) -> bool:
    return tokenizer.decode([token, token], **_AS_IS).count(" ") > 0


def _begins_word(piece: str) -> bool:
    """Scripts with no letter case, such as Chinese, may have no spaces either."""
    word = piece.strip()
    begins = piece[:1] == " " or (bool(word) and unicodedata.category(word[0]) == "Lo")
    return begins and word[:1].isalpha() and not WORD.sub("", word) and is_content(word)


def _next_in_list(substrate: Substrate, words: Sequence[str]) -> torch.Tensor:
    """Each token's log-probability of coming next, over a few orders of the list."""
    lists = (", ".join([*words[start:], *words[:start]]) for start in range(min(3, len(words))))
    read = (substrate.read(substrate.encode(f"Keywords: {one},")[: substrate.context])[0][-1] for one in lists)
    return torch.stack([logits.log_softmax(-1) for logits in read]).mean(0).cpu()


def _standard(values: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
    return (values - values[words].mean()) / values[words].std(correction=0).clamp_min(1e-6)
