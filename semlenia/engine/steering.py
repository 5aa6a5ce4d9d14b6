"""Steering inside `model.generate`."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray

from ..method.kernel import Kernel
from ..method.update import Rule, respond, steer
from .head import watch_states
from .request import Request
from .substrate import Substrate


class SteeringProcessor:
    """A logits processor that applies Eq. 5, and records the latest call of `generate`.

    `potential` and `growth` are [batch, steps], and NaN once a row has ended. Under beam search a row is
    a beam's slot, not one text.
    """

    def __init__(self, kernel: Kernel, request: Request, stop_ids: list[int], states: list[torch.Tensor]) -> None:
        self._kernel, self._rule, self._stop_ids, self._states = kernel, request.rule, stop_ids, states
        self.mu, self.sigma, self.alpha, _ = request.cells().iloc[0].tolist()
        self._prompt = torch.empty(0, 0, dtype=torch.long)
        self._potential: list[NDArray] = []
        self._growth: list[NDArray] = []

    @property
    def potential(self) -> NDArray[np.float64]:
        return np.array(self._potential).T

    @property
    def growth(self) -> NDArray[np.float64]:
        return np.array(self._growth).T

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        if not self._states:
            raise RuntimeError(
                "The processor has seen no new state. Use it inside its `with` block, on the substrate's own "
                "model, and without assisted decoding."
            )
        potential = self._kernel.potential(self._states.pop()[:, -1]).cpu().numpy()
        ended = np.isin(self._new_tokens(input_ids.cpu()), self._stop_ids).any(axis=1)
        growth = np.where(ended, 0, respond(self._rule, potential, self.mu, self.sigma))
        self._potential.append(np.where(ended, np.nan, potential))
        self._growth.append(np.where(ended, np.nan, growth))
        return steer(scores, torch.from_numpy(self.alpha * growth).to(scores), self._kernel.field.to(scores))

    def _new_tokens(self, ids: torch.Tensor) -> NDArray[np.int64]:
        """The tokens generated so far. Input that does not continue the last call starts a new record."""
        start = self._prompt.shape[1]
        if ids.shape[1] != start + len(self._potential) or not torch.equal(ids[:, :start], self._prompt):
            self._prompt, self._potential, self._growth = ids.clone(), [], []
        return ids[:, self._prompt.shape[1] :].numpy()


@contextmanager
def steering(
    substrate: Substrate,
    kernel: Kernel,
    *,
    mu: float | None = None,
    sigma: float | None = None,
    alpha: float | None = None,
    rule: Rule = "lenia",
) -> Iterator[SteeringProcessor]:
    """Yield a processor for `model.generate(..., logits_processor=[processor])`. Pad batches on the left.

    To sample as `sweep` does, pass `do_sample=True, temperature=0.8, top_k=0, top_p=1.0` to `generate`:
    its own default keeps only the 50 likeliest tokens.
    """
    request = Request.of({"mu": mu, "sigma": sigma, "alpha": alpha, "rule": rule})
    request.require_one_cell()
    substrate.require_own(kernel)
    with watch_states(substrate.head) as states:
        try:
            yield SteeringProcessor(kernel, request, substrate.stop_ids, states)
        finally:
            states.clear()
