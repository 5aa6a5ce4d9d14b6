"""A Semiotic-Reflexive Transformer as a substrate, and a loop that holds its text between two readings of a sign."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import torch
from transformers.utils import ModelOutput

from .engine.steering import steering
from .engine.substrate import Substrate

if TYPE_CHECKING:
    from srt import SRT, Mode
    from srt.modules.community import One


class _Reader(torch.nn.Module):
    """An SRT in one community and mode, with as much of a Hugging Face model's surface as the engine uses."""

    def __init__(self, model: SRT, community: One | None, mode: Mode | str | None) -> None:
        super().__init__()
        self.srt, self._reading = model, dict[str, Any](community=community, mode=mode)
        self.config, self.generation_config = model.backbone.config, model.backbone.generation_config
        self.get_output_embeddings = model.backbone.get_output_embeddings

    @property
    def device(self) -> torch.device:
        return self.srt.backbone.device

    @property
    def dtype(self) -> torch.dtype:
        return self.srt.backbone.dtype

    def forward(
        self, input_ids: torch.Tensor, cache: Any = None, use_cache: bool = False, logits_to_keep: int = 0
    ) -> Any:
        output = self.srt(input_ids, cache=cache, use_cache=use_cache, logits_to_keep=logits_to_keep, **self._reading)
        return ModelOutput(logits=output.logits, cache=output.cache)

    def generate(self, input_ids: torch.Tensor, attention_mask: torch.Tensor | None = None, **options: Any) -> Any:
        return self.srt.generate(input_ids, attention_mask, **self._reading, **options)


def substrate(model: SRT, community: One | None = None, mode: Mode | str | None = None) -> Substrate:
    """Let an SRT be steered. The potential is taken before the BEN's modulation.

    Args:
        model: the SRT.
        community: a name or a blend of names to read as. By default it is inferred.
        mode: as in `SRT.forward`.

    Returns:
        A substrate for `generate`, `sweep` and `steering`.
    """
    reader = _Reader(model, community, mode)
    made = Substrate(reader.eval(), model.tokenizer)
    made.name = f"SRT on {made.name} (community: {community or 'inferred'}; mode: {mode or model.config.mode})"
    made.revision = model.revision
    return made


def hold_between(
    substrate: Substrate, prompt: str, readings: Sequence[Sequence[str]], runs: int = 1, **options: Any
) -> list[str]:
    """Sample continuations with a calibrated loop for each of several readings.

    Each loop lets go when its words appear, and pulls again as they fade, so the side that is missing pulls harder.

    Args:
        substrate, prompt: the model, and the text to continue.
        readings: a list of words for each.
        runs: how many texts.
        options: for the model's `generate`.

    Returns:
        The texts, without the prompt.
    """
    ids = torch.tensor([substrate.encode(prompt)] * runs, device=substrate.model.device)
    mask = torch.ones_like(ids)
    with ExitStack() as stack:
        loops = [stack.enter_context(steering(substrate, substrate.kernel(words), rule="lenia")) for words in readings]
        options = {"do_sample": True, "temperature": 0.8, "top_k": 0, "top_p": 1.0, "max_new_tokens": 80} | options
        with substrate.running():
            sequences = substrate.model.generate(ids, attention_mask=mask, logits_processor=loops, **options)
    return [substrate.decode(row[ids.shape[1] :].tolist(), int(ids[0, -1])) for row in sequences]
