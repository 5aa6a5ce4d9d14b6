"""A text, word by word, as the model's communities read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from _semlenia_shared.words import WORD

from ..model import SRT, reading
from ..model.alerts import variance_ratios
from ..model.backbone import padded
from ..model.commentary import on_text
from ..model.likelihood import AT_ONCE, MAX_CHARACTERS, Trace, as_each, opening, trace_of
from ..model.modes import Mode, resolve
from ..model.outputs import Output
from ..model.thresholds import raised, thresholds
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
    commentary: str | None  # in the reflexive mode, if r̂ came near the threshold or passed it
    _words: pd.DataFrame

    def to_frame(self) -> pd.DataFrame:
        """The report as a table.

        Returns:
            A row a word. docs/srt.md lists the columns.
        """
        return self._words.copy()

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self._words.to_string(index=False), self.caveat, self.commentary]))

    def _repr_html_(self) -> str:
        return view.html(self.text, self._words, self.communities, self.caveat, self.commentary)


def analyze(model: SRT, text: str, communities: Sequence[str] | None = None, mode: Mode | str | None = None) -> Report:
    """Read a text word by word, as each community would.

    A word's values are those at its last token, where the model has seen all of it.

    Args:
        model: an SRT.
        text: what to read.
        communities: two or more of the model's. By default, all.
        mode: as in `SRT.forward`. A threshold that you set in it replaces the calibrated one.
            "reflexive" adds a commentary on the sign that raised r̂.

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
    frame = pd.DataFrame({"word": word[0], "start": word.start(), "end": word.end()} for word in words)
    first, last = read.first(frame["start"]), read.last(frame["end"])
    with reading(model):
        output = as_each(model, *padded([read.ids]), names, chosen)
        trace = trace_of(read.ids, opening(model, names, chosen), output.logits, output.r_hat)
        sums = np.vstack([np.zeros(len(names)), trace.losses.cumsum(0, float)])
        frame = frame.join(_warnings(model, trace, chosen, first, last))
        frame[[f"loss_{name}" for name in names]] = sums[last + 1] - sums[first]
        frame = frame.join([_heads(model, output, names, last), _expected(model, output.logits, names, last)])
    commentary = on_text(model, read, trace.r_hat, chosen) if chosen.commentary else None
    return Report(text, list(names), _caveat(model, chosen), commentary, frame)


def _caveat(model: SRT, mode: Mode) -> str:
    if not model.semiotic.trained:
        return "This SRT is untrained: these values show the form of a report, and mean nothing."
    outputs = {"r": "r̂", "basin": "basins"} | ({"chain": "chains"} if model.semiotic.chain else {})
    blank = ", ".join(words for name, words in outputs.items() if not model.shows(name, mode))
    return blank and f"Left blank, since they have passed no check on held-out examples: {blank}."


def _warnings(model: SRT, trace: Trace, mode: Mode, first: NDArray, last: NDArray) -> pd.DataFrame:
    """A row a word. It has any alert that one of its tokens raises."""
    (csd,) = variance_ratios(model, [trace.r_hat])
    flagged = raised(trace.r_hat, csd, thresholds(model.config.calm, mode, len(csd)))
    alerts = [
        [name for name, flags in flagged.items() if flags[start : end + 1].any()]
        for start, end in zip(first, last, strict=True)
    ]
    regimes = [[*REGIMES, None][code] for code in regime(torch.tensor(trace.r_hat[last]), mode).tolist()]
    columns = {"divergence": trace.divergence[last], "r_hat": trace.r_hat[last], "regime": regimes, "csd": csd[last]}
    return pd.DataFrame(columns | {"alerts": alerts})


def _heads(model: SRT, output: Output, names: Sequence[str], last: NDArray) -> pd.DataFrame:
    """A row a word: its basin and its chain for each community, which has a row of the `output`."""
    columns: dict[str, Any] = {}
    for row, name in enumerate(names):
        columns[f"basin_{name}"] = None
        if model.shows("basin", output.mode):
            columns[f"basin_{name}"] = [BASINS[code] for code in output.basin_logits[row, last].argmax(-1).tolist()]
        if head := model.semiotic.chain:
            columns[f"chain_{name}"] = None
        if head and model.shows("chain", output.mode):
            at = row, last
            links = head.unroll(output.sign.interpretant[at], output.meta[at], output.readings[at], _CHAIN_LINKS)
            columns[f"chain_{name}"] = [[model.config.prototypes[link] for link in chain] for chain in links.tolist()]
    return pd.DataFrame(columns, range(len(last)))


def _expected(model: SRT, logits: torch.Tensor, names: Sequence[str], last: NDArray) -> pd.DataFrame:
    """A row a word: what each community expects next more than the rest do."""
    favoured, columns = [], {}
    for some in torch.tensor(last).split(AT_ONCE):
        log_p = logits[:, some].float().log_softmax(-1).clamp_(-99)
        p = log_p.exp()
        favoured.append((p * (log_p - p.mean(0).clamp_min(1e-30).log())).topk(min(40, p.shape[-1])).indices)
    for name, rows in zip(names, torch.cat(favoured, 1).tolist(), strict=True):
        spelt = ((model.tokenizer.decode(token).strip() for token in row) for row in rows)
        words = ((one for one in row if one.isalpha() and len(one) > 3) for row in spelt)
        columns[f"expects_{name}"] = [list(islice(row, _FAVOURED)) for row in words]
    return pd.DataFrame(columns)
