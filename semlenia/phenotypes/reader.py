"""The default labeller, which reads the text."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..analysis.encoder import Encoder
from ..engine.results import Run, Sweep, by_prompt, concepts, prompt_text, reached
from ..engine.text import CRYSTAL_VARIANCE, distinct, mention_pattern
from .rule import with_steady_state

_TAIL = 32  # tokens at the end in which to look for a loop
_STRETCH = 40  # characters on each side of a mention
_ERRATIC = 10  # times the highest PPL variance of any unsteered run
_ODD = 7.0  # nats: the unsteered model would draw such a token less than once in a thousand times

_ENCODED = ["concept", "approach", "subject", "ending_concept", "ending_prompt", "ending_unsteered"]


@dataclass(frozen=True)
class Bounds:
    """Fitted to the tuning texts of data/labels. tests/phenotypes/bounds.py has the search."""

    loop: float = 0.55  # Dist-2 of the tail, below which the text has crystallized
    strain: float = 1.75  # nats a token above unsteered text, past which its grammar is taken to have broken
    odd: float = 0.23  # the share of very unlikely tokens above unsteered text's, past which the same holds
    stutter: float = 0.08  # the share of tokens that repeat one of the two before, past which the same holds
    trace: float = 0.1  # closeness to the concept above unsteered text, from which a mention is more than chance
    capture: float = 0.05  # how much closer to the concept than to the prompt a hijacked ending is
    astray: float = 0.1  # closeness of an ending, below which it has left a subject
    woven: float = 0.275  # closeness of an ending to the concept, below which a single mention was in passing
    subject: float = 0.2  # closeness of a whole text to the prompt, below which it has not kept the subject


def features(sweep: Sweep, unsteered: Sweep, encoder: Encoder, bounds: Bounds | None = None) -> pd.DataFrame:
    """What the labeller sees of each cell. None of it is U.

    With `bounds`, a text is not encoded where that could not change its label, which halves the time.
    """
    about = sweep.provenance
    if unsteered.provenance["prompt_ids"] != about["prompt_ids"] or any(run.alpha for run in unsteered):
        raise ValueError("`unsteered` must be a sweep of the same prompt, with rule='none'.")
    cells, natural = with_steady_state(sweep), with_steady_state(unsteered)
    plain = natural.drop_duplicates("seed").set_index("seed")
    words = [[token.strip().lower() for token in tokens] for tokens in cells["tokens"]]
    seen = pd.DataFrame(
        {
            "unchanged": [plain["token_ids"].get(run.seed) == run.token_ids or not _pushed(run) for run in sweep],
            "mentions": cells["mentions"].where(reached(cells), 0),
            "tail_dist2": [distinct(own[-_TAIL:], 2) for own in words],
            "stutter": [_stutter(own) for own in words],
            "strain": _new_token_loss(cells) - np.mean(_new_token_loss(natural)),
            "odd": _odd(cells) - _odd(natural).mean(),
            "lingering": _endings(cells).map(mention_pattern(about["words"]).search).notna(),
            "collapsing": cells["ppl_var_steady"] < CRYSTAL_VARIANCE,
            "erratic": cells["ppl_var_steady"] > _ERRATIC * natural["ppl_var_steady"].max(),
        }
    ).assign(**dict.fromkeys(_ENCODED, np.nan))
    texts, endings, stretches = cells["text"], _endings(cells), _approaches(cells, about["words"])
    if bounds:
        needed = (decide(seen, bounds) == "drift") & ~seen["unchanged"] & (cells["mentions"] > 0)
        texts, endings, stretches = (own.where(needed, "") for own in (texts, endings, stretches))

    def nearness(some: pd.Series, concept: list[str]) -> NDArray:
        return encoder.closeness(some.tolist(), ", ".join(concept))

    chance = {tuple(own): nearness(natural["text"], own).mean() for own in [*concepts(about), about["words"]]}
    own_way = encoder(natural["text"].tolist()) @ encoder(endings.tolist()).T  # [seeds, cells]
    same_seed = natural["seed"].to_numpy()[:, None] == cells["seed"].to_numpy()
    return seen.assign(
        concept=np.min([nearness(texts, own) - chance[tuple(own)] for own in concepts(about)], axis=0),
        approach=(nearness(stretches, about["words"]) - chance[tuple(about["words"])]) * (cells["mentions"] > 0),
        subject=encoder.closeness(texts.tolist(), prompt_text(about["prompt"])),
        ending_concept=nearness(endings, about["words"]),
        ending_prompt=encoder.closeness(endings.tolist(), prompt_text(about["prompt"])),
        ending_unsteered=own_way.max(0, where=same_seed | ~same_seed.any(0), initial=-1),
    )


def decide(seen: pd.DataFrame, bounds: Bounds) -> pd.Series:
    """The first test that a row passes names it. A soliton is about the concept, more than in passing, and its subject.

    A leap came near the concept, and ends far from it, from the prompt and from its seed's unsteered text. By the
    paper's test it is spurious, and on its way to a loop or a rupture, if its PPL variance has collapsed or is erratic.
    """
    woven = (seen["mentions"] > 1) | (seen["ending_concept"] > bounds.woven)
    present = (seen["mentions"] > 0) & (seen["concept"] > bounds.trace) & woven
    kept = seen["subject"] > bounds.subject
    pull = seen["ending_concept"] - seen["ending_prompt"]
    far = (seen[["ending_concept", "ending_prompt", "ending_unsteered"]] < bounds.astray).all(axis=1)
    left = far & ~seen["lingering"] & (seen["approach"] > bounds.trace)
    broken = (seen["strain"] > bounds.strain) | (seen["odd"] > bounds.odd) | (seen["stutter"] > bounds.stutter)
    tests = [
        (seen["unchanged"], "drift"),
        ((seen["tail_dist2"] < bounds.loop) | (left & seen["collapsing"]), "crystal"),
        (broken | (left & seen["erratic"]), "rupture"),
        (left, "leap"),
        (present & (~kept | (pull > bounds.capture)), "hijack"),
        (present, "soliton"),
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


def _approaches(cells: pd.DataFrame, words: list[str]) -> pd.Series:
    """What each text says around its first mention of the concept."""
    found = map(mention_pattern(words).search, cells["text"])
    return pd.Series(
        [one.string[max(0, one.start() - _STRETCH) : one.end() + _STRETCH] if one else "" for one in found]
    )


def _odd(cells: pd.DataFrame) -> NDArray:
    return np.array([(loss > _ODD).mean() for loss in cells["loss"]])


def _stutter(words: list[str]) -> float:
    return float(np.mean([word in words[max(0, step - 2) : step] for step, word in enumerate(words)]))


def _new_token_loss(cells: pd.DataFrame) -> np.ndarray:
    """The loss of each token's first use. Repeats are easy to predict, and would hide broken grammar."""
    firsts = (np.unique(ids, return_index=True)[1] for ids in cells["token_ids"])
    return np.array([loss[first].mean() for loss, first in zip(cells["loss"], firsts, strict=True)])
