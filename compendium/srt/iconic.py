"""Notebook 14: claims about iconic grounding (axis 4)."""

from collections.abc import Iterator

from ..public import NO_DATA
from ..verdicts import (
    BUILT_IN,
    LATER,
    Tables,
    estimate,
    leads,
    negated,
    within,
)
from .results import SHUFFLED, Scores, stated
from .systems import NO_ICONIC

_SHAPES = (
    "the subspace ranks round words above pointed ones better than the backbone's own embedding does. An AUROC higher "
    "by 0.05 is worth having." + LATER
)


def iconic_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S06, S07 and S20."""
    scores, shuffled = Scores(tables, "srt_iconic"), Scores(tables, "srt_iconic", "shuffled")
    row = scores("generation", "attractor drift", NO_ICONIC)
    rise = negated(estimate(row, "lead"))
    criterion = "without the subspace, the drift rises. The other half of the criterion needs ratings by people."
    yield stated(6, "6.5, criterion 4", "Iconic grounding steadies the attractors.", criterion).found(
        within(rise, low=0),
        f"The drift changes by {rise:.4f}, from {scores('generation', 'attractor drift')['score']:.4f}",
        scores.scale(row, "texts"),
        BUILT_IN,
    )
    for number, source, set_, claim in (
        (7, "6.5, criterion 5", "other languages", "Iconic grounding transfers to other languages."),
        (20, "6.1.4", "pseudowords", "The iconic subspace tells bouba words from kiki words."),
    ):
        one = stated(number, source, claim, _SHAPES)
        if set_ not in scores.sets:
            yield one.not_run(NO_DATA)
            continue
        own, letters, bare = (scores(set_, "AUROC", name) for name in (None, "letter counts", "backbone embedding"))
        lead, null = estimate(bare, "lead"), estimate(shuffled(set_, "AUROC", "backbone embedding"), "lead")
        measured = f"An AUROC of {estimate(own, 'score'):.2f}, which leads the embedding by {lead:.2f}. "
        measured += f"Plain letter counts have {estimate(letters, 'score'):.2f}"
        runs = int(own["items"]), "words"
        yield one.found(leads(lead, 0.05), measured, scores.scale(own, "words"), {SHUFFLED: leads(null, 0.05)}, runs)
