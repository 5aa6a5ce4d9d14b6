"""The paper's proposal of soft decay, and this project's own claims for calibrated steering."""

from collections.abc import Iterator

from ..benchmark.contest import FIXED, LINEAR, OURS, UNDAMPED
from .verdicts import Claim, Tables, above, estimate, every, within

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
    "on unseen pairs, its share of blends is above that of the best baseline, on both models.",
)


def steering_claims(tables: Tables) -> Iterator[dict[str, str]]:
    models = [part.set_index("method") for _, part in tables["benchmark"].groupby("role", sort=False)]
    names = [part["model"].iloc[0] for part in models]
    both = ", ".join(names)

    long = tables["survival"].set_index("method")
    damped, undamped = (estimate(long.loc[method], "alive_end") for method in (OURS, UNDAMPED))
    yield DECAY.found(above(damped, undamped), f"{damped:.0%} against {undamped:.0%}", names[0])

    pairs = [(estimate(part.loc[FIXED], "blend"), estimate(part.loc[LINEAR], "blend")) for part in models]
    measured = "; ".join(f"{lenia:.0%} against {linear:.0%}" for lenia, linear in pairs)
    yield FEEDBACK.found(every(above(*pair) for pair in pairs), measured, both)

    ours = [estimate(part.loc[OURS], "blend") for part in models]
    verdict = every(within(share, low=target) for share, target in zip(ours, (0.8, 0.7), strict=True))
    yield CALIBRATED.found(verdict, "; ".join(f"{share:.0%}" for share in ours), both)

    rivals = [part.loc[part["blend"].drop(OURS).idxmax()] for part in models]
    verdict = every(above(share, estimate(rival, "blend")) for share, rival in zip(ours, rivals, strict=True))
    yield BEST.found(verdict, "; ".join(f"{rival.name}: {estimate(rival, 'blend'):.0%}" for rival in rivals), both)
