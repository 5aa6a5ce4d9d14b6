"""Methods against each other on a list of pairs."""

from collections.abc import Callable
from functools import cache
from typing import Any

import pandas as pd

from semlenia.engine.calibration import Recipe, calibrate
from semlenia.engine.substrate import Substrate

from . import methods
from .arena import Entry, Method, play
from .pairs import Pair
from .scoring import UNSTEERED, score

NAMED, BIAS, LINEAR, PENALIZED = "concept in the prompt", "logit bias", "linear", "linear + repetition penalty"
FIXED, UNDAMPED, OURS = "Lenia, fixed", "calibrated, no decay", "calibrated + soft decay"
SENSOR_CUT = "linear + the same soft decay"  # OURS with G held at 1, so that U is never read

Contestant = tuple[str, dict[str, Any]]  # one of the names above, and its settings


def contest(
    substrate: Substrate,
    pairs: list[Pair],
    field: list[Contestant],
    seeds: int,
    steps: int,
    temperature: float,
    **size: int,
) -> pd.DataFrame:
    """A scored row for each run. Within a pair, all contestants draw the same random numbers."""
    entries = []
    for number, pair in enumerate(pairs):
        prepare, own_seeds = _preparer(substrate, pair), range(1000 * number, 1000 * number + seeds)
        for place, (name, settings) in enumerate([(UNSTEERED, {}), *field]):
            prompt = f"A text that brings in these things: {', '.join(pair.words)}.\n\n" if name == NAMED else ""
            labels = {"pair": number, "method": name, "contestant": place}
            entries.append(Entry(prompt + pair.prompt, prepare(name, settings), own_seeds, labels))
    return score(play(substrate, entries, steps, temperature, **size), pairs)


def _preparer(substrate: Substrate, pair: Pair) -> Callable[[str, dict[str, Any]], Method]:
    kernel = substrate.kernel(pair.words)
    cell = cache(lambda centre, width, force: calibrate(substrate, kernel, Recipe(centre, width, force)))

    def prepare(name: str, settings: dict[str, Any]) -> Method:
        if name in (UNSTEERED, NAMED):
            return methods.unsteered
        if name == BIAS:
            return methods.logit_bias(kernel, **settings)
        if name == FIXED:
            return methods.steered(substrate, kernel, **settings)
        if name in (LINEAR, PENALIZED):
            linear = methods.steered(substrate, kernel, rule="linear", alpha=settings["alpha"])
            return (
                linear
                if name == LINEAR
                else methods.penalized(linear, settings["penalty"], len(substrate.encode(pair.prompt)))
            )
        recipe = settings.get("recipe", Recipe())
        chosen = cell(recipe.centre, recipe.width, recipe.force)
        if name == SENSOR_CUT:
            return methods.steered(substrate, kernel, rule="linear", alpha=chosen["alpha"], decay=recipe.decay)
        return methods.steered(substrate, kernel, **chosen, decay=recipe.decay if name == OURS else None)

    return prepare
