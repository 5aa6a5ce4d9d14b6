"""A sweep, as the plain data that the page draws."""

from contextlib import nullcontext
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ..analysis.orbits import project, states_of
from ..analysis.reach import model_name
from ..engine.results import Run, Sweep
from ..engine.substrate import Substrate
from ..method.kernel import Kernel

MAX_TOKENS = 5_000_000  # of distinct texts in one sweep; past this a browser struggles
_PLAIN = ["mu", "sigma", "alpha", "seed", "mean_u", "ppl_var", "mentions", "dist3"]


def pack(sweep: Sweep, substrate: Substrate | None = None, labels: pd.Series | None = None) -> dict[str, Any]:
    """Cells with the same tokens share their text, U and orbit. Gains are worked out in the page, from those."""
    about, frame, runs = sweep.provenance, sweep.to_frame(), list(sweep)
    text_of = pd.factorize(frame["token_ids"].map(tuple))[0]
    distinct = [runs[row] for row in np.unique(text_of, return_index=True)[1]]
    if sum(len(run.tokens) for run in distinct) > MAX_TOKENS:
        raise ValueError(f"This sweep has more than {MAX_TOKENS:,} tokens of distinct text, too many for one page.")
    if labels is not None and len(labels) != len(runs):
        raise ValueError(f"There are {len(labels)} labels for {len(runs)} cells.")
    kernel = None if substrate is None else _kernel(substrate, about)
    with substrate.running() if substrate else nullcontext():
        texts = [
            {"text": run.text, "tokens": run.tokens, "u": _rounded(run.potential, 5), "stress": _rounded(run.stress, 2)}
            | {"orbit": _orbit(substrate, kernel, run) if substrate and kernel else None}
            for run in tqdm(distinct, desc="orbits", unit="text", mininterval=2, disable=substrate is None)
        ]
    cells = frame[_PLAIN].round(9).assign(text=text_of, label=None if labels is None else list(labels))
    cells["log_ppl"] = [np.rint(10 * np.log10(run.perplexity)).astype(int).tolist() for run in runs]  # in tenths
    prompt = about["prompt"] if isinstance(about["prompt"], str) else about["prompt"][-1]["content"] + "\n"
    return {
        "substrate": model_name(about),
        "task": f"{prompt.strip()} → {', '.join(about['words'])}",
        "geometry": about["geometry"],
        "prompt": prompt,
        "rule": about["settings"]["rule"],
        "texts": texts,
        "cells": cells.astype(object).where(cells.notna(), None).to_dict("records"),
    }


def _kernel(substrate: Substrate, about: dict[str, Any]) -> Kernel:
    if substrate.name != about["model"]:
        raise ValueError(f"This sweep was made by {about['model']!r}, so {substrate.name!r} cannot draw its orbits.")
    return substrate.kernel(about["words"], about["geometry"])


def _orbit(substrate: Substrate, kernel: Kernel, run: Run) -> list[list[int]]:
    """The run in its own plane, in hundredths, with the kernel at the origin."""
    (path,), target = project([states_of(substrate, kernel, run)], kernel.vector.cpu().numpy())
    return np.rint(100 * (path - target)).astype(int).tolist()


def _rounded(trace: np.ndarray, digits: int) -> list[float]:
    return trace.astype(float).round(digits).tolist() if trace.any() else []
