"""Many prompts and steering methods in one padded batch. One call each would leave the model mostly idle."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
from tqdm import tqdm

from _semlenia_shared.caches import cache_argument, cache_in
from _semlenia_shared.layers import blocks_of
from semlenia.engine.cache import preallocate
from semlenia.engine.head import watch_states
from semlenia.engine.request import Request
from semlenia.engine.sampling import Sampler
from semlenia.engine.substrate import Prompt, Substrate

# (token ids [rows, length], scores [rows, vocabulary], states [rows, 1, width]) -> new scores
Method = Callable[[torch.Tensor, torch.Tensor, torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Entry:
    """One method on one prompt, over several seeds. `labels` become columns of the result.

    `shift` is added to the stream halfway up the model. With `guidance`, a second prompt and a weight, the scores are
    moved from that prompt's toward this one's by that many times their difference.
    """

    prompt: Prompt
    method: Method
    seeds: Sequence[int]
    labels: dict[str, Any]
    shift: torch.Tensor | None = None
    guidance: tuple[Prompt, float] | None = None


def play(
    substrate: Substrate,
    entries: list[Entry],
    steps: int,
    temperature: float,
    rows: int = 192,
    top_k: int | None = None,
) -> pd.DataFrame:
    """A row a run, with end-of-sequence suppressed. The tokens are those that `generate` draws for that seed.

    `loss` is the run's mean negative log-likelihood under the unsteered model, at temperature 1.
    """
    request = Request.of(
        {"rule": "none", "suppress_eos": True, "max_new_tokens": steps, "temperature": temperature, "top_k": top_k}
    )
    count = -(-sum(len(entry.seeds) for entry in entries) // rows)
    batches = np.array_split(np.arange(len(entries)), min(count, len(entries)))
    runs: list[dict[str, Any]] = []
    with substrate.running(), tqdm(total=len(batches) * steps, desc=substrate.name, unit="step", mininterval=2) as bar:
        for batch in batches:
            runs += _play_batch(substrate, [entries[index] for index in batch], request, bar.update)
    return pd.DataFrame(runs)


def _play_batch(substrate: Substrate, entries: list[Entry], request: Request, tick: Callable) -> list[dict[str, Any]]:
    model, steps = substrate.model, request.max_new_tokens
    runs = [(entry, seed) for entry in entries for seed in entry.seeds]
    sizes, seeds = [len(entry.seeds) for entry in entries], np.array([seed for _, seed in runs])
    guided = {row: entry.guidance for row, (entry, _) in enumerate(runs) if entry.guidance}
    texts = [entry.prompt for entry, _ in runs] + [prompt for prompt, _ in guided.values()]
    prompts, shifts = [torch.tensor(substrate.encode(text)) for text in texts], [entry.shift for entry, _ in runs]
    ids = torch.nn.utils.rnn.pad_sequence(prompts, batch_first=True, padding_value=-1, padding_side="left")
    ids, mask = ids.clamp_min(0).to(model.device), (ids >= 0).long().to(model.device)
    sampler = Sampler(request, substrate.stop_ids)
    cases = np.column_stack([np.full(len(runs), request.temperature[0]), np.arange(len(runs))])
    firsts = np.r_[np.repeat(np.cumsum(sizes) - sizes, sizes), len(runs) : len(ids)]
    fed, copies = map(torch.from_numpy, np.unique(firsts, return_inverse=True))  # seeds share their prompt's pass
    loss, new = torch.zeros(len(runs)), ids.shape[1]
    cache: dict[str, Any] = {}
    for step in range(steps):
        positions = (mask[fed].cumsum(-1) - 1).clamp_min(0)[:, -new:]
        own = [shifts[row] for row in fed.tolist() if row < len(runs)]
        with watch_states(substrate.head) as states, _shifted(substrate, own, positions):
            inputs = {"attention_mask": mask[fed], "position_ids": positions, "use_cache": True, "logits_to_keep": 1}
            output = model(ids[fed, -new:], **inputs, **cache)
        logits, state = output.logits[:, -1].float(), states[0]
        if not cache:
            cache, logits, state, fed = cache_argument(output), logits[copies], state[copies], torch.arange(len(ids))
            cache_in(cache).reorder_cache(copies)
            preallocate(cache_in(cache), len(ids), ids.shape[1] + steps)
        logits, others = logits.split([len(runs), len(guided)])
        parts = zip(entries, *(rows[: len(runs)].split(sizes) for rows in (ids, logits, state)), strict=True)
        scores = torch.cat([entry.method(*tensors) for entry, *tensors in parts])
        for (row, (_, weight)), other in zip(guided.items(), others, strict=True):
            scores[row] = other + weight * (scores[row] - other)
        drawn, _ = sampler.draw(scores, [], cases, seeds, step)
        tokens = torch.from_numpy(drawn).to(ids)
        loss += torch.nn.functional.cross_entropy(logits, tokens.to(logits.device), reduction="none").cpu() / steps
        tokens = torch.cat([tokens, tokens[list(guided)]])
        ids, mask, new = torch.cat([ids, tokens[:, None]], 1), torch.nn.functional.pad(mask, (0, 1), value=1), 1
        tick()
    return [
        entry.labels | {"seed": seed, "text": substrate.decode(row[1:], row[0]), "token_ids": row[1:], "loss": nats}
        for (entry, seed), row, nats in zip(runs, ids[: len(runs), -steps - 1 :].tolist(), loss.tolist(), strict=True)
    ]


def middle_block(substrate: Substrate) -> Any:
    depth = substrate.model.config.get_text_config().num_hidden_layers
    return blocks_of(substrate.model, depth)[depth // 2]


@contextmanager
def _shifted(substrate: Substrate, shifts: list[torch.Tensor | None], positions: torch.Tensor) -> Iterator[None]:
    """A text's first state is left alone: it is an outlier, on which attention rests."""

    def shift(_block: Any, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        stream = inputs[0].clone()
        for row, vector in enumerate(shifts):
            if vector is not None:
                stream[row] += vector * (positions[row, :, None] > 0)
        return stream, *inputs[1:]

    needed = any(vector is not None for vector in shifts)  # a hook sends the model the slow way
    with middle_block(substrate).register_forward_pre_hook(shift) if needed else nullcontext():
        yield
