"""Axis 3, the early warning: does an alarm come before r crosses 0, and stay silent when r holds still?"""

from collections.abc import Callable

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from ..data.pitchfork import trajectories
from ..data.synthetic import verdicts
from ..model import SRT
from ..model.probes import read_at
from ..modules.slowing import autocorrelation, variance_ratio
from .answers import answers, with_shuffled

CALM, SIGMA = -0.8, 0.1
FALSE_ALARMS = 0.1  # the share of calm runs that a calibrated threshold lets through
PAPERS_THRESHOLD = 1.5  # of the variance ratio
_OPENING = "Each week they called the plan:"


def early_warning(model: SRT, runs: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Scores, and each indicator's trace on the ramps, from `runs` runs of each of three kinds.

    Every run is calm for two windows. A ramp then rises to r = 0 over two more, and stops there: any alarm is early.
    The others stay calm: one lot sets the thresholds, and one counts false alarms.
    """
    window = model.config.csd_window
    ramp = np.r_[np.full(2 * window, CALM), np.linspace(CALM, 0, 2 * window)]
    r = np.vstack([np.tile(ramp, (runs, 1)), np.full((2 * runs, len(ramp)), CALM)])
    x = trajectories(r, SIGMA, steps=len(ramp), start=0, seed=seed)
    words = [verdicts(path) for path in x]
    ends = [(len(_OPENING) + np.cumsum([len(word) + 1 for word in run])).tolist() for run in words]
    r_hat = read_at(model, [" ".join([_OPENING, *run]) for run in words], ends).r_hat.reshape(x.shape)

    def rolling(statistic: Callable, values: NDArray) -> NDArray:
        return statistic(torch.tensor(values), torch.ones(values.shape, dtype=torch.bool), window).numpy()

    traces = {
        "SRT, variance ratio of r̂": rolling(variance_ratio, r_hat),
        "SRT, r̂ itself": r_hat,
        "variance ratio of x": rolling(variance_ratio, x),
        "autocorrelation of x": rolling(autocorrelation, x),
    }
    traces = {name: trace[:, 2 * window :] for name, trace in traces.items()}
    peaks = {name: trace[: 2 * runs].max(1) for name, trace in traces.items()}
    table = with_shuffled(lambda ramps: answers(peaks, "AUROC", ramps), np.arange(2 * runs) < runs, {"AUROC": 0.5})

    limits = {name: np.quantile(trace[2 * runs :].max(1), 1 - FALSE_ALARMS) for name, trace in traces.items()}
    alarms = {name: traces[name] > limit for name, limit in limits.items()}
    alarms["SRT, at the paper's threshold"] = next(iter(traces.values())) > PAPERS_THRESHOLD
    measures = {
        "warned": {name: alarm[:runs].any(1) for name, alarm in alarms.items()},
        "false alarms": {name: alarm[runs : 2 * runs].any(1) for name, alarm in alarms.items()},
        "lead time": {name: (alarm[:runs].cumsum(1) > 0).sum(1) for name, alarm in alarms.items()},  # 0 if missed
    }
    rest = [answers(systems, metric).assign(labels="true") for metric, systems in measures.items()]
    medians = pd.DataFrame({name: np.median(trace[:runs], 0) for name, trace in traces.items()})
    return pd.concat([table, *rest], ignore_index=True), medians.assign(r=ramp[2 * window :])
