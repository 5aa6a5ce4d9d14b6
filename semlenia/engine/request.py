"""What a sweep is asked to do, checked before any work begins."""

import math
import reprlib
from typing import Annotated, Any, Self, TypeVar

import numpy as np
import pandas as pd
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

MAX_CELLS = 1_000_000
MAX_CELL_TOKENS = 50_000_000  # the traces of that many tokens take about 1.2 GB
AXES = ["seed", "alpha", "mu", "sigma"]
PLANE = ["mu", "sigma"]
OTHER_AXES = ["prompt", "strength", "temperature"]  # a sweep has these columns only if it was given several values


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _axis(value: Any) -> Any:
    listed = isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0
    if listed and (len(value[: MAX_CELLS + 1]) > MAX_CELLS or math.prod(getattr(value, "shape", ())) > MAX_CELLS):
        raise ValueError(f"a sweep holds at most {MAX_CELLS:,} cells")
    value = _plain(value)
    return [_plain(item) for item in value] if isinstance(value, list | tuple | range) else [value]


T = TypeVar("T")
Axis = Annotated[list[T], Field(min_length=1, fail_fast=True), BeforeValidator(_axis)]
Positive = Annotated[float, BeforeValidator(_plain), Field(gt=0)]
Count = Annotated[int, BeforeValidator(_plain), Field(gt=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]


def require_numbers(axes: dict[str, Any]) -> None:
    """Refuse a list where there is room for one cell only."""
    for name, value in axes.items():
        if len(value[:2] if isinstance(value, range) else _axis(value)) > 1:
            raise ValueError(f"{name} must be one number here: `sweep` takes lists.")


def paired(cells: Any) -> dict[str, Any]:
    """A `Request`'s settings for a list of (μ, σ), or for a frame with those columns."""
    cells = cells[PLANE].to_numpy() if isinstance(cells, pd.DataFrame) and {*PLANE} <= {*cells} else cells
    pairs = _axis(cells)
    if not pairs or not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise ValueError(f"cells must be a list of (mu, sigma) pairs, not {reprlib.repr(cells)}.")
    return {"mu": [pair[0] for pair in pairs], "sigma": [pair[1] for pair in pairs], "paired": True}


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
    return f"{name}: {message} (got {reprlib.repr(problem['input']):.60})" if name else message


class Request(Checked):
    """The plain settings of a sweep. Under a rule that takes them, a missing μ, σ or α is calibrated."""

    rule: str = "lenia"  # a name, or a callable's `identity`
    mu: Axis[Share] | None = None
    sigma: Axis[Positive] | None = None
    alpha: Axis[float] | None = None
    seed: Axis[Seed] = [42]
    strength: Axis[Positive] | None = None
    temperature: Axis[Annotated[float, Field(ge=0)]] = [0.8]
    top_k: Annotated[int, BeforeValidator(_plain), Field(ge=0)] | None = None
    top_p: Annotated[Positive, Field(le=1)] | None = None
    max_new_tokens: Count = 80
    suppress_eos: bool = False
    device_noise: bool = False
    prompts: Count = 1
    paired: bool = False  # each μ goes with one σ, and not with all

    @model_validator(mode="after")
    def _fits_the_rule(self) -> Self:
        for name in {"linear": ["mu", "sigma"], "none": ["mu", "sigma", "alpha"]}.get(self.rule, []):
            if getattr(self, name) is not None:
                raise ValueError(f"rule={self.rule!r} takes no {name}")
        if self.rule == "linear" and self.alpha is None:
            raise ValueError("rule='linear' needs alpha")
        cells = self.size * self.prompts
        if cells > MAX_CELLS or cells * self.max_new_tokens > MAX_CELL_TOKENS:
            raise ValueError(
                f"{cells:,} cells of {self.max_new_tokens:,} tokens is past the limit of {MAX_CELLS:,} "
                f"cells or {MAX_CELL_TOKENS:,} tokens in one sweep: split it by seed or α"
            )
        return self

    @property
    def size(self) -> int:
        """The cells for one prompt."""
        return math.prod(map(len, self._axes().values()))

    def cells(self) -> pd.DataFrame:
        """A row for each combination. A μ, σ or α that was not given is NaN."""
        axes = self._axes()
        cells = pd.MultiIndex.from_product(list(axes.values()), names=list(axes)).to_frame(index=False)
        return cells.assign(**{name: np.take(getattr(self, name), cells["mu"]) for name in PLANE if self.paired})

    def _axes(self) -> dict[str, list[Any]]:
        given = {name: getattr(self, name) or [np.nan] for name in AXES}
        given |= {"mu": list(range(len(given["mu"]))), "sigma": [np.nan]} if self.paired else {}
        return {"strength": self.strength or [1.0], "temperature": self.temperature} | given
