"""Notebook 20: claims about which parts of the SRT matter (section 6.3)."""

from collections.abc import Iterator

from ..verdicts import (
    BUILT_IN,
    Tables,
    Verdict,
    every,
)
from .results import Scores, stated
from .systems import NO_CURRICULUM, NO_ICONIC, PLAIN

WORTH_HAVING = 0.01  # a fall in a held-out loss, as a share of it
_CRITERION = (
    "without it, some held-out loss is higher in every seed, with p below 0.05 after Bonferroni, and none is as "
    "clearly lower. It fails only if the intervals over items and over seeds both exclude a gain of 1% in every loss."
)


def ablation_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """S23 to S26."""
    scores = Scores(tables, "srt_ablations")
    rows = scores.rows.dropna(subset="lead")
    seeds = int((rows["items"] // rows["groups"]).max())
    clear = rows["p_bonferroni"] < 0.05
    worse, better = ((clear & (rows["seeds_worse"] == count)).groupby(rows["system"]).sum() for count in (seeds, 0))
    least = -WORTH_HAVING * rows["score"]  # a lead below 0 is a gain from the part that was removed
    no_gain = ((rows["lead_low"] > least) & (rows["lead"] - rows["seed_margin"] > least)).groupby(rows["system"]).all()

    def helps(name: str) -> Verdict:
        if worse[name] and not better[name]:
            return "reproduced"
        return "not reproduced" if no_gain[name] else "inconclusive"

    for number, claim, conditions in (
        (23, "Each module contributes.", ["no SEL", "no MAH", "no RRM", "no BEN", NO_ICONIC]),
        (24, "Each iconic channel contributes.", ["no phonosemantic features", "no vision features"]),
        (25, "The curriculum helps.", [NO_CURRICULUM]),
        (26, "The architecture beats a plain model of its size.", [PLAIN]),
    ):
        measured = "; ".join(
            f"{name}: of {(rows['system'] == name).sum()} losses, {worse[name]} clearly worse and {better[name]} better"
            for name in conditions
        )
        scale = f"{scores.model}, {seeds} seeds"
        yield stated(number, "6.3", claim, _CRITERION).found(every(map(helps, conditions)), measured, scale, BUILT_IN)
