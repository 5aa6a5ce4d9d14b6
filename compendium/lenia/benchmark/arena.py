"""Many prompts and steering methods in one padded batch. One call each would leave the model mostly idle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
from tqdm import tqdm

from semlenia.engine.cache import preallocate
from semlenia.engine.head import watch_states
from semlenia.engine.request import Request
from semlenia.engine.sampling import Sampler
from semlenia.engine.substrate import Substrate
from srt.common.caches import cache_argument, cache_in

# (token ids [rows, length], scores [rows, vocabulary], states [rows, 1, width]) -> new scores
Method = Callable[[torch.Tensor, torch.Tensor, torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Entry:
    """One method on one prompt, over several seeds. `labels` become columns of the result."""

    prompt: str
    method: Method
    seeds: Sequence[int]
    labels: dict[str, Any]


def play(substrate: Substrate, entries: list[Entry], steps: int, temperature: float, rows: int = 192) -> pd.DataFrame:
    """A row a run, with end-of-sequence suppressed. The tokens are those that `generate` draws for that seed.

    `loss` is the run's mean negative log-likelihood under the unsteered model, at temperature 1.
    """
    request = Request.of({"rule": "none", "suppress_eos": True, "max_new_tokens": steps, "temperature": temperature})
    size = max(1, rows // max(len(entry.seeds) for entry in entries))
    batches = np.array_split(np.arange(len(entries)), -(-len(entries) // size))
    runs: list[dict[str, Any]] = []
    with substrate.running(), tqdm(total=len(batches) * steps, desc=substrate.name, unit="step", mininterval=2) as bar:
        for batch in batches:
            runs += _play_batch(substrate, [entries[index] for index in batch], request, bar.update)
    return pd.DataFrame(runs)


def _play_batch(substrate: Substrate, entries: list[Entry], request: Request, tick: Callable) -> list[dict[str, Any]]:
    model, steps = substrate.model, request.max_new_tokens
    runs = [(entry, seed) for entry in entries for seed in entry.seeds]
    sizes, seeds = [len(entry.seeds) for entry in entries], np.array([seed for _, seed in runs])
    prompts = [torch.tensor(substrate.encode(entry.prompt)) for entry, _ in runs]
    ids = torch.nn.utils.rnn.pad_sequence(prompts, batch_first=True, padding_value=-1, padding_side="left")
    ids, mask = ids.clamp_min(0).to(model.device), (ids >= 0).long().to(model.device)
    sampler = Sampler(request, substrate.stop_ids)
    cases = np.column_stack([np.full(len(runs), request.temperature[0]), np.arange(len(runs))])
    loss, new = torch.zeros(len(runs)), ids.shape[1]
    cache: dict[str, Any] = {}
    for step in range(steps):
        positions = (mask.cumsum(-1) - 1).clamp_min(0)[:, -new:]
        with watch_states(substrate.head) as states:
            inputs = {"attention_mask": mask, "position_ids": positions, "use_cache": True, "logits_to_keep": 1}
            output = model(ids[:, -new:], **inputs, **cache)
        if not cache:
            cache = cache_argument(output)
            preallocate(cache_in(cache), len(runs), ids.shape[1] + steps)
        logits = output.logits[:, -1].float()
        parts = zip(entries, ids.split(sizes), logits.split(sizes), states[0].split(sizes), strict=True)
        scores = torch.cat([entry.method(*tensors) for entry, *tensors in parts])
        drawn, _ = sampler.draw(scores, [], cases, seeds, step)
        tokens = torch.from_numpy(drawn).to(ids)
        loss += torch.nn.functional.cross_entropy(logits, tokens.to(logits.device), reduction="none").cpu() / steps
        ids, mask, new = torch.cat([ids, tokens[:, None]], 1), torch.nn.functional.pad(mask, (0, 1), value=1), 1
        tick()
    return [
        entry.labels | {"seed": seed, "text": substrate.decode(row[1:], row[0]), "token_ids": row[1:], "loss": nats}
        for (entry, seed), row, nats in zip(runs, ids[:, -steps - 1 :].tolist(), loss.tolist(), strict=True)
    ]
