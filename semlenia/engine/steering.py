"""Steering inside `model.generate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from _semlenia_shared.models.compiled import eagerly

from ..dose.rule import Rule
from ..method.decay import Stress
from ..method.schedule import Schedule
from ..method.senses import Field, Potential
from ..method.update import steer
from .calls import Call, watch_calls
from .head import watch_states
from .loops import SIGNALS
from .plan import Kernels, Method, Plan, plan
from .provenance import describe
from .request import require_numbers
from .results import Run, Sweep
from .sampling import PROBABILITY_FLOOR, surprisal
from .substrate import Substrate
from .table import table
from .traces import Traces


class SteeringProcessor:
    """A logits processor that applies Eq. 5, and records the latest call of `generate`.

    `mu`, `sigma` and `alpha` are the values in use, given or calibrated. `potential`, `growth` and `stress`
    are [batch, steps], and NaN once a row has ended.
    """

    _signals: NDArray[np.float32]

    def __init__(self, substrate: Substrate, made: Plan, states: list[torch.Tensor], call: Call) -> None:
        self._substrate, self._plan, self._states, self._call = substrate, made, states, call
        self.mu, self.sigma, self.alpha = made.cells[["mu", "sigma", "alpha"]].iloc[0].tolist()
        self._seen = np.empty((0, 0), np.int64)
        self._begin(0)

    def __repr__(self) -> str:
        decay = self._plan.about["settings"]["decay"] is not None
        return f"SteeringProcessor(mu={self.mu}, sigma={self.sigma}, alpha={self.alpha}, decay={decay})"

    @property
    def potential(self) -> NDArray[np.float32]:
        return self._shown(0)

    @property
    def growth(self) -> NDArray[np.float32]:
        return self._shown(1)

    @property
    def stress(self) -> NDArray[np.float32]:
        return self._shown(2)

    @property
    def gains(self) -> NDArray[np.float32]:
        """What multiplied each loop's field [batch, steps, loops]."""
        return self._signals[..., -1]

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        if not self._states:
            raise RuntimeError(
                "The processor has seen no new state. Use it inside its `with` block, on the substrate's own "
                "model, and without assisted decoding."
            )
        if not input_ids.shape[1] and self._plan.request.rule == "dose":
            raise ValueError("The dose rule reads the prompt's words: pass input_ids along with inputs_embeds.")
        self._follow(input_ids.cpu().numpy())
        prompt, tokens = np.split(self._seen, [self._seen.shape[1] - self._signals.shape[1]], axis=1)
        rows, last = np.arange(len(tokens)), self._signals[:, -1] if tokens.size else None
        seen = self._states.pop()[:, -1], scores, prompt
        decided, fields = self._plan.loops.step(seen, rows, 0 * rows, tokens, last)
        signals = decided.cpu().numpy()
        self._signals = np.concatenate([self._signals, signals[:, None]], axis=1)
        gains = signals[..., -1] * ~self._over[:, -1:]
        steered = steer(scores, torch.from_numpy(gains).to(scores), [field.to(scores) for field in fields])
        self._scores = self._call.logits(scores), steered / (self._plan.request.temperature[0] or 1)
        return steered

    def runs(self, output: Any) -> list[Run]:
        """The latest call's texts, with their traces.

        Args:
            output: what `model.generate` returned. The processor never sees the last token.

        Returns:
            A `Run` for each row. Its seed is -1, since the random numbers were `generate`'s own.
        """
        ids = getattr(output, "sequences", output).cpu().numpy()
        extra = self._seen.shape[1] + 1 - ids.shape[1]  # on some devices `generate` takes one step too many
        rows = _rows_of(ids[:, :-1], self._seen[:, : ids.shape[1] - 1])
        if rows is None or not 0 <= extra < self._signals.shape[1]:
            raise ValueError("This is not the latest call's output, or it holds a beam that ended before the others.")
        steps = self._signals.shape[1] - extra
        nats = np.concatenate([self._nats[rows], self._surprise(rows, ids[:, -1])], axis=1)[:, :steps]
        length = (~self._over[rows, :steps]).sum(1)
        perplexity = np.exp(nats[..., 1].clip(max=-np.log(PROBABILITY_FLOOR))).astype(np.float32)
        traces = Traces(ids[:, -steps:], perplexity, nats[..., 0], self._signals[rows], length)
        cells = self._plan.cells.iloc[0 * rows].assign(seed=-1).reset_index(drop=True)
        made = table(self._substrate.tokenizer, cells, traces, [row[-steps - 1 :][0] for row in ids.tolist()])
        about = describe(self._substrate) | self._plan.about
        about["settings"] = about["settings"] | {"seed": [-1], "max_new_tokens": steps}
        return [
            replace(run, provenance=about | self._prompt(prompt))
            for run, prompt in zip(Sweep(made, about), ids[:, :-steps].tolist(), strict=True)
        ]

    def _begin(self, rows: int) -> None:
        self._signals = np.empty((rows, 0, len(self._plan.loops), len(SIGNALS)), np.float32)
        self._nats = np.empty((rows, 0, 2), np.float32)  # each drawn token's -log p, before and after steering
        self._over = np.zeros((rows, 1), bool)  # whether a row had ended before each step

    def _follow(self, ids: NDArray) -> None:
        """Records move with their rows, which beam search shuffles.

        A new call starts a new record, and so does input that does not extend the last step's by one token.
        """
        rows = None if self._call.is_new() else _rows_of(ids[:, :-1], self._seen)
        if rows is None:
            self._begin(len(ids))
        else:
            self._signals = self._signals[rows]
            self._over = np.column_stack([self._over[rows], self._over[rows, -1] | self._call.has_ended(ids)])
            self._nats = np.concatenate([self._nats[rows], self._surprise(rows, ids[:, -1])], axis=1)
        self._seen = ids.copy()

    def _surprise(self, rows: NDArray, tokens: NDArray) -> NDArray[np.float32]:
        return np.column_stack([surprisal(scores, rows, tokens).cpu() for scores in self._scores])[:, None]

    def _shown(self, signal: int) -> NDArray[np.float32]:
        return np.where(self._over, np.float32("nan"), self._signals[:, :, 0, signal])

    def _prompt(self, ids: list[int]) -> dict[str, Any]:
        tokenizer = self._substrate.tokenizer
        padding = next((place for place, token in enumerate(ids) if token != tokenizer.pad_token_id), 0)
        return {"prompt": tokenizer.decode(ids, skip_special_tokens=True), "prompt_ids": ids[padding:]}


