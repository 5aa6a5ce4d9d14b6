"""The iconic subspace of e^O (section 4.2.3): how a word sounds, and what it looks like."""

from __future__ import annotations

from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn

from ..grounding.phonetics import FEATURES

if TYPE_CHECKING:
    from ..model.config import Shape
    from ..model.modes import Mode


class Iconic(nn.Module):
    """The frozen tables start empty. `SRT.from_backbone` fills them, and they are saved with the weights."""

    sounds: Tensor  # [vocabulary, 6]
    is_word: Tensor
    sights: Tensor  # [1 + words, the vision-language model's width]; row 0 is for every other token
    sight_of: Tensor  # [vocabulary]

    def __init__(self, shape: Shape, sights: tuple[int, int] | None) -> None:
        super().__init__()
        self.register_buffer("sounds", torch.zeros(shape.vocabulary, len(FEATURES)))
        self.register_buffer("is_word", torch.zeros(shape.vocabulary, dtype=torch.bool))
        self.silent = nn.Parameter(torch.zeros(len(FEATURES)))  # the learned default for non-words
        self.sound = nn.Linear(len(FEATURES), shape.channel)
        self.sight = nn.Linear(sights[1], shape.channel, bias=False) if sights else None
        if sights:
            self.register_buffer("sights", torch.zeros(sights))
            self.register_buffer("sight_of", torch.zeros(shape.vocabulary, dtype=torch.long))

    def forward(self, ids: Tensor, mode: Mode) -> Tensor:
        sound = self.sound(torch.where(self.is_word[ids, None], self.sounds[ids], self.silent))
        sight = self.sight(self.sights[self.sight_of[ids]]) if self.sight else torch.zeros_like(sound)
        return torch.cat([sound * mode.phonosemantic, sight * mode.vision], dim=-1)
