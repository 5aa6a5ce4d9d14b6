"""The search on the validation pairs that each baseline's setting comes from.

Copy the best of each into the profile's `blends.settings`.
"""

from compendium.lenia.steering import rivals, scores
from compendium.lenia.steering.pairs import VALIDATION
from compendium.study import Study, encoder, load
from semlenia.engine.provenance import hardware

from .records import record

SETTINGS: dict[str, list[float]] = {
    rivals.OURS: [0.7, 1, 1.4],
    rivals.NAMED: [0, 1, 2, 3, 4],
    rivals.GUIDED: [1.5, 2, 3, 4, 6],
    rivals.LINEAR: [0.3, 0.45, 0.6, 0.75, 0.9],
    rivals.DECAYING: [1.2, 1.6, 2, 2.6, 3.4],
    rivals.BIAS: [9, 12, 16, 22, 30],
    rivals.VECTOR: [0.25, 0.4, 0.55, 0.75, 1],
}


def baselines(study: Study) -> None:
    """Every setting of each method, on the first model."""
    settings, own = study.settings, study.settings.blends
    field = [(scores.UNSTEERED, 0.0, 4), (rivals.OURS, 1.0, 4)]
    field += [
        (name, value, 1) for name, values in SETTINGS.items() for value in values if (name, value) != field[1][:2]
    ]
    substrate = load(settings.substrates.first)
    runs = rivals.contest(substrate, VALIDATION, field, own.max_new_tokens, settings.sampling.temperature, 0)
    runs = scores.scored(runs, VALIDATION, encoder(settings.encoder), load(own.judges.first))
    pushes = runs.groupby(["method", "setting"])[["push", "subject_push"]].mean()
    table = (
        scores.summarize(runs, rivals.OURS)
        .join(pushes, on=["method", "setting"])
        .filter(regex="(?<!_low)(?<!_high)(?<!lead)$")
    )
    table = table.assign(model=substrate.name, hardware=hardware(substrate), command="make benchmark WHAT=baselines")
    record(study, table, "blends")
