"""How likely whole texts are, as each community would read them."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from _semlenia_shared.matmul import fast_linear_layers

from .model import SRT, reading
from .modes import Mode

_BATCH_TOKENS = 512


def losses_by_community(
    model: SRT,
    texts: Sequence[list[int]],
    communities: Sequence[str | None] | None = None,
    mode: Mode | None = None,
    progress: bool = True,
) -> NDArray:
    """Each text's mean loss in nats [texts, communities], under all of the model's by default."""
    names = model.config.communities if communities is None else communities
    order, losses = np.argsort([-len(text) for text in texts], kind="stable"), np.empty((len(texts), len(names)))
    bar = tqdm(None, "reading", len(texts), unit="text", mininterval=2, delay=2, disable=not progress)
    with reading(model), fast_linear_layers(model.backbone), bar:
        while len(order):
            rows, order = np.split(order, [max(1, _BATCH_TOKENS // len(texts[order[0]]))])
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(texts[row]) for row in rows], True, -1)
            for column, name in enumerate(names):
                logits = model(ids.clamp_min(0), ids >= 0, community=name, mode=mode).logits
                for row, own in zip(rows, logits, strict=True):  # a text at a time stays in the processor's cache
                    following = torch.tensor(texts[row][1:], device=own.device)
                    losses[row, column] = torch.nn.functional.cross_entropy(own[: len(following)].float(), following)
            bar.update(len(rows))
    return losses
