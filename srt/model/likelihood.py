"""How likely texts are, as each community would read them."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor

from _semlenia_shared.models.layers import context_of
from _semlenia_shared.models.matmul import fast_linear_layers

from .backbone import batches, padded, reading
from .modes import Mode
from .outputs import Output
from .tokens import Tokens
from .transformer import SRT, even

MAX_CHARACTERS = 1_000_000
_BATCH_TOKENS = 512
AT_ONCE = 8  # tokens whose probabilities stay in the processor's cache


class Trace(NamedTuple):
    """One text, token by token."""

    losses: NDArray  # [tokens, communities], in nats
    divergence: NDArray  # of what the communities expect next: Jensen–Shannon's, in nats
    r_hat: NDArray  # the mean over the communities' readings; NaN if the model has none to show


def losses_by_community(
    model: SRT,
    texts: Sequence[list[int]],
    communities: Sequence[str | None] | None = None,
    mode: Mode | None = None,
    progress: bool = True,
) -> NDArray:
    """Each text's mean loss after its first token [texts, communities], under all of the model's by default."""
    names = model.config.communities if communities is None else communities
    losses = np.empty((len(texts), len(names)))
    with reading(model), fast_linear_layers(model.backbone):
        for rows, ids, mask in batches(texts, _BATCH_TOKENS, progress):
            for column, name in enumerate(names):
                logits = model(ids, mask, community=name, mode=mode).logits
                for row, own in zip(rows, logits, strict=True):  # a text at a time stays in the processor's cache
                    following = torch.tensor(texts[row][1:], device=own.device)
                    losses[row, column] = torch.nn.functional.cross_entropy(own[: len(following)].float(), following)
    return losses


def read_texts(
    model: SRT,
    texts: Sequence[str],
    names: Sequence[str] | None = None,
    mode: Mode | str | None = None,
    progress: bool = True,
) -> tuple[list[Tokens], list[Trace]]:
    """A user's texts, of any length: a long one is read in pieces. A missing or blank one has an empty trace."""
    names = model.config.communities if names is None else names
    if isinstance(texts, str | pd.DataFrame | set) or not hasattr(texts, "__len__"):
        raise TypeError("Give a list of texts, or one column of a frame.")
    read, size = [], int(min(_BATCH_TOKENS, context_of(model.backbone)))
    for number, text in enumerate(texts.values() if isinstance(texts, Mapping) else texts):
        text = "" if pd.isna(text) is True else text
        if not isinstance(text, str) or len(text) > MAX_CHARACTERS:
            raise ValueError(f"Text {number} must be a string of at most {MAX_CHARACTERS:,} characters.")
        read.append(Tokens(model.tokenizer, text.strip()))
    pieces = [[own.ids[at : at + size] for at in range(0, len(own.ids) * bool(own.text), size)] for own in read]
    each = iter(traces(model, [piece for own in pieces for piece in own], names, mode, progress))
    empty = Trace(np.empty((0, len(names))), np.empty(0), np.empty(0))
    return read, [Trace(*map(np.concatenate, zip(empty, *islice(each, len(own)), strict=True))) for own in pieces]


def traces(
    model: SRT, texts: Sequence[list[int]], names: Sequence[str], mode: Mode | str | None, progress: bool
) -> list[Trace]:
    """A trace for each text's ids."""
    found = dict[int, Trace]()
    with reading(model), fast_linear_layers(model.backbone, None if sum(map(len, texts)) > _BATCH_TOKENS else {}):
        first = opening(model, names, mode)
        for rows, ids, mask in batches(texts, _BATCH_TOKENS // len(even(names)), progress):
            output = as_each(model, ids, mask, names, mode)
            for place, row in enumerate(rows):
                own = slice(place, None, len(rows)), slice(len(texts[row]))
                found[row] = trace_of(texts[row], first, output.logits[own], output.r_hat[own])
    return [found[row] for row in range(len(texts))]


def as_each(model: SRT, ids: Tensor, mask: Tensor, names: Sequence[str], mode: Mode | str | None) -> Output:
    """One pass over a batch as the first community reads it, then the same rows as the next does, and so on."""
    each = [name for name in even(names) for _ in ids]
    return model(ids.repeat(len(names), 1), mask.repeat(len(names), 1), community=each, mode=mode)


def opening(model: SRT, names: Sequence[str], mode: Mode | str | None) -> Tensor:
    """Log-probabilities of a first token [communities, vocabulary], which are those after the end of another text."""
    start = next(one for one in (model.tokenizer.eos_token_id, model.tokenizer.bos_token_id, 0) if one is not None)
    return as_each(model, *padded([[start]]), names, mode).logits[:, 0].float().log_softmax(-1)


def trace_of(ids: list[int], first: Tensor, logits: Tensor, r_hat: Tensor) -> Trace:
    """From the `opening`, and each community's logits [communities, tokens, vocabulary] and r̂."""
    losses, apart = [-first[:, ids[:1]]], []
    for start in range(0, len(ids), AT_ONCE):
        log_p, following = logits[:, start : start + AT_ONCE].float().log_softmax(-1), ids[start + 1 :][:AT_ONCE]
        losses.append(-log_p[:, range(len(following)), following])
        p = log_p.exp()
        mean, entropy = p.mean(0), -torch.linalg.vecdot(p, log_p.clamp_(-99)).mean(0)
        apart.append(-torch.linalg.vecdot(mean, mean.clamp_min(1e-30).log()) - entropy)
    parts = torch.cat(losses, 1).T, torch.cat(apart).clamp_min(0), r_hat.mean(0)
    return Trace(*(part.cpu().numpy() for part in parts))
