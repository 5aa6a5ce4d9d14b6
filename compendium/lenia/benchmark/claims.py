"""The paper's proposal of soft decay, and this project's own claims for calibrated steering."""

from collections.abc import Iterator

from semlenia.analysis.intervals import Estimate

from ...verdicts import BUILT_IN, Claim, Tables, Verdict, above, estimate, every, within
from .contest import FIXED, LINEAR, OURS, UNDAMPED
from .scoring import UNSTEERED

DECAY = Claim(
    "L26",
    "lenia 5",
    "Soft decay prolongs a soliton's life.",
    "proposed, not built",
    "with the same μ, σ and α, a larger share of long runs is free of loops at the end with decay than without.",
)
FEEDBACK = Claim(
    "L27",
    "lenia 4.5",
    "The Lenia rule blends better than linear steering.",
    "shown only where linear steering collapses",
    "on unseen pairs, with each at its best fixed setting, Lenia's share of blends is higher on both models.",
)
CALIBRATED = Claim(
    "L28",
    "lenia 5",
    "With soft decay and calibration, steering works on a new prompt with no sweep.",
    "soft decay should widen the ridge",
    "on unseen pairs, over 80% of runs are blends on the first model and over 70% on the second.",
)
BEST = Claim(
    "L29",
    "lenia 5",
    "Calibrated steering with soft decay beats the best simpler method.",
    "not tested",
    "on unseen pairs, its share of blends is above that of the best baseline, on both models. The baselines include "
    "linear steering with the same α and soft decay, which never reads the potential.",
)


def steering_claims(tables: Tables) -> Iterator[dict[str, str]]:
    """L26 to L29."""
    models = [part.set_index("method") for _, part in tables["benchmark"].groupby("role", sort=False)]
    names = [part["model"].iloc[0] for part in models]
    both = ", ".join(names)

    long = tables["survival"].set_index("method")
    damped, undamped = (estimate(long.loc[method], "alive_end") for method in (OURS, UNDAMPED))
    yield DECAY.found(above(damped, undamped), f"{damped:.0%} against {undamped:.0%}", names[0], BUILT_IN)

    pairs = [(estimate(part.loc[FIXED], "blend"), estimate(part.loc[LINEAR], "blend")) for part in models]
    measured = "; ".join(f"{lenia:.0%} against {linear:.0%}" for lenia, linear in pairs)
    yield FEEDBACK.found(every(above(*pair) for pair in pairs), measured, both, BUILT_IN)

    def blends(method: str) -> list[Estimate]:
        return [estimate(part.loc[method], "blend") for part in models]

    def works(method: str) -> Verdict:
        return every(within(share, low=target) for share, target in zip(blends(method), (0.8, 0.7), strict=False))

    measured = "; ".join(f"{share:.0%}" for share in blends(OURS))
    yield CALIBRATED.found(works(OURS), measured, both, {name: works(name) for name in (UNSTEERED, FIXED)})

    rivals = [part.loc[part["blend"].drop(OURS).idxmax()] for part in models]
    leads = [estimate(rival, "lead") for rival in rivals]
    measured = "; ".join(
        f"{rival.name}: {estimate(rival, 'blend'):.0%}, a lead of {lead:+.0%}"
        for rival, lead in zip(rivals, leads, strict=True)
    )
    yield BEST.found(every(within(lead, low=0) for lead in leads), measured, both, BUILT_IN)
