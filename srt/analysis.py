"""A text, word by word, as the model's communities read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from _semlenia_shared.words import WORD

from . import view
from .model import SRT, reading
from .modes import Mode
from .modules.ben import REGIMES
from .modules.sel import BASINS
from .outputs import Output

MAX_CHARACTERS = 1_000_000
_CHAIN_LINKS = 3
_FAVOURED = 3
_TRAINED_BY = {"r": "^(r_hat|regime|csd|alerts)$", "basin": "^basin_", "first link": "^chain_"}  # losses, and columns


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `analyze`. Jupyter shows it as coloured text."""

    text: str
    communities: list[str]
    caveat: str  # which values are untrained, if any are
    _words: pd.DataFrame

    def to_frame(self) -> pd.DataFrame:
        """The report as a table.

        Returns:
            A row a word. docs/srt.md lists the columns.
        """
        return self._words.copy()

    def __repr__(self) -> str:
        return self._words.to_string(index=False) + f"\n{self.caveat}".rstrip()

    def _repr_html_(self) -> str:
        return view.html(self.text, self._words, self.communities, self.caveat)


def analyze(model: SRT, text: str, communities: Sequence[str] | None = None, mode: Mode | str | None = None) -> Report:
    """Read a text word by word, under each community and under their even blend.

    A word's values are those at its last token, where the model has seen all of it.

    Args:
        model: an SRT.
        text: what to read.
        communities: two or more of the model's. By default, all.
        mode: as in `SRT.forward`.

    Returns:
        A `Report`, which Jupyter shows as coloured text.
    """
    if not isinstance(text, str) or len(text) > MAX_CHARACTERS:
        raise ValueError(f"The text must be a string of at most {MAX_CHARACTERS:,} characters.")
    if not text.strip():
        raise ValueError("The text is empty: give `analyze` a sentence to read.")
    names = model.config.communities if communities is None else communities
    encoded = model.tokenizer(text, return_offsets_mapping=True, return_tensors="pt")
    starts, ends = encoded["offset_mapping"][0].numpy().T
    tokens, words = np.flatnonzero(ends > starts), list(WORD.finditer(text))
    if not words or not tokens.size:
        raise ValueError("The text holds no words to analyze.")
    last = tokens[np.searchsorted(starts[tokens], [word.end() for word in words]) - 1]
    with reading(model):
        output = model(encoded["input_ids"], communities=names, mode=mode, logits_to_keep=1)
        columns = _columns(model, output).iloc[last].reset_index(drop=True)
        first = tokens[np.searchsorted(ends[tokens], [word.start() for word in words], side="right")]
        columns = _with_readings(model, encoded["input_ids"], list(names), mode, first, last, columns)
    for loss, own in _TRAINED_BY.items():
        if loss in _unlearned(model):
            for name in columns.filter(regex=own):
                columns[name] = (
                    [[] for _ in words] if name == "alerts" else np.nan if name in ("r_hat", "csd") else None
                )
    frame = pd.DataFrame({"word": word[0], "start": word.start(), "end": word.end()} for word in words)
    return Report(text, list(names), _caveat(model), frame.join(columns))


def calibrate_csd(model: SRT, texts: Sequence[str], false_alarms: float = 0.05) -> float:
    """Find a threshold for the early warning of critical slowing down.

    Args:
        model: an SRT.
        texts: ones with nothing to warn of.
        false_alarms: the share of their tokens that may pass it.

    Returns:
        A value for `Mode(csd_threshold=...)`.
    """
    if not 0 < false_alarms < 1:
        raise ValueError(f"false_alarms must be between 0 and 1, not {false_alarms}.")
    with reading(model):
        outputs = (model(model.tokenizer(text, return_tensors="pt")["input_ids"], logits_to_keep=1) for text in texts)
        ratios = [ratio for output in outputs for ratio in output.csd[~output.csd.isnan()].tolist()]
    if len(ratios) < 1 / false_alarms:
        raise ValueError(
            f"Too little text: only tokens after the first {2 * model.config.csd_window} of each one count."
        )
    return float(np.quantile(ratios, 1 - false_alarms))


def _unlearned(model: SRT) -> list[str]:
    """A model that was trained by other means than ours has no record, and gets the benefit of the doubt."""
    unknown = model.semiotic.trained and not model.config.learned
    return [] if unknown else [loss for loss in _TRAINED_BY if loss not in model.config.learned]


def _caveat(model: SRT) -> str:
    if not model.semiotic.trained:
        return "This SRT is untrained: these values show the form of a report, and mean nothing."
    heads = {"r": "r̂, its regimes and alerts", "basin": "basins"}
    unlearned = [shown for loss, shown in heads.items() if loss in _unlearned(model)]
    return f"Its training had no labels for {', or for '.join(unlearned)}, so those are blank." if unlearned else ""


def _with_readings(
    model: SRT, ids: Tensor, names: list[str], mode: Mode | str | None, first: Any, last: Any, columns: pd.DataFrame
) -> pd.DataFrame:
    """What each community makes of each word, what it expects next, and how far those expectations are apart."""
    each = [model(ids, community=name, mode=mode).logits[0].float().log_softmax(-1).cpu() for name in names]
    after = torch.stack([log_p[last] for log_p in each])  # [communities, words, vocabulary]
    mean = after.exp().mean(0)
    apart = (after.exp() * (after - mean.clamp_min(1e-30).log())).sum(-1).mean(0).clamp_min(0)
    columns.insert(0, "divergence", apart.numpy())
    for name, log_p, own in zip(names, each, after, strict=True):
        sums = np.r_[0, 0, -log_p[:-1].gather(1, ids[0, 1:, None])[:, 0].double().cumsum(0).numpy()]
        columns[f"loss_{name}"] = np.where(last > 0, sums[last + 1] - sums[first], np.nan)  # nothing precedes token 0
        favoured = (own.exp() * (own - mean.clamp_min(1e-30).log())).topk(min(40, own.shape[1])).indices.tolist()
        spelt = ([model.tokenizer.decode([token]).strip() for token in row] for row in favoured)
        columns[f"expects_{name}"] = [
            [one for one in row if one.isalpha() and len(one) > 3][:_FAVOURED] for row in spelt
        ]
    return columns


def _columns(model: SRT, output: Output) -> pd.DataFrame:
    """A row a token."""
    assert output.by_community is not None
    alerts = {name: flags[0].tolist() for name, flags in output.alerts.items()}
    columns: dict[str, Any] = {
        "r_hat": output.r_hat[0].tolist(),
        "regime": [[*REGIMES, None][code] for code in output.regime[0].tolist()],
        "csd": output.csd[0].tolist(),
        "alerts": [
            [name for name, on in zip(alerts, row, strict=True) if on] for row in zip(*alerts.values(), strict=True)
        ],
    }
    for name, own in output.by_community.items():
        columns[f"basin_{name}"] = [BASINS[code] for code in own.basin_logits[0].argmax(-1).tolist()]
        if head := model.semiotic.chain:
            chains = head.unroll(own.sign.interpretant[0], own.meta[0], own.readings[0], _CHAIN_LINKS).tolist()
            columns[f"chain_{name}"] = [[model.config.prototypes[link] for link in chain] for chain in chains]
    return pd.DataFrame(columns)
