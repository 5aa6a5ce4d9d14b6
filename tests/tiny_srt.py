"""Tiny SRTs."""

import torch

import srt
from tests import tiny

FAMILIES = ["llama", "gpt2", "gpt_neox", "phi", "mistral", "gemma2", "bloom"]
PASSED = dict.fromkeys(["r", "basin", "chain"], (1.0, 0.5, 1.5))  # as if checked, so that nothing is blank
CONFIG = srt.SRTConfig(communities=["a", "b", "c"], inference_tokens=5, csd_window=3, gains=PASSED)


def backbone(family="llama", seed=0, **overrides):
    return tiny.model(family, seed, **{"num_hidden_layers": 6} | overrides)


def fresh(family="llama", config=CONFIG):
    return srt.SRT.from_backbone(backbone(family), tiny.tokenizer(), config)


def open_gates(model):
    """Give random values to every weight that starts at zero, and to the counts."""
    torch.manual_seed(1)
    with torch.no_grad():
        for weight in model.semiotic.parameters():
            weight += 0.1 * torch.randn_like(weight) * (weight == 0)
        model.semiotic.rrm.opening.fill_(1.0)
        model.semiotic.ben.direct.normal_(std=0.01)
        model.semiotic.communities.odds.normal_(std=0.3)
    model.config = model.config.model_copy(update={"gains": PASSED})
    return model


def tokens(rows=2, length=12, seed=0):
    return torch.randint(3, 60, (rows, length), generator=torch.Generator().manual_seed(seed))
