"""The search on the tuning pairs that the defaults and the baselines' strengths come from. It is no stage:
its result is kept in data/recorded/, and copied into the code and the profile before the benchmark runs."""

from dataclasses import replace
from typing import Any

import pandas as pd

from semlenia.analysis.reach import model_name
from semlenia.engine.calibration import Recipe
from semlenia.engine.provenance import hardware
from semlenia.method.decay import Decay

from ...study import Study, load
from . import contest
from .pairs import TUNING
from .scoring import summarize

SEEDS = 2


def _ours(force: float = 1.6, **changes: Any) -> contest.Contestant:
    decay = replace(Decay(["concept"], load=2.2, half_life=24.0, start=0.7, nearness=0.7), **changes)
    return contest.OURS, {"recipe": Recipe(force=force, decay=decay)}


FIELD: list[contest.Contestant] = [
    _ours(),
    _ours(signals=["concept", "repetition"]),
    _ours(force=2.0, load=3.0, half_life=30.0),
    _ours(signals=["repulsion"]),
    _ours(signals=["effort"], load=0.1),
    _ours(signals=["repetition"]),
    *((contest.BIAS, {"bias": bias}) for bias in (3, 5, 6, 7)),
    *((contest.LINEAR, {"alpha": alpha}) for alpha in (6, 7.5, 9, 12)),
    *((contest.PENALIZED, {"alpha": alpha, "penalty": 1.2}) for alpha in (9, 12, 16)),
    *((contest.PENALIZED, {"alpha": alpha, "penalty": penalty}) for penalty in (1.05, 1.1) for alpha in (7.5, 9.5)),
    *(
        (contest.FIXED, {"mu": mu, "sigma": sigma, "alpha": alpha})
        for mu, sigma, alpha in ((0.49, 0.03, 15), (0.49, 0.02, 25), (0.5, 0.04, 15), (0.48, 0.02, 40))
    ),
]


def tune(study: Study) -> None:
    settings, tables = study.settings, []
    for _, model in settings.substrates:
        substrate = load(model)
        runs = contest.contest(
            substrate, TUNING, FIELD, SEEDS, settings.benchmark.max_new_tokens, settings.sampling.temperature
        )
        table = summarize(runs, "contestant")
        table["settings"] = ["", *(str(own.get("recipe", own)) for _, own in FIELD)]
        name = model_name({"model": model.name, "quantization": model.quantization})
        tables.append(table.assign(model=name, hardware=hardware(substrate), command="make tune"))
    table = pd.concat(tables, ignore_index=True)
    study.save_text(table.to_csv(index=False, float_format="%.3g"), study.output / "data" / "recorded" / "tuning.csv")
    best = table.loc[table.groupby(["model", "method"], sort=False)["blend"].idxmax()]
    print(best[["model", "method", "settings", "blend"]].to_string(index=False))
