"""The search behind soft decay's constants: which sign of stress keeps the concept in a text without flooding it?"""

from dataclasses import replace
from typing import Any

import pandas as pd

from compendium.lenia.steering.arena import Entry, loops, play
from compendium.lenia.steering.pairs import TUNING
from compendium.study import Study, load
from semlenia.analysis import intervals
from semlenia.engine.calibration import Recipe, calibrate
from semlenia.engine.text import distinct, mention_pattern

from .records import record

_WEAKER = Recipe(force=1.6, decay=replace(Recipe().decay, load=2.2, half_life=24.0))
RECIPES = {
    "concept tokens (the default)": Recipe(),
    "concept tokens, weaker": _WEAKER,
    "concept tokens and repeats": replace(_WEAKER, decay=replace(_WEAKER.decay, signals=["concept", "repetition"])),
    "repulsion": replace(_WEAKER, decay=replace(_WEAKER.decay, signals=["repulsion"])),
    "attraction spent": replace(_WEAKER, decay=replace(_WEAKER.decay, signals=["effort"], load=0.1)),
    "repeats": replace(_WEAKER, decay=replace(_WEAKER.decay, signals=["repetition"])),
}


def decay(study: Study, pairs: int = len(TUNING), seeds: int = 2, steps: int = 150) -> None:
    """Each recipe's mentions of the concept, Dist-3 and loss on the tuning pairs, with intervals over pairs."""
    substrate, entries = load(study.settings.substrates.first), []
    for number, (prompt, words) in enumerate(TUNING[:pairs]):
        kernel, own = substrate.kernel(words), range(1000 * number, 1000 * number + seeds)
        ways: dict[str, Any] = {"no steering": None} | {
            name: loops(substrate, kernel, **calibrate(substrate, kernel, recipe), decay=recipe.decay)
            for name, recipe in RECIPES.items()
        }
        entries += [Entry(prompt, way, own, {"pair": number, "stress": name}) for name, way in ways.items()]
    runs = play(substrate, entries, steps, study.settings.sampling.temperature)
    runs["mentions"] = [len(mention_pattern(TUNING[run.pair].words).findall(run.text)) for run in runs.itertuples()]
    runs["dist3"] = runs["token_ids"].map(distinct)
    rows = []
    for name, part in runs.groupby("stress", sort=False):
        rows.append({"stress": name, "model": substrate.name})
        for score in ("mentions", "dist3", "loss"):
            rows[-1] |= intervals.mean(part[score], part["pair"]).columns(score)
    record(study, pd.DataFrame(rows), "decay")
