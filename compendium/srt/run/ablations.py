"""The ablations of section 6.3. Each condition is trained anew, so that the rest can make up for what is gone."""

import copy
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import peft
import torch
from torch import Tensor, nn

import srt
from srt.model.likelihood import losses_by_community
from srt.model.probes import BARE
from srt.modules.ben import BEN, RANK, Estimate
from srt.modules.semiotic import Semiotic
from srt.training import Training, anchors, own_samples, train
from srt.training.examples import spoken

from . import press
from .press import parties
from .systems import FULL, NARROW, NO_COUNTS, NO_CURRICULUM, PLAIN, SHUFFLED_PARTIES

_CHANGES: dict[str, dict[str, Any]] = {NO_CURRICULUM: {"curriculum": False}, "no contrast": {"contrast": 0}}
_CHANGES |= {name: {"counts": False} for name in (NO_COUNTS, NARROW, PLAIN)}
CONDITIONS = [FULL, *(name for name in srt.ABLATIONS if name != "backbone alone"), *_CHANGES, SHUFFLED_PARTIES]


class NarrowBEN(BEN):
    """Its m is a vector of the backbone's width, which goes through the backbone's own head."""

    head: Tensor

    def narrowed(self, head: Tensor) -> None:
        """Take the place of a wide one."""
        self.tokens.requires_grad_(False)
        self.register_buffer("head", head.detach().float(), persistent=False)
        self.widen = nn.Linear(RANK, head.shape[1], bias=False, device=head.device)
        nn.init.zeros_(self.widen.weight)

    def modulate(
        self, logits: Tensor, estimate: Estimate, weights: Tensor, odds: Tensor, among: Tensor | slice, share: float
    ) -> Tensor:
        """With no counts, and no vector for any one token."""
        return logits + share * estimate.code @ (self.head[among] @ self.widen.weight).T


class Plain(srt.SRT):
    """No module is on. The party's name goes before the text, and LoRA on every layer makes up the parameters."""

    def forward(self, input_ids: Tensor, attention_mask: Any = None, *, community: Any = None, **options: Any) -> Any:
        """As an SRT's, with the first token left out of what comes back."""
        each = community if isinstance(community, list) else [community] * len(input_ids)
        first = [self.tokenizer.encode(f" {name or 'Text'}", add_special_tokens=False)[:1] for name in each]
        mask = attention_mask if attention_mask is None else nn.functional.pad(attention_mask, (1, 0), value=1)
        output = super().forward(torch.cat([input_ids.new_tensor(first), input_ids], 1), mask, **options)
        sign = type(output.sign)(*(part[:, 1:] for part in output.sign))
        return replace(output, logits=output.logits[:, -input_ids.shape[1] :], sign=sign)


@dataclass
class Bench:
    """An untrained SRT, and the paragraphs that every condition learns from and is scored on."""

    template: srt.SRT
    known: pd.DataFrame
    test: pd.DataFrame
    ordinary: int

    def __post_init__(self) -> None:
        model = self.template
        held = anchors(own_samples(model.backbone, model.tokenizer, self.ordinary))
        self._sources = {"press": spoken(model, self.known), "anchors": held}

    def fresh(self, condition: str, seed: int) -> srt.SRT:
        """Within a seed, every condition starts from the same weights."""
        template, backbone = self.template, copy.deepcopy(self.template.backbone)
        mode = BARE if condition == PLAIN else srt.ABLATIONS.get(condition, srt.Mode())
        config = template.config.model_copy(update={"mode": mode})
        torch.manual_seed(seed)
        own = Semiotic(config, template.semiotic.shape, template.semiotic.sights, False)
        own.sel.iconic.load_state_dict(dict(template.semiotic.sel.iconic.named_buffers()), strict=False)
        if condition == NARROW:
            own.ben.__class__ = NarrowBEN
            own.ben.narrowed(backbone.get_output_embeddings().weight)  # type: ignore[operator]
        model = (Plain if condition == PLAIN else srt.SRT)(backbone, template.tokenizer, config, own, None)
        if condition == PLAIN:
            layers = [layer for layer in backbone.base_model.modules() if isinstance(layer, nn.Linear)]
            rank = round(parameters(model) / sum(layer.in_features + layer.out_features for layer in layers))
            own.requires_grad_(False)
            peft.inject_adapter_in_model(peft.LoraConfig(r=rank, lora_alpha=32, target_modules="all-linear"), backbone)
        return model

    def trial(self, condition: str, settings: Training) -> pd.DataFrame:
        """Train one model, and give a row for each test paragraph."""
        model, sources, test = self.fresh(condition, settings.seed), self._sources, self.test
        if condition == SHUFFLED_PARTIES:
            known, test = (press.shuffled(rows, settings.seed) for rows in (self.known, test))
            sources = sources | {"press": spoken(model, known)}
        settings = settings.model_copy(update=_CHANGES.get(condition, {}))
        train(model, sources, settings, mix={"press": 7, "anchors": 1}, progress=False)
        losses, own = losses_by_community(model, test["ids"].tolist(), progress=False), parties(test)
        rows = test[["author"]].assign(party=own, gap=losses[:, 0] - losses[:, 1], loss=losses[range(len(own)), own])
        return rows.reset_index(names="text").assign(
            condition=condition, seed=settings.seed, parameters=parameters(model)
        )


def parameters(model: srt.SRT) -> int:
    """Those that train."""
    return sum(weight.numel() for weight in model.parameters() if weight.requires_grad)
