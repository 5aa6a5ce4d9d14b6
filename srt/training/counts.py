"""What training counts before its first step: each community's words, and the tokens that its softmax runs over."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pandas as pd
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn.functional import linear

from ..model import SRT
from .examples import Example

_DAMPING = 0.7  # an author's n texts with a token count n ** 0.7, so that pet words do not pass for a community's
_SMOOTHING = 2.0


class Counts:
    """In how many of each community's texts each token occurs."""

    def __init__(self, examples: Sequence[Example], names: list[str], vocabulary: int) -> None:
        spoken = [(one.group, names.index(str(one.community)), {*one.ids}) for one in examples if one.is_spoken]
        self._groups = pd.Index(dict.fromkeys(group for group, _, _ in spoken))
        rows = self._groups.get_indexer([group for group, _, _ in spoken]).repeat([len(ids) for *_, ids in spoken])
        columns = np.array([side * vocabulary + token for _, side, ids in spoken for token in ids], int)
        size = len(self._groups) + 1, len(names) * vocabulary  # the last row is empty, for any other group
        self._own = csr_array((np.ones(len(rows), np.float32), (rows, columns)), size).power(_DAMPING)
        self._total = torch.tensor(self._own.sum(0)).view(1, len(names), vocabulary)

    def odds(self, without: Sequence[str] = ()) -> Tensor:
        """Log-odds [1, communities, vocabulary], or else a row for each group, which is left out of its own.

        A text that was counted would look far more like its community than any new one will, and training would learn
        to trust the counts too much.
        """
        counts, (groups, rows) = self._total, np.unique(self._groups.get_indexer(without), return_inverse=True)
        if len(without):
            counts = counts - torch.tensor(self._own[groups].toarray()).view(-1, *counts.shape[1:])
        shares = counts.sum(2, keepdim=True) / counts.sum((1, 2), keepdim=True).clamp_min(1)
        odds = ((counts + _SMOOTHING) / (shares * counts.sum(1, keepdim=True) + _SMOOTHING)).log()
        odds = odds - (shares * odds).sum(1, keepdim=True)
        return odds[rows] if len(without) else odds


class Candidates:
    """A stand-in for the whole vocabulary, whose softmax would take most of a small model's training time.

    It is a batch's own tokens, the commonest of the corpus, and a sample of the rest that is weighted to stand for all.
    """

    def __init__(self, examples: Sequence[Example], vocabulary: int, size: int, device: torch.device) -> None:
        uses = torch.tensor([token for one in examples for token in one.ids]).bincount(minlength=vocabulary)
        self._common, self._drawn, self._device = torch.zeros(vocabulary, dtype=torch.bool), size // 2, device
        self._common[uses.argsort(descending=True, stable=True)[: size // 2]] = True

    def draw(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """Tokens in rising order, and the logarithm of how many each stands for."""
        stands_for = self._common.float().index_fill(0, torch.tensor([n for one in examples for n in one.ids]), 1)
        rest = (stands_for == 0).nonzero()[:, 0]
        stands_for[rest[torch.randperm(len(rest))[: self._drawn]]] = max(1, len(rest) / self._drawn)
        tokens = stands_for.nonzero()[:, 0]
        return tokens.to(self._device), stands_for[tokens].log().to(self._device)


@contextmanager
def practising(model: SRT, odds: Tensor | None, tokens: Tensor | None) -> Iterator[None]:
    """For the duration, each row of a batch has `odds` of its own, and only `tokens` get logits."""
    own, head = model.semiotic, model.backbone.get_output_embeddings()
    usual, forward = own.communities.odds, vars(head).get("forward")
    own.communities.odds = usual if odds is None else odds.to(usual)
    if tokens is not None:
        rows = tokens.to(head.weight.device)
        weight, bias = head.weight[rows], None if head.bias is None else head.bias[rows]
        own.among, head.forward = tokens, lambda states: linear(states.to(weight.device), weight, bias)
    try:
        yield
    finally:
        own.communities.odds, own.among = usual, slice(None)
        vars(head).pop("forward", None)
        if forward:  # accelerate's, in a model that is spread over devices
            head.forward = forward
