"""The SRT paper's eight falsification criteria (6.5) and five predictions (6.6), and the evaluation's targets.

Each is worded as the paper hopes it to be: `not reproduced` means that its own criterion counts against it.
"""

from collections.abc import Iterator
from math import expm1

import pandas as pd

from ..analysis.intervals import Estimate
from .verdicts import Claim, Tables, above, estimate, every, holds, within

B2, B6 = "B2, semiotic prompt", "B6, LoRA alone"
NO_RATINGS = "It rests on ratings by people, and there are none. `srt.evaluation.ratings` makes and reads the sheets."
NO_DATA = "Its public data could not be downloaded, and SEMLENIA_DATA_MIRROR does not hold it."
_SCALE = "predicted for 7B"


def _claim(number: int, source: str, claim: str, criterion: str = "", paper: str = _SCALE) -> Claim:
    return Claim(f"S{number:02}", f"srt {source}", claim, paper, criterion)


class _Scores:
    """One evaluation table, on its true labels."""

    def __init__(self, tables: Tables, name: str) -> None:
        table = tables[name]
        self.rows = table[table["labels"].astype(str).str.lower() == "true"]
        self.model, self.sets = table["model"].iloc[0], set(table["set"])

    def __call__(self, set_: str, metric: str, system: str | None = None) -> pd.Series:
        """One row; by default, the first system's."""
        rows = self.rows[(self.rows["set"] == set_) & (self.rows["metric"] == metric)]
        return (rows if system is None else rows[rows["system"] == system]).iloc[0]

    def scale(self, row: pd.Series, unit: str) -> str:
        return f"{self.model}, {row['items']} {unit}"


def writing_claims(tables: Tables) -> Iterator[dict[str, str]]:
    yield _claim(3, "6.5, criterion 1", "People rate the SRT's bridges above semiotic prompting's.").not_run(NO_RATINGS)
    yield _claim(4, "6.5, criterion 2", "Its reflexivity fidelity is no lower than B6's.").not_run(NO_RATINGS)
    yield _claim(11, "6.6, prediction 1", "Bridging coherence gains most on hard signs.").not_run(NO_RATINGS)
    yield _claim(14, "6.6, prediction 4", "Grounding helps bridging most for iconic signs.").not_run(NO_RATINGS)
    yield _claim(10, "6.5, criterion 8", "The SRT's advantage grows with scale beyond 7B.").not_run(
        "It needs SRTs of two sizes from 7B up, and ratings by people."
    )
    scores = _Scores(tables, "srt_writing")
    bridge, commentary = scores("Bridge", "coverage", B2), scores("Reflect", "F1", B6)
    lead = estimate(bridge, "lead")
    claim = "By a proxy for criterion 1, its bridges cover both chains better than semiotic prompting's."
    yield _claim(16, "7.2", claim, "its lead in coverage over B2 is above 0, with d above 0.5.").found(
        every([within(lead, low=0), holds(bridge["d"] > 0.5)]),
        f"{lead:.2f}, d = {bridge['d']:.2f}",
        scores.scale(bridge, "signs"),
    )
    lead = estimate(commentary, "lead")
    claim = "By the automated half of criterion 2, the architecture adds to what fine-tuning alone gives."
    yield _claim(17, "6.1.2", claim, "its lead in F1 over B6 is above 0.").found(
        within(lead, low=0), f"{lead:.2f}", scores.scale(commentary, "texts")
    )
    both = [bridge, scores("Reflect", "F1", B2)]
    criterion = "it leads B2 in coverage or in F1, with p below 0.05 after Bonferroni. B2 is not fine-tuned: see S17."
    yield _claim(8, "6.5, criterion 6", "The SRT beats semiotic prompting on some axis.", criterion).found(
        holds(any(row["lead"] > 0 and 2 * row["p_bonferroni"] < 0.05 for row in both)),
        "; ".join(f"{row['metric']} {estimate(row, 'lead'):.2f}" for row in both),
        scores.scale(commentary, "texts, automated scores only"),
    )
    order, *rest = (scores("Reflect", name, B2) for name in ("order", "sign", "interpretants", "figures", "position"))
    best = max(rest, key=lambda row: row["lead"])
    criterion = "its lead over B2 there is above its lead in every other automated sub-metric."
    yield _claim(12, "6.6, prediction 2", "Its largest advantage is in naming the indexical order.", criterion).found(
        above(estimate(order, "lead"), estimate(best, "lead")),
        f"{estimate(order, 'lead'):.2f} against {estimate(best, 'lead'):.2f} in {best['metric']}",
        scores.scale(order, "texts"),
    )


