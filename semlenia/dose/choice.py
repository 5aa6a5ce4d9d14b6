"""Choosing among texts that are written side by side, by what the writing model itself makes of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from .topic import Lexicon

BEST_OF = 8
EVERY = 8  # tokens between two choices

# What a text earns, in nats a token, against its loss. They were chosen on SmolLM2-135M.
CONCEPT, SUBJECT = 1.0, 0.7  # for each nat by which the model leans to that vocabulary
NEW_WORD = 12.0  # for the first use of a word of the concept
REPEAT = 6.0  # is lost for each three tokens that came before
ARRIVAL = 1.0  # for a concept of one word or phrase, once the text has that itself
DOUBLED = 10.0  # is lost for each word that comes twice in a row, which no other merit can make up for


class Chooser:
    """Scores texts. The concepts' shares are [concepts, vocabulary], and the subject's [vocabulary].

    A text **leans** to a vocabulary by as much as the unsteered logits of its words stand above those of all words. A
    word that was forced in, or meant in another sense, does not make the model expect more of its kind.
    """

    def __init__(self, concepts: torch.Tensor, subject: torch.Tensor, lexicon: Lexicon) -> None:
        self._concepts, self._lexicon = concepts.numpy(), lexicon
        shares, words = torch.vstack([concepts, subject]), lexicon.words.float()
        self.vocabularies = len(shares)
        sizes = shares.sum(1, keepdim=True)
        self._contrasts = shares / sizes.clamp_min(1e-9) - (sizes > 0) * words / words.sum().clamp_min(1)

    def leanings(self, logits: torch.Tensor) -> torch.Tensor:
        """To each concept, and last to the subject [rows, concepts + 1]."""
        self._contrasts = self._contrasts.to(logits.device)
        return logits.float().clamp_min(-1e4) @ self._contrasts.T

    def scores(self, texts: Sequence[Sequence[NDArray]], weights: NDArray) -> pd.DataFrame:
        """A row for each text, which is its tokens with the leanings and the loss at each.

        `weights` [steps, concepts] say how much each concept is wanted at each step.
        """
        weights = weights[: max(len(text[0]) for text in texts)]
        parts = pd.DataFrame([self._parts(tokens, leanings, loss, weights) for tokens, leanings, loss in texts])
        return parts.assign(score=parts["concept"] + parts["subject"] - parts["loss"] - parts["repeats"])

    def _parts(self, tokens: NDArray, leanings: NDArray, loss: NDArray, weights: NDArray) -> dict[str, float]:
        whole = np.flatnonzero(self._lexicon.whole_in(tokens))
        first = whole[np.unique(tokens[whole], return_index=True)[1]]
        earned = CONCEPT * leanings[:, :-1]
        part = len(tokens) / len(weights)  # or a text that ended right after such a word would be worth the most
        earned[first] += part * NEW_WORD * self._concepts[:, tokens[first]].T
        earned += ARRIVAL * np.array([bool(name and self._lexicon.has(name, tokens)) for name in self._lexicon.names])
        triples = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
        repeats = REPEAT * (len(triples) - len({*triples})) / len(tokens)
        return {
            "concept": (weights[: len(tokens)] * earned).sum(1).mean(),
            "subject": SUBJECT * leanings[:, -1].mean(),
            "loss": loss.mean(),
            "repeats": repeats + DOUBLED * self._lexicon.doubled(tokens),
        }


def parents(scores: pd.DataFrame) -> NDArray[np.int64]:
    """Which text each goes on from: the best quarter stay, and take turns to replace the others."""
    order = np.argsort(-scores["score"].to_numpy(), kind="stable")
    chosen = np.empty_like(order)
    chosen[order] = np.resize(order[: max(len(order) // 4, 1)], len(order))
    return chosen


def seeds(seed: int, count: int) -> list[int]:
    """The seed, and others that no neighbouring seed shares."""
    return [seed, *(np.random.SeedSequence(seed).generate_state(count - 1, np.uint64) >> 1).tolist()]
