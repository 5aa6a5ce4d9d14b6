"""From a caller's arguments to loops, with whatever was left out calibrated. Bad ones are refused first."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from typing import Any

import pandas as pd

from ..method.decay import Decay, Stress
from ..method.kernel import Kernel
from ..method.schedule import Schedule
from ..method.senses import Field, Potential, Vocabulary, cosine_field, state_potential
from ..method.update import REPEL, RULES, Rule
from .calibration import Recipe, probed, read_probe
from .identity import identity
from .loops import Loop, Loops
from .request import Request
from .substrate import Substrate

Kernels = Kernel | Sequence[Kernel] | None

AVOIDED = Vocabulary(near=300, far=1500)
AVOIDANCE = 8.0  # nats taken from the nearest tokens, at a strength of 1
_CELL = ("mu", "sigma", "alpha")


@dataclass(frozen=True)
class Method:
    """The parts of a loop that a caller may replace."""

    rule: Rule = "lenia"
    decay: bool | Stress | None = None
    potential: Potential | None = None
    field: Field | None = None
    schedule: Schedule | None = None

    def __post_init__(self) -> None:
        if not (callable(self.rule) or (isinstance(self.rule, str) and self.rule in RULES)):
            raise ValueError(f"rule: must be {', '.join(map(repr, RULES))} or a callable (got {self.rule!r})")
        if not (self.decay is None or isinstance(self.decay, bool) or callable(self.decay)):
            raise ValueError(f"decay: must be a valid boolean, or a callable (got {self.decay!r})")
        if self.decay and self.rule == "none":
            raise ValueError("rule='none' takes no decay")
        for name in ("potential", "field", "schedule"):
            if not (getattr(self, name) is None or callable(getattr(self, name))):
                raise ValueError(f"{name}: must be a callable (got {getattr(self, name)!r})")


@dataclass(frozen=True)
class Plan:
    request: Request
    loops: Loops
    about: dict[str, Any]  # its part of the provenance

    @property
    def cells(self) -> pd.DataFrame:
        """With the first loop's μ, σ and α."""
        return self.loops.each[0].cells


def plan(substrate: Substrate, kernel: Kernels, avoid: Kernels, method: Method, settings: dict[str, Any]) -> Plan:
    """`settings` are those of a `Request`, less the rule."""
    request = Request.of(settings | {"rule": method.rule if isinstance(method.rule, str) else identity(method.rule)})
    concepts, avoided = _listed(substrate, kernel), _listed(substrate, avoid)
    if not concepts and (not avoided or method != Method() or any(getattr(request, name) for name in _CELL)):
        raise ValueError("With no kernel, give `avoid`, and nothing that shapes a concept's loop, such as mu or rule.")
    missing = [name for name in _CELL if getattr(request, name) is None and request.rule not in ("linear", "none")]
    missing = missing if concepts else []
    if method.potential and {"mu", "sigma"} & {*missing}:
        raise ValueError("With a potential of your own, give mu and sigma: calibration knows only the paper's.")
    if method.field and "alpha" in missing:
        raise ValueError("With a field of your own, give alpha: calibration knows only the paper's.")
    decay = bool(missing) if method.decay is None else method.decay
    if request.strength and not (decay is True or "alpha" in missing or avoided):
        raise ValueError("strength has nothing to set: leave alpha out, or pass decay=True.")
    cells, probe = request.cells(), cache(partial(read_probe, substrate))
    loops = [_attracting(one, cells, replace(method, decay=decay), missing, probe) for one in concepts]
    loops += [_repelling(one, cells) for one in avoided]
    return Plan(request, Loops(loops, method.schedule), _about(request, method, loops, missing))


def _listed(substrate: Substrate, kernels: Kernels) -> list[Kernel]:
    several = isinstance(kernels, list | tuple) and not any(isinstance(one, str) for one in kernels)
    listed: list[Any] = [] if kernels is None else list(kernels) if several else [kernels]  # type: ignore[arg-type]
    for one in listed:
        substrate.require_own(one)
    return listed


def _attracting(kernel: Kernel, cells: pd.DataFrame, method: Method, missing: list[str], probe: Callable) -> Loop:
    recipes = {strength: Recipe().at(strength) for strength in cells["strength"].unique().tolist()}
    if missing:
        found = probed(kernel, *probe())
        chosen = pd.DataFrame([found.cell(recipe) for recipe in recipes.values()], list(recipes))
        cells = cells.assign(**{name: cells["strength"].map(chosen[name]) for name in missing})
    decay, rule = method.decay, RULES[method.rule] if isinstance(method.rule, str) else method.rule
    decays = {key: decay if callable(decay) else own.decay for key, own in recipes.items() if decay is not False}
    senses = method.potential or state_potential, method.field or cosine_field
    return Loop("concept", kernel, cells.fillna({"alpha": 0.0}), rule, *senses, decays)


def _repelling(kernel: Kernel, cells: pd.DataFrame) -> Loop:
    """A constant push. By the time that a loop sensed the topic, its first word would have been written."""
    own = cells.assign(mu=float("nan"), sigma=float("nan"), alpha=AVOIDANCE * cells["strength"])
    return Loop("avoid", kernel, own, REPEL, state_potential, AVOIDED, {})


def _about(request: Request, method: Method, loops: list[Loop], missing: list[str]) -> dict[str, Any]:
    first, settings = loops[0], request.model_dump(exclude={"prompts"})
    settings |= {name: first.cells[name].unique().tolist() for name in missing} | {"calibrated": missing}
    settings |= {name: settings[name][0] for name in ("temperature", "strength") if len(settings[name] or ()) == 1}
    decay = next(iter(first.decays.values()), None)
    settings["decay"] = asdict(decay) if type(decay) is Decay else decay and identity(decay)
    settings |= {name: (own := getattr(method, name)) and identity(own) for name in ("potential", "field", "schedule")}
    shown = [loop for loop in loops if loop.role == first.role]
    return {
        "words": [word for loop in shown for word in loop.kernel.words],
        "geometry": first.kernel.geometry,
        "settings": settings,
        "loops": [
            {"role": loop.role, "weights": loop.kernel.weights, "geometry": loop.kernel.geometry} for loop in loops
        ],
    }
