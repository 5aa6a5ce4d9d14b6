"""What an SRT returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from torch import Tensor

from ..modules import ben, slowing
from ..modules.sel import Sign
from .modes import Mode
from .thresholds import Calm, raised, thresholds


@dataclass
class Monitor:
    """r̂ [B, T], which is NaN unless it has passed its check, and what follows from it.

    The rest is worked out when asked for, to keep decoding quick.
    """

    r_hat: Tensor
    mode: Mode
    _history: tuple[Tensor, Tensor, int]  # r̂ and the mask since the first token, and the window
    _calm: Calm

    @cached_property
    def regime(self) -> Tensor:
        """0 subcritical, 1 near-critical, 2 supercritical; -1 where there is no r̂."""
        return ben.regime(self.r_hat, self.mode)

    @cached_property
    def csd(self) -> Tensor:
        """The variance ratio of r̂. NaN for a text's first two windows."""
        return slowing.variance_ratio(*self._history)[:, -self.r_hat.shape[1] :]

    @cached_property
    def autocorrelation(self) -> Tensor:
        return slowing.autocorrelation(*self._history)[:, -self.r_hat.shape[1] :]

    @property
    def alerts(self) -> dict[str, Tensor]:
        """`polarized`: r̂ is above its threshold. `slowing`: the variance ratio is."""
        lengths = self._history[1].sum(1).tolist()
        limits = self.r_hat.new_tensor([thresholds(self._calm, self.mode, tokens) for tokens in lengths])
        return raised(self.r_hat, self.csd, limits.T[..., None])


@dataclass
class Output(Monitor):
    """One forward pass. Values at padded positions mean nothing."""

    logits: Tensor  # [B, T, vocabulary]
    loss: Tensor | None  # the language-model loss, if labels were given
    divergence: Tensor  # the MAH's d [B, T, taps, meta]
    features: Tensor  # the statistics behind it [B, T, taps, heads, (mean, peak, variance, gradient)]
    readings: Tensor  # the MAH's x [B, T, taps, width / 4]
    sign: Sign
    meta: Tensor  # the RRM's state, as the BEN sees it [B, T, meta]
    basin_logits: Tensor  # [B, T, 5]; NaN unless they have passed their check
    community_weights: Tensor  # given or inferred [B, T, communities]
    cache: Any  # pass it back in with the next tokens
    by_community: "dict[str, Output] | None" = None  # with `communities=`: the pass under each
    cross_divergence: Tensor | None = None  # with `communities=`: [B, T, taps, pairs]


@dataclass
class Generation(Monitor):
    """r̂ [B, new tokens] is that of the state each token was drawn from, and NaN once a row has ended."""

    sequences: Tensor  # prompts and new tokens, as Hugging Face returns them
    scores: tuple[Tensor, ...] | None  # with output_scores=True
    logits: tuple[Tensor, ...] | None  # with output_logits=True
    commentary: list[str | None]  # for each row, in the reflexive mode, if r̂ came near the threshold or passed it
