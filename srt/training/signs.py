"""Teaching r̂ which signs are contested, from labels that the corpus itself gave."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import torch
from sklearn.linear_model import Ridge

from _semlenia_shared.words import WORD

from ..model import SRT
from .communities import tilt_of
from .states import States

_PENALTY = 2.0  # for each sign. The labels are noisy, and say as much of these authors as of the words


def sign_rows(tokenizer: Any, texts: Sequence[str], read: States, signs: Container[str]) -> pd.DataFrame:
    """Find the state at the end of each use of some signs.

    Args:
        tokenizer: the backbone's.
        texts, read: some texts, and the states of their first tokens.
        signs: words in lower case.

    Returns:
        A row for each use: its `sign`, the number of its `text`, and its `row` of `read`.
    """
    encoded = tokenizer(list(texts), return_offsets_mapping=True, split_special_tokens=True, verbose=False)
    found = []
    for number, (text, offsets) in enumerate(zip(texts, encoded["offset_mapping"], strict=True)):
        words = [word for word in WORD.finditer(text) if word[0].lower() in signs]
        lasts = np.searchsorted(np.maximum.accumulate([end for _, end in offsets]), [word.end() for word in words])
        start, length = int(read.starts[number]), int(read.lengths[number])
        found += [(word[0].lower(), number, start + at) for word, at in zip(words, lasts, strict=True) if at < length]
    return pd.DataFrame(found, columns=["sign", "text", "row"])


@torch.no_grad()
def summaries(model: SRT, read: States, uses: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, torch.Tensor]]:
    """Text by text: its `uses`, and what r̂ is read from at each."""
    tilt = tilt_of(model)
    for text, own in uses.groupby("text"):
        start, counts = int(read.starts[text]), torch.arange(1, int(read.lengths[text]) + 1, device=tilt.centre.device)
        summary, _ = tilt.summary(read.states[None, start : start + len(counts)], counts[None] > 0, counts[None], 0.0)
        yield own, summary[0, (own["row"] - start).tolist()].cpu()


@torch.no_grad()
def learn_signs(model: SRT, read: States, uses: pd.DataFrame, r: pd.Series) -> None:
    """Fit r̂ so that its mean over a sign's uses is that sign's r.

    Args:
        model: one that `learn_communities` has trained.
        read, uses: states, and the rows of them from `sign_rows`.
        r: by sign, such as from `srt.data.evidence.polarization_of`. Other signs are left out.
    """
    head, uses = tilt_of(model).signs, uses[uses["sign"].isin(r.index)]
    codes, signs = pd.factorize(uses["sign"])
    sums = torch.zeros(len(signs), head.in_features)
    for own, summary in summaries(model, read, uses.assign(code=codes)):
        sums.index_add_(0, torch.tensor(own["code"].tolist()), summary)
    fitted = Ridge(_PENALTY * len(signs)).fit(sums.numpy() / np.bincount(codes)[:, None], r[signs])
    head.weight.copy_(torch.tensor(fitted.coef_)), head.bias.fill_(fitted.intercept_)
    model.config = model.config.model_copy(update={"learned": sorted({*model.config.learned, "r"})})
