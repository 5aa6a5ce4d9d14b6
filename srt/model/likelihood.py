"""How likely texts are, as each community would read them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor
from tqdm import tqdm

from _semlenia_shared.models.matmul import fast_linear_layers

from .backbone import context_of, padded
from .modes import Mode
from .tokens import Tokens
from .transformer import SRT, even, reading

MAX_CHARACTERS = 1_000_000
_BATCH_TOKENS = 512


class Trace(NamedTuple):
    """One text, token by token."""

    losses: NDArray  # [tokens, communities], in nats
    divergence: NDArray  # of what the communities expect next: Jensen–Shannon's, in nats
    r_hat: NDArray  # under their even blend; NaN if the model has none to show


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
        for rows, ids, mask in _batches(texts, progress):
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
    """Nothing precedes a first token, so its loss is that after the end of another text."""
    tokenizer, blend, found = model.tokenizer, even(names), dict[int, Trace]()
    start = next(one for one in (tokenizer.eos_token_id, tokenizer.bos_token_id, 0) if one is not None)
    with reading(model), fast_linear_layers(model.backbone, None if sum(map(len, texts)) > _BATCH_TOKENS else {}):
        opening = model(torch.tensor([[start]] * len(names)), community=list(names), mode=mode).logits[:, 0]
        opening = opening.float().log_softmax(-1).cpu()
        for rows, ids, mask in _batches(texts, progress):
            mean, entropy, losses = torch.zeros(()), torch.zeros(()), []
            for name, first in zip(names, opening, strict=True):
                log_p = model(ids, mask, community=name, mode=mode).logits.float().log_softmax(-1)
                later = log_p[:, :-1].gather(2, ids[:, 1:, None].to(log_p.device))[..., 0].cpu()
                losses.append(-torch.cat([first[ids[:, :1]], later], 1))
                mean, entropy = mean + (p := log_p.exp()), entropy - torch.linalg.vecdot(p, log_p.clamp_(-99))
            mean /= len(names)
            apart = -torch.linalg.vecdot(mean, mean.clamp_min(1e-30).log()) - entropy / len(names)
            r_hat = torch.full(ids.shape, torch.nan)
            if model.shows_r_hat:
                r_hat = model(ids, mask, community=blend, mode=mode, logits_to_keep=1).r_hat
            parts = [part.cpu().numpy() for part in (torch.stack(losses, -1), apart.clamp_min(0), r_hat)]
            found |= {row: Trace(*(part[n, : len(texts[row])] for part in parts)) for n, row in enumerate(rows)}
    return [found[row] for row in range(len(texts))]


def _batches(texts: Sequence[list[int]], progress: bool) -> Iterator[tuple[NDArray, Tensor, Tensor]]:
    """The numbers of texts of like length, their ids and their mask."""
    order = np.argsort([-len(text) for text in texts], kind="stable")
    with tqdm(None, "reading", len(texts), unit="text", mininterval=2, delay=2, disable=not progress) as bar:
        while len(order):
            rows, order = np.split(order, [max(1, _BATCH_TOKENS // len(texts[order[0]]))])
            yield rows, *padded([texts[row] for row in rows])
            bar.update(len(rows))
