"""Steering inside `model.generate`."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray

from ..method.decay import damp
from ..method.kernel import Kernel
from ..method.update import Rule, respond, steer
from .calibration import complete
from .head import watch_states
from .request import Request, require_numbers
from .substrate import Substrate


class SteeringProcessor:
    """A logits processor that applies Eq. 5, and records the latest call of `generate`.

    `mu`, `sigma` and `alpha` are the values in use, given or calibrated. `potential`, `growth` and `stress`
    are [batch, steps], and NaN once a row has ended.
    """

    def __init__(self, kernel: Kernel, request: Request, stop_ids: list[int], states: list[torch.Tensor]) -> None:
        self._kernel, self._request, self._stop_ids, self._states = kernel, request, stop_ids, states
        self.mu, self.sigma, self.alpha, _ = request.cells().iloc[0].tolist()
        self._seen = np.empty((0, 0), np.int64)
        self._record = np.empty((3, 0, 0), np.float32)

    def __repr__(self) -> str:
        decay = self._request.decay is not None
        return f"SteeringProcessor(mu={self.mu}, sigma={self.sigma}, alpha={self.alpha}, decay={decay})"

    @property
    def potential(self) -> NDArray[np.float32]:
        return self._record[0]

    @property
    def growth(self) -> NDArray[np.float32]:
        return self._record[1]

    @property
    def stress(self) -> NDArray[np.float32]:
        return self._record[2]

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        if not self._states:
            raise RuntimeError(
                "The processor has seen no new state. Use it inside its `with` block, on the substrate's own "
                "model, and without assisted decoding."
            )
        potential = self._kernel.potential(self._states.pop()[:, -1]).cpu().numpy()
        tokens = self._follow(input_ids.cpu().numpy())
        growth, stress = respond(self._request.rule, potential, self.mu, self.sigma), self._next_stress(tokens)
        ended = np.isin(tokens, self._stop_ids).any(axis=1)
        self._record = np.dstack(
            [self._record, np.where(ended, np.nan, [potential, growth, stress]).astype(np.float32)]
        )
        gain = np.where(ended, 0, self.alpha * damp(growth, stress))
        return steer(scores, torch.from_numpy(gain).to(scores), self._kernel.field.to(scores))

    def _follow(self, ids: NDArray) -> NDArray:
        """The tokens generated so far. Records move with their rows, which beam search shuffles.

        Input that does not extend the last step's by one token is a new call, and starts a new record.
        """
        if not np.array_equal(ids[:, :-1], self._seen):
            rows = {row.tobytes(): number for number, row in enumerate(self._seen)}
            parents = [rows.get(row[:-1].tobytes(), -1) for row in ids]
            self._record = np.empty((3, len(ids), 0), np.float32) if -1 in parents else self._record[:, parents]
        self._seen = ids.copy()
        return ids[:, ids.shape[1] - self._record.shape[2] :]

    def _next_stress(self, tokens: NDArray) -> NDArray[np.float32]:
        decay = self._request.decay
        if decay is None or not tokens.size:
            return np.full(len(tokens), decay.start if decay else 0, np.float32)
        return decay.advance(self.stress[:, -1], tokens, self._kernel.closeness[tokens[:, -1]], self.growth[:, -1])


@contextmanager
def steering(
    substrate: Substrate,
    kernel: Kernel,
    *,
    mu: float | None = None,
    sigma: float | None = None,
    alpha: float | None = None,
    rule: Rule = "lenia",
    decay: bool | None = None,
    strength: float | None = None,
) -> Iterator[SteeringProcessor]:
    """Steer inside `model.generate(..., logits_processor=[processor])`. Pad batches on the left.

    To sample as `sweep` does, pass `do_sample=True, temperature=0.8, top_k=0, top_p=1.0` to `generate`:
    its own default keeps only the 50 likeliest tokens.

    Args:
        substrate, kernel: the model that will generate, and the concept.
        mu, sigma, alpha, rule, decay, strength: as in `sweep`, with one number each.

    Returns:
        A context manager that gives the processor. Its `potential`, `growth` and `stress` record the latest call.
    """
    cell = {"mu": mu, "sigma": sigma, "alpha": alpha}
    require_numbers(cell)
    request = complete(substrate, kernel, cell | {"rule": rule, "decay": decay, "strength": strength})
    with watch_states(substrate.head) as states:
        try:
            yield SteeringProcessor(kernel, request, substrate.stop_ids, states)
        finally:
            states.clear()
