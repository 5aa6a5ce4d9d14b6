"""Axis 3 where the truth is exact: r from a simulation's description (tier 1), and from its text (tier 2)."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingRegressor

from ..data.pitchfork import NEAR_CRITICAL
from ..data.schema import Document
from ..data.synthetic import VERDICTS
from ..model import SRT
from ..model.probes import BARE, linear_head, read_at
from ..training.tasks import HELD_OUT, simulation_prompt
from .answers import answers, with_shuffled


def from_descriptions(model: SRT, count: int, seed: int) -> pd.DataFrame:
    """The description states r, in wordings that were never trained on. A lookup of the number is exact.

    It is one of the four tasks, so the adapters act.
    """
    random = np.random.default_rng([seed, 3])
    r, sigma = random.uniform(-1, 1, count).round(2), random.uniform(0.01, 0.3, count)
    prompts = [simulation_prompt(r[run], sigma[run], 0, False, HELD_OUT[run % len(HELD_OUT)]) for run in range(count)]
    stated = [float(re.findall(r"[+-]\d\.\d\d", prompt)[0]) for prompt in prompts]
    systems = {
        "SRT": read_at(model, prompts, mode=model.config.mode.but(adapters=True)).r_hat,
        "the stated number": np.array(stated),
    }
    return with_shuffled(lambda truth: _answered(systems, truth), r, {"Spearman": 0})


def from_texts(model: SRT, training: Sequence[Document], test: Sequence[Document], head_texts: int) -> pd.DataFrame:
    """The baselines learn from `training`; the linear head, from the first `head_texts` of it."""
    texts = [document.text for document in (*training, *test)]
    levels, known = np.array([_levels(text) for text in texts]), len(training)
    counts = (levels[..., None] == np.arange(len(VERDICTS))).sum(1)
    centred = levels - (len(VERDICTS) - 1) / 2
    classical = _classical(centred)
    head = min(head_texts, known)
    seen = read_at(model, [*texts[:head], *texts[known:]], mode=BARE)
    states, r_hat = np.hstack([seen.state, seen.mean_state]), second_half(model, texts[known:])

    def run(r: NDArray) -> pd.DataFrame:
        def fitted(features: NDArray, fit: Callable = linear_head, used: int = known) -> NDArray:
            return fit(features[:used], r[:used]).predict(features[-len(test) :])

        trees = HistGradientBoostingRegressor(max_iter=50, max_depth=3, random_state=0).fit
        systems = {
            "SRT": r_hat.mean(1),
            "SRT, last token alone": r_hat[:, -1],
            "lookup of the last word": fitted(np.eye(len(VERDICTS))[levels[:, -1]]),
            "bag of words": fitted(counts),
            "linear head on the backbone": fitted(states, used=head),
            "variance and autocorrelation": fitted(classical, trees),
            "trees on the decoded path": fitted(np.hstack([classical, counts, abs(centred)]), trees),
        }
        return _answered(systems, r[known:])

    truth = [document.metapragmatics.r for document in (*training, *test)]
    return with_shuffled(run, np.array(truth, float), {"Spearman": 0})


def second_half(model: SRT, texts: Sequence[str]) -> NDArray:
    """r̂ at each verdict of each text's second half, which is the part that training labels."""
    count = len(_levels(texts[0])) // 2
    ends = [[word.end() for word in re.finditer(r"\S+", text)][-count:] for text in texts]
    return read_at(model, texts, ends).r_hat.reshape(len(texts), count)


def _answered(systems: dict[str, NDArray], r: NDArray) -> pd.DataFrame:
    bounds = [-NEAR_CRITICAL, NEAR_CRITICAL]
    regimes = {name: np.digitize(values, bounds) for name, values in systems.items()}
    parts = (
        answers(systems, "Spearman", r),
        answers(systems, "absolute error", r),
        answers(regimes, "regime accuracy", np.digitize(r, bounds)),
    )
    return pd.concat(parts, ignore_index=True)


def _levels(text: str) -> list[int]:
    return [VERDICTS.index(word) for word in text.rpartition(":")[2].split()]


def _classical(paths: NDArray) -> NDArray:
    """The variance and the lag-1 autocorrelation of each path."""
    centred = paths - paths.mean(1, keepdims=True)
    lagged = (centred[:, 1:] * centred[:, :-1]).mean(1)
    return np.column_stack([paths.var(1), lagged / (paths.var(1) + 1e-9)])
