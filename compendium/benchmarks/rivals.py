"""The engine beside the paper's loop, one flat batch and the floor, in one run on one machine."""

import resource
import sys
from collections import deque
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import torch

import semlenia as sl
from _semlenia_shared.models.caches import cache_argument
from semlenia.analysis import intervals
from semlenia.engine.frontier import Frontier, Ints
from semlenia.engine.head import watch_states
from semlenia.engine.plan import Method, plan
from semlenia.engine.request import Request
from semlenia.engine.results import Run, Sweep
from semlenia.engine.substrate import Substrate
from semlenia.engine.traces import Traces
from semlenia.engine.tree import Tree
from semlenia.method.growth import growth
from semlenia.method.kernel import Kernel
from semlenia.method.update import steer

from ..study import Study
from .floor import floor
from .records import options, record, task, timed


def grid(study: Study, loop_cells: int = 6) -> None:
    """The first model's grid, in the geometry that shares the fewest prefixes."""
    substrate, prompt, kernel = task(study, study.load(study["substrates.first"]), "paper")
    made, seconds = timed(partial(sl.sweep, substrate, prompt, kernel, **options(study)))
    record(study, pd.DataFrame([compare(substrate, kernel, made, seconds, loop_cells)]), "sweep")


@torch.no_grad()
def loop(substrate: Substrate, kernel: Kernel, cell: Run) -> list[int]:
    """One cell on its own: the stock model with its cache, the seed reset, and `torch.multinomial`."""
    settings, model = cell.provenance["settings"], substrate.model
    device = kernel.field.device if settings["device_noise"] else "cpu"
    generator = torch.Generator(device).manual_seed(cell.seed)
    new, tokens = cell.provenance["prompt_ids"], []
    cache: dict[str, Any] = {}
    with watch_states(substrate.head) as states:
        for _ in range(settings["max_new_tokens"]):
            output = model(torch.tensor([new], device=model.device), use_cache=True, **cache)
            gain = cell.alpha * growth(kernel.potential(states[0][0, -1]).item(), cell.mu, cell.sigma).item()
            logits = output.logits[0, -1] if settings["device_noise"] else output.logits[0, -1].float()
            p = ((logits + gain * kernel.field.to(logits)) / settings["temperature"]).softmax(-1)
            new = torch.multinomial(p.to(device), 1, generator=generator).tolist()
            tokens += new
            cache = cache_argument(output)
            if new[0] in substrate.stop_ids:
                break
    return tokens


@torch.no_grad()
def flat_batch(substrate: Substrate, kernel: Kernel, sweep: Sweep) -> torch.Tensor:
    """Every cell as a row of one `model.generate` call. Rows draw their own random numbers, and share nothing."""
    cells, settings, prompt = sweep.to_frame(), sweep.provenance["settings"], sweep.provenance["prompt_ids"]
    ids = torch.tensor([prompt] * len(cells), device=substrate.model.device)
    with watch_states(substrate.head) as states:

        def rule(_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            potential = kernel.potential(states[0][:, -1]).cpu().numpy()
            gains = cells["alpha"].to_numpy() * growth(potential, cells["mu"], cells["sigma"])
            return steer(scores, torch.from_numpy(gains).to(scores)[:, None], [kernel.field.to(scores)])

        sampling = {"do_sample": True, "temperature": settings["temperature"], "top_k": 0, "top_p": 1.0}
        ends = {"max_new_tokens": settings["max_new_tokens"], "eos_token_id": substrate.stop_ids, "pad_token_id": 0}
        written = substrate.model.generate(
            ids, attention_mask=torch.ones_like(ids), logits_processor=[rule], **sampling, **ends
        )
    return written[:, len(prompt) :]


class _Unshared(Frontier):
    @staticmethod
    def _distinct(edges: Ints) -> tuple[Ints, Ints]:
        order = np.argsort(edges[:, 0], kind="stable")
        return edges[order], np.argsort(order)


def unshared(substrate: Substrate, kernel: Kernel, sweep: Sweep) -> tuple[Traces, int]:
    """The engine with a row for every cell, whatever they have in common. Returns the prefixes that it ran, too."""
    settings = {name: value for name, value in sweep.provenance["settings"].items() if name in Request.model_fields}
    made = plan(substrate, kernel, None, Method(settings["rule"]), settings)
    request = made.request
    traces, everything = Traces.empty(request.size, request.max_new_tokens), np.ones(request.size, bool)
    tree = Tree(substrate, sweep.provenance["prompt_ids"], made, 2.0**50, traces, everything)
    tree.frontier = _Unshared
    with substrate.running():
        deque(tree.grow(), maxlen=0)
    return traces, tree.evaluated


def compare(substrate: Substrate, kernel: Kernel, sweep: Sweep, seconds: float, sample: int) -> dict[str, Any]:
    """Time the loop on a random sample of a sweep's cells, and scale it to all of the sweep's tokens.

    The flat batch runs whole, and last, since it raises the process's peak memory.
    """
    runs = list(sweep)
    steps, per_token, same = sum(len(run.token_ids) for run in runs), [], 0
    for index in np.random.default_rng(0).choice(len(runs), min(sample, len(runs)), replace=False):
        tokens, taken = timed(partial(loop, substrate, kernel, runs[index]))
        per_token.append(taken / len(tokens))
        same += tokens == runs[index].token_ids
    loop_seconds = np.array(per_token) * steps
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    least = floor(substrate.model, sweep.provenance["prefixes"], max(len(run.token_ids) for run in runs))
    return {
        "model": substrate.name,
        "hardware": sweep.provenance["hardware"],
        "threads": torch.get_num_threads(),
        "cells": len(runs),
        "cell_steps": steps,
        "prefixes": sweep.provenance["prefixes"],
        "engine_seconds": seconds,
        "flat_seconds": timed(lambda: flat_batch(substrate, kernel, sweep).cpu())[1],
        **least,
        "loop_seconds": loop_seconds.mean(),
        **intervals.mean(loop_seconds / seconds).columns("speedup"),
        "cells_timed": len(per_token),
        "cells_identical": same,
        "peak_gb": peak,
    }
