"""What an SRT needs to know about a Hugging Face causal language model."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from huggingface_hub.errors import HFValidationError
from torch import Tensor

from _semlenia_shared.models.arithmetic import attention_for, import_bitsandbytes, require_capped_attention
from _semlenia_shared.models.layers import refuse_bare_adapter

from .config import Shape


def load_backbone(name: str, revision: str | None, device: Any) -> Any:
    refuse_bare_adapter(name)
    source = {"revision": revision, "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(name, **source)
        if getattr(config, "quantization_config", None):
            import_bitsandbytes()
        options = {"dtype": torch.float32, "device_map": device, "use_safetensors": True} | attention_for(config)
        return transformers.AutoModelForCausalLM.from_pretrained(name, **options, **source)
    except (OSError, ValueError) as error:
        raise OSError(f"The backbone {name!r} cannot be loaded ({str(error).splitlines()[0]}).") from None


def context_of(backbone: Any) -> float:
    """The most tokens that it can attend over."""
    return getattr(backbone.config.get_text_config(), "max_position_embeddings", None) or math.inf


def shape_of(backbone: Any) -> Shape:
    config = getattr(backbone, "config", None)
    if not hasattr(backbone, "get_output_embeddings") or config is None:
        raise TypeError("The backbone must be a loaded model, such as AutoModelForCausalLM.from_pretrained(name).")
    masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", False)
    if masked or config.is_encoder_decoder or backbone.get_output_embeddings() is None:
        raise ValueError(f"The backbone ({config.model_type}) is not a causal language model with an output head.")
    require_capped_attention(backbone)
    text, table = config.get_text_config(), backbone.get_input_embeddings()
    narrow = None if table.embedding_dim == text.hidden_size else table.embedding_dim
    return Shape(text.hidden_size, text.num_hidden_layers, table.num_embeddings, narrow)


def revision_of(backbone: Any) -> str | None:
    """The hub commit that it was loaded from: the one it reports, or else the latest that is cached."""
    name = backbone.config.name_or_path
    if reported := getattr(backbone.config, "_commit_hash", None):
        return reported
    try:
        cached = None if Path(name).exists() else try_to_load_from_cache(name, "config.json")
    except HFValidationError:  # a name of the user's own, or a folder that has moved
        return None
    return Path(cached).parent.name if isinstance(cached, str) else None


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
