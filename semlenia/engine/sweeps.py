"""`sweep` and `generate`: from a request to a result, with progress and checkpoints."""

import math
import os
import time
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from srt.common.files import fingerprint

from ..method.kernel import Kernel
from ..method.update import Rule
from .calibration import complete
from .provenance import describe
from .request import Request, require_numbers
from .results import TRACES, Run, Sweep
from .spread import Team
from .substrate import Prompt, Substrate
from .traces import Traces
from .tree import Tree

Numbers = float | Sequence[float] | NDArray[Any]

CHECKPOINT_SECONDS = 10.0
_CPU_BUDGET_GB = 2.0
_SHARED = ("revision", "dtype", "prompt_ids", "words", "geometry", "settings")  # by all processes of one sweep


def sweep(
    substrate: Substrate,
    prompt: Prompt,
    kernel: Kernel,
    *,
    mu: Numbers | None = None,
    sigma: Numbers | None = None,
    alpha: Numbers | None = None,
    seed: int | Sequence[int] | NDArray[Any] = 42,
    max_new_tokens: int = 80,
    temperature: float = 0.8,
    rule: Rule = "lenia",
    decay: bool | None = None,
    strength: float | None = None,
    suppress_eos: bool = False,
    device_noise: bool = False,
    memory_gb: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    spread: bool = False,
    progress: bool = True,
) -> Sweep:
    """Continue `prompt` once for every combination of `mu`, `sigma`, `alpha` and `seed`.

    Any of `mu`, `sigma` and `alpha` that is left out is calibrated from the model.

    Args:
        substrate: the model, from `Substrate.load` or `Substrate(model, tokenizer)`.
        prompt: text to continue, or a list of chat messages.
        kernel: the concept, from `substrate.kernel`.
        mu: the potential at which the pull is strongest, from 0 to 1. A number or a list, as are the next three.
        sigma: how wide the band of attraction is.
        alpha: how hard it pulls.
        seed: of the random numbers. Every cell of one seed draws the same ones.
        max_new_tokens: the most tokens in one text.
        temperature: what the steered logits are divided by before each draw.
        rule: "lenia", or a control: "linear" (takes only `alpha`) or "none".
        decay: soft decay, which weakens the pull after each mention of the concept. By default it is on
            if anything is calibrated, and off if not.
        strength: how strongly the concept shows under calibration or decay. 1 is the default; try 0.3 to 3.
        suppress_eos: never draw an end-of-sequence token, so that every run has full length.
        device_noise: sample on the model's device in its dtype, as `torch.multinomial` there would.
            By default the noise comes from the CPU in float32, so that devices can be compared.
        memory_gb: room for the cache and logits, on top of the model. By default 2 on a CPU, and
            half of what is free on a GPU. A sweep that needs more is run in parts, to the same result.
        checkpoint: a folder for unfinished work. The same call resumes from it; any other ignores it.
        spread: share the work among the processes of `accelerate launch`. Each must make this same call,
            and each gets the whole result.
        progress: whether to show a bar.

    Returns:
        A `Sweep`, with a run for each combination.
    """
    settings = {"mu": mu, "sigma": sigma, "alpha": alpha, "seed": seed, "max_new_tokens": max_new_tokens}
    dials = {"temperature": temperature, "rule": rule, "decay": decay, "strength": strength}
    prompt_ids = substrate.encode(prompt)
    if spread and rule == "lenia" and any(value is None for value in (mu, sigma, alpha)):
        raise ValueError("spread=True needs mu, sigma and alpha: each machine would calibrate to other last digits.")
    request = complete(
        substrate, kernel, settings | dials | {"suppress_eos": suppress_eos, "device_noise": device_noise}
    )
    if substrate.context and len(prompt_ids) + max_new_tokens > substrate.context:
        raise ValueError(
            f"The prompt's {len(prompt_ids)} tokens and max_new_tokens={max_new_tokens} exceed the context "
            f"of {substrate.name!r}, which is {substrate.context} tokens."
        )
    provenance = describe(substrate, prompt, kernel, request)
    budget = _budget(substrate, memory_gb)
    traces, mine = Traces.empty(request.size, request.max_new_tokens), np.ones(request.size, bool)
    tree_of = partial(Tree, substrate, prompt_ids, kernel, request, budget)
    name, began, trunk = fingerprint(provenance)[:24], time.perf_counter(), 0
    with substrate.running():
        if spread:
            team, tree = Team(fingerprint({key: provenance[key] for key in _SHARED})), tree_of(traces, mine)
            mine, trunk = team.divide(tree, traces, request.cells()["seed"].to_numpy()), tree.evaluated
            name += f"-{fingerprint(mine.tolist())[:12]}"
        path = None if checkpoint is None else Path(checkpoint, f"{name}.npz")
        traces = Traces.load(path) if path and path.exists() else traces
        tree = tree_of(traces, mine)
        _follow(tree, traces, path, progress)
    prefixes = trunk + tree.evaluated
    if spread:
        if path:
            traces.save(path)  # this process is done, and another may yet fail
        team.merge(traces, mine)
        prefixes = team.total(prefixes)
    provenance |= {"seconds": round(time.perf_counter() - began, 3), "prefixes": prefixes}
    result = Sweep(_table(substrate, prompt_ids[-1], request, traces), provenance)
    if path:
        path.unlink(missing_ok=True)
    return result


