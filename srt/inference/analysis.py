"""A text, word by word, as the model's communities read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from _semlenia_shared.words import WORD

from ..model import SRT, reading
from ..model.alerts import raised, signals
from ..model.likelihood import MAX_CHARACTERS, Trace, traces
from ..model.modes import Mode, resolve
from ..model.tokens import Tokens
from ..modules.ben import REGIMES, regime
from ..modules.sel import BASINS
from . import view

_CHAIN_LINKS = 3
_FAVOURED = 3


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `analyze`. Jupyter shows it as coloured text."""

    text: str
    communities: list[str]
    caveat: str  # which values are blank, and why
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
        mode: as in `SRT.forward`. A threshold that you set in it replaces the calibrated one.

    Returns:
        A `Report`, which Jupyter shows as coloured text.
    """
    if not isinstance(text, str) or len(text) > MAX_CHARACTERS:
        raise ValueError(f"The text must be a string of at most {MAX_CHARACTERS:,} characters.")
    if not text.strip():
        raise ValueError("The text is empty: give `analyze` a sentence to read.")
    names = model.config.communities if communities is None else communities
    read, words = Tokens(model.tokenizer, text), list(WORD.finditer(text))
    if not words or not read.ids:
        raise ValueError("The text holds no words to analyze.")
    chosen = model.config.mode if mode is None else resolve(mode)
    (trace,) = traces(model, [read.ids], names, chosen, progress=False)
    frame = pd.DataFrame({"word": word[0], "start": word.start(), "end": word.end()} for word in words)
    first, last = read.first(frame["start"]), read.last(frame["end"])
    frame = frame.join(_warnings(model, trace, chosen, first, last))
    sums = np.vstack([np.zeros(len(names)), trace.losses.cumsum(0, float)])
    frame[[f"loss_{name}" for name in names]] = sums[last + 1] - sums[first]
    return Report(text, list(names), _caveat(model), frame.join(_as_each(model, read.ids, names, chosen, last)))


def _caveat(model: SRT) -> str:
    if not model.semiotic.trained:
        return "This SRT is untrained: these values show the form of a report, and mean nothing."
    unlearned = [shown for loss, shown in {"r": "r̂", "basin": "basins"}.items() if not model.has_learned(loss)]
    said = [f"Its training had no labels for {' or '.join(unlearned)}, so those are blank."] * bool(unlearned)
    if model.has_learned("r") and not model.shows_r_hat:
        said += ["r̂ failed its check on held-out authors, so it is blank."]
    return " ".join(said + ["There are no alerts until `srt.calibrate(model)` is called."] * (not model.config.calm))


def _warnings(model: SRT, trace: Trace, mode: Mode, first: NDArray, last: NDArray) -> pd.DataFrame:
    """A row a word. It has any alert that one of its tokens raises."""
    (watched,) = signals(model, [trace])
    alerts, csd, usual = raised(model, watched), np.exp(watched["slowing"].to_numpy()), Mode()
    if mode.alert_threshold != usual.alert_threshold:
        alerts["polarized"] = trace.r_hat > mode.alert_threshold
    if mode.csd_threshold != usual.csd_threshold:
        alerts["slowing"] = csd > mode.csd_threshold
    regimes = [[*REGIMES, None][code] for code in regime(torch.tensor(trace.r_hat[last]), mode).tolist()]
    flags = alerts.to_numpy()
    named = [alerts.columns[flags[start : end + 1].any(0)].tolist() for start, end in zip(first, last, strict=True)]
    columns = {"divergence": trace.divergence[last], "r_hat": trace.r_hat[last], "regime": regimes, "csd": csd[last]}
    return pd.DataFrame(columns | {"alerts": named})


def _as_each(model: SRT, ids: list[int], names: Sequence[str], mode: Mode, last: NDArray) -> pd.DataFrame:
    """A row a word: what each community expects next more than the rest do, and its basin and chain."""
    columns: dict[str, Any] = {}
    after, head = [], model.semiotic.chain
    with reading(model):
        for name in names:
            own = model(torch.tensor([ids]), community=name, mode=mode)
            after.append(own.logits[0, last].float().log_softmax(-1).cpu())
            basins = [BASINS[code] for code in own.basin_logits[0, last].argmax(-1).tolist()]
            columns[f"basin_{name}"] = basins if model.has_learned("basin") else None
            if head:
                chains = head.unroll(own.sign.interpretant[0], own.meta[0], own.readings[0], _CHAIN_LINKS)[
                    last
                ].tolist()
                chains = [[model.config.prototypes[link] for link in chain] for chain in chains]
                columns[f"chain_{name}"] = chains if model.has_learned("first link") else None
    mean = torch.stack(after).exp().mean(0).clamp_min(1e-30).log()
    for name, log_p in zip(names, after, strict=True):
        favoured = (log_p.exp() * (log_p - mean)).topk(min(40, log_p.shape[1])).indices.tolist()
        spelt = ([model.tokenizer.decode([token]).strip() for token in row] for row in favoured)
        columns[f"expects_{name}"] = [
            [one for one in row if one.isalpha() and len(one) > 3][:_FAVOURED] for row in spelt
        ]
    return pd.DataFrame(columns)
