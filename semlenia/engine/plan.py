"""From a caller's arguments to loops, with whatever was left out calibrated. Bad ones are refused first."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from typing import Any, cast

import pandas as pd
import torch

from _semlenia_shared.identity import identity

from ..dose.choice import Chooser
from ..dose.rule import Dose, Hold, Rule
from ..dose.topic import Topic
from ..dose.vocabulary import concept_shares, given_tokens, lexicon, subject_shares
from ..method.decay import Decay, Stress
from ..method.kernel import Kernel
from ..method.schedule import Schedule
from ..method.senses import Field, Potential, Vocabulary, cosine_field, state_potential
from ..method.update import REPEL, RULES, Growth
from .calibration import Recipe, probed, read_probe
from .loops import Loop, Loops
from .request import Request
from .substrate import Substrate

Kernels = Kernel | Sequence[Kernel] | None

AVOIDED = Vocabulary(near=50, far=6000)
AVOIDANCE = 8.0  # nats taken from the nearest tokens, at a strength of 1
_CELL = ("mu", "sigma", "alpha")


@dataclass(frozen=True)
class Method:
    """The parts of a loop that a caller may replace."""

    rule: Rule | None = None
    decay: bool | Stress | None = None
    potential: Potential | None = None
    field: Field | None = None
    schedule: Schedule | None = None

    def __post_init__(self) -> None:
        names = ["dose", *RULES]
        if not (self.rule in names if isinstance(self.rule, str) else self.rule is None or _is_own(self.rule)):
            raise ValueError(f"rule: must be {', '.join(map(repr, names))} or a callable (got {self.rule!r})")
        if not (self.decay is None or isinstance(self.decay, bool) or callable(self.decay)):
            raise ValueError(f"decay: must be a valid boolean, or a callable (got {self.decay!r})")
        if self.decay and self.rule == "none":
            raise ValueError("rule='none' takes no decay")
        for name in ("potential", "field", "schedule"):
            if not (getattr(self, name) is None or callable(getattr(self, name))):
                raise ValueError(f"{name}: must be a callable (got {getattr(self, name)!r})")


def _is_own(rule: Any) -> bool:
    return callable(rule) or isinstance(rule, Dose)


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
    concepts, avoided = _listed(substrate, kernel), _listed(substrate, avoid)
    shaping = [name for name in _CELL if settings.get(name) is not None]
    shaping += [name for name in ("decay", "potential", "field") if getattr(method, name) is not None]
    if not concepts and (not avoided or shaping or method.schedule or method.rule not in (None, "lenia")):
        raise ValueError("With no kernel, give `avoid`, and nothing that shapes a concept's loop, such as mu or rule.")
    rule = method.rule or ("lenia" if shaping or not concepts else "dose")
    if rule == "dose" or isinstance(rule, Dose):
        if shaping:
            raise ValueError(f"The dose rule takes `strength`, and no {', '.join(shaping)}: those shape rule='lenia'.")
        dose, request = rule if isinstance(rule, Dose) else Dose(), Request.of(settings | {"rule": "dose"})
        loops = _dosing(substrate, concepts, avoided, request.cells(), dose)
        about = _about(request, method, loops, list(_CELL))
        about["settings"]["dose"] = asdict(dose)
        return Plan(request, Loops(loops, method.schedule, dose.wait), about)
    method = replace(method, rule=rule)
    request = Request.of(settings | {"rule": rule if isinstance(rule, str) else identity(rule)})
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
    decay, rule = method.decay, cast(Growth, RULES[method.rule] if isinstance(method.rule, str) else method.rule)
    decays = {key: decay if callable(decay) else own.decay for key, own in recipes.items() if decay is not False}
    senses = method.potential or state_potential, method.field or cosine_field
    return Loop("concept", kernel, cells.fillna({"alpha": 0.0}), rule, *senses, decays)


def _dosing(
    substrate: Substrate, concepts: list[Kernel], avoided: list[Kernel], cells: pd.DataFrame, dose: Dose
) -> list[Loop]:
    """Several concepts split one dose between them, or the text would be that much less fluent."""
    parts, each = lexicon(substrate, concepts), replace(dose.concept, share=dose.concept.share / len(concepts))

    def loop(role: str, kernel: Kernel, hold: Hold, own: pd.DataFrame, shares_for: Callable) -> Loop:
        given = given_tokens(substrate.tokenizer, kernel) if role == "concept" else []
        topic = Topic(shares_for, parts, given, hold.reuse, dose.plausible, len(concepts))
        share = hold.at(own["strength"].to_numpy())[0]
        own = own.assign(mu=share, sigma=hold.most / hold.pace if hold.pace else float("nan"), alpha=hold.most)
        return Loop(role, kernel, own, hold, topic.potential, topic.field, {})

    shares = [concept_shares(substrate, kernel, dose.concept) for kernel in concepts]
    loops = [
        loop("concept", kernel, each, cells, lambda _prompt, own=own: own)
        for kernel, own in zip(concepts, shares, strict=True)
    ]
    if hold := dose.subject:
        around = partial(_subject, substrate, concepts[0], hold, shares, avoided)
        loops.append(loop("subject", concepts[0], hold, cells.assign(strength=1.0), around))
    return loops + [_repelling(one, cells) for one in avoided]


def _subject(
    substrate: Substrate, like: Kernel, hold: Hold, taken: list[torch.Tensor], avoided: list[Kernel], ids: Sequence[int]
) -> torch.Tensor:
    """A word that is a concept's, or is to be avoided, is no part of the subject."""
    unwanted = [kernel.neighbourhood(AVOIDED.near, AVOIDED.far).cpu() for kernel in avoided]
    return (1 - torch.stack(taken + unwanted).amax(0)) * subject_shares(substrate, like, hold, ids)


def chooser(substrate: Substrate, kernel: Kernels, avoid: Kernels, prompt: Sequence[int]) -> Chooser:
    """One for any rule. The vocabularies are the default dose rule's."""
    concepts, avoided, usual = _listed(substrate, kernel), _listed(substrate, avoid), Dose()
    shares = [concept_shares(substrate, one, usual.concept) for one in concepts + avoided]
    subject = _subject(substrate, [*concepts, *avoided][0], cast(Hold, usual.subject), shares, avoided, prompt)
    return Chooser(torch.stack(shares), subject, lexicon(substrate, concepts + avoided))


def _repelling(kernel: Kernel, cells: pd.DataFrame) -> Loop:
    """A constant push. By the time that a loop sensed the topic, its first word would have been written.

    A few nats already remove most mentions, so the push grows faster than the strength.
    """
    own = cells.assign(mu=float("nan"), sigma=float("nan"), alpha=AVOIDANCE * cells["strength"] ** 1.5)
    return Loop("avoid", kernel, own, REPEL, state_potential, AVOIDED, {})


def _about(request: Request, method: Method, loops: list[Loop], missing: list[str]) -> dict[str, Any]:
    first, settings = loops[0], request.model_dump(exclude={"prompts", "paired"})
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
            {"role": loop.role, "weights": {} if loop.role == "subject" else loop.kernel.weights}
            | {"geometry": loop.kernel.geometry}
            for loop in loops
        ],
    }