def generate(
    substrate: Substrate,
    prompt: Prompt,
    kernel: Kernel,
    *,
    mu: float | None = None,
    sigma: float | None = None,
    alpha: float | None = None,
    seed: int = 42,
    max_new_tokens: int = 80,
    temperature: float = 0.8,
    rule: Rule = "lenia",
    decay: bool | None = None,
    strength: float | None = None,
    suppress_eos: bool = False,
    device_noise: bool = False,
) -> Run:
    """Continue `prompt` once. This is a sweep of one cell.

    Args:
        substrate, prompt, kernel: the model, the text or chat to continue, and the concept.
        mu, sigma, alpha: where the pull is strongest, how wide its band is, and how hard it pulls. Any that is left out
            is calibrated.
        seed, max_new_tokens, temperature: how the text is drawn.
        rule, decay, strength, suppress_eos, device_noise: as in `sweep`.

    Returns:
        A `Run`: the `text`, its tokens, and the potential and the force at each.
    """
    settings: dict[str, Any] = {"mu": mu, "sigma": sigma, "alpha": alpha, "seed": seed}
    require_numbers(settings)
    settings |= {"max_new_tokens": max_new_tokens, "temperature": temperature, "rule": rule}
    settings |= {"decay": decay, "strength": strength, "suppress_eos": suppress_eos, "device_noise": device_noise}
    return sweep(substrate, prompt, kernel, **settings, memory_gb=math.inf, progress=False).run()


def _budget(substrate: Substrate, memory_gb: float | None) -> float:
    if memory_gb is not None:
        if not (isinstance(memory_gb, int | float) and memory_gb > 0):
            raise ValueError(f"memory_gb must be a positive number, not {memory_gb!r}.")
        return min(memory_gb, 2**20) * 2**30
    gpus = {weight.device for weight in substrate.model.parameters() if weight.is_cuda}
    if not gpus:
        return _CPU_BUDGET_GB * 2**30
    kept = {gpu: torch.cuda.memory_reserved(gpu) - torch.cuda.memory_allocated(gpu) for gpu in gpus}
    return min(torch.cuda.mem_get_info(gpu)[0] + kept[gpu] for gpu in gpus) / 2


def _follow(tree: Tree, traces: Traces, path: Path | None, progress: bool) -> None:
    """Grow the tree. A checkpoint is saved first, to fail early, then now and again, and on any error."""
    if path:
        traces.save(path)
    saved = time.monotonic()
    bar: dict[str, Any] = {"desc": f"{len(traces.length):,} cells", "unit": "token", "mininterval": 1}
    with tqdm(total=traces.token_ids.size, initial=tree.steps_done(), disable=not progress, **bar) as shown:
        try:
            for _ in tree.grow():
                shown.update(tree.steps_done() - shown.n)
                if path and time.monotonic() - saved > CHECKPOINT_SECONDS:
                    traces.save(path)
                    saved = time.monotonic()
        except BaseException:
            if path:
                traces.save(path)
            raise


def _table(substrate: Substrate, last_prompt_id: int, request: Request, traces: Traces) -> pd.DataFrame:
    text = cache(lambda ids: substrate.decode(list(ids), last_prompt_id))
    piece = cache(lambda token: substrate.decode([token], last_prompt_id, special=True))
    columns: dict[str, Any] = {
        name: [row[:length].copy() for row, length in zip(getattr(traces, name), traces.length, strict=True)]
        for name in ("token_ids", *TRACES)
    }
    ids = [row.tolist() for row in columns.pop("token_ids")]
    tokens = [[piece(token) for token in row] for row in ids]
    return request.cells().assign(text=[text(tuple(row)) for row in ids], token_ids=ids, tokens=tokens, **columns)
