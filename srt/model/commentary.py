"""Bridges and commentaries as text, and the search for the sign that raised r̂."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from _semlenia_shared.words import WORD

from ..data.synthetic import phase
from .backbone import padded, reading
from .modes import Mode
from .slots import Writer
from .tokens import Tokens

if TYPE_CHECKING:
    from .outputs import Generation
    from .transformer import SRT

FRAME = "My view of {}"  # r̂ at the end of this says whether a sign is one that people take sides on
_CANDIDATES = 12
_ORDERS = {"1": "the thing is disputed", "2": "the word marks who is speaking", "3": "the word itself is fought over"}
_POSITIONS = {
    "pre-bifurcation": "The model finds no dispute over it",
    "near-critical": "The model cannot tell whether it is contested",
    "post-bifurcation": "The model finds it contested",
}


def sign_r_hat(model: SRT, signs: Sequence[str]) -> NDArray:
    """How contested each sign is. It is NaN if the model has no r̂ to show."""
    ids, mask = padded([Tokens(model.tokenizer, FRAME.format(sign.strip().lower())).ids for sign in signs], "left")
    with reading(model):
        return model(ids, mask, logits_to_keep=1).r_hat[:, -1].cpu().numpy()


def rises(text: Tokens, r_hat: NDArray) -> list[str]:
    """Each content word, and each two in a row, by how far r̂ rises over it, the furthest first."""
    words = [word for word in WORD.finditer(text.text) if word[0].lower() not in ENGLISH_STOP_WORDS]
    spans = [word.span() for word in words if len(word[0]) > 2]
    spans += [(a.start(), b.end()) for a, b in pairwise(words) if text.text[a.end() : b.start()] in (" ", "-")]
    starts, ends = np.reshape(spans, (-1, 2)).T
    levels = np.nan_to_num(np.r_[r_hat[:1], r_hat])
    gains = levels[text.last(ends) + 1] - levels[text.first(starts)]
    order = np.lexsort([starts - ends, -gains])
    return list(dict.fromkeys(text.text[starts[place] : ends[place]] for place in order))


def chief_sign(model: SRT, text: Tokens, r_hat: NDArray) -> str | None:
    """Of the words over which r̂ rose most, the one that is most contested on its own."""
    candidates = rises(text, r_hat)[:_CANDIDATES]
    return candidates[np.nan_to_num(sign_r_hat(model, candidates)).argmax()] if candidates else None


def bridges(writer: Writer, signs: Sequence[str], communities: Sequence[str]) -> list[str]:
    """Each has the sign and how contested it is, each side's chain and figure, where they part, and what they share."""
    sides, texts = writer.sides(signs, communities), []
    shared = writer.shared("bridge", signs, sides)
    for sign, r_hat, own, slots in zip(signs, sign_r_hat(writer.model, signs), sides, shared, strict=True):
        lines = [f"Sign: {sign}.", *_position(r_hat)]
        if r_hat < 0:
            lines[-1] += " So the readings below may be invented."
        lines += [f"{side.community}: {', then '.join(side.links)}. It calls up {side.figure}." for side in own]
        texts.append("\n".join([*lines, f"Parting: {slots['Parting']}.", f"Ground: {slots['Ground'].rstrip('.')}."]))
    return texts


def commentaries(writer: Writer, signs: Sequence[str]) -> list[str]:
    """Each under the headings of section 5.3.3."""
    sides, texts = writer.sides(signs, writer.model.config.communities), []
    shared = writer.shared("commentary", signs, sides)
    for sign, r_hat, own, slots in zip(signs, sign_r_hat(writer.model, signs), sides, shared, strict=True):
        order = slots["Order"]
        lines = [
            f"Sign: {sign}.",
            *_position(r_hat),
            f"Interpretants: {'; '.join(f'{side.community}, {link}' for side in own for link in side.links[:1])}.",
            f"Figures: {'; '.join(side.figure for side in own)}.",
            f"Order: {order}, {_ORDERS[order]}." if order in _ORDERS else f"Order: {order}.",
            f"Ideologies: {slots['Ideologies'].rstrip('.')}.",
        ]
        texts.append("\n".join(lines))
    return texts


def comment(writer: Writer, sign: str, in_text: NDArray) -> str:
    """A commentary, given r̂ at each token of the text. It has readings only if the model can write them, and if r̂
    finds the sign contested, or is unsure of the sign and finds the text contested.
    """
    (r_hat,) = sign_r_hat(writer.model, [sign])
    low, high = writer.model.config.mode.regime_bounds
    calm = r_hat < (low if (in_text > high).any() else high)
    if "completeness" in writer.model.config.learned and not calm:
        return commentaries(writer, [sign])[0]
    return "\n".join([f"Sign: {sign}.", *_position(r_hat)])


def on_text(model: SRT, text: Tokens, r_hat: NDArray, mode: Mode) -> str | None:
    """What the reflexive mode adds: a commentary, if r̂ came near the threshold or passed it."""
    sign = chief_sign(model, text, r_hat) if (r_hat >= mode.regime_bounds[0]).any() else None
    return sign and comment(Writer(model), sign, r_hat)


def on_generation(model: SRT, result: Generation) -> list[str | None]:
    """The same for each row, with its prompt. Decoded text may not have the tokens that were drawn, so it is reread."""
    texts = [Tokens(model.tokenizer, own) for own in model.tokenizer.batch_decode(result.sequences, True)]
    return [on_text(model, text, r_hat_of(model, text), result.mode) if text.text.strip() else None for text in texts]


def r_hat_of(model: SRT, text: Tokens) -> NDArray:
    """r̂ at each token, with the community inferred."""
    with reading(model):
        return model(*padded([text.ids]), logits_to_keep=1).r_hat[0].cpu().numpy()


def _position(r_hat: float) -> list[str]:
    if math.isnan(r_hat):
        return []
    return [f"Position: {phase(r_hat)}. {_POSITIONS[phase(r_hat)]} (r̂ = {r_hat:+.2f})."]
