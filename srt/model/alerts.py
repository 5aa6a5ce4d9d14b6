"""Alerts, with thresholds that only a chosen share of calm texts pass."""

from collections.abc import Sequence
from importlib.resources import files

import numpy as np
import pandas as pd
import torch
from scipy.stats import gumbel_r

from ..modules.slowing import variance_ratio
from .likelihood import Trace, read_texts
from .transformer import SRT, reading

FALSE_ALARMS = 0.05
MIN_CALM = 20
_WINDOW, _USUAL = 32, 64  # in tokens: over which the divergence is summed, and the length that `calm` is stored for


def calibrate(model: SRT, texts: Sequence[str] | None = None, *, progress: bool = True) -> None:
    """Set the thresholds of `analyze` and `monitor`, which are saved with the model. `fit` does this itself.

    Args:
        model: an SRT.
        texts: 20 or more different ones with nothing to warn of, best of the kind that you will watch. By default,
            model-written English paragraphs on everyday subjects.
        progress: whether to show a bar.
    """
    texts = calm_texts() if texts is None else texts
    read, traces = read_texts(model, texts, progress=progress)
    distinct = {text.text: trace for text, trace in zip(read, traces, strict=True)}
    each = [own for own in signals(model, list(distinct.values())) if len(own)]
    if len(each) < MIN_CALM:
        raise ValueError(f"Too little text: calibrating needs {MIN_CALM} different calm texts, and has {len(each)}.")
    calm, peaks = {}, pd.DataFrame([own.max() for own in each])
    for name in peaks.columns[peaks.nunique() >= MIN_CALM / 2]:
        location, scale = gumbel_r.fit(peaks[name].dropna())  # the usual law of a maximum
        calm[name] = float(location - scale * _longer(sum(map(len, each)) / len(each))), float(scale)
    model.config = model.config.model_copy(update={"calm": calm})


def calm_texts() -> list[str]:
    return files(__package__).joinpath("calm.txt").read_text("utf-8").splitlines()[1:]


def calibrate_csd(model: SRT, texts: Sequence[str], false_alarms: float = FALSE_ALARMS) -> float:
    """Find a threshold for the early warning in the model's own outputs, which judge each token alone.

    Args:
        model: an SRT.
        texts: ones with nothing to warn of.
        false_alarms: the share of their tokens that may pass it.

    Returns:
        A value for `Mode(csd_threshold=...)`.
    """
    require_rate(false_alarms)
    with reading(model):
        outputs = (model(model.tokenizer(text, return_tensors="pt")["input_ids"], logits_to_keep=1) for text in texts)
        ratios = [ratio for output in outputs for ratio in output.csd[~output.csd.isnan()].tolist()]
    if len(ratios) < 1 / false_alarms:
        raise ValueError(
            f"Too little text: only tokens after the first {2 * model.config.csd_window} of each one count."
        )
    return float(np.quantile(ratios, 1 - false_alarms))


def signals(model: SRT, turns: Sequence[Trace]) -> list[pd.DataFrame]:
    """What each alert watches, a row a token. The variance ratio of r̂ runs on from one turn to the next."""
    r_hat = torch.tensor(np.concatenate([np.empty(0), *(turn.r_hat for turn in turns)]))[None]
    ratios = variance_ratio(r_hat, r_hat.isfinite(), model.config.csd_window)[0].clamp_min(1e-9).log().numpy()
    return [
        pd.DataFrame(
            {"contested": pd.Series(turn.divergence).rolling(_WINDOW, 1).sum(), "polarized": turn.r_hat}
        ).assign(slowing=own)
        for turn, own in zip(turns, np.split(ratios, np.cumsum([len(turn.r_hat) for turn in turns])), strict=False)
    ]


def raised(model: SRT, watched: pd.DataFrame, false_alarms: float = FALSE_ALARMS) -> pd.DataFrame:
    """Where one text's `signals` pass their thresholds. The alerts share the false alarms, whatever its length."""
    calm = model.config.calm
    limits = {
        name: gumbel_r.isf(false_alarms / len(calm), location + scale * _longer(len(watched)), scale)
        for name, (location, scale) in calm.items()
    }
    return watched > pd.Series(limits, watched.columns, float)


def require_rate(false_alarms: float) -> None:
    if not 0 < false_alarms < 1:
        raise ValueError(f"false_alarms must be between 0 and 1, not {false_alarms}.")


def _longer(tokens: float) -> float:
    """How many scales a peak rises by, in a text of more than the usual length."""
    return float(np.log(max(1, tokens / _USUAL)))
