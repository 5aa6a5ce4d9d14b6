"""What an SRT, or its bare backbone, holds at chosen places in texts, and the linear head that reads a baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..modules.community import One
from .backbone import batches, reading
from .modes import ABLATIONS, Mode
from .tokens import Tokens
from .transformer import SRT

BARE = ABLATIONS["backbone alone"]
_BATCH_TOKENS = 1024


@dataclass(frozen=True)
class Seen:
    """A row for each place, in the order given."""

    r_hat: NDArray
    readings: NDArray  # the MAH's, at every tap
    state: NDArray  # the backbone's last
    mean_state: NDArray  # its mean over the text so far


def read_at(
    model: SRT,
    texts: Sequence[str],
    ends: Sequence[Sequence[int]] | None = None,
    mode: Mode | None = None,
    community: One | None = None,
) -> Seen:
    """Read each text up to each of its `ends`, in characters; by default, to its end. r̂ is given unchecked."""
    mode = (mode or model.config.mode).but(unchecked=True)
    tokens = [Tokens(model.tokenizer, text) for text in texts]
    ends = ends or [[len(text)] for text in texts]
    found = {}
    states: list[torch.Tensor] = []

    def keep(_module: Any, _inputs: Any, output: Any) -> None:
        states[:] = [output[0].float()]

    with reading(model), model.backbone.base_model.register_forward_hook(keep):
        for batch, ids, mask in batches([own.ids for own in tokens], _BATCH_TOKENS):
            output = model(ids, mask, community=community, mode=mode, logits_to_keep=1)
            running = states[0].cumsum(1) / torch.arange(1, ids.shape[1] + 1).to(states[0])[:, None]
            parts = [part.cpu().numpy() for part in (output.r_hat, output.readings.flatten(2), states[0], running)]
            for row, index in enumerate(batch):
                places = [tokens[index].within(0, end)[-1] for end in ends[index]]
                found[index] = [part[row, places] for part in parts]

    return Seen(*map(np.concatenate, zip(*(found[index] for index in range(len(texts))), strict=True)))


def linear_head(features: ArrayLike, targets: ArrayLike) -> Any:
    """Ridge regression on standardized features. Its penalty is chosen by leaving out one training item at a time."""
    return make_pipeline(StandardScaler(), RidgeCV(np.logspace(-2, 5, 15))).fit(np.asarray(features, float), targets)
