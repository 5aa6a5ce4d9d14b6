"""The schema of params/<profile>.yaml. Nothing has a default here, so that DVC sees every value."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator
from ruamel.yaml import YAML, YAMLError

from ..engine.request import Checked, Count, Positive, Seed, Share
from ..method.geometry import GeometryName

Text = Annotated[str, Field(pattern=r"\S")]
Dtype = Literal["float32", "float16", "bfloat16"]


class Model(Checked):
    name: Text
    revision: Text
    dtype: Dtype
    quantization: Literal["nf4"] | None


class Substrates(Checked):
    first: Model
    second: Model


class Task(Checked):
    title: Text
    prompt: Text
    words: Annotated[list[Text], Field(min_length=1)]
    alpha: Annotated[list[float], Field(min_length=1)]


class Tasks(Checked):
    computer: Task
    symphony: Task


class Span(Checked):
    first: Annotated[Share, Field(gt=0)]
    last: Share
    count: Annotated[int, Field(ge=2, le=1000)]

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.last <= self.first:
            raise ValueError("last must be above first")
        return self

    def values(self) -> list[float]:
        return np.linspace(self.first, self.last, self.count).round(9).tolist()


class Grid(Checked):
    mu: Span
    sigma: Span


class Sampling(Checked):
    max_new_tokens: Count
    temperature: Positive
    seed: Seed
    device_noise: bool
    unsteered_seeds: Count


class Speed(Checked):
    loop_cells: Annotated[int, Field(ge=2)]


class Settings(Checked):
    geometry: GeometryName
    substrates: Substrates
    tasks: Tasks
    grid: Grid
    sampling: Sampling
    speed: Speed


class Choice(Checked):
    """params.yaml"""

    profile: Text


def read(path: Path, schema: type[Checked]) -> Any:
    """Read YAML 1.2, as DVC does: `1e-4` is a number, `no` is a word and a repeated key is an error."""
    try:
        return schema.of(YAML(typ="safe").load(path))
    except (YAMLError, ValueError) as error:
        raise ValueError(f"{path.name}: {error}") from None
