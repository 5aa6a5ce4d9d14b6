"""Anchors: texts on which training must leave the model's predictions alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from _semlenia_shared.models.layers import context_of

from .examples import ANCHOR, Example


def anchors(texts: Sequence[Example | list[int]]) -> list[Example]:
    """Examples whose loss is how far the predictions have moved. Other labels still count.

    A text with a community is held to the model as `train` finds it, and any other to the bare backbone.

    Args:
        texts: examples from `encode`, or token ids such as those of `own_samples`.

    Returns:
        One more source for `train`.
    """
    examples = (one if isinstance(one, Example) else Example(one, None, ANCHOR) for one in texts)
    return [replace(one, task=ANCHOR, scored_from=len(one.ids)) for one in examples]


def own_samples(backbone: Any, tokenizer: Any, count: int, tokens: int = 64) -> list[list[int]]:
    """Ordinary text, with no download: what the backbone writes after a capitalized word of its vocabulary.

    Args:
        backbone, tokenizer: a causal language model.
        count, tokens: how many texts, and how long each is.

    Returns:
        The token ids of each. They are the same at every call.
    """
    size = min(len(tokenizer), backbone.get_input_embeddings().num_embeddings, 8000)
    words = tokenizer.batch_decode([[token] for token in range(size)])
    starts = [token for token, word in enumerate(words) if word.strip().istitle() and len(word) > 3] or range(size)
    ids = torch.tensor(np.random.default_rng(0).choice(starts, (count, 1)), device=backbone.device)
    new = int(min(tokens, context_of(backbone))) - 1
    options = {"do_sample": True, "temperature": 1.0, "top_k": 50, "top_p": 1.0, "pad_token_id": 0}
    with torch.random.fork_rng([backbone.device] if backbone.device.type == "cuda" else []):
        torch.manual_seed(0)
        parts = [
            backbone.generate(some, attention_mask=some * 0 + 1, min_new_tokens=new, max_new_tokens=new, **options)
            for some in ids.split(64)
        ]
    return torch.cat(parts).tolist()
