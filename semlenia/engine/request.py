"""What a sweep is asked to do, checked before any work begins."""

import math
from typing import Annotated, Any, Self, TypeVar

import numpy as np
import pandas as pd
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ..method.decay import Decay
from ..method.update import Rule

MAX_CELLS = 1_000_000
MAX_CELL_TOKENS = 50_000_000  # the traces of that many tokens take about 1.2 GB
AXES = ["seed", "alpha", "mu", "sigma"]


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _axis(value: Any) -> Any:
    if isinstance(value, range) and len(value) > MAX_CELLS:
        raise ValueError(f"a sweep holds at most {MAX_CELLS:,} cells")
    value = _plain(value)
    return [_plain(item) for item in value] if isinstance(value, list | tuple | range) else [value]


T = TypeVar("T")
Axis = Annotated[list[T], BeforeValidator(_axis), Field(min_length=1)]
Positive = Annotated[float, BeforeValidator(_plain), Field(gt=0)]
Count = Annotated[int, BeforeValidator(_plain), Field(gt=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]


def require_numbers(axes: dict[str, Any]) -> None:
    """Refuse a list where there is room for one cell only."""
    for name, value in axes.items():
        if len(_axis(value)) > 1:
            raise ValueError(f"{name} must be one number here: `sweep` takes lists.")


class Checked(BaseModel):
    """Settings that are strict about names and types, and complain in one short message."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def of(cls, values: Any) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise ValueError("; ".join(_describe(problem) for problem in error.errors()[:5])) from None


def _describe(problem: Any) -> str:
    name = ".".join(part for part in problem["loc"] if isinstance(part, str))
    if problem["type"] == "extra_forbidden":
        return f"{name} is not a known setting"
    if problem["type"] == "missing":
        return f"{name} is missing"
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return f"{name}: {message} (got {problem['input']!r:.60})" if name else message


class Request(Checked):
    """Everything but the model, prompt and kernel that decides a sweep's result."""

    rule: Rule = "lenia"
    mu: Axis[Share] | None = None
    sigma: Axis[Positive] | None = None
    alpha: Axis[float] | None = None
    seed: Axis[Seed] = [42]
    max_new_tokens: Count = 80
    temperature: Positive = 0.8
    suppress_eos: bool = False
    device_noise: bool = False
    decay: Decay | None = None
    calibrated: list[str] = []  # which of μ, σ and α were not given

    @model_validator(mode="after")
    def _fits_the_rule(self) -> Self:
        needed = {"lenia": ["mu", "sigma", "alpha"], "linear": ["alpha"], "none": []}[self.rule]
        for name in ("mu", "sigma", "alpha"):
            if (getattr(self, name) is None) == (name in needed):
                raise ValueError(f"rule={self.rule!r} {'needs' if name in needed else 'takes no'} {name}")
        if self.decay and self.rule == "none":
            raise ValueError("rule='none' takes no decay")
        if self.size > MAX_CELLS or self.size * self.max_new_tokens > MAX_CELL_TOKENS:
            raise ValueError(
                f"{self.size:,} cells of {self.max_new_tokens:,} tokens is past the limit of {MAX_CELLS:,} "
                f"cells or {MAX_CELL_TOKENS:,} tokens in one sweep: split it by seed or α"
            )
        return self

    @property
    def size(self) -> int:
        return math.prod(len(getattr(self, name) or [0]) for name in AXES)

    def cells(self) -> pd.DataFrame:
        """A row for each combination. The controls have no μ and σ, and `none` has α = 0."""
        axes = [self.seed, self.alpha or [0.0], self.mu or [np.nan], self.sigma or [np.nan]]
        grid = pd.MultiIndex.from_product(axes, names=AXES).to_frame(index=False)
        return grid[["mu", "sigma", "alpha", "seed"]]
