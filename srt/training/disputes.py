"""Teaching r̂ to say whether a passage takes a side in a live dispute."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from sklearn.linear_model import Ridge

from _semlenia_shared.models.layers import context_of
from _semlenia_shared.models.matmul import fast_linear_layers
from _semlenia_shared.progress import bar

from ..model import SRT, reading
from ..model.backbone import padded
from ..model.commentary import FRAME
from ..model.tokens import Tokens
from .batches import packed
from .examples import Example
from .loop import require_trainable
from .scoring import verify

R = 0.7  # the label of a contested text, and minus that of a calm one
_PENALTY = 1500.0  # chosen on other authors' press releases. With less, r̂ jumps from word to word
_BATCH_TOKENS = 1024


def written(part: str) -> pd.DataFrame:
    """The model-written passages that come with the package, for "train" or "validation": `text` and `contested`."""
    with files("srt.data").joinpath("disputes.csv").open(encoding="utf-8") as file:
        rows = pd.read_csv(file, comment="#")
    return rows[rows["part"] == part].assign(contested=rows["kind"] == "contested")


def passages(model: SRT, rows: pd.DataFrame) -> list[Example]:
    """Examples for `teach_r_hat`. A calm text is calm throughout, and a contested one has shown it by half way.

    Args:
        model: the SRT.
        rows: with a `text`, and whether it is `contested`.

    Returns:
        One for each row.
    """
    examples, most = [], int(min(_BATCH_TOKENS, context_of(model.backbone)))
    for text, contested in zip(rows["text"], rows["contested"], strict=True):
        ids = Tokens(model.tokenizer, text).ids[:most]
        labels = [(at, R if contested else -R, 1.0) for at in range(len(ids) // 2 if contested else 0, len(ids))]
        examples.append(Example(ids, None, text, len(ids), rs=labels))
    return examples


def signs(model: SRT, rows: pd.DataFrame) -> list[Example]:
    """The same for rows with a `sign`. Each stands in the frame in which a bridge or a commentary asks about it."""
    framed = rows.assign(text=rows["sign"].str.lower().map(FRAME.format))
    return [replace(one, rs=one.rs[-1:]) for one in passages(model, framed)]


def teach_r_hat(model: SRT, more: Sequence[Example] = (), *, progress: bool = True) -> None:
    """Fit r̂'s last layer to contested and calm English passages, and check it on others. Nothing else changes.

    It is a ridge regression, which needs one reading of each text where `train` would need many.

    Args:
        model: an SRT. Call this after `train`, and then call `calibrate`.
        more: further examples with labels for r, such as your own `passages`.
        progress: whether to show a bar.
    """
    require_trainable(model)
    if not model.config.mode.ben:
        raise ValueError("This SRT's mode has no BEN, and so no r̂ to teach.")
    examples = [*passages(model, written("train")), *(one for one in more if one.rs)]
    hidden, summary, r, weights = _read(model, examples, progress)
    scales = np.r_[1 / (hidden.std(0) + 1e-6), np.ones(summary.shape[1])]
    fitted = Ridge(_PENALTY).fit(np.hstack([hidden, summary]) * scales, r, weights)
    ben, slopes = model.semiotic.ben, torch.tensor(fitted.coef_ * scales)
    with torch.no_grad():
        ben.third.weight[0].copy_(slopes[: hidden.shape[1]])
        ben.direct.copy_(slopes[hidden.shape[1] :])
        ben.third.bias[0] = float(fitted.intercept_)
    model.config = model.config.model_copy(update={"calm": {}})
    verify(model, [replace(one, rs=one.rs[-1:]) for one in passages(model, written("validation"))], examples)


def _read(model: SRT, examples: list[Example], progress: bool) -> list[NDArray]:
    """For each label: the BEN's last hidden layer, its `summary` of the text, r, and a weight. Texts count alike."""
    ben, seen, parts = model.semiotic.ben, dict[str, torch.Tensor](), []
    with (
        reading(model),
        fast_linear_layers(model.backbone),
        ben.register_forward_pre_hook(lambda _, inputs: seen.update(summary=inputs[2][..., 1:])),
        ben.third.register_forward_pre_hook(lambda _, inputs: seen.update(hidden=inputs[0])),
    ):
        for batch in bar(packed(examples, _BATCH_TOKENS), "teaching r̂", progress):
            model(*padded([one.ids for one in batch]), logits_to_keep=1)
            for row, one in enumerate(batch):
                places, r, confidence = zip(*one.rs, strict=True)
                features = [seen[name][row, list(places)].cpu().numpy() for name in ("hidden", "summary")]
                parts.append([*features, r, np.divide(confidence, len(r))])
    return [np.concatenate(column) for column in zip(*parts, strict=True)]
