"""Calibration: alerts get thresholds that only a chosen share of calm texts pass."""

from collections.abc import Sequence
from importlib.resources import files

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from scipy.stats import gumbel_r

from ..modules.slowing import variance_ratio
from .likelihood import read_texts
from .thresholds import longer
from .transformer import SRT

MIN_CALM = 20


def calibrate(model: SRT, texts: Sequence[str] | None = None, *, progress: bool = True) -> None:
    """Set the thresholds of every alert, which are saved with the model. `fit` does this itself.

    Args:
        model: an SRT whose r̂ has passed its check.
        texts: 20 or more different ones with nothing to warn of, best of the kind that you will watch. By default,
            model-written English paragraphs on everyday subjects and routine politics.
        progress: whether to show a bar.
    """
    require_r_hat(model)
    texts = calm_texts() if texts is None else texts
    read, traces = read_texts(model, texts, progress=progress)
    each = list({text.text: trace.r_hat for text, trace in zip(read, traces, strict=True) if text.text}.values())
    if len(each) < MIN_CALM:
        raise ValueError(f"Too little text: calibrating needs {MIN_CALM} different calm texts, and has {len(each)}.")
    peaks = pd.DataFrame(
        {"polarized": r_hat.max(), "slowing": np.log(pd.Series(ratios).clip(1e-9).max())}
        for r_hat, ratios in zip(each, variance_ratios(model, each), strict=True)
    )
    calm, length = {}, np.mean([len(r_hat) for r_hat in each])
    for name in peaks.columns[peaks.nunique() >= MIN_CALM / 2]:
        location, scale = gumbel_r.fit(peaks[name].dropna())  # the usual law of a maximum
        calm[name] = float(location - scale * longer(float(length))), float(scale)
    model.config = model.config.model_copy(update={"calm": calm})


def calm_texts() -> list[str]:
    return files(__package__).joinpath("calm.txt").read_text("utf-8").splitlines()[1:]


def variance_ratios(model: SRT, turns: Sequence[NDArray]) -> list[NDArray]:
    """The early warning at each token, from each turn's r̂. It runs on from one turn to the next."""
    r_hat = torch.tensor(np.concatenate([np.empty(0), *turns]))[None]
    ratios = variance_ratio(r_hat, r_hat.isfinite(), model.config.csd_window)[0].numpy()
    return np.split(ratios, np.cumsum([len(turn) for turn in turns], dtype=int))[:-1]


def require_r_hat(model: SRT) -> None:
    if not model.shows("r"):
        raise ValueError("Alerts rest on r̂, and this SRT's has passed no check. `srt.training.teach_r_hat` teaches it.")
