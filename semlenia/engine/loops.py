"""One step of every loop: sense, respond, tire, and say how hard to push. Sweeps and `steering` share it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from _semlenia_shared.identity import name_of

from ..dose.rule import MEMORY, Hold
from ..dose.topic import Topic
from ..method import devices
from ..method.decay import Stress, damp
from ..method.kernel import Kernel
from ..method.schedule import Schedule
from ..method.senses import Field, Potential, Prefixes, Vocabulary, cosine_field, state_potential
from ..method.update import REPEL, RULES, Growth

SIGNALS = ("potential", "growth", "stress", "gain")


@dataclass(frozen=True)
class Loop:
    role: str  # "concept", "subject" or "avoid"
    kernel: Kernel
    cells: pd.DataFrame  # its mu, sigma, alpha and strength in each
    rule: Growth | Hold
    potential: Potential
    field: Field
    decays: Mapping[float, Stress]  # by strength


class Loops:
    """The loops of one request. The first is the one whose traces a run shows."""

    def __init__(self, loops: list[Loop], schedule: Schedule | None = None, wait: int = 0) -> None:
        self.each, self._schedule, self.wait = loops, schedule, wait
        self._values = [loop.cells[["mu", "sigma", "alpha", "strength"]].to_numpy(float).T for loop in loops]

    def __len__(self) -> int:
        return len(self.each)

    def step(
        self,
        seen: tuple[torch.Tensor, torch.Tensor, NDArray],
        rows: NDArray,
        cells: NDArray,
        tokens: NDArray,
        last: NDArray | None,
    ) -> tuple[torch.Tensor, list[torch.Tensor]]:
        """SIGNALS for these cells [cells, loops, 4], and each loop's field, on the logits' device.

        `seen` holds the states, logits and prompts of the distinct prefixes, and `rows` says which each cell has.
        `tokens` [cells, steps] are the cells' so far, and `last` their signals at the step before.
        """
        one = np.zeros(len(seen[0]), np.int64)  # a cell for each prefix
        one[rows] = np.arange(len(rows))
        signals, fields = seen[1].new_empty((len(cells), len(self), len(SIGNALS)), dtype=torch.float32), []
        shares, texts = self._shares(tokens.shape[1]), tokens[one].astype(np.int64)
        earlier = self._shares(tokens.shape[1] - 1)
        for number, loop in enumerate(self.each):
            values, before = self._values[number][:, cells], None if last is None else last[:, number]
            prefixes = Prefixes(loop.kernel, *seen, texts, None if before is None else before[one, 0])
            stress = _stress(loop, values[-1], tokens, before)
            if _is_built_in(loop) and devices.is_remote(prefixes.states):
                own = _on_device(loop, prefixes, rows, np.vstack([values[:3], stress]), shares[number])
            else:
                potential = _numbers("potential", loop.potential, len(one), prefixes).astype(np.float32)[rows]
                growth = _growth(loop, potential, values, before, (earlier[number], shares[number]))
                gain = values[2] * damp(growth, stress)
                own = torch.from_numpy(np.column_stack([potential, growth, stress, gain])).float()
            signals[:, number] = devices.sent(own, signals.device)
            fields.append(_field(loop.field, prefixes))
        return signals, fields

    def wanted(self, steps: int) -> NDArray:
        """How much a chooser wants each concept, and then each that is avoided, at each step [steps, kernels]."""
        roles = np.array([loop.role for loop in self.each])
        shares = np.array([self._shares(max(step, self.wait)) for step in range(steps)])
        weights = np.where(roles == "avoid", -1, shares / max(sum(roles == "concept"), 1) ** 0.5)
        return weights[:, roles != "subject"] * min(self.each[0].cells["strength"].iloc[0], 1)

    def _shares(self, step: int) -> list[float]:
        if step < self.wait:
            return [float(loop.role == "avoid") for loop in self.each]
        concepts = sum(loop.role == "concept" for loop in self.each)
        shares = _numbers("schedule", self._schedule, concepts, step).tolist() if self._schedule else []
        return shares + [1.0] * (len(self) - len(shares))


def _is_built_in(loop: Loop) -> bool:
    """A user's own potential or rule is given NumPy's arrays, so the step waits for it."""
    return loop.potential is state_potential and loop.rule in (*RULES.values(), REPEL)


def _on_device(loop: Loop, prefixes: Prefixes, rows: NDArray, values: NDArray, weight: float) -> torch.Tensor:
    potential = state_potential(prefixes)
    potential = potential[devices.sent(rows, potential.device)]
    mu, sigma, alpha, stress = devices.sent(values.astype(np.float32), potential.device)
    growth = weight * cast(Any, loop.rule)(potential, mu, sigma)
    return torch.column_stack([potential, growth, stress, alpha * damp(growth, stress)])


def _growth(
    loop: Loop, potential: NDArray, values: NDArray, last: NDArray | None, weights: tuple[float, float]
) -> NDArray:
    mu, sigma, _, strength = values
    if not isinstance(loop.rule, Hold):
        return weights[1] * _numbers("rule", loop.rule, len(potential), potential.astype(float), mu, sigma)
    before, pushed = np.zeros((2, len(potential))) if last is None else last[:, :2].astype(float).T
    sensed = before + MEMORY * (potential - before)  # what the last token added to the fading mean
    return loop.rule.respond(pushed, sensed, strength, weights)


def _stress(loop: Loop, strength: NDArray, tokens: NDArray, last: NDArray | None) -> NDArray[np.float32]:
    stress = np.zeros(len(tokens), np.float32)
    for value, decay in loop.decays.items():
        own = strength == value
        if last is None:
            stress[own] = getattr(decay, "start", 0)
        elif own.any():
            closeness = loop.kernel.closeness[tokens[own, -1]]
            stress[own] = _numbers("decay", decay, own.sum(), last[own, 2], tokens[own], closeness, last[own, 1])
    return stress


def _called(kind: str, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        error.add_note(f"It was raised by the {kind} {name_of(function)}. docs/rules.md says what a {kind} is given.")
        raise


def _numbers(kind: str, function: Callable[..., Any], count: int, *arguments: Any) -> NDArray:
    given = _called(kind, function, *arguments)
    values = np.asarray(given.detach().cpu().double() if isinstance(given, torch.Tensor) else given)
    if values.shape != (count,) or values.dtype.kind not in "biuf":
        got = f"the shape {values.shape}" if values.dtype.kind in "biuf" else f"a {type(given).__name__}"
        raise ValueError(f"The {kind} {name_of(function)} must return numbers of shape ({count},), and gave {got}.")
    if not np.isfinite(values).all() and _model_is_sound(arguments[0]):
        raise ValueError(f"The {kind} {name_of(function)} returned NaN or an infinity.")
    return values


def _model_is_sound(given: Any) -> bool:
    """A model that overflows is no fault of the callable's, and the sampler says so."""
    return bool(given.states.isfinite().all() if isinstance(given, Prefixes) else np.isfinite(given).all())


def _field(function: Field, prefixes: Prefixes) -> torch.Tensor:
    given, (rows, size) = _called("field", function, prefixes), prefixes.logits.shape
    if function is cosine_field or type(getattr(function, "__self__", function)) in (Topic, Vocabulary):  # ours
        return given
    values = torch.as_tensor(given) if isinstance(given, np.ndarray) else given
    if getattr(values, "shape", None) not in ((size,), (rows, size)):
        got = f"the shape {tuple(values.shape)}" if hasattr(values, "shape") else f"a {type(given).__name__}"
        raise ValueError(
            f"The field {name_of(function)} must have the shape ({size},) or {rows, size}, and gave {got}."
        )
    if not values.sum(dtype=torch.float32).isfinite() and _model_is_sound(prefixes):
        raise ValueError(f"The field {name_of(function)} returned NaN or an infinity.")
    return values
