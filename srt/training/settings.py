"""A training run's settings, and its schedules. Each schedule is a function of the share of the run that is done."""

import math
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

_WARM_UP = 0.05


class Training(BaseModel):
    """A step averages `batches` batches of about `batch_tokens` tokens, however many processes share them."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    steps: PositiveInt
    batches: PositiveInt = 2
    batch_tokens: PositiveInt = 192
    learning_rate: PositiveFloat = 3e-3  # for the SRT's own layers of 64 inputs; wider ones get less
    backbone_rate: PositiveFloat = 1e-3  # for LoRA, or a backbone that is trained from scratch
    chain_pace: PositiveFloat = 1.0  # for the chain head's MLP; with few signs, 0.1 keeps it from memorizing them
    contrast: NonNegativeFloat = 0.03  # the weight of telling a text's community from a rival, in phase C
    counts: bool = True  # whether an untrained model starts from each community's counts of tokens
    candidates: PositiveInt | None = 4096  # the tokens that stand in for the vocabulary in the softmax; None is all
    clip: PositiveFloat = 1.0
    curriculum: bool = True  # off: phase C throughout
    hide_community: Annotated[float, Field(ge=0, le=1)] = 0.15  # the share of texts that are read with it inferred
    precision: Literal["no", "bf16", "fp16", "auto"] = "no"  # mixed; auto is bf16 if the hardware has it
    seed: NonNegativeInt = 0


def loss_weights(done: float, contrast: float = Training.model_fields["contrast"].default) -> dict[str, float]:
    """The curriculum of section 5.2.5: phase A until 0.2, phase B until 0.7, and then phase C."""
    ramp, beta = min(max((done - 0.2) / 0.5, 0), 1), _cosine(done, 0.1, 0.01)
    chain, attractor = 0.3 * ramp, 0.2 * ramp
    return {
        "language": 1.0,
        "contrast": contrast * (done >= 0.7),  # any earlier, it costs more in language loss than it gains
        "community": 0.1,
        "anchor": 10.0,
        "alignment": beta,
        "stability": 0.5 * beta,
        "first link": chain,
        "later links": chain,
        "basin": attractor,
        "r": 5 * attractor,
        "topology": 3 * attractor,
    } | dict.fromkeys(["coherence", "coverage", "completeness", "outcome"], 0.2)


def rate_share(step: int, steps: int) -> float:
    """A linear warm-up, and a cosine down to a tenth."""
    return min(1, (step + 1) / (_WARM_UP * steps)) * _cosine(step / steps, 1, 0.1)


def _cosine(done: float, first: float, last: float) -> float:
    return last + (first - last) * (1 + math.cos(math.pi * done)) / 2
