"""A sentence encoder that owes nothing to the steered model."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from _semlenia_shared.models.matmul import fast_linear_layers

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


class Encoder:
    """Mean-pooled unit embeddings. Each distinct text is encoded once, as far as the model's own limit."""

    def __init__(self, name: str = DEFAULT_ENCODER, revision: str | None = None) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
        self._model = transformers.AutoModel.from_pretrained(
            name, revision=revision, use_safetensors=True, dtype=torch.float32
        ).eval()
        self._limit = _limit(name, revision) or min(
            self._tokenizer.model_max_length, self._model.config.max_position_embeddings
        )
        self._known: dict[str, NDArray[np.float32]] = {}

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if new := sorted(set(texts) - self._known.keys(), key=lambda text: (len(text), text)):
            self._encode(new)
        return np.stack([self._known[text] for text in texts])

    def _encode(self, new: list[str]) -> None:
        with torch.no_grad(), fast_linear_layers(self._model):
            for batch in (new[start : start + 32] for start in range(0, len(new), 32)):
                inputs = self._tokenizer(
                    batch, padding=True, truncation=True, max_length=self._limit, return_tensors="pt"
                )
                pooled = (self._model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(1)
                self._known.update(zip(batch, torch.nn.functional.normalize(pooled).numpy(), strict=True))

    def closeness(self, texts: Sequence[str], target: str) -> NDArray[np.float32]:
        """How near texts are in meaning to one other.

        Args:
            texts: those to score.
            target: what they are compared with.

        Returns:
            Each text's cosine with `target`.
        """
        vectors = self([target, *texts])
        return vectors[1:] @ vectors[0]


def _limit(name: str, revision: str | None) -> int | None:
    """The most tokens that a model of sentence-transformers was made for, which its tokenizer does not know."""
    options: dict[str, Any] = {"revision": revision, "_raise_exceptions_for_missing_entries": False}
    options["_raise_exceptions_for_connection_errors"] = False
    path = transformers.utils.cached_file(name, "sentence_bert_config.json", **options)
    return json.loads(Path(path).read_bytes()).get("max_seq_length") if path else None
