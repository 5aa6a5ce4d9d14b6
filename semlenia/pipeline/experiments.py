"""The runs behind notebooks 03 to 06. Each function is one stage, and fills data/<profile>/<its name>/."""

from typing import Any

from ..engine.results import Sweep
from .study import Study
from .sweeps import seeds, stored, tidy, with_unsteered

Pair = tuple[Sweep, Sweep]  # a sweep, and unsteered runs beside it


def orbits(study: Study) -> tuple[Sweep, Sweep, Sweep]:
    """A grid to draw phenotypes from, unsteered runs, and linear steering."""
    settings, own = study.settings, study.settings.orbits
    task = settings.substrates.first, settings.tasks.computer, settings.geometry
    length = own.max_new_tokens
    pair = with_unsteered(study, "orbits", *task, own.grid.axes() | {"alpha": own.alpha}, max_new_tokens=length)
    control: dict[str, Any] = {
        "rule": "linear",
        "alpha": own.alpha[0],
        "seed": seeds(study, own.runs),
        "max_new_tokens": length,
    }
    linear = stored(study, "orbits/linear", *task, **control)
    tidy(study, "orbits")
    return *pair, linear


def hardware(study: Study) -> dict[str, Pair]:
    """The first substrate's Happy→Computer sweep again, on each numeric back end."""
    settings = study.settings
    task = settings.substrates.first, settings.tasks.computer, settings.geometry
    axes = settings.hardware.grid.axes() | {"alpha": settings.tasks.computer.alpha[0]}
    pairs = {
        backend.title: with_unsteered(study, f"hardware/{number}", *task, axes, backend=backend)
        for number, backend in enumerate(settings.hardware.backends)
    }
    tidy(study, "hardware")
    return pairs


def ladder(study: Study) -> tuple[list[Sweep], list[Sweep], Sweep]:
    """α against seed: for each prompt on the first model, for each model, and for Brain→Symphony."""
    settings, own, tasks = study.settings, study.settings.ladder, study.settings.tasks
    axes: dict[str, Any] = own.cell.model_dump() | {"alpha": own.alpha, "seed": seeds(study, own.seeds)}
    axes |= {"max_new_tokens": own.max_new_tokens, "suppress_eos": True}
    symphony = stored(study, "ladder/symphony", own.models[0], tasks.symphony, settings.geometry, **axes)
    others = [tasks.computer.model_copy(update={"prompt": prompt}) for prompt in (tasks.symphony.prompt, *own.prompts)]
    by_prompt = [
        stored(study, f"ladder/prompt-{number}", own.models[0], task, settings.geometry, **axes)
        for number, task in enumerate(others)
    ]
    by_model = [
        stored(study, f"ladder/model-{number}", model, tasks.computer, settings.geometry, **axes)
        for number, model in enumerate(own.models)
    ]
    tidy(study, "ladder")
    return [by_model[0], *by_prompt], by_model, symphony


def heavy(study: Study) -> tuple[Pair, list[Pair]]:
    """The `heavy` model's grid (Figure 5), and Table 3's cells on the first substrate and on it."""
    settings, own = study.settings, study.settings.heavy
    task, length = (settings.tasks.computer, settings.geometry), own.max_new_tokens
    cells = {name: [getattr(cell, name) for cell in own.table_cells] for name in ("mu", "sigma")}
    table = [
        with_unsteered(study, f"heavy/{name}", model, *task, cells | {"alpha": own.table_alpha}, max_new_tokens=length)
        for name, model in (("light", settings.substrates.first), ("heavy", own.model))
    ]
    grid = stored(study, "heavy/grid", own.model, *task, **own.grid.axes(), alpha=own.alpha, max_new_tokens=length)
    tidy(study, "heavy")
    return (grid, table[1][1]), table


def lifespan(study: Study) -> tuple[Sweep, Sweep]:
    """Long runs under the Lenia rule (with α = 0 as the unsteered control), and under linear steering."""
    settings, own = study.settings, study.settings.lifespan
    task = settings.substrates.first, settings.tasks.computer, settings.geometry
    long: dict[str, Any] = {"seed": seeds(study, own.seeds), "max_new_tokens": own.max_new_tokens, "suppress_eos": True}
    lenia = stored(study, "lifespan/lenia", *task, mu=own.cell.mu, sigma=own.cell.sigma, alpha=[0.0, own.alpha], **long)
    linear = stored(study, "lifespan/linear", *task, rule="linear", alpha=own.alpha, **long)
    tidy(study, "lifespan")
    return lenia, linear
