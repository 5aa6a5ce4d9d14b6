"""Other ways to make a sweep: the paper's loop, one flat batch, and our engine with no prefix shared."""

from contextlib import AbstractContextManager
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

from _semlenia_shared.models.caches import cache_argument
from semlenia.engine.frontier import Frontier, Ints
from semlenia.engine.head import watch_states
from semlenia.engine.results import Run, Sweep
from semlenia.engine.substrate import Substrate
from semlenia.method.growth import growth
from semlenia.method.kernel import Kernel
from semlenia.method.update import steer

from .floor import floor
from .records import Clock, timed

_LOOP_CELLS = 4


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


def unshared() -> AbstractContextManager[Any]:
    """For the duration, the engine has a row for every cell, whatever they have in common."""

    def each(_frontier: Frontier, edges: Ints) -> tuple[Ints, Ints]:
        order = np.argsort(edges[:, 0], kind="stable")
        return edges[order], np.argsort(order)

    return patch.object(Frontier, "_distinct", each)


def beside(clock: Clock, substrate: Substrate, kernel: Kernel, sweep: Sweep, flat: bool) -> None:
    """Time the rivals of a sweep. The loop runs a few random cells, and is scaled to all of the sweep's tokens."""
    runs = list(sweep)
    some = [runs[row] for row in np.random.default_rng(0).permutation(len(runs))[:_LOOP_CELLS]]
    written, seconds = timed(lambda: [loop(substrate, kernel, run) for run in some])
    lengths = sweep.to_frame()["length"]
    clock.note("the paper's loop", seconds / sum(map(len, written)) * lengths.sum())
    clock.note("the floor", floor(substrate.model, sweep.provenance["prefixes"], lengths.max()))
    if flat:
        clock("one flat batch", partial(flat_batch, substrate, kernel, sweep), once=True)
