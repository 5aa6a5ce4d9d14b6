"""The iconic subspace's frozen tables, for one tokenizer's vocabulary."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import torch
import transformers
from torch import Tensor
from torch.nn.functional import normalize, pad

from _semlenia_shared.progress import bar

from .phonetics import phonosemantics

if TYPE_CHECKING:
    from ..model.config import SRTConfig


_SPARE = 8  # a tokenizer may list a few tokens, such as one for padding or an image, that the model never reads


def tables(tokenizer: Any, vocabulary: int, config: SRTConfig) -> dict[str, Tensor]:
    """The buffers of `Iconic`."""
    if len(tokenizer) > vocabulary and tokenizer.vocab_size > vocabulary + _SPARE:
        raise ValueError(f"The tokenizer has {len(tokenizer):,} tokens, and the backbone has room for {vocabulary:,}.")
    ids = [[token] for token in range(min(len(tokenizer), vocabulary))]
    pieces = tokenizer.batch_decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False)
    pieces = [piece.strip().lower() for piece in pieces] + [""] * (vocabulary - len(ids))
    sounds = _sounds(tuple(pieces))
    found = {"sounds": sounds.nan_to_num(), "is_word": ~sounds[:, 0].isnan()}
    if config.vision_model:
        words = _whole_words(tokenizer, pieces, config.vision_words)
        row = {word: number for number, word in enumerate(words, 1)}
        found["sights"] = pad(sights(config.vision_model, words), (0, 0, 1, 0))
        found["sight_of"] = torch.tensor([row.get(piece, 0) for piece in pieces])
    return found


@lru_cache(maxsize=2)
def _sounds(pieces: tuple[str, ...]) -> Tensor:
    """A whole vocabulary takes seconds, and every SRT on one backbone has the same."""
    return phonosemantics(pieces)


@torch.no_grad()
def sights(name: str, words: list[str]) -> Tensor:
    """A vision-language model's text embedding of each word, less their mean, with entries of size 1."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    model = transformers.AutoModel.from_pretrained(name, use_safetensors=True, trust_remote_code=False).eval()
    if not hasattr(model, "get_text_features"):
        raise ValueError(f"vision_model={name!r} is not a vision-language model such as CLIP or SigLIP.")
    length, vectors = model.config.text_config.max_position_embeddings, []  # SigLIP is trained on padded text
    for start in bar(range(0, len(words), 32), "embedding words"):
        inputs = tokenizer(words[start : start + 32], padding="max_length", max_length=length, return_tensors="pt")
        vectors.append(model.get_text_features(inputs["input_ids"]).pooler_output.float())
    unit = normalize(torch.cat(vectors))
    return normalize(unit - unit.mean(0)) * unit.shape[1] ** 0.5


def _whole_words(tokenizer: Any, pieces: list[str], count: int) -> list[str]:
    """Tokens of four or more letters that begin a word. Subword vocabularies list the commonest first."""
    words: dict[str, None] = {}
    for token, piece in enumerate(pieces):
        wanted = len(words) < count and len(piece) >= 4 and piece.isalpha()
        if wanted and tokenizer.encode(f" {piece}", add_special_tokens=False)[-1:] == [token]:
            words[piece] = None
    if len(words) < 2:
        raise ValueError("This tokenizer has too few whole words for a vision_model to embed.")
    return list(words)
