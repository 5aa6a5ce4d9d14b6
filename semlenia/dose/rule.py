"""The dose rule: each loop counts how much of the text is on its topic, and pushes until that share is met."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..method.update import Growth

MEMORY = 20.0  # the potential is a fading mean over about this many tokens


@dataclass(frozen=True)
class Hold:
    """One loop. Its push, in nats, is an integral of what the text lacks.

    The push begins at `start`. After each token it gains `pace` times the difference between `share` and that token's
    part in the topic, and it stays between `least` and `most`. With a `pace` of 0 the sensor is never read.
    The topic's vocabulary is its `near` nearest words in full, fading to nothing at the `far`-th. Each recent use of a
    word multiplies the push on it by `reuse`.
    """

    share: float
    start: float
    pace: float
    least: float
    most: float
    near: int
    far: int
    reuse: float

    def __post_init__(self) -> None:
        sound = 0 <= self.share <= 1 and self.pace >= 0 and self.least <= self.start <= self.most < math.inf
        if not (sound and self.most > 0 and 0 < self.near < self.far and 0 <= self.reuse <= 1):
            raise ValueError(
                "A hold needs share and reuse from 0 to 1, pace ≥ 0, least ≤ start ≤ most, most > 0 and "
                f"0 < near < far, and got {self}."
            )

    def at(self, strength: NDArray) -> tuple[NDArray, NDArray]:
        """Odds grow exponentially with the push, so a stronger loop starts only a little higher.

        Args:
            strength: what multiplies the dose.

        Returns:
            The share and the first push, for each strength.
        """
        return np.minimum(self.share * strength, 1), (self.start + 2 * np.log(strength)).clip(self.least, self.most)

    def respond(self, last: NDArray, sensed: NDArray, strength: NDArray, weights: tuple[float, float]) -> NDArray:
        """Take one step. G is the push as a part of `most`.

        Args:
            last, sensed, strength: each cell's last G, its last token's part in the topic, and its strength.
            weights: the loop's at the last step and at this one. A loop that is switched on begins at its start.

        Returns:
            Each cell's next G.
        """
        (share, start), (before, now) = self.at(strength), weights
        push = last * self.most + start * (now - before) + self.pace * (now * share - sensed)
        return push.clip(*sorted([now * self.least, now * self.most])) / self.most

    def cut(self, push: float) -> "Hold":
        """Take the sensor out, as a control.

        Args:
            push: the constant that takes the loop's place, in nats.

        Returns:
            The open loop.
        """
        return replace(self, start=push, pace=0.0)


_CONCEPT = Hold(share=0.08, start=7.0, pace=3.5, least=-6.0, most=14.0, near=35, far=800, reuse=0.85)
_SUBJECT = Hold(share=0.07, start=2.0, pace=2.0, least=0.0, most=8.0, near=3, far=40, reuse=1.0)


@dataclass(frozen=True)
class Dose:
    """The default rule: a loop for each concept, and one that keeps the prompt's `subject`, unless that is None.

    Nothing is pushed during the first `wait` tokens, nor ever a token more than `plausible` nats below the model's
    best. docs/steering.md says how the constants were chosen.
    """

    concept: Hold = _CONCEPT
    subject: Hold | None = _SUBJECT
    wait: int = 3
    plausible: float = 12.0


Rule = str | Growth | Dose  # what `rule=` takes
