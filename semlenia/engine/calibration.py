"""Choosing μ, σ, α and the soft decay from one forward pass, in place of a sweep."""

from dataclasses import dataclass, replace
from typing import Any

import torch

from ..method.decay import Decay
from ..method.kernel import Kernel
from .request import Checked, Positive, Request
from .substrate import Substrate

# Plain prose about nothing in particular. It shows where the model's state rests when no concept is in play.
PROBE = (
    "It was later than she had thought, and there was still a good deal to be done. Some people would have "
    "given up at that point, but the others agreed that it was worth another try. The main thing to remember "
    "is that no two cases are quite the same. What works well in one place may be of little use in the next, "
    "so it helps to ask a few questions first and to take your time over the answers."
)


_DECAY = Decay(["concept"], load=3.0, half_life=30.0, start=0.7, nearness=0.7)


@dataclass(frozen=True)
class Recipe:
    """The constants of calibration. docs/steering.md says how they were chosen."""

    centre: float = 1.0  # μ, in the probe's standard deviations above its mean U
    width: float = 4.0  # σ, in the same units
    force: float = 2.0  # α, in units of the gain that makes a concept word the likeliest token half the time
    decay: Decay = _DECAY

    def at(self, strength: float) -> "Recipe":
        """A stronger concept recovers sooner after each mention, and is pushed a little harder."""
        decay = replace(self.decay, half_life=self.decay.half_life / strength)
        return replace(self, force=self.force * strength**0.2, decay=decay)


class _Dials(Checked):
    strength: Positive | None
    decay: bool | None


def calibrate(substrate: Substrate, kernel: Kernel, recipe: Recipe) -> dict[str, float]:
    """μ, σ and α for this model and concept."""
    ids = substrate.encode(PROBE)[: substrate.context]
    logits, states = (values[len(ids) // 10 :] for values in substrate.read(ids))  # first states are outliers
    potential, field = kernel.potential(states), kernel.field.to(logits)
    spread = max(potential.std(correction=0).item(), 1e-3)
    best = logits.max(-1, keepdim=True)
    lead = (field[kernel.token_ids] - field[best.indices]).clamp_min(0.05)
    needed = torch.amin((best.values - logits[:, kernel.token_ids]) / lead, dim=-1)
    return {
        "mu": round(min(potential.mean().item() + recipe.centre * spread, 1.0), 4),
        "sigma": round(recipe.width * spread, 4),
        "alpha": round(recipe.force * max(needed.median().item(), 1.0), 1),
    }


def complete(substrate: Substrate, kernel: Kernel, settings: dict[str, Any]) -> Request:
    """The request that a caller's arguments stand for. Under the Lenia rule, missing values are calibrated."""
    settings = dict(settings)
    dials = _Dials.of({name: settings.pop(name) for name in ("strength", "decay")})
    missing = [name for name in ("mu", "sigma", "alpha") if settings[name] is None and settings["rule"] == "lenia"]
    decays = bool(missing) if dials.decay is None else dials.decay
    if dials.strength is not None and not decays and "alpha" not in missing:
        raise ValueError("strength has nothing to set: leave alpha out, or pass decay=True.")
    recipe = Recipe().at(dials.strength or 1.0)
    settings |= {"decay": recipe.decay if decays else None, "calibrated": missing}
    request = Request.of(settings | dict.fromkeys(missing, 0.5))  # refuse bad arguments before the probe runs
    substrate.require_own(kernel)
    if not missing:
        return request
    chosen = calibrate(substrate, kernel, recipe)
    return Request.of(settings | {name: chosen[name] for name in missing})
