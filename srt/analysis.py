"""A text, word by word, as the model's communities read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from . import view
from .data.sentences import WORD
from .model import SRT, reading
from .modes import Mode
from .modules.ben import REGIMES
from .modules.sel import BASINS
from .outputs import Output

MAX_CHARACTERS = 1_000_000
_CHAIN_LINKS = 3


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
    names = model.config.communities if communities is None else communities
    encoded = model.tokenizer(text, return_offsets_mapping=True, return_tensors="pt")
    starts, ends = encoded["offset_mapping"][0].numpy().T
    tokens, words = np.flatnonzero(ends > starts), list(WORD.finditer(text))
    if not words or not tokens.size:
        raise ValueError("The text holds no words to analyze.")
    last = tokens[np.searchsorted(starts[tokens], [word.end() for word in words]) - 1]
    with reading(model):
        output = model(encoded["input_ids"], communities=names, mode=mode, logits_to_keep=1)
        columns = _columns(model, output)
    frame = pd.DataFrame({"word": word[0], "start": word.start(), "end": word.end()} for word in words)
    return Report(text, list(names), _caveat(model), frame.join(columns.iloc[last].reset_index(drop=True)))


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


def _caveat(model: SRT) -> str:
    if not model.semiotic.trained:
        return "This SRT is untrained: these values show the form of a report, and mean nothing."
    heads = {"r": "r̂, its regimes and alerts", "basin": "basins"}
    unlearned = [shown for loss, shown in heads.items() if model.config.learned and loss not in model.config.learned]
    return f"Its training had no labels for {', or for '.join(unlearned)}: they mean nothing." if unlearned else ""


def _columns(model: SRT, output: Output) -> pd.DataFrame:
    """A row a token."""
    assert output.cross_divergence is not None
    assert output.by_community is not None
    alerts = {name: flags[0].tolist() for name, flags in output.alerts.items()}
    columns: dict[str, Any] = {
        "divergence": output.cross_divergence[0].mean(1).amax(-1).tolist(),  # over taps; the pair furthest apart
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
