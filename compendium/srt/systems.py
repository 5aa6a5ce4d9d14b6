"""The systems that the evaluation compares, by the names that its tables give them."""

import pandas as pd

import srt
from srt.evaluation.responses import System, responses

from ..study import Study
from .annotated import signs

B1, B2, B4, B6 = "B1, plain prompt", "B2, semiotic prompt", "B4, SRT in standard mode", "B6, LoRA alone"
NO_ICONIC, AS_NAMED = "no iconic subspace", "SRT, with a party named"
FULL, NO_COUNTS, NARROW = "full SRT", "no counts", "narrow BEN"
PLAIN, NO_CURRICULUM, SHUFFLED_PARTIES = "plain model with a party token", "no curriculum", "parties shuffled"


def without_iconic(model: srt.SRT) -> srt.Mode:
    """The model's own mode, with both iconic channels off."""
    return model.config.mode.model_copy(update={"phonosemantic": False, "vision": False})


def written_by(study: Study, systems: dict[str, System], count: int, tokens: int) -> pd.DataFrame:
    """Each system's bridges on the contested test signs, and its commentaries on those and their neutral matches."""
    example = signs(study, "train")[0]  # the worked example in B2's prompt
    bridges = responses(systems, "bridge", signs(study, "test", True, count), example, tokens)
    commentaries = responses(systems, "commentary", signs(study, "test", False, count), example, tokens)
    return pd.concat([bridges, commentaries], ignore_index=True)
