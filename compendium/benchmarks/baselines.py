"""The search on validation pairs that each baseline's setting comes from.

Copy the best of each into `blends.settings` in params.yaml.
"""

from semlenia.engine.provenance import hardware

from ..lenia.blends import summarize
from ..lenia.steering import rivals, scores
from ..lenia.steering.pairs import VALIDATION
from ..study import Study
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
    field = [(rivals.UNSTEERED, 0.0, 4), *((name, value, 1) for name, values in SETTINGS.items() for value in values)]
    substrate, some = study.load(study["substrates.first"]), dict(enumerate(VALIDATION[:pairs]))
    sampling = study["blends.max_new_tokens"], study["sampling.temperature"]
    runs = rivals.contest(substrate, some, field, *sampling, study["blends.subject_push"])
    encoder, judge = study.encoder(study["encoder"]), study.load(study["blends.judges.first"])
    runs = scores.with_scores(runs, VALIDATION, [encoder], judge)
    pushes = runs.groupby(["method", "setting"])[["push", "subject_push"]].mean()
    table = summarize(runs, rivals.OURS).join(pushes, on=["method", "setting"])
    table = table.filter(regex="(?<!_low)(?<!_high)(?<!lead)(?<!_second)$")
    table = table.assign(model=substrate.name, hardware=hardware(substrate), command="make benchmark WHAT=baselines")
    record(study, table, "blends")
