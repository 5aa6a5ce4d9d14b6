"""The search on validation pairs that each baseline's setting comes from.

Copy the best of each into the profile's `blends.settings`.
"""

from compendium.lenia.steering import rivals, scores
from compendium.lenia.steering.pairs import VALIDATION
from compendium.study import Study, encoder, load
from semlenia.engine.provenance import hardware

from .records import record

SETTINGS: dict[str, list[float]] = {
    rivals.OURS: [1],
    rivals.CALIBRATED: [1, 2],
    rivals.DECAYING: [2, 3],
    rivals.GUIDED: [1.5, 2.5],
    rivals.NAMED: [0, 1],
    rivals.OPEN: [4, 6],
}


def baselines(study: Study, pairs: int = 24) -> None:
    """Every setting of each method, on the first model."""
    settings, own = study.settings, study.settings.blends
    field = [(scores.UNSTEERED, 0.0, 4), *((name, value, 1) for name, values in SETTINGS.items() for value in values)]
    substrate, some = load(settings.substrates.first), dict(enumerate(VALIDATION[:pairs]))
    runs = rivals.contest(substrate, some, field, own.max_new_tokens, settings.sampling.temperature, own.subject_push)
    runs = scores.scored(runs, VALIDATION, [encoder(settings.encoder)], load(own.judges.first))
    pushes = runs.groupby(["method", "setting"])[["push", "subject_push"]].mean()
    table = scores.summarize(runs, rivals.OURS).join(pushes, on=["method", "setting"])
    table = table.filter(regex="(?<!_low)(?<!_high)(?<!lead)(?<!_second)$")
    table = table.assign(model=substrate.name, hardware=hardware(substrate), command="make benchmark WHAT=baselines")
    record(study, table, "blends")
