"""Six phonosemantic features from spelling alone, for real words and made-up ones."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

FEATURES = ("roundedness", "manner", "voicing", "pitch", "brightness", "rhythm")
WEIGHTS = Path(__file__).with_name("phonetics.safetensors")  # made by srt.grounding.pronunciations
MAX_LETTERS = 24


class PhoneticEncoder(nn.Module):
    """Letters in, the features out, in standard deviations of English words."""

    def __init__(self) -> None:
        super().__init__()
        self.letters = nn.Embedding(27, 24, padding_idx=0)
        self.spelling = nn.Sequential(
            nn.Conv1d(24, 64, 5, padding=2), nn.GELU(), nn.Conv1d(64, 48, 3, padding=1), nn.GELU()
        )
        self.features = nn.Sequential(nn.Linear(96, 96), nn.GELU(), nn.Linear(96, len(FEATURES)))

    def forward(self, letters: Tensor) -> Tensor:
        real = (letters > 0)[:, None]
        total = (self.spelling(self.letters(letters).mT) * real).sum(-1)
        return self.features(torch.cat([total / 8, total / real.sum(-1).clamp_min(1)], dim=-1))


def spell(words: Sequence[str]) -> Tensor:
    """Letter codes [words, MAX_LETTERS + 1]. Accents are dropped. Anything but a word in a to z is all zeros."""
    rows = []
    for word in words:
        plain = "".join(c for c in unicodedata.normalize("NFKD", word.strip()).lower() if not unicodedata.combining(c))
        letters = plain[:MAX_LETTERS] if plain.isascii() and plain.isalpha() else ""
        rows.append([ord(letter) - 96 for letter in letters] + [0] * (MAX_LETTERS + 1 - len(letters)))
    return torch.tensor(rows, dtype=torch.long).view(-1, MAX_LETTERS + 1)


@torch.no_grad()
def phonosemantics(words: Sequence[str]) -> Tensor:
    """The FEATURES of each word [words, 6], and NaN for what is not a word."""
    letters = spell(words)
    features = torch.cat([_encoder()(block) for block in letters.split(4096)])
    return features.masked_fill(letters[:, :1] == 0, torch.nan)


@cache
def _encoder() -> PhoneticEncoder:
    with torch.device("meta"):
        encoder = PhoneticEncoder()
    encoder.load_state_dict(load_file(WEIGHTS), assign=True)
    return encoder.eval()
