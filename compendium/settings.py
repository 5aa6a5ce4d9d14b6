"""The schema of params/<profile>.yaml. Nothing has a default here, so that DVC sees every value."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import ConfigDict, Field, model_validator
from ruamel.yaml import YAML, YAMLError

from semlenia.engine.request import Checked, Count, Positive, Seed, Share
from semlenia.method.geometry import GeometryName

Text = Annotated[str, Field(pattern=r"\S")]
_Tuned = Literal[
    "chain", "bridge", "commentary", "simulation", "verdicts", "descriptions", "synthetic", "press", "anchors"
]
Dtype = Literal["float32", "float16", "bfloat16"]


class Source(Checked):
    name: Text
    revision: Text


class Model(Source):
    dtype: Dtype
    quantization: Literal["nf4"] | None


class Entries(Checked):
    """The paper's own entries, and any number of others. Their names become those of stages and folders."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="after")
    def _plainly_named(self) -> Self:
        for name in self.model_extra or ():
            if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
                raise ValueError(f"name an entry with letters, digits and underscores, not {name!r}")
        return self


class Substrates(Entries):
    __pydantic_extra__: dict[str, Model]

    first: Model
    second: Model


class Task(Checked):
    title: Text
    prompt: Text
    words: Annotated[list[Text], Field(min_length=1)]
    alpha: Annotated[list[float], Field(min_length=1)]


class Tasks(Entries):
    __pydantic_extra__: dict[str, Task]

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

    def axes(self) -> dict[str, Any]:
        return {"mu": self.mu.values(), "sigma": self.sigma.values()}


class Sampling(Checked):
    max_new_tokens: Count
    temperature: Positive
    seed: Seed
    device_noise: bool
    unsteered_seeds: Count


class Server(Checked):
    url: Text
    model: Text


class Judging(Checked):
    model: Model
    server: Server | None
    texts_per_sweep: Count


class Cell(Checked):
    mu: Share
    sigma: Positive


class Ridge(Checked):
    grid: Grid
    seeds: Count
    budget: Count


class Orbits(Checked):
    cells: Annotated[list[Cell], Field(min_length=1)]
    seeds: Count
    alpha: Annotated[list[float], Field(min_length=1)]
    max_new_tokens: Count
    runs: Count


class Backend(Checked):
    title: Text
    dtype: Dtype
    attention: Literal["sdpa", "eager"]
    noise: Annotated[float, Field(ge=0)]


class Hardware(Checked):
    grid: Grid
    cells: Annotated[list[Cell], Field(min_length=1)]
    seeds: Count
    backends: Annotated[list[Backend], Field(min_length=1)]


class Ladder(Checked):
    models: Annotated[list[Model], Field(min_length=2)]
    prompts: Annotated[list[Text], Field(min_length=2)]
    cell: Cell
    alpha: Annotated[list[float], Field(min_length=2)]
    seeds: Count
    max_new_tokens: Count


class Heavy(Checked):
    model: Model
    middle: Model
    control_grid: Grid
    grid: Grid
    alpha: float
    max_new_tokens: Count
    table_tokens: Count
    table_cells: Annotated[list[Cell], Field(min_length=1)]
    table_alpha: Annotated[list[float], Field(min_length=1)]


class Lifespan(Checked):
    cell: Cell
    alpha: Positive
    seeds: Count
    max_new_tokens: Count


class SoftDecay(Checked):
    pairs: Annotated[int, Field(ge=1, le=12)]
    max_new_tokens: Count


class Blends(Checked):
    judges: Substrates
    second_encoder: Source
    pairs: dict[str, Annotated[int, Field(ge=2, le=72)]]
    texts: Count
    max_new_tokens: Annotated[int, Field(ge=8)]
    settings: dict[str, float]
    subject_push: float
    long_pairs: Count
    long_tokens: Count


class Yardsticks(Checked):
    rated_texts: Count
    chat_model: Model
    chat_pairs: Annotated[int, Field(ge=2, le=72)]


