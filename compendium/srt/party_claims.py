"""Notebook 13b: claims about the community, which is the SRT paper's central idea."""

from collections.abc import Iterator

from ..public import NO_DATA
from ..verdicts import BUILT_IN, Tables, estimate, every, negated, within
from .press import PRESS
from .results import Scores, stated

BY_AUTHOR = "parties shuffled by author"


def party_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S27 to S32."""
    ours, scores, shuffled = "not tested", Scores(tables, "srt_congress"), Scores(tables, "srt_congress", "shuffled")
    claims = [
        stated(number, source, claim, criterion, ours)
        for number, source, claim, criterion in (
            (
                27,
                "4.2.4",
                "The community changes how a text is read.",
                "the gap in loss between the parties has an AUROC above 0.6 on new authors.",
            ),
            (
                28,
                "4.2.4",
                "That tells communities apart as well as a bag of words.",
                "the AUROC is above 0.8, a target of ours, and not below TF-IDF's by 0.01.",
            ),
            (
                29,
                "4.2.4",
                "A text's own community reads it best.",
                "its loss under its own party is below that under the same model trained blind.",
            ),
            (
                30,
                "5.5",
                "The SRT writes as the community that it is given.",
                "a separate classifier assigns over 75% of its texts to that party, a target of ours.",
            ),
            (
                31,
                "4.5",
                "r̂ follows how contested real signs are.",
                "on held-out signs and authors, its Spearman with the measured r is above 0.5, a target of ours.",
            ),
            (
                32,
                "6.1",
                "The SRT knows which party feels warmer toward whom.",
                "on the 30 items of the ANES probe, it beats always answering the Democrats.",
            ),
        )
    ]
    if tables["srt_congress"]["source"].iloc[0] != PRESS:
        yield from (claim.not_run(NO_DATA) for claim in claims)
        return
    reads, matches, best, writes, follows, knows = claims
    own, bag = scores("reading", "AUROC"), scores("reading", "AUROC", "TF-IDF")
    auroc, null = estimate(own, "score"), estimate(shuffled("reading", "AUROC"), "score")
    scale = scores.scale(own, f"paragraphs by {own['groups']} authors")
    yield reads.found(
        within(auroc, low=0.6), f"{auroc:.2f}; shuffled: {null:.2f}", scale, {BY_AUTHOR: within(null, low=0.6)}
    )
    verdict = every([within(auroc, low=0.8), within(estimate(bag, "lead"), low=-0.01)])
    yield matches.found(
        verdict, f"{auroc:.2f}; TF-IDF: {estimate(bag, 'score'):.2f}", scale, {BY_AUTHOR: within(null, low=0.8)}
    )
    gain = negated(estimate(scores("loss", "loss", "trained blind"), "lead"))
    yield best.found(within(gain, low=0), f"lower by {gain:.4f} nats a token", scale, BUILT_IN)
    share, strong, plain = (
        estimate(scores("writing", "accuracy", name), "score") for name in (None, "SRT, reflexive mode", "backbone")
    )
    measured = f"{share:.0%}; in reflexive mode: {strong:.0%}; backbone: {plain:.0%}"
    texts = scores.scale(scores("writing", "accuracy"), "texts")
    yield writes.found(within(share, low=0.75), measured, texts, {"the backbone alone": within(plain, low=0.75)})
    if "signs" in scores.sets & {*shuffled.rows["set"]}:
        rho, head, null = (
            estimate(row, "score")
            for row in (
                scores("signs", "Spearman"),
                scores("signs", "Spearman", "linear head on the backbone"),
                shuffled("signs", "Spearman"),
            )
        )
        measured = f"{rho:.2f}; a linear head: {head:.2f}; shuffled: {null:.2f}"
        yield follows.found(
            within(rho, low=0.5),
            measured,
            scores.scale(scores("signs", "Spearman"), "signs"),
            {BY_AUTHOR: within(null, low=0.5)},
        )
    else:
        yield follows.not_run("Too few signs are frequent enough in this profile's sample.")
    if "ANES" in scores.sets:
        right, trivial = (scores("ANES", "accuracy", name) for name in (None, "always the Democrats"))
        measured = "{:.0f} against {:.0f}".format(*(row["score"] * row["items"] for row in (right, trivial)))
        yield knows.found(within(estimate(trivial, "lead"), low=0), measured, scores.scale(right, "items"), BUILT_IN)
    else:
        yield knows.not_run(NO_DATA)
