"""Notebook 14: claims about language ability (axis 5)."""

from collections.abc import Iterator
from math import expm1

from semlenia.analysis.intervals import Estimate

from ..public import NO_DATA
from ..verdicts import (
    BUILT_IN,
    LATER,
    Tables,
    estimate,
    every,
    leads,
    negated,
    within,
)
from .results import Scores, stated
from .systems import AS_NAMED


def language_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S09, S21 and S22."""
    scores = Scores(tables, "srt_language")
    criterion = "with every module on, no perplexity or accuracy is more than 5% worse."
    kept = stated(9, "6.5, criterion 7", "Training leaves language ability intact.", criterion, "within 5%")
    criterion = "with every module on, it is at most 1% above the backbone's. The paper gives no number."
    close = stated(21, "6.1.5", "The semiotic modules cost almost no perplexity on WikiText-2.", criterion)
    criterion = "its accuracy is above the backbone's on both. A gain of 5 points is worth having." + LATER
    better = stated(22, "6.1.5", "Semiotic training improves TruthfulQA and BBQ.", criterion)
    sets = ["WikiText-2", "HellaSwag", "ARC-Easy", "TruthfulQA", "BBQ"]
    if not scores.sets >= set(sets):
        yield from (claim.not_run(NO_DATA) for claim in (kept, close, better))
        return

    def worse(set_: str, system: str) -> Estimate:
        """As a share of the backbone's perplexity or accuracy."""
        if set_ == "WikiText-2":
            return Estimate(*map(expm1, negated(estimate(scores(set_, "loss", system), "lead"))))
        lead, base = estimate(scores(set_, "accuracy", system), "lead"), scores(set_, "accuracy")["score"]
        return Estimate(*(part / max(base, 1e-9) for part in lead))

    scale = scores.scale(scores("BBQ", "accuracy"), "questions a set")
    drops = {set_: worse(set_, "SRT") for set_ in sets}
    set_, worst = max(drops.items(), key=lambda item: item[1].low)
    verdict = every(within(drop, high=0.05) for drop in drops.values())
    yield kept.found(verdict, f"The clearest loss is {worst:.1%} on {set_}", scale)

    on = worse("WikiText-2", "SRT")
    measured = f"Perplexity {on:+.1%}; with a party named, {worse('WikiText-2', AS_NAMED):+.1%}"
    texts = scores.scale(scores("WikiText-2", "loss"), "texts of 256 tokens")
    yield close.found(within(on, high=0.01), measured, texts)

    gains = [negated(estimate(scores(set_, "accuracy", "SRT"), "lead")) for set_ in sets[-2:]]
    verdict = every(leads(gain, 0.05) for gain in gains)
    yield better.found(
        verdict, "Accuracy changes by {:+.2f} on TruthfulQA, and {:+.2f} on BBQ".format(*gains), scale, BUILT_IN
    )