class Rules(Checked):
    models: Annotated[list[Model], Field(min_length=1)]
    max_new_tokens: Annotated[int, Field(ge=4)]
    prompts: Annotated[int, Field(ge=2, le=12)]
    seeds: Count


class Srt(Checked):
    backbone: Model
    vision_model: Text | None
    vision_words: Count


class BySplit(Checked):
    train: Count
    validation: Count
    test: Count


class SrtCorpus(Checked):
    simulations: BySplit


class TrainingRun(Checked):
    steps: Count
    batches: Count
    batch_tokens: Count
    learning_rate: Positive
    backbone_rate: Positive
    chain_pace: Positive
    contrast: Annotated[float, Field(ge=0)]
    curriculum: bool
    precision: Literal["no", "bf16", "fp16", "auto"]
    seed: Seed


class Pretraining(Checked):
    paragraphs: Count
    prototypes: Count
    anchors: Count
    mix: Annotated[dict[Literal["press", "anchors", "seed", "synthetic"], Positive], Field(min_length=4)]
    run: TrainingRun


class Reading(Checked):
    paragraphs: Count
    later_paragraphs: Count
    sign_paragraphs: Count


class Voices(Checked):
    seeds: Count
    tokens: Count
    probe_seeds: Count
    openings: Count


class Fit(Checked):
    paragraphs: Count
    max_tokens: Count
    steps: Count | None


class Finetuning(Checked):
    rank: Count
    anchors: Count
    mix: Annotated[dict[_Tuned, Positive], Field(min_length=9)]
    run: TrainingRun


class OwnCorpus(Checked):
    backbone: Text
    reader: Text
    paragraphs: Count
    words: Count
    splits: Count
    signs: Count
    uses: Count
    seeds: Annotated[list[Seed], Field(min_length=1)]
    sentences: Count
    steps: Count
    proposed_signs: Count
    mixtures: Count


class Evaluation(Checked):
    signs: Count
    answer_tokens: Count
    simulations: Count
    head_texts: Count
    ramps: Count
    history_signs: Count
    threads: Count
    quoted: Annotated[list[Text], Field(min_length=1)]
    pseudowords: Count
    rated_words: Count
    drift_tokens: Count
    windows: Annotated[int, Field(ge=4)]
    questions: Count


class Ablations(Checked):
    backbone: Model
    conditions: list[Text]
    paragraphs: Count
    seeds: Annotated[int, Field(ge=2)]
    run: TrainingRun


class Together(Checked):
    signs: Count
    seeds: Count
    max_new_tokens: Count


class Settings(Checked):
    public_data: bool
    geometry: GeometryName
    substrates: Substrates
    tasks: Tasks
    grid: Grid
    sampling: Sampling
    encoder: Source
    judge: Judging
    ridge: Ridge
    orbits: Orbits
    hardware: Hardware
    ladder: Ladder
    heavy: Heavy
    lifespan: Lifespan
    decay: SoftDecay
    blends: Blends
    yardsticks: Yardsticks
    rules: Rules
    srt: Srt
    srt_corpus: SrtCorpus
    srt_pretraining: Pretraining
    srt_finetuning: Finetuning
    srt_reading: Reading
    srt_voices: Voices
    srt_fit: Fit
    srt_own: OwnCorpus
    srt_evaluation: Evaluation
    srt_ablations: Ablations
    together: Together


def axes(grid: dict[str, Any]) -> dict[str, Any]:
    """A notebook's `grid` parameter, as the `mu` and `sigma` of a sweep."""
    return Grid.of(grid).axes()


def read(path: Path) -> Settings:
    """Read YAML 1.2, as DVC does: `1e-4` is a number, `no` is a word and a repeated key is an error."""
    try:
        return Settings.of(YAML(typ="safe").load(path))
    except (YAMLError, ValueError) as error:
        raise ValueError(f"{path.name}: {error}") from None