def bifurcation_claims(tables: Tables) -> Iterator[dict[str, str]]:
    scores = _Scores(tables, "srt_bifurcation")
    for number, set_, metric, target, claim, paper in (
        (18, "simulated text", "Spearman", 0.85, "r̂ tracks r in simulated text.", "0.82, in the author's later code"),
        (19, "unseen signs", "AUROC", 0.75, "r̂ tells contested signs from neutral ones that it never saw.", _SCALE),
    ):
        own, rows = scores(set_, metric), scores.rows.query("set == @set_ and metric == @metric")
        rows = rows[~rows["system"].str.startswith("SRT")]
        best = rows.loc[rows["score"].idxmax()]
        yield _claim(number, "6.1.3", claim, f"{metric} is above {target}, a target of ours.", paper).found(
            within(estimate(own, "score"), low=target),
            f"{estimate(own, 'score'):.2f}; {best['system']}: {estimate(best, 'score'):.2f}",
            scores.scale(own, "texts"),
        )
    alarm = scores("ramps", "AUROC")
    criterion = "before r reaches 0, the variance ratio of r̂ peaks higher on ramps than on calm runs (AUROC above 0.5)."
    yield _claim(15, "6.6, prediction 5", "Critical slowing down warns before a bifurcation.", criterion).found(
        within(estimate(alarm, "score"), low=0.5),
        f"{estimate(alarm, 'score'):.2f}",
        scores.scale(alarm, "simulated runs, and no documented events"),
    )
    criterion = "the detrended correlation of r̂ with party distance is above that of the sentiment gap."
    history = _claim(5, "6.5, criterion 3", "On history, r̂ beats sentiment divergence.", criterion)
    criterion = "the correlation with the truth falls from descriptions to simulated text to history, detrended."
    tiers = _claim(13, "6.6, prediction 3", "Prediction is best on tier 1 and worst on tier 3.", criterion)
    if "history" not in scores.sets:
        yield from (history.not_run(NO_DATA), tiers.not_run(NO_DATA))
        return
    own, rival = scores("history", "detrended Pearson"), scores("history", "detrended Pearson", "sentiment")
    measured = f"{estimate(own, 'score'):.2f} against {estimate(rival, 'score'):.2f}"
    yield history.found(within(estimate(rival, "lead"), low=0), measured, scores.scale(own, "elections"))
    rows = scores("descriptions", "Spearman"), scores("simulated text", "Spearman"), own
    first, second, third = (estimate(row, "score") for row in rows)
    yield tiers.found(
        every([above(first, second), above(second, third)]),
        f"{first:.2f}; {second:.2f}; {third:.2f}",
        f"{scores.model}, {', '.join(str(row['items']) for row in rows)} items",
    )


def iconic_claims(tables: Tables) -> Iterator[dict[str, str]]:
    scores = _Scores(tables, "srt_iconic")
    row = scores("generation", "attractor drift", "no iconic subspace")
    lead = estimate(row, "lead")
    rise = Estimate(-lead.value, -lead.high, -lead.low)
    criterion = "without the subspace, the drift rises. The other half of the criterion needs ratings by people."
    yield _claim(6, "6.5, criterion 4", "Iconic grounding steadies the attractors.", criterion).found(
        within(rise, low=0),
        f"{rise:.4f}, from {scores('generation', 'attractor drift')['score']:.4f}",
        scores.scale(row, "texts"),
    )
    for number, source, set_, claim in (
        (7, "6.5, criterion 5", "other languages", "Iconic grounding transfers to other languages."),
        (20, "6.1.4", "pseudowords", "The iconic subspace tells bouba words from kiki words."),
    ):
        stated = _claim(number, source, claim, "the subspace ranks round words above pointed ones (AUROC above 0.5).")
        if set_ not in scores.sets:
            yield stated.not_run(NO_DATA)
            continue
        own, letters = (estimate(scores(set_, "AUROC", name), "score") for name in (None, "letter counts"))
        scale = scores.scale(scores(set_, "AUROC"), "words")
        yield stated.found(within(own, low=0.5), f"{own:.2f}; letter counts: {letters:.2f}", scale)


