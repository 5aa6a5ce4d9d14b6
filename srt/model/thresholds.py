"""Where the two alerts begin. `srt.calibrate` measures how high their signals peak on calm texts."""

import math
from collections.abc import Mapping
from typing import Any

from .modes import Mode

FALSE_ALARMS = 0.05
_USUAL = 64  # tokens: the length of text that the peaks are stored for
_SHORT = 32

Calm = Mapping[str, tuple[float, float]]


def thresholds(calm: Calm, mode: Mode, tokens: int, false_alarms: float = FALSE_ALARMS) -> tuple[float, float]:
    """For r̂ and for its variance ratio, in a text of so many tokens. The two alerts share the false alarms.

    One that the mode sets comes first. With no calibration, r̂'s is the upper bound of the near-critical regime, and
    there is no early warning.
    """
    rarity = -math.log(-math.log1p(-false_alarms / max(len(calm), 1))) + longer(tokens)
    rarity -= math.log(min(max(_SHORT / max(tokens, 1), 1), 2))  # a sentence has few chances to peak by luck
    found = {name: location + scale * rarity for name, (location, scale) in calm.items()}
    polarized = found.get("polarized", mode.regime_bounds[1]) if mode.alert_threshold is None else mode.alert_threshold
    return polarized, mode.csd_threshold or math.exp(found.get("slowing", math.inf))


def raised(r_hat: Any, csd: Any, limits: Any) -> dict[str, Any]:
    """Where each alert is raised, given the two `thresholds`."""
    return {"polarized": r_hat > limits[0], "slowing": csd > limits[1]}


def longer(tokens: float) -> float:
    """How many scales a peak rises by, in a text of more than the usual length."""
    return math.log(max(1, tokens / _USUAL))
