"""Many prompts and steering methods in one padded batch. One call each would leave the model mostly idle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from _semlenia_shared.caches import cache_argument, cache_in
from semlenia.engine import plan
from semlenia.engine.cache import preallocate
from semlenia.engine.head import watch_states
from semlenia.engine.loops import SIGNALS, Loops
from semlenia.engine.request import Request
from semlenia.engine.sampling import Cells, Sampler, require_finite, surprisal
from semlenia.engine.substrate import Prompt, Substrate
from semlenia.method.choice import EVERY, Chooser, parents
from semlenia.method.kernel import Kernel
from semlenia.method.update import steer


@dataclass(frozen=True)
class Entry:
    """One method on one prompt. `labels` become columns of the result.

    Each seed writes a text. With a `chooser` they compete, `every` so many tokens and at the end, and the best is kept.
    The model may be `shown` another prompt than the loops read. With `guidance`, a second prompt and a weight, the
    scores are moved toward that prompt's by that many times their difference.
    """

    prompt: Prompt
    loops: Loops | None
    seeds: Sequence[int]
    labels: dict[str, Any]
    chooser: Chooser | None = None
    every: int = EVERY
    shown: Prompt | None = None
    guidance: tuple[Prompt, float] | None = None


def loops(substrate: Substrate, kernel: Kernel, **settings: Any) -> Loops:
    """Those that `generate` would run with these settings."""
    parts = {name: settings.pop(name) for name in ("rule", "decay") if name in settings}
    return plan.plan(substrate, kernel, None, plan.Method(**parts), settings).loops


def play(
    substrate: Substrate,
    entries: list[Entry],
    steps: int,
    temperature: float,
    rows: int = 128,
) -> pd.DataFrame:
    """A row a run, with end-of-sequence suppressed. The tokens are those that `generate` draws for that seed.

    `loss` is the run's mean negative log-likelihood under the unsteered model, at temperature 1. `gains` are the means
    of its loops' gains, once they have begun.
    """
    request = Request.of({"rule": "none", "suppress_eos": True, "max_new_tokens": steps, "temperature": temperature})
    count = -(-sum(len(entry.seeds) for entry in entries) // rows)
    batches = np.array_split(np.arange(len(entries)), min(count, len(entries)))
    runs: list[dict[str, Any]] = []
    with substrate.running(), tqdm(total=len(batches) * steps, desc=substrate.name, unit="step", mininterval=2) as bar:
        for batch in batches:
            players = [_Player(substrate, entries[index], steps) for index in batch]
            _play_batch(substrate, players, request, bar.update)
            runs += [run for player in players for run in player.runs()]
    return pd.DataFrame(runs)


def _play_batch(substrate: Substrate, players: list["_Player"], request: Request, tick: Callable) -> None:
    """Rows that have the same prompt share its pass."""
    model, sizes = substrate.model, [len(player.prompts) for player in players]
    prompts = [torch.tensor(prompt) for player in players for prompt in player.prompts]
    padded = torch.nn.utils.rnn.pad_sequence(prompts, batch_first=True, padding_value=-1, padding_side="left")
    ids, moves = padded.unique(dim=0, return_inverse=True)  # an index on the CPU suits every device
    ids, mask, cache = ids.clamp_min(0).to(model.device), (ids >= 0).long().to(model.device), dict[str, Any]()
    steps, sampler = request.max_new_tokens, Sampler(request, substrate.stop_ids)
    seeds, ends = np.concatenate([one.seeds for one in players]), np.cumsum([len(one.seeds) for one in players])
    cells = Cells(np.arange(len(seeds)), seeds, np.full(len(seeds), request.temperature[0]))
    for step in range(steps):
        positions = (mask.cumsum(-1) - 1).clamp_min(0)[:, -ids.shape[1] :]
        with watch_states(substrate.head) as states:
            output = model(ids, attention_mask=mask, position_ids=positions, use_cache=True, logits_to_keep=1, **cache)
        logits, state = output.logits[:, -1].float(), states[0][:, -1]
        if not step:
            cache, logits, state, mask = cache_argument(output), logits[moves], state[moves], mask[moves]
            cache_in(cache).reorder_cache(moves)
            preallocate(cache_in(cache), len(moves), ids.shape[1] + steps)
        parts = zip(players, logits.split(sizes), state.split(sizes), strict=True)
        scores = torch.cat([player.steered(own, states, step) for player, own, states in parts])
        drawn, probability = (own.cpu().numpy() for own in sampler.draw(scores, [], scores[:, :0], cells, step))
        require_finite(probability, step)
        taken = zip(players, logits.split(sizes), np.split(drawn, ends[:-1]), strict=True)
        tokens, sources = zip(*(player.take(own, new, step) for player, own, new in taken), strict=True)
        moves = torch.from_numpy(np.concatenate(sources) + np.repeat(np.cumsum(sizes) - sizes, sizes))
        if not torch.equal(moves, torch.arange(len(moves))):
            cache_in(cache).reorder_cache(moves)
        ids = torch.from_numpy(np.concatenate(tokens))[:, None].to(model.device)
        mask = torch.nn.functional.pad(mask, (0, 1), value=1)
        tick()


class _Player:
    """An entry's rows of the batch. Under guidance, as many again follow with the second prompt."""

    def __init__(self, substrate: Substrate, entry: Entry, steps: int) -> None:
        self._substrate, self._entry, self._ids = substrate, entry, substrate.encode(entry.prompt)
        self.seeds, self._rows = list(entry.seeds), np.arange(len(entry.seeds))
        shown = [entry.shown or entry.prompt, *(entry.guidance or ())[:1]]
        self.prompts = [substrate.encode(one) for one in shown for _ in self._rows]
        shape = len(self._rows), steps
        self._tokens, self._loss, self._leanings = np.zeros(shape, np.int64), np.zeros(shape), np.zeros((*shape, 2))
        self._signals = np.zeros((*shape, len(entry.loops or ()), len(SIGNALS)), np.float32)

    def steered(self, logits: torch.Tensor, states: torch.Tensor, step: int) -> torch.Tensor:
        """What each text's next token is drawn from."""
        entry, rows = self._entry, self._rows
        scores = own = logits[: len(rows)]
        if entry.guidance:
            scores = own + entry.guidance[1] * (logits[len(rows) :] - own)
        if entry.loops:
            seen = states[: len(rows)], scores, np.tile(self._ids, (len(rows), 1))
            last = self._signals[:, step - 1] if step else None
            signals, fields = entry.loops.step(seen, rows, 0 * rows, self._tokens[:, :step], last)
            scores = steer(scores, signals[..., -1], [field.to(own) for field in fields])
            self._signals[:, step] = signals.cpu()
        return scores

    def take(self, logits: torch.Tensor, drawn: NDArray, step: int) -> tuple[NDArray, NDArray]:
        """Each row's next token, and the row that it goes on from."""
        entry, rows, chosen, own = self._entry, self._rows, self._rows, logits[: len(drawn)]
        self._tokens[:, step], self._loss[:, step] = drawn, surprisal(own, rows, drawn).cpu()
        if entry.chooser:
            self._leanings[:, step] = entry.chooser.leanings(own).cpu()
            if (step + 1) % entry.every == 0:
                chosen = parents(self._scores(entry.chooser, step + 1))
                for part in (self._tokens, self._loss, self._leanings, self._signals):
                    part[:] = part[chosen]
        copies = np.arange(len(self.prompts) // len(rows))
        return np.tile(self._tokens[:, step], len(copies)), (chosen + len(rows) * copies[:, None]).ravel()

    def runs(self) -> list[dict[str, Any]]:
        entry, steps = self._entry, self._tokens.shape[1]
        kept = [self._scores(entry.chooser, steps)["score"].argmax()] if entry.chooser else self._rows
        return [
            entry.labels
            | {"seed": seed, "text": self._substrate.decode(self._tokens[row].tolist(), self._ids[-1])}
            | {"token_ids": self._tokens[row].tolist(), "loss": self._loss[row].mean()}
            | {"gains": self._signals[row, entry.loops.wait if entry.loops else 0 :, :, -1].mean(0).tolist()}
            for seed, row in zip(entry.seeds, kept, strict=False)
        ]

    def _scores(self, chooser: Chooser, steps: int) -> pd.DataFrame:
        texts = list(zip(*(part[:, :steps] for part in (self._tokens, self._leanings, self._loss)), strict=True))
        return chooser.scores(texts, np.ones((steps, 1)))
