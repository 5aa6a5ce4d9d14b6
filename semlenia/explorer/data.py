"""A sweep, as the plain data that the page draws."""

from contextlib import nullcontext
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from _semlenia_shared.files import public_name
from _semlenia_shared.progress import bar

from ..analysis.orbits import project, states_of
from ..engine.results import Run, Sweep, legible, model_name, prompt_text
from ..engine.substrate import Substrate
from ..engine.sweeps import sweep as sweep_anew
from ..method.kernel import Kernel

MAX_TOKENS = 5_000_000  # of distinct texts in one sweep; past this a browser struggles
_PLAIN = ["mu", "sigma", "alpha", "seed", "strength", "mean_u", "mentions", "dist3"]
_DEFAULT_RUNS = 4


def pack(sweep: Sweep, substrate: Substrate | None = None, labels: pd.Series | None = None) -> dict[str, Any]:
    """For one prompt and temperature. Cells with the same tokens share their text, U and orbit.

    With a substrate, it also writes the unsteered texts, and a few with the default steering.
    """
    about, frame, runs = sweep.provenance, sweep.to_frame(), list(sweep)
    text_of = pd.factorize(frame["token_ids"].map(tuple))[0]
    distinct = [runs[row] for row in np.unique(text_of, return_index=True)[1]]
    if sum(len(run.tokens) for run in distinct) > MAX_TOKENS:
        raise ValueError(f"This sweep has more than {MAX_TOKENS:,} tokens of distinct text, too many for one page.")
    kernel = None if substrate is None else _kernel(substrate, about)
    # NumPy's threads would wait busily after each projection, and slow the model's next pass by a third.
    with substrate.running() if substrate else nullcontext(), threadpool_limits(1, "blas"):
        texts = [
            _text(run) | {"orbit": _orbit(substrate, kernel, run) if substrate and kernel else None}
            for run in bar(distinct, "orbits", substrate is not None)
        ]
    unsteered, defaults = [run for run in runs if not run.gain.any() and run.others is None], list[Run]()
    if substrate and kernel:
        unsteered, defaults = _more_runs(substrate, kernel, sweep)
    cells = frame.filter(_PLAIN).round(9).assign(seed=frame["seed"].astype(str), text=text_of)  # a seed may pass 2⁵³
    cells["label"] = None if labels is None else [None if pd.isna(one) else str(one) for one in labels]
    cells["log_ppl"] = [np.rint(10 * np.log10(run.perplexity)).astype(int).tolist() for run in runs]  # in tenths
    cells["push"] = [_push(run) for run in runs]
    prompt = prompt_text(about["prompt"])
    return {
        "title": f"{model_name(about)}: {prompt.strip()} → {', '.join(about['words'])}",
        "about": {"geometry": about["geometry"]} | {n: about["settings"].get(n) for n in ("strength", "temperature")},
        "prompt": prompt + "\n" * (not isinstance(about["prompt"], str)),
        "rule": about["settings"]["rule"],
        "texts": texts,
        "cells": cells.astype(object).where(cells.notna(), None).to_dict("records"),
        "unsteered": {str(run.seed): _text(run) for run in unsteered},
        "defaults": [_text(run) | {"push": _push(run)} for run in defaults],
    }


def _text(run: Run) -> dict[str, Any]:
    tokens, potential = legible(run), run.potential.astype(float).round(4).tolist()
    ended = run.token_ids[-1] in run.provenance["stop_ids"]
    return {"text": run.text, "tokens": tokens, "ids": run.token_ids, "u": potential, "ended": ended}


def _push(run: Run) -> list[int]:
    """In hundredths of α."""
    return np.rint(100 * run.gain / (abs(run.alpha) or 1)).astype(int).tolist()


def _more_runs(substrate: Substrate, kernel: Kernel, sweep: Sweep) -> tuple[list[Run], list[Run]]:
    about, seeds = sweep.provenance, sorted({run.seed for run in sweep})
    if substrate.encode(about["prompt"]) != about["prompt_ids"]:  # it was made with options for a chat template
        return [], []
    same = ("max_new_tokens", "temperature", "top_k", "top_p", "suppress_eos", "device_noise")
    options: dict[str, Any] = {name: about["settings"].get(name) for name in same} | {"progress": False}
    unsteered = sweep_anew(substrate, about["prompt"], kernel, rule="none", seed=seeds, **options)
    return list(unsteered), list(sweep_anew(substrate, about["prompt"], kernel, seed=range(_DEFAULT_RUNS), **options))


def _kernel(substrate: Substrate, about: dict[str, Any]) -> Kernel:
    if substrate.name != public_name(about["model"]):
        raise ValueError(f"This sweep was made by {about['model']!r}, so {substrate.name!r} cannot draw its orbits.")
    return substrate.kernel(about["loops"][0]["weights"] if "loops" in about else about["words"], about["geometry"])


def _orbit(substrate: Substrate, kernel: Kernel, run: Run) -> list[list[int]]:
    """The run in its own plane, in hundredths, with the kernel at the origin."""
    (path,), target = project([states_of(substrate, kernel, run)], kernel.vector.cpu().numpy())
    return np.rint(100 * (path - target)).astype(int).tolist()
