"""The stored sweeps that the notebooks share. Each is loaded if it is current, and run if not."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import Any

import torch

from ..analysis.noise import injected_noise
from ..engine.results import Sweep
from ..engine.substrate import Substrate
from ..engine.sweeps import sweep
from ..method.geometry import GeometryName
from .settings import Backend, Model, Task
from .study import Study


@lru_cache(maxsize=1)
def load(model: Model) -> Substrate:
    """The model of a profile. Only the latest stays in memory."""
    load.cache_clear()
    return Substrate.load(**model.model_dump())


def stored(
    study: Study,
    name: str,
    model: Model,
    task: Task,
    geometry: GeometryName,
    *,
    backend: Backend | None = None,
    **options: Any,
) -> Sweep:
    """data/<profile>/<name>.parquet: a sweep with the profile's sampling, except where `options` differ."""
    options = study.settings.sampling.model_dump(exclude={"unsteered_seeds"}) | options
    recipe: dict[str, Any] = {"model": model.model_dump(), "backend": backend and backend.model_dump()}
    recipe |= {"geometry": geometry, "prompt": task.prompt, "words": task.words} | options
    path = study.data / f"{name}.parquet"
    if path.exists() and (found := Sweep.load(path)).provenance.get("recipe") == recipe:
        return found
    # Kept until the stage ends, since DVC deletes a stage's outputs before it runs the stage again.
    finished = study.checkpoints / f"{name}.parquet"
    if not (finished.exists() and (result := Sweep.load(finished)).provenance["recipe"] == recipe):
        with _prepared(model, backend) as substrate:
            kernel = substrate.kernel(task.words, geometry)
            result = sweep(substrate, task.prompt, kernel, checkpoint=study.checkpoints / name, **options)
            result.provenance |= {"recipe": recipe} | _facts(substrate, task.prompt)
        result.save(finished)
    result.save(path)
    return result


def tidy(study: Study, folder: str) -> None:
    """Drop the checkpoints under a folder whose sweeps are all stored."""
    shutil.rmtree(study.checkpoints / folder, ignore_errors=True)


@contextmanager
def _prepared(model: Model, backend: Backend | None) -> Iterator[Substrate]:
    if backend is None:
        yield load(model)
        return
    load.cache_clear()
    substrate = Substrate.load(**model.model_dump() | {"dtype": backend.dtype})
    substrate.model.set_attn_implementation(backend.attention)
    with injected_noise(substrate, backend.noise) if backend.noise else nullcontext():
        yield substrate


def _facts(substrate: Substrate, prompt: str) -> dict[str, float]:
    """What the scaling notebook sets against inertia: size, and the entropy of the prompt's next token."""
    logits = substrate.read(substrate.encode(prompt))[0][-1]
    entropy = torch.special.entr(logits.softmax(-1)).sum().item()
    return {"parameters": substrate.model.num_parameters(), "prompt_entropy": entropy}


def seeds(study: Study, count: int) -> list[int]:
    """The profile's own seed and those after it."""
    return list(range(study.settings.sampling.seed, study.settings.sampling.seed + count))


def phase_sweep(study: Study, substrate: str, task: str, geometry: GeometryName) -> tuple[Sweep, Sweep]:
    """The full grid for one of the profile's substrates and tasks, and unsteered runs to compare it with."""
    model, chosen = _pick(study.settings.substrates, substrate), _pick(study.settings.tasks, task)
    axes = study.settings.grid.axes() | {"alpha": chosen.alpha}
    pair = with_unsteered(study, f"sweeps/{substrate}-{task}-{geometry}", model, chosen, geometry, axes)
    tidy(study, f"sweeps/{substrate}-{task}-{geometry}")
    return pair


def with_unsteered(
    study: Study, folder: str, model: Model, task: Task, geometry: GeometryName, axes: dict[str, Any], **options: Any
) -> tuple[Sweep, Sweep]:
    """A sweep over `axes`, and unsteered runs that are otherwise alike."""
    unsteered = seeds(study, study.settings.sampling.unsteered_seeds)
    return (
        stored(study, f"{folder}/grid", model, task, geometry, **axes, **options),
        stored(study, f"{folder}/unsteered", model, task, geometry, rule="none", seed=unsteered, **options),
    )


def _pick(section: Any, name: str) -> Any:
    if name not in dict(section):
        raise ValueError(f"{name!r} is not one of {', '.join(dict(section))}.")
    return getattr(section, name)
