"""Notebook 14: claims about iconic grounding (axis 4)."""

from collections.abc import Iterator

from ..public import NO_DATA
from ..verdicts import (
    BUILT_IN,
    Tables,
    estimate,
    negated,
    within,
)
from .results import SHUFFLED, Scores, stated
from .systems import NO_ICONIC


def iconic_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S06, S07 and S20."""
    scores, shuffled = Scores(tables, "srt_iconic"), Scores(tables, "srt_iconic", "shuffled")
    row = scores("generation", "attractor drift", NO_ICONIC)
    rise = negated(estimate(row, "lead"))
    criterion = "without the subspace, the drift rises. The other half of the criterion needs ratings by people."
    yield stated(6, "6.5, criterion 4", "Iconic grounding steadies the attractors.", criterion).found(
        within(rise, low=0),
        f"{rise:.4f}, from {scores('generation', 'attractor drift')['score']:.4f}",
        scores.scale(row, "texts"),
        BUILT_IN,
    )
    for number, source, set_, claim in (
        (7, "6.5, criterion 5", "other languages", "Iconic grounding transfers to other languages."),
        (20, "6.1.4", "pseudowords", "The iconic subspace tells bouba words from kiki words."),
    ):
        one = stated(number, source, claim, "the subspace ranks round words above pointed ones (AUROC above 0.5).")
        if set_ not in scores.sets:
            yield one.not_run(NO_DATA)
            continue
        own, letters = (estimate(scores(set_, "AUROC", name), "score") for name in (None, "letter counts"))
        scale = scores.scale(scores(set_, "AUROC"), "words")
        null = estimate(shuffled(set_, "AUROC"), "score")
        controls = {SHUFFLED: within(null, low=0.5), "plain letter counts": within(letters, low=0.5)}
        yield one.found(within(own, low=0.5), f"{own:.2f}; letter counts: {letters:.2f}", scale, controls)
