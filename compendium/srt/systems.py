"""The systems that the evaluation compares, by the names that its tables give them."""

import srt
from srt.evaluation.probes import BARE
from srt.evaluation.responses import System
from srt.modes import MODES

B1, B2, B4, B6 = "B1, plain prompt", "B2, semiotic prompt", "B4, SRT in standard mode", "B6, LoRA alone"
NO_ICONIC, AS_NAMED = "no iconic subspace", "SRT, with a party named"
PAPER_FORM, PAPER_STANDARD = "the paper's form", "the paper's form, in standard mode"
FULL, PLAIN, NO_CURRICULUM = "full SRT", "plain model, as many parameters", "no curriculum"


def without_iconic(model: srt.SRT) -> srt.Mode:
    """The model's own mode, with both iconic channels off."""
    return model.config.mode.model_copy(update={"phonosemantic": False, "vision": False})


def writers(finetuned: srt.SRT, pretrained: srt.SRT, control: srt.SRT) -> dict[str, System]:
    """The fine-tuned SRT, the paper's baselines, and the SRT without its iconic subspace."""
    return {
        "SRT": System(finetuned),
        B1: System(pretrained, BARE, "plain"),
        B2: System(pretrained, BARE, "semiotic"),
        B4: System(finetuned, MODES["standard"]),
        B6: System(control),
        NO_ICONIC: System(finetuned, without_iconic(finetuned)),
    }
