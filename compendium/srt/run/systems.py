"""The systems that the evaluation compares, what they write, and the form of their tables."""

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

import srt
from _semlenia_shared.words import WORD
from srt.evaluation.responses import System, responses

from ...study import Study
from .models import signs

B1, B2, B4, B6 = "B1, plain prompt", "B2, semiotic prompt", "B4, SRT in standard mode", "B6, LoRA alone"
NO_ICONIC = "no iconic subspace"
STANDARD, AWARE = "SRT, standard mode", "SRT, aware mode"
TWO_LOOPS, ONE_LOOP = "a loop for each reading", "one loop for both"
REFLEXIVE = "the reflexive mode"
FULL, NO_COUNTS, NARROW = "full SRT", "no counts", "narrow BEN"
PLAIN, NO_CURRICULUM, SHUFFLED_PARTIES = "plain model with a party token", "no curriculum", "parties shuffled"


def without_iconic(model: srt.SRT) -> srt.Mode:
    """The model's own mode, with both iconic channels off."""
    return model.config.mode.but(phonosemantic=False, vision=False)


def written_by(study: Study, systems: dict[str, System], count: int, tokens: int) -> pd.DataFrame:
    """Each system's bridges and commentaries on the test signs."""
    example, unseen = signs(study, "train")[0], signs(study, "test", count)  # the first is B2's worked example
    parts = [responses(systems, task, unseen, example, tokens) for task in ("bridge", "commentary")]
    return pd.concat(parts, ignore_index=True)


def readings(document: srt.Document) -> list[list[str]]:
    """The content words that are in one community's chain, and not in the other's."""
    a, b = ({*WORD.findall(" ".join(link.text for link in chain.links))} for chain in document.chains)
    return [sorted(own - other - ENGLISH_STOP_WORDS - {document.id}) for own, other in ((a, b), (b, a))]


def combined(tables: dict[str, pd.DataFrame], model: str) -> pd.DataFrame:
    """One table from several, by evaluation `set`. Each row names the `model`, and has true or shuffled `labels`."""
    table = pd.concat(tables, names=["set"]).reset_index(level=0).reset_index(drop=True)
    table["labels"] = table.get("labels", pd.Series("true", table.index)).fillna("true")
    return table.assign(model=model)
