"""Notebook 14: claims about bridges and commentaries (axes 1 and 2)."""

from collections.abc import Callable, Iterator

import pandas as pd

from ..verdicts import (
    LATER,
    NONE,
    Controls,
    Tables,
    Verdict,
    above,
    estimate,
    leads,
    significant,
    some,
    within,
)
from .results import SHUFFLED, Scores, stated
from .systems import B2, B6

NO_RATINGS = "It rests on ratings by people, and there are none. `srt.evaluation.ratings` makes and reads the sheets."
FINE_TUNING = "the same fine-tuning with no SRT"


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
    return significant(estimate(row, "lead"), row["d"] > 0.5)


def _beats_prompting(scores: Scores) -> Verdict:
    rows = scores("Bridge", "coverage", B2), scores("Reflect", "F1", B2)
    return some(significant(estimate(row, "lead"), len(rows) * row["p_bonferroni"] < 0.05) for row in rows)


def _order_and_best(scores: Scores) -> tuple[pd.Series, pd.Series]:
    order, *rest = (scores("Reflect", name, B2) for name in ("order", "sign", "interpretants", "figures", "position"))
    return order, max(rest, key=lambda row: row["lead"])


def _order_leads(scores: Scores) -> Verdict:
    return above(*(estimate(row, "lead") for row in _order_and_best(scores)))
