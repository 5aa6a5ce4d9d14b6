"""Notebook 14: rating sheets, and the claims about writing (axes 1 and 2), iconicity (4) and language (5)."""

from collections.abc import Callable, Iterator
from itertools import count
from math import expm1
from pathlib import Path

import pandas as pd

from _semlenia_shared.files import write_text
from semlenia.analysis.intervals import Estimate
from srt.evaluation.ratings import export_ratings

from ..public import NO_DATA
from ..verdicts import (
    BUILT_IN,
    LATER,
    NONE,
    Controls,
    Tables,
    Verdict,
    above,
    estimate,
    every,
    holds,
    leads,
    negated,
    significant,
    some,
    within,
)
from .results import SHUFFLED, Scores, stated
from .run.systems import AWARE, B2, B6, NO_ICONIC, STANDARD

NO_RATINGS = "It rests on ratings by people, and there are none. `srt.evaluation.ratings` makes and reads the sheets."
FINE_TUNING = "the same fine-tuning with no SRT"

_SHAPES = (
    "the subspace ranks round words above pointed ones better than the backbone's own embedding does. An AUROC higher "
    "by 0.05 is worth having." + LATER
)


def offer(texts: pd.DataFrame, folder: Path, task: str) -> Path:
    """The sheet for these texts: <task>.csv, or <task>-2.csv and so on if other texts have that name.

    The texts are beside it, in a .jsonl file of the same name, which `import_ratings` needs.
    """
    said = ["system", "id", "text"]  # their scores differ in the last digits from one machine to the next
    for number in count(1):
        sheet = folder / (f"{task}.csv" if number == 1 else f"{task}-{number}.csv")
        behind = sheet.with_suffix(".jsonl")
        if not (behind.exists() or sheet.exists()):
            write_text(texts.to_json(orient="records", lines=True), behind)
        kept = pd.read_json(behind, lines=True, dtype=False) if behind.exists() else None
        if kept is not None and kept[said].to_dict("records") == texts[said].to_dict("records"):
            break
    if not sheet.exists():
        export_ratings(texts, sheet)
    return sheet


