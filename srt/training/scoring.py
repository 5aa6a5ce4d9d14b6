"""Losses on held-out examples, item by item, beside a predictor that knows only the training labels' frequencies."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from _semlenia_shared.bootstrap import interval, resampled
from _semlenia_shared.progress import bar

from ..model import SRT, reading
from ..model.modes import Mode
from ..modules.sel import BASINS
from .batches import packed
from .examples import Example
from .objective import Objective

_BATCH_TOKENS = 512
_OUTPUTS = {"r": "r", "basin": "basin", "first link": "chain"}  # by the loss that tests each
_FEWEST_GROUPS = 10


def verify(model: SRT, held_out: Sequence[Example], taught: Sequence[Example]) -> dict[str, tuple[float, float, float]]:
    """Check r̂, the basins and the chain head. Each is shown only once it clearly beats guessing.

    The guess is the mean or the frequencies of what was taught for the same community. Training undoes the check.

    Args:
        model: a trained SRT. The results go into its `config.gains`.
        held_out: examples that it never saw. An output is checked if ten or more of their groups have its labels.
        taught: those that it learned from.

    Returns:
        By output, how much lower its loss is than the guess's, and a 95% interval over groups.
    """
    parts, gains = [], {}
    for community in dict.fromkeys(str(one.community) for one in held_out):
        own, known = ([one for one in each if str(one.community) == community] for each in (held_out, taught))
        items = item_losses(model, own)
        items = items[items["loss"].isin(_OUTPUTS)]
        parts.append(items.assign(gain=trivial_losses(items, model, known or taught) - items["value"]))
    for loss, items in pd.concat(parts).groupby("loss"):
        if items["group"].nunique() >= _FEWEST_GROUPS:
            draws = [np.average(items["gain"], weights=times) for times in resampled(items["group"], 1000)]
            gains[_OUTPUTS[str(loss)]] = float(items["gain"].mean()), *interval(draws)
    model.config = model.config.model_copy(update={"gains": model.config.gains | gains})
    return gains


def item_losses(model: SRT, examples: Sequence[Example], mode: Mode | None = None) -> pd.DataFrame:
    """A row an item: `loss`, `value`, `target` and `group`. The rows' order depends on the examples' lengths alone."""
    objective, parts = Objective(model, mode or model.config.mode), []
    with reading(model):
        for batch in bar(packed(examples, _BATCH_TOKENS), "scoring"):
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
            _, r, confidence = np.transpose([label for one in training for label in one.rs] or [(0, 0, 1)])
            trivial[own.index] = weight * (targets[:, 0] - np.average(r, weights=confidence)) ** 2
        elif name in ("topology", "alignment"):  # the held-out mean itself, which no constant can beat
            wanted = pd.DataFrame(targets[:, -1:] if name == "topology" else targets[:, 1:])
            means = wanted.groupby(targets[:, 0] * (name == "alignment")).transform("mean")
            trivial[own.index] = ((wanted - means) ** 2).mean(axis=1).to_numpy()
    return trivial


def _frequencies(labels: list[int], size: int) -> NDArray:
    counts = np.bincount(labels, minlength=size) + min(1, 5000 / size)  # smoothed, less so over a vocabulary
    return counts / counts.sum()
