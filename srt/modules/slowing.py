"""Critical slowing down (section 4.5.4): the early warning in the trace of r̂."""

from collections.abc import Callable

import torch
from torch import Tensor

_FLOOR = 1e-12


def variance_ratio(r_hat: Tensor, mask: Tensor, window: int) -> Tensor:
    """The variance of the last `window` real tokens over that of the `window` before. NaN until there are both."""

    def ratio(spans: Tensor) -> Tensor:
        return spans[..., window:].var(-1) / spans[..., :window].var(-1).clamp_min(_FLOOR)

    return _rolling(r_hat, mask, 2 * window, ratio)


def autocorrelation(r_hat: Tensor, mask: Tensor, window: int) -> Tensor:
    """Lag-1 autocorrelation over the last `window` real tokens, the other classical warning."""

    def lag_one(spans: Tensor) -> Tensor:
        centred = spans - spans.mean(-1, keepdim=True)
        return (centred[..., 1:] * centred[..., :-1]).sum(-1) / centred.square().sum(-1).clamp_min(_FLOOR)

    return _rolling(r_hat, mask, window, lag_one)


def _rolling(values: Tensor, mask: Tensor, span: int, statistic: Callable[[Tensor], Tensor]) -> Tensor:
    result = torch.full_like(values, torch.nan)
    for row, real in enumerate(mask):
        places = real.nonzero()[:, 0]
        if len(places) >= span:
            result[row, places[span - 1 :]] = statistic(values[row, places].detach().unfold(0, span, 1))
    return result
