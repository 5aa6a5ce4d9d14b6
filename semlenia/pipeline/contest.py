"""The runs behind notebook 07. They fill data/<profile>/contest/."""

import json
from collections.abc import Callable
from typing import Any

import pandas as pd

from ..benchmark import contest
from ..benchmark.pairs import TEST
from ..calibration import Recipe
from ..engine.files import atomic
from ..engine.results import Sweep
from .settings import Baselines, Model
from .study import Study
from .sweeps import load, seeds, stored, tidy


def fixed(own: Baselines) -> contest.Contestant:
    return contest.FIXED, own.fixed.model_dump() | {"alpha": own.fixed_alpha}


def main_contest(study: Study) -> pd.DataFrame:
    """Every method on the test pairs, for both substrates."""
    own, parts = study.settings.benchmark, []
    for role, model in study.settings.substrates:
        best: Baselines = getattr(own.baselines, role)
        field: list[contest.Contestant] = [
            (contest.NAMED, {}),
            (contest.BIAS, {"bias": best.bias}),
            (contest.LINEAR, {"alpha": best.linear}),
            (contest.PENALIZED, {"alpha": best.penalized, "penalty": best.penalty}),
            fixed(best),
            (contest.OURS, {}),
        ]
        parts.append(_played(study, role, model, field, own.seeds, own.max_new_tokens, rows=192).assign(role=role))
    return pd.concat(parts, ignore_index=True)


def long_contest(study: Study) -> pd.DataFrame:
    """One long run a pair on the first substrate, calibrated with and without soft decay."""
    field: list[contest.Contestant] = [(contest.UNDAMPED, {}), (contest.OURS, {})]
    return _played(
        study, "long", study.settings.substrates.first, field, 1, study.settings.benchmark.long_tokens, rows=48
    )


def probability_sweeps(study: Study) -> dict[str, Sweep]:
    """A coarse Happy→Computer grid over several seeds, with and without soft decay."""
    settings, own = study.settings, study.settings.benchmark
    task = settings.substrates.first, settings.tasks.computer, settings.geometry
    options: dict[str, Any] = own.grid.axes() | {"alpha": own.grid_alpha, "seed": seeds(study, own.grid_seeds)}
    options |= {"max_new_tokens": own.grid_tokens, "suppress_eos": True}
    return {
        "without decay": stored(study, "contest/plain", *task, **options),
        "with soft decay": stored(study, "contest/decay", *task, **options, decay=True),
    }


def run(study: Study) -> None:
    steps: list[Callable[[Study], object]] = [probability_sweeps, long_contest, main_contest]
    for step in steps:
        step(study)
    tidy(study, "contest")


def _played(
    study: Study, name: str, model: Model, field: list[contest.Contestant], count: int, steps: int, rows: int
) -> pd.DataFrame:
    """A stored contest. As with sweeps, a copy outlives DVC's cleaning until the whole stage is done."""
    pairs, temperature = TEST[: study.settings.benchmark.pairs], study.settings.sampling.temperature
    recipe = json.dumps([model.model_dump(), field, pairs, count, steps, temperature, repr(Recipe())])
    paths = [folder / "contest" / f"{name}.parquet" for folder in (study.data, study.checkpoints)]
    found = (pd.read_parquet(path) for path in paths if path.exists())
    runs = next((runs for runs in found if runs.attrs["recipe"] == recipe), None)
    if runs is None:
        runs = contest.contest(load(model), pairs, field, count, steps, temperature, rows=rows)
        runs["model"], runs.attrs["recipe"] = model.name.rsplit("/")[-1], recipe
    elif paths[0].exists():
        return runs
    for path in paths:
        with atomic(path) as scratch:
            runs.to_parquet(scratch)
    return runs
