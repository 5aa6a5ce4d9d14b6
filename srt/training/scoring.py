"""Losses on held-out examples, item by item, beside a predictor that knows only the training labels' frequencies."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from tqdm import tqdm

from ..model import SRT, reading
from ..model.modes import Mode
from ..modules.sel import BASINS
from .batches import packed
from .examples import Example
from .objective import Objective

_BATCH_TOKENS = 512


def item_losses(model: SRT, examples: Sequence[Example], mode: Mode | None = None) -> pd.DataFrame:
    """A row an item: `loss`, `value`, `target` and `group`. The rows' order depends on the examples' lengths alone."""
    objective, parts = Objective(model, mode or model.config.mode), []
    with reading(model):
        for batch in tqdm(packed(examples, _BATCH_TOKENS), "scoring", mininterval=2, delay=2):
            for name, (values, rows, targets) in objective.terms(batch).items():
                columns = {"value": values.tolist(), "target": targets.tolist()}
                parts.append(pd.DataFrame(columns | {"loss": name, "group": [batch[row].group for row in rows]}))
    return pd.concat(parts, ignore_index=True)


def trivial_losses(items: pd.DataFrame, model: SRT, training: Sequence[Example]) -> pd.Series:
    """For each row of `item_losses`: the loss of always giving the training frequencies, or the training mean."""
    names, shape = model.config.communities, model.semiotic.shape
    chains = [chain for example in training for _, chain in example.chains]
    classes = {
        "language": ([token for one in training for token in one.ids[one.scored_from :]], shape.vocabulary),
        "community": (
            [names.index(str(one.community)) for one in training if one.community in names and one.scored_from == 1],
            len(names),
        ),
        "basin": ([basin for one in training for _, basin in one.basins], len(BASINS)),
        "first link": ([chain[0] for chain in chains], len(model.config.prototypes)),
        "later links": ([link for chain in chains for link in chain[1:]], len(model.config.prototypes)),
    }
    trivial = pd.Series(np.nan, items.index)
    for name, own in items.groupby("loss"):
        targets = np.array(own["target"].tolist()).reshape(len(own), -1)
        weight = targets[:, 1] if targets.shape[1] == 2 else 1  # a link's discount, or the confidence in r
        if name in classes:
            trivial[own.index] = -weight * np.log(_frequencies(*classes[name])[targets[:, 0].astype(int)])
        elif name == "r":
            _, r, confidence = np.transpose([label for one in training for label in one.rs])
            trivial[own.index] = weight * (targets[:, 0] - np.average(r, weights=confidence)) ** 2
        elif name in ("topology", "alignment"):  # the held-out mean itself, which no constant can beat
            wanted = pd.DataFrame(targets[:, -1:] if name == "topology" else targets[:, 1:])
            means = wanted.groupby(targets[:, 0] * (name == "alignment")).transform("mean")
            trivial[own.index] = ((wanted - means) ** 2).mean(axis=1).to_numpy()
    return trivial


def _frequencies(labels: list[int], size: int) -> NDArray:
    counts = np.bincount(labels, minlength=size) + min(1, 5000 / size)  # smoothed, less so over a vocabulary
    return counts / counts.sum()
