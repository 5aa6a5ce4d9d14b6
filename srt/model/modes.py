"""Inference modes (section 5.5). The same switches give the paper's build stages and its ablations."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator


class Mode(BaseModel):
    """λ, the thresholds, and a switch for each component. `Mode(...)` is the paper's custom mode."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    strength: Annotated[float, Field(ge=0, le=1)] = 0.5  # λ is this times 1, 5 or 10, by r̂'s regime
    regime_bounds: tuple[float, float] = (-0.2, 0.2)  # r̂ between them is near-critical
    alert_threshold: float | None = None  # r̂ above this raises the polarization alert; None is the calibrated one
    csd_threshold: Annotated[float, Field(gt=0)] | None = None  # the same for the variance ratio's early warning
    commentary: bool = False  # whether a result comments on the sign that raised r̂
    adapters: bool = False  # whether LoRA acts. The four tasks switch it on for themselves
    unchecked: bool = False  # whether to give r̂, basins and chains that have passed no check, as training needs

    sel: bool = True  # off: the backbone's own embedding, and e^I = e^A = 0
    phonosemantic: bool = True  # the iconic subspace's two channels
    vision: bool = True
    mah: bool = True  # off: the divergence vectors are 0
    rrm: bool = True  # off: nothing is injected, and the BEN sees each token with no memory of the last
    injection: bool = True  # off: the RRM observes, and does not act
    ben: bool = True  # off: no modulation, and r̂ is NaN

    def but(self, **changes: Any) -> Self:
        """The same mode, with some settings changed.

        Args:
            changes: fields, and their new values.

        Returns:
            A new `Mode`.
        """
        return type(self)(**dict(self) | changes)

    @model_validator(mode="after")
    def _bounds_rise(self) -> Self:
        if self.regime_bounds[0] > self.regime_bounds[1]:
            raise ValueError("regime_bounds must be (lower, upper)")
        return self


MODES = {
    "standard": Mode(strength=0, injection=False),  # r̂ is still reported, but only the SEL touches the logits
    "aware": Mode(strength=0.5),
    "reflexive": Mode(strength=1, commentary=True),
}

STAGES = {
    1: Mode(mah=False, rrm=False, ben=False),
    2: Mode(rrm=False, ben=False),
    3: Mode(ben=False),
    4: Mode(),
}

ABLATIONS = {
    "no SEL": Mode(sel=False),
    "no MAH": Mode(mah=False),
    "no RRM": Mode(rrm=False),
    "no BEN": Mode(ben=False),
    "no injection": Mode(injection=False),
    "no iconic subspace": Mode(phonosemantic=False, vision=False),
    "no phonosemantic features": Mode(phonosemantic=False),
    "no vision features": Mode(vision=False),
    "backbone alone": Mode(sel=False, mah=False, rrm=False, ben=False),
}


def resolve(mode: "Mode | str") -> Mode:
    if isinstance(mode, Mode):
        return mode
    if mode == "custom":
        raise ValueError("For the custom mode, pass its settings: mode=srt.Mode(strength=0.3, ...).")
    if not isinstance(mode, str) or mode not in MODES:
        raise ValueError(f"mode must be one of {', '.join(MODES)} or an srt.Mode, not {mode!r}.")
    return MODES[mode]
