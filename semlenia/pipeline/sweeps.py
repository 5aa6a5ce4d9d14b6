"""The stored sweeps that the notebooks share. Each is loaded if it is current, and run if not."""

from functools import lru_cache
from typing import Any

from ..engine.results import Sweep
from ..engine.substrate import Substrate
from ..engine.sweeps import sweep
from ..method.geometry import GeometryName
from .settings import Model, Task
from .study import Study


@lru_cache(maxsize=1)
def load(model: Model) -> Substrate:
    """The model of a profile. Only the latest stays in memory."""
    load.cache_clear()
    return Substrate.load(**model.model_dump())


def stored(study: Study, name: str, model: Model, task: Task, geometry: GeometryName, **options: Any) -> Sweep:
    """data/<profile>/<name>.parquet: a sweep with the profile's sampling, except where `options` differ."""
    options = study.settings.sampling.model_dump(exclude={"unsteered_seeds"}) | options
    recipe = {"model": model.model_dump(), "prompt": task.prompt, "words": task.words, "geometry": geometry} | options
    path = study.data / f"{name}.parquet"
    if path.exists() and (found := Sweep.load(path)).provenance.get("recipe") == recipe:
        return found
    substrate = load(model)
    result = sweep(
        substrate, task.prompt, substrate.kernel(task.words, geometry), checkpoint=study.checkpoints, **options
    )
    result.provenance["recipe"] = recipe
    result.save(path)
    return result


def grid(study: Study) -> dict[str, list[float]]:
    return {"mu": study.settings.grid.mu.values(), "sigma": study.settings.grid.sigma.values()}


def seeds(study: Study, count: int) -> list[int]:
    """The profile's own seed and those after it."""
    return list(range(study.settings.sampling.seed, study.settings.sampling.seed + count))


def phase_sweep(study: Study, substrate: str, task: str, geometry: GeometryName) -> tuple[Sweep, Sweep]:
    """The full grid for one of the profile's substrates and tasks, and unsteered runs to compare it with."""
    model, chosen = _pick(study.settings.substrates, substrate), _pick(study.settings.tasks, task)
    folder = f"sweeps/{substrate}-{task}-{geometry}"
    unsteered = seeds(study, study.settings.sampling.unsteered_seeds)
    return (
        stored(study, f"{folder}/grid", model, chosen, geometry, alpha=chosen.alpha, **grid(study)),
        stored(study, f"{folder}/unsteered", model, chosen, geometry, rule="none", seed=unsteered),
    )


def _pick(section: Any, name: str) -> Any:
    if name not in dict(section):
        raise ValueError(f"{name!r} is not one of {', '.join(dict(section))}.")
    return getattr(section, name)
