"""What an SRT needs to know about a Hugging Face causal language model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor

from _semlenia_shared.models.arithmetic import require_capped_attention
from _semlenia_shared.models.loading import require_causal
from _semlenia_shared.progress import bar

from .config import Shape


def shape_of(backbone: Any) -> Shape:
    config = getattr(backbone, "config", None)
    if not hasattr(backbone, "get_output_embeddings") or config is None:
        raise TypeError("The backbone must be a loaded model, such as AutoModelForCausalLM.from_pretrained(name).")
    require_causal(config.name_or_path, config, backbone.get_output_embeddings() is not None)
    require_capped_attention(backbone)
    text, table = config.get_text_config(), backbone.get_input_embeddings()
    narrow = None if table.embedding_dim == text.hidden_size else table.embedding_dim
    return Shape(text.hidden_size, text.num_hidden_layers, table.num_embeddings, narrow)


def sample_of(backbone: Any) -> Tensor:
    """A few weights that identify a backbone in any precision: embeddings and vectors are never quantized."""
    weights = [backbone.get_input_embeddings().weight, *(p for p in backbone.parameters() if p.ndim == 1)]
    return torch.cat([w.detach().flatten()[:: w.numel() // 251 + 1].float().cpu() for w in weights])


class Loan:
    """Freezes a backbone for an SRT's use, and remembers how to hand it back."""

    def __init__(self, backbone: Any, freeze: bool) -> None:
        self._was = [(module, "training", module.training) for module in backbone.modules()]
        for weight in backbone.parameters():
            if freeze and weight.requires_grad:
                self._set(weight, "requires_grad")
        for module in backbone.modules():
            # On such CPUs bitsandbytes repacks a weight at its first use, into a form that has no backward pass.
            if getattr(module, "support_avx512bf16_for_cpu", False):
                self._set(module, "support_avx512bf16_for_cpu")
                module.state_dict()  # which undoes any repacking

    def _set(self, owner: Any, flag: str) -> None:
        self._was.append((owner, flag, True))
        setattr(owner, flag, False)

    def end(self) -> None:
        for owner, flag, value in self._was:
            setattr(owner, flag, value)


def padded(rows: Sequence[Sequence[int]], side: str = "right") -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids and their mask."""
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, -1, side)
    return ids.clamp_min(0), ids >= 0


@contextmanager
def reading(model: torch.nn.Module) -> Iterator[None]:
    """No gradients and no dropout, for the duration."""
    training = model.training
    try:
        with torch.no_grad():
            model.eval()
            yield
    finally:
        model.train(training)


def batches(
    texts: Sequence[list[int]], tokens: int, progress: bool = True
) -> Iterator[tuple[list[int], Tensor, Tensor]]:
    """Texts of like length, about so many tokens at a time: their numbers, their ids and their mask."""
    order, parts = sorted(range(len(texts)), key=lambda row: -len(texts[row])), []
    while order:
        count = max(1, tokens // len(texts[order[0]]))
        parts.append(order[:count])
        del order[:count]
    for rows in bar(parts, "reading", progress):
        yield rows, *padded([texts[row] for row in rows])
