"""Hugging Face's `generate` with the SRT in the loop."""

from typing import Any

import torch
from torch import Tensor

from _semlenia_shared.models.matmul import fast_linear_layers

from .config import SRTConfig
from .outputs import Generation
from .wiring import Wiring

_REWINDS = ("assistant_model", "assistant_early_exit", "prompt_lookup_num_tokens", "use_mtp")


def generate(
    backbone: Any, wiring: Wiring, config: SRTConfig, ids: Tensor, mask: Tensor | None, options: dict[str, Any]
) -> Tensor | Generation:
    def setting(name: str) -> Any:
        sources = (options.get("generation_config"), backbone.generation_config)
        defaults = (getattr(source, name, None) for source in sources)
        return options.get(name, next((value for value in defaults if value is not None), None))

    if any(setting(name) for name in _REWINDS):
        raise ValueError("Assisted decoding takes tokens back, which the RRM's state cannot follow.")
    if setting("guidance_scale") not in (None, 1):
        raise ValueError("guidance_scale reads a second text in the same call, which the RRM's state cannot follow.")
    if setting("return_dict_in_generate") and (setting("num_beams") or 1) > 1:
        raise ValueError("Beam search gives only sequences: read them with the model to get their r̂.")
    ids = ids.to(backbone.device)
    mask = torch.ones_like(ids) if mask is None else mask.to(ids)
    if not mask[:, -1].all():
        raise ValueError("To generate, pad on the left: set tokenizer.padding_side = 'left'.")
    with fast_linear_layers(backbone), wiring.around(backbone):
        result = backbone.generate(input_ids=ids, attention_mask=mask, **options)
    if isinstance(result, Tensor):
        return result

    new = result.sequences[:, ids.shape[1] :]
    stops = setting("eos_token_id")
    stopped = torch.isin(new, torch.as_tensor([] if stops is None else stops).to(new)).long()
    ended = (stopped.cumsum(1) - stopped) > 0  # the end-of-sequence token itself was still drawn
    read = result.sequences.shape[1] - 1  # on some devices, generate runs one more pass and drops its token
    r_hat, real = (wiring.memory.tensors[name][:, :read].clone() for name in ("r_hat", "mask"))
    real[:, -new.shape[1] :] &= ~ended.to(real.device)
    r_hat[~real] = torch.nan
    return Generation(
        r_hat=r_hat[:, -new.shape[1] :],
        mode=wiring.mode,
        _history=(r_hat, real, config.csd_window),
        _calm=config.calm,
        sequences=result.sequences,
        scores=result.scores,
        logits=result.logits,
        commentary=[None] * len(new),
    )