def language_claims(tables: Tables) -> Iterator[dict[str, str]]:
    scores = _Scores(tables, "srt_language")
    criterion = "in standard mode, with and without LoRA, no perplexity or accuracy is more than 5% worse."
    kept = _claim(9, "6.5, criterion 7", "Training leaves language ability intact.", criterion, "within 5%")
    criterion = "in standard mode it is at most 1% higher than the backbone's, a target of ours."
    close = _claim(21, "6.1.5", "The semiotic modules cost almost no perplexity on WikiText-2.", criterion)
    criterion = "with LoRA, its accuracy is above the backbone's on both."
    better = _claim(22, "6.1.5", "Semiotic training improves TruthfulQA and BBQ.", criterion)
    sets = ["WikiText-2", "HellaSwag", "ARC-Easy", "TruthfulQA", "BBQ"]
    if not scores.sets >= set(sets):
        yield from (claim.not_run(NO_DATA) for claim in (kept, close, better))
        return

    def worse(set_: str, system: str) -> Estimate:
        """As a share of the backbone's perplexity or accuracy."""
        if set_ == "WikiText-2":
            lead = estimate(scores(set_, "loss", system), "lead")
            return Estimate(expm1(-lead.value), expm1(-lead.high), expm1(-lead.low))
        lead, base = estimate(scores(set_, "accuracy", system), "lead"), scores(set_, "accuracy")["score"]
        return Estimate(*(part / max(base, 1e-9) for part in lead))

    scale = scores.scale(scores("BBQ", "accuracy"), "questions a set")
    drops = {(set_, system): worse(set_, system) for set_ in sets for system in ("SRT", "SRT with LoRA")}
    (set_, system), worst = max(drops.items(), key=lambda item: item[1].low)
    verdict = every(within(drop, high=0.05) for drop in drops.values())
    yield kept.found(verdict, f"clearest loss: {worst:.1%} on {set_}, {system}", scale)
    frozen, tuned = drops["WikiText-2", "SRT"], drops["WikiText-2", "SRT with LoRA"]
    texts = scores.scale(scores("WikiText-2", "loss"), "texts of 256 tokens")
    yield close.found(within(frozen, high=0.01), f"{frozen:+.1%}; after fine-tuning, {tuned:+.1%}", texts)
    leads = [estimate(scores(set_, "accuracy", "SRT with LoRA"), "lead") for set_ in sets[-2:]]
    gains = [Estimate(0 - lead.value, 0 - lead.high, 0 - lead.low) for lead in leads]
    yield better.found(every(within(gain, low=0) for gain in gains), "; ".join(f"{one:+.2f}" for one in gains), scale)


def ablation_claims(tables: Tables) -> Iterator[dict[str, str]]:
    scores = _Scores(tables, "srt_ablations")
    rows = scores.rows.dropna(subset="lead")
    seeds = int((rows["items"] // rows["groups"]).max())
    clear = rows["p_bonferroni"] < 0.05
    worse, better = ((clear & (rows["seeds_worse"] == count)).groupby(rows["system"]).sum() for count in (seeds, 0))
    criterion = (
        "without it, some held-out loss is higher in every seed, with p below 0.05 after Bonferroni. "
        "If another is as clearly lower, that is inconclusive."
    )
    for number, claim, conditions in (
        (23, "Each module contributes.", ["no SEL", "no MAH", "no RRM", "no BEN", "no iconic subspace"]),
        (24, "Each iconic channel contributes.", ["no phonosemantic features", "no vision features"]),
        (25, "The curriculum helps.", ["no curriculum"]),
        (26, "The architecture beats a plain model of its size.", ["plain model, as many parameters"]),
    ):
        verdict = every("inconclusive" if worse[name] and better[name] else holds(worse[name]) for name in conditions)
        measured = "; ".join(
            f"{name}: {worse[name]} worse and {better[name]} better, of {(rows['system'] == name).sum()}"
            for name in conditions
        )
        yield _claim(number, "6.3", claim, criterion).found(verdict, measured, f"{scores.model}, {seeds} seeds")


def shuffled_rows(tables: Tables) -> pd.DataFrame:
    """Every score on shuffled labels that has a known chance level, and whether its interval holds that level."""
    table = pd.concat(tables[f"srt_{name}"] for name in ("bifurcation", "iconic", "language"))
    rows = table[table["labels"] == "shuffled"]
    rows = rows[["set", "metric", "system", "chance", "score", "score_low", "score_high"]].reset_index(drop=True)
    return rows.assign(at_chance=rows["chance"].between(rows["score_low"], rows["score_high"]))


TOPICS = (writing_claims, bifurcation_claims, iconic_claims, language_claims, ablation_claims)
