"""Where to look first, on a model that no one has swept."""

from typing import Any

import numpy as np

from ..method.kernel import Kernel
from .calibration import probed, read_probe
from .substrate import Prompt, Substrate
from .sweeps import sweep

_SEEDS, _TOKENS = 6, 24
_CENTRES = (-3.0, 6.0, 13)  # μ, in standard deviations of the resting potential above its mean
_WIDTHS = (0.5, 5.0, 7)  # σ, in the same units
_FORCE = 1.2  # α, in units of the gain that makes a concept word the likeliest token half the time


def suggest_grid(substrate: Substrate, prompt: Prompt, kernel: Kernel) -> dict[str, Any]:
    """Find μ, σ and α that run from no effect to too much, from a few short unsteered texts.

    Args:
        substrate, prompt, kernel: as for `sweep`.

    Returns:
        `mu`, `sigma` and `alpha`, as in `sweep(substrate, prompt, kernel, **grid)`: 91 cells.
    """
    substrate.require_own(kernel)
    options: dict[str, Any] = {"seed": range(_SEEDS), "max_new_tokens": _TOKENS, "suppress_eos": True}
    runs = sweep(substrate, prompt, kernel, rule="none", **options, progress=False)
    resting = np.concatenate([run.potential for run in runs], dtype=float)
    spread = max(resting.std(), 1e-3)
    return {
        "mu": np.unique((resting.mean() + spread * np.linspace(*_CENTRES)).clip(0, 1).round(4)).tolist(),
        "sigma": (spread * np.linspace(*_WIDTHS)).round(4).tolist(),
        "alpha": round(_FORCE * probed(kernel, *read_probe(substrate)).needed, 1),
    }
