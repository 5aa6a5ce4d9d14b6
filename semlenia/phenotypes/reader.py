"""The default labeller, which reads the text."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..analysis.encoder import Encoder
from ..engine.results import Run, Sweep, by_prompt, prompt_text
from ..engine.text import distinct

_TAIL = 32  # tokens at the end in which to look for a loop
_CANDIDATES = {
    name: np.linspace(low, high, 13).round(3).tolist()
    for name, (low, high) in {
        "loop": (0.2, 0.8),
        "strain": (0.0, 3.0),
        "stutter": (0.02, 0.26),
        "trace": (0.0, 0.3),
        "capture": (-0.1, 0.5),
        "astray": (0.0, 0.3),
    }.items()
}


@dataclass(frozen=True)
class Bounds:
    """What `fit` finds on the tuning texts of data/labels."""

    loop: float = 0.6  # Dist-2 of the tail, below which the text has crystallized
    strain: float = 2.0  # nats a token above unsteered text, past which its grammar is taken to have broken
    stutter: float = 0.08  # the share of tokens that repeat one of the two before, past which the same holds
    trace: float = 0.1  # closeness to the concept above unsteered text, from which a mention is more than chance
    capture: float = 0.1  # how much closer to the concept than to the prompt a hijacked ending is
    astray: float = 0.175  # closeness to the prompt, below which an ending is on another subject


def features(sweep: Sweep, unsteered: Sweep, encoder: Encoder, bounds: Bounds | None = None) -> pd.DataFrame:
    """What the labeller sees of each cell. None of it is U, or the steered perplexity.

    With `bounds`, a text is not encoded where that could not change its label, which halves the time.
    """
    about = sweep.provenance
    if unsteered.provenance["prompt_ids"] != about["prompt_ids"] or any(run.alpha for run in unsteered):
        raise ValueError("`unsteered` must be a sweep of the same prompt, with rule='none'.")
    cells, natural = sweep.to_frame(), unsteered.to_frame()
    prompt = prompt_text(about["prompt"])
    concept, plain = ", ".join(about["words"]), dict(zip(natural["seed"], natural["token_ids"], strict=True))
    texts, endings = cells["text"], _endings(cells)
    words = [[token.strip().lower() for token in tokens] for tokens in cells["tokens"]]
    seen = pd.DataFrame(
        {
            "unchanged": [plain.get(run.seed) == run.token_ids or not _pushed(run) for run in sweep],
            "mentions": cells["mentions"],
            "tail_dist2": [distinct(own[-_TAIL:], 2) for own in words],
            "stutter": [_stutter(own) for own in words],
            "strain": _new_token_loss(cells) - np.mean(_new_token_loss(natural)),
        }
    ).assign(concept=np.nan, ending_concept=np.nan, ending_prompt=np.nan)
    if bounds:
        undecided = decide(seen, bounds) == "drift"
        texts, endings = texts.where(undecided & (cells["mentions"] > 0), ""), endings.where(undecided, "")
    chance = encoder.closeness(natural["text"].tolist(), concept).mean()
    return seen.assign(
        concept=encoder.closeness(texts.tolist(), concept) - chance,
        ending_concept=encoder.closeness(endings.tolist(), concept),
        ending_prompt=encoder.closeness(endings.tolist(), prompt),
        wandering=np.quantile(encoder.closeness(_endings(natural).tolist(), prompt), 0.05),
    )


def decide(seen: pd.DataFrame, bounds: Bounds) -> pd.Series:
    """The first test that a row passes names it. A soliton must mention the concept, and be about it.

    Unsteered text wanders too, so a leap must end farther from the prompt than 95% of it does.
    """
    present = (seen["mentions"] > 0) & (seen["concept"] > bounds.trace)
    tests = [
        (seen["unchanged"], "drift"),
        (seen["tail_dist2"] < bounds.loop, "crystal"),
        ((seen["strain"] > bounds.strain) | (seen["stutter"] > bounds.stutter), "rupture"),
        (present & (seen["ending_concept"] - seen["ending_prompt"] > bounds.capture), "hijack"),
        (present, "soliton"),
        (seen["ending_prompt"] < np.minimum(bounds.astray, seen.get("wandering", np.inf)), "leap"),
    ]
    return pd.Series(np.select([test for test, _ in tests], [name for _, name in tests], "drift"), seen.index)


def label(sweep: Sweep, unsteered: Sweep, encoder: Encoder | None = None) -> pd.Series:
    """Give each cell a phenotype, by reading its text.

    Args:
        sweep: the cells to label.
        unsteered: the same prompt under rule="none", over the sweep's seeds and more.
        encoder: a sentence encoder. The default is a download of 90 MB.

    Returns:
        A key of `PHENOTYPES` for each cell.
    """
    parts, plain, encoder = by_prompt(sweep), by_prompt(unsteered), encoder or Encoder()
    if len(parts) != len(plain):
        raise ValueError("`unsteered` must be a sweep of the same prompts, with rule='none'.")
    seen = (features(part, own, encoder, Bounds()) for part, own in zip(parts, plain, strict=True))
    return decide(pd.concat(seen, ignore_index=True), Bounds())


def _pushed(run: Run) -> bool:
    return bool(run.gain.any()) or run.others is not None


def _endings(cells: pd.DataFrame) -> pd.Series:
    return cells["tokens"].map(lambda tokens: "".join(tokens[len(tokens) // 2 :]))


def _stutter(words: list[str]) -> float:
    return float(np.mean([word in words[max(0, step - 2) : step] for step, word in enumerate(words)]))


def _new_token_loss(cells: pd.DataFrame) -> np.ndarray:
    """The loss of each token's first use. Repeats are easy to predict, and would hide broken grammar."""
    firsts = (np.unique(ids, return_index=True)[1] for ids in cells["token_ids"])
    return np.array([loss[first].mean() for loss, first in zip(cells["loss"], firsts, strict=True)])


def fit(seen: pd.DataFrame, reference: pd.Series) -> Bounds:
    """The bounds that agree best with reference labels, found one at a time on a coarse grid.

    Each takes the middle of its best values, which keeps it away from the examples on either side.
    """
    bounds = Bounds(**{name: values[len(values) // 2] for name, values in _CANDIDATES.items()})
    for name in [*_CANDIDATES] * 3:
        trials = [replace(bounds, **{name: value}) for value in _CANDIDATES[name]]
        hits = np.array([(decide(seen, trial) == reference).sum() for trial in trials])
        best = np.flatnonzero(hits == hits.max())
        bounds = trials[best[len(best) // 2]]
    return bounds
