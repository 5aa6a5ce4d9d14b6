"""Choosing μ, σ, α and the soft decay from one forward pass, in place of a sweep."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import torch

from ..method.decay import Decay
from ..method.kernel import Kernel
from .substrate import Substrate

# Plain prose about nothing in particular. It shows where the model's state rests when no concept is in play.
PROBE = (
    "It was later than she had thought, and there was still a good deal to be done. Some people would have "
    "given up at that point, but the others agreed that it was worth another try. The main thing to remember "
    "is that no two cases are quite the same. What works well in one place may be of little use in the next, "
    "so it helps to ask a few questions first and to take your time over the answers."
)


_DECAY = Decay()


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


class Probed(NamedTuple):
    """What the probe shows of a model and a concept."""

    mean: float  # of U
    spread: float
    needed: float  # the gain that makes a concept word the likeliest token half the time

    def cell(self, recipe: Recipe) -> dict[str, float]:
        return {
            "mu": round(min(self.mean + recipe.centre * self.spread, 1.0), 4),
            "sigma": round(recipe.width * self.spread, 4),
            "alpha": round(recipe.force * self.needed, 1),
        }


def read_probe(substrate: Substrate) -> tuple[torch.Tensor, torch.Tensor]:
    """The logits and states along the probe, less its first states, which are outliers."""
    ids = substrate.encode(PROBE)[: substrate.context]
    logits, states = substrate.read(ids)
    return logits[len(ids) // 10 :], states[len(ids) // 10 :]


def probed(kernel: Kernel, logits: torch.Tensor, states: torch.Tensor) -> Probed:
    """From the logits and states along any text."""
    potential, field = kernel.potential(states), kernel.field.to(logits)
    best = logits.max(-1, keepdim=True)
    lead = (field[kernel.token_ids] - field[best.indices]).clamp_min(0.05)
    needed = torch.amin((best.values - logits[:, kernel.token_ids]) / lead, dim=-1).median().item()
    return Probed(potential.mean().item(), max(potential.std(correction=0).item(), 1e-3), max(needed, 1.0))


def calibrate(substrate: Substrate, kernel: Kernel, recipe: Recipe) -> dict[str, float]:
    """μ, σ and α for this model and concept."""
    return probed(kernel, *read_probe(substrate)).cell(recipe)
