"""The sizes of an SRT's own modules."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator

from .modes import Mode


class Check(BaseModel):
    """How well a model tells the communities of held-out texts apart, as AUROCs with 95% intervals. 0.5 is chance."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    texts: int
    authors: int | None  # None if the corpus names none, so that its texts are taken as independent
    auroc: tuple[float, float, float] | None  # the value, and the interval's ends; None with too few texts to tell
    bag_of_words: tuple[float, float, float] | None

    @property
    def learned(self) -> bool:
        return self.auroc is not None and self.auroc[1] > 0.5

    def __str__(self) -> str:
        if not (self.auroc and self.bag_of_words):
            why = "Too few texts or authors to hold some out"
            why = "With no `author` column, or `independent`" if self.authors is None and not self.texts else why
            return f"{why}: it is not known whether the model learned the communities."
        ours, theirs = ("{:.2f} [{:.2f}, {:.2f}]".format(*one) for one in (self.auroc, self.bag_of_words))
        return (
            f"The model {'learned' if self.learned else 'did not learn'} the communities. On {self.texts:,} held-out "
            f"texts{f' by {self.authors} authors' if self.authors else ''}, its AUROC is {ours}, where chance is "
            f"0.5 and a bag of words has {theirs}."
            + ("" if self.authors else " No author column was given, so it may only have learned who wrote them.")
        )


class SRTConfig(BaseModel):
    """Only `communities` is needed. The other widths follow from the backbone's."""

    model_config = ConfigDict(extra="forbid", frozen=True, protected_namespaces=())

    communities: Annotated[list[Annotated[str, Field(min_length=1)]], Field(min_length=1)]
    prototypes: list[str] = []  # the interpretants that chains are made of; with none, there is no chain head
    vision_model: str | None = None  # such as "google/siglip-base-patch16-224"; with none, no vision channel
    vision_words: PositiveInt = 1024  # how many of the commonest whole words it embeds
    inference_tokens: PositiveInt = 32  # the community is inferred from this many first tokens
    heads: PositiveInt = 4  # in each MAH
    csd_window: Annotated[int, Field(ge=3)] = 32
    mode: Mode = Mode()  # for calls that name none
    adapter_rank: PositiveInt | None = None  # of LoRA on the backbone; `SRT.add_adapters` sets it
    adapted: Literal["all", "attention"] = "all"  # the linear layers that have LoRA
    check: Check | None = None  # how `fit` did on held-out texts
    gains: dict[str, tuple[float, float, float]] = {}  # of "r", "basin" and "chain" over guessing, from `verify`
    calm: dict[str, tuple[float, float]] = {}  # each alert's peaks on calm text, from `calibrate`: location and scale
    learned: list[str] = []  # the losses that it has been trained on; training sets it

    @field_validator("communities")
    @classmethod
    def _distinct(cls, names: list[str]) -> list[str]:
        if len(set(names)) < len(names):
            raise ValueError("a community is named twice")
        return names


@dataclass(frozen=True)
class Shape:
    """A backbone's size, and what follows from it. Layers count from 1."""

    width: int
    depth: int
    vocabulary: int
    table: int | None = None  # the embedding's width, where it is not that of the layers

    def __post_init__(self) -> None:
        if self.width % 4 or self.width < 8:
            raise ValueError(f"The backbone's width must be a multiple of 4, and at least 8, not {self.width}.")

    @property
    def ends(self) -> int:
        """The width of what goes into the layers, and of what the output head takes."""
        return self.table or self.width

    @property
    def quarter(self) -> int:
        """Each of the SEL's four subspaces."""
        return self.width // 4

    @property
    def channel(self) -> int:
        """Each half of the iconic subspace, which is a quarter of e^O."""
        return max(1, self.quarter // 8)

    @property
    def community(self) -> int:
        return max(8, self.width // 16)

    @property
    def meta(self) -> int:
        """The divergence vector, and the RRM's state."""
        return max(16, self.width // 8)

    @property
    def injections(self) -> list[int]:
        return sorted({math.ceil(self.depth * part / 4) for part in (1, 2, 3)})

    @property
    def taps(self) -> list[int]:
        """The paper's L/3, 2L/3 and L, and one more, so that the first injection has something to go on."""
        return sorted({self.injections[0], *(math.ceil(self.depth * part / 3) for part in (1, 2, 3))})