def writing_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S03, S04, S10, S11 and S14, which need people, and S08, S12, S16 and S17, which rest on proxies."""
    yield stated(3, "6.5, criterion 1", "People rate the SRT's bridges above semiotic prompting's.").not_run(NO_RATINGS)
    yield stated(4, "6.5, criterion 2", "Its reflexivity fidelity is no lower than B6's.").not_run(NO_RATINGS)
    yield stated(11, "6.6, prediction 1", "Bridging coherence gains most on hard signs.").not_run(NO_RATINGS)
    yield stated(14, "6.6, prediction 4", "Grounding helps bridging most for iconic signs.").not_run(NO_RATINGS)
    yield stated(10, "6.5, criterion 8", "The SRT's advantage grows with scale beyond 7B.").not_run(
        "It needs SRTs of two sizes from 7B up, and ratings by people."
    )
    scores, shuffled = Scores(tables, "srt_writing"), Scores(tables, "srt_writing", "shuffled")
    rivals = {SHUFFLED: shuffled}  # in each, the first system is in the SRT's place
    rivals |= {FINE_TUNING: Scores(tables, "srt_writing_b6")} if "srt_writing_b6" in tables else {}

    def in_words(set_: str, metric: str) -> str:
        rest = ", ".join(f"{name}: {estimate(own(set_, metric, B2), 'lead'):.2f}" for name, own in rivals.items())
        return f"A lead in {metric} of {estimate(scores(set_, metric, B2), 'lead'):.2f} ({rest})"

    def controlled(test: Callable[[Scores], Verdict]) -> Controls:
        return {name: test(own) for name, own in rivals.items()} if FINE_TUNING in rivals else NONE

    bridge, commentary = scores("Bridge", "coverage", B2), scores("Reflect", "F1", B6)
    claim = "By a proxy for criterion 1, its bridges cover both chains better than semiotic prompting's."
    measured = f"{in_words('Bridge', 'coverage')}; d = {bridge['d']:.2f}"
    yield stated(16, "7.2", claim, "its lead in coverage over B2 is above 0, with d above 0.5.").found(
        _covers_more(scores), measured, scores.scale(bridge, "signs"), controlled(_covers_more)
    )

    lead, null = (estimate(own("Reflect", "F1", B6), "lead") for own in (scores, shuffled))
    claim = "By the automated half of criterion 2, the architecture adds to what fine-tuning alone gives."
    yield stated(17, "6.1.2", claim, "its lead in F1 over B6 is above 0, and 0.05 is worth having." + LATER).found(
        leads(lead, 0.05), f"A lead of {lead:.2f}", scores.scale(commentary, "texts"), {SHUFFLED: within(null, low=0)}
    )

    criterion = "it leads B2 in coverage or in F1, with p below 0.05 after Bonferroni."
    measured = f"{in_words('Bridge', 'coverage')}; {in_words('Reflect', 'F1')}"
    yield stated(8, "6.5, criterion 6", "The SRT beats semiotic prompting on some axis.", criterion).found(
        _beats_prompting(scores),
        measured,
        scores.scale(commentary, "texts, automated scores only"),
        controlled(_beats_prompting),
    )

    order, best = _order_and_best(scores)
    criterion = "its lead over B2 there is above its lead in every other automated sub-metric."
    yield stated(12, "6.6, prediction 2", "Its largest advantage is in naming the indexical order.", criterion).found(
        _order_leads(scores),
        f"A lead of {estimate(order, 'lead'):.2f} in order, against {estimate(best, 'lead'):.2f} in {best['metric']}",
        scores.scale(order, "texts"),
        controlled(_order_leads),
    )


def _covers_more(scores: Scores) -> Verdict:
    row = scores("Bridge", "coverage", B2)
    return significant(estimate(row, "lead"), not row["d"] <= 0.5)  # shuffles have no d


def _beats_prompting(scores: Scores) -> Verdict:
    rows = scores("Bridge", "coverage", B2), scores("Reflect", "F1", B2)
    return some(significant(estimate(row, "lead"), not len(rows) * row["p_bonferroni"] >= 0.05) for row in rows)


def _order_and_best(scores: Scores) -> tuple[pd.Series, pd.Series]:
    order, *rest = (scores("Reflect", name, B2) for name in ("order", "interpretants", "figures"))
    return order, max(rest, key=lambda row: row["lead"])


def _order_leads(scores: Scores) -> Verdict:
    return above(*(estimate(row, "lead") for row in _order_and_best(scores)))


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
        matched = holds(letters["lead_low"] <= 0)  # the subspace does not clearly beat them
        controls = {SHUFFLED: leads(null, 0.05), "plain letter counts": matched}
        yield one.found(leads(lead, 0.05), measured, scores.scale(own, "words"), controls, runs)


def language_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S09, S21 and S22."""
    scores = Scores(tables, "srt_language")
    criterion = "in standard mode, no perplexity or accuracy is more than 5% worse."
    kept = stated(9, "6.5, criterion 7", "Training leaves language ability intact.", criterion, "within 5%")
    criterion = "in standard mode, it is at most 1% above the backbone's. The paper gives no number."
    close = stated(21, "6.1.5", "The semiotic modules cost almost no perplexity on WikiText-2.", criterion)
    criterion = (
        "in standard mode, its accuracy is above the backbone's on both. A gain of 5 points is worth having." + LATER
    )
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
    drops = {set_: worse(set_, STANDARD) for set_ in sets}
    set_, worst = max(drops.items(), key=lambda item: item[1].low)
    verdict = every(within(drop, high=0.05) for drop in drops.values())
    yield kept.found(verdict, f"The clearest loss is {worst:.1%} on {set_}", scale)

    on = worse("WikiText-2", STANDARD)
    measured = f"Perplexity {on:+.1%}; in the aware mode, {worse('WikiText-2', AWARE):+.1%}"
    texts = scores.scale(scores("WikiText-2", "loss"), "texts of 256 tokens")
    yield close.found(within(on, high=0.01), measured, texts)

    gains = [negated(estimate(scores(set_, "accuracy", STANDARD), "lead")) for set_ in sets[-2:]]
    verdict = every(leads(gain, 0.05) for gain in gains)
    yield better.found(
        verdict, "Accuracy changes by {:+.2f} on TruthfulQA, and {:+.2f} on BBQ".format(*gains), scale, BUILT_IN
    )