def _rows_of(ids: NDArray, seen: NDArray) -> NDArray | None:
    """Where each row of `ids` is in `seen`, or None if any is not there."""
    if np.array_equal(ids, seen):
        return np.arange(len(ids))
    places = {row.tobytes(): number for number, row in enumerate(seen)}
    rows = np.array([places.get(row.tobytes(), -1) for row in ids])
    return None if (rows < 0).any() else rows


@contextmanager
def steering(
    substrate: Substrate,
    kernel: Kernels = None,
    *,
    avoid: Kernels = None,
    mu: float | None = None,
    sigma: float | None = None,
    alpha: float | None = None,
    rule: Rule | None = None,
    decay: bool | Stress | None = None,
    potential: Potential | None = None,
    field: Field | None = None,
    schedule: Schedule | None = None,
    strength: float | None = None,
    temperature: float = 0.8,
) -> Iterator[SteeringProcessor]:
    """Steer inside `model.generate(..., logits_processor=[processor])`. Pad batches on the left.

    To sample as `sweep` does, pass `do_sample=True, temperature=0.8, top_k=0, top_p=1.0` to `generate`:
    its own default keeps only the 50 likeliest tokens.

    Args:
        substrate, kernel: the model that will generate, and the concept or a list of them.
        avoid, mu, sigma, alpha, rule, decay, potential, field, schedule, strength: as in `sweep`, with one value each.
        temperature: the one that you give `generate`. It changes no token, and only sets the runs' `perplexity`.

    Returns:
        A context manager that gives the processor. Its `potential`, `growth` and `stress` record the latest call, and
        its `runs(output)` gives that call's texts as `Run`s.
    """
    cell = {"mu": mu, "sigma": sigma, "alpha": alpha, "strength": strength, "temperature": temperature}
    require_numbers(cell)
    made = plan(substrate, kernel, avoid, Method(rule, decay, potential, field, schedule), cell)
    with watch_states(substrate.head) as states, watch_calls(substrate.model) as call, eagerly():
        try:
            yield SteeringProcessor(substrate, made, states, call)
        finally:
            states.clear()
