"""One forward pass of the whole architecture (section 4.6), as hooks on the backbone."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor

from _semlenia_shared.caches import cache_in
from _semlenia_shared.compiled import eagerly
from _semlenia_shared.layers import blocks_of

from .memory import Memory
from .modes import Mode
from .modules.ben import strength
from .modules.sel import Sign
from .modules.semiotic import Semiotic


class Wiring:
    """The hooks, in the order in which they fire. After a pass, its attributes hold what the modules saw.

    In the paper's form, the SEL, the RRM and the BEN all write into the backbone. With a tilt they only read it.
    """

    def __init__(self, modules: Semiotic, given: Tensor | None, mode: Mode) -> None:
        self._modules, self._given, self._mode = modules, given, mode
        self._device = modules.rrm.opening.device
        self._taps, self._injections = modules.shape.taps, modules.shape.injections

    @contextmanager
    def around(self, backbone: Any) -> Iterator[None]:
        """The hooks exist only inside this block, so the backbone is its bare self at all other times."""
        if backbone.training and any(getattr(part, "gradient_checkpointing", False) for part in backbone.modules()):
            raise ValueError("Gradient checkpointing would recompute the blocks without the SRT: turn it off.")
        blocks = blocks_of(backbone, self._modules.shape.depth)
        # Mixed precision is for the backbone. Distances from a Gram matrix would not survive it.
        exact = torch.autocast(self._device.type, enabled=False)
        with ExitStack() as hooks, eagerly():
            hooks.enter_context(backbone.register_forward_pre_hook(self._begin, with_kwargs=True))
            hooks.enter_context(backbone.get_input_embeddings().register_forward_hook(exact(self._embed)))
            for layer in sorted({*self._taps, *self._injections}):
                hooks.enter_context(blocks[layer - 1].register_forward_hook(partial(exact(self._after_block), layer)))
            hooks.enter_context(backbone.get_output_embeddings().register_forward_pre_hook(exact(self._modulate)))
            hooks.enter_context(backbone.get_decoder().register_forward_hook(self._keep_states))
            hooks.enter_context(backbone.register_forward_hook(exact(self._end)))
            yield

    def _begin(self, _backbone: Any, _args: Any, inputs: dict[str, Any]) -> None:
        ids, mask = inputs["input_ids"], inputs.get("attention_mask")
        if mask is not None and getattr(mask, "ndim", 0) != 2:
            raise ValueError("An SRT needs a [batch, tokens] attention mask, and so the default kind of cache.")
        self.memory = Memory.of(cache_in(inputs))
        self.mask = (torch.ones_like(ids) if mask is None else mask[:, -ids.shape[1] :]).to(self._device, torch.bool)
        self.memory.append("mask", self.mask)
        self.readings: list[Tensor] = []
        self.divergences: list[Tensor] = []
        self.features: list[Tensor] = []

    def _embed(self, _table: Any, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        sel, embedded = self._modules.sel, output.to(self._device, torch.float32)
        representamen, object_ = sel.shared(inputs[0].to(self._device), embedded, self._mode)
        self.weights = self._community_weights(representamen)
        if not self._mode.sel:
            self.sign = Sign(*[torch.zeros_like(representamen)] * 4)
            return output
        self.sign = sel(representamen, object_, self.weights @ self._modules.communities.prototypes)
        return output if self._modules.tilt else sel.embed(self.sign, embedded).to(output)

    def _community_weights(self, signs: Tensor) -> Tensor:
        rows, new, _ = signs.shape
        given = self._given
        if given is not None:  # generate repeats each row for its beams or samples
            given = given.repeat_interleave(rows // len(given), dim=0).expand(-1, new, -1)
            if not given.isnan().any():
                return given
        kept = self.memory.tensors
        counts = kept["mask"].cumsum(1)[:, -new:]
        weights, kept["sum"] = self._modules.communities.infer(signs, self.mask, counts, kept.get("sum", 0.0))
        return weights if given is None else torch.where(given.isnan(), weights, given)

    def _after_block(self, layer: int, _block: Any, _inputs: Any, output: Any) -> Any:
        hidden = output if isinstance(output, Tensor) else output[0]
        if layer in self._taps:
            self._tap(self._taps.index(layer), hidden.to(self._device, torch.float32))
        if self._modules.tilt or layer not in self._injections or not (self._mode.rrm and self._mode.injection):
            return output
        hidden = hidden + self._modules.rrm.injection(self._injections.index(layer), self._scan(str(layer))).to(hidden)
        return hidden if isinstance(output, Tensor) else type(output)([hidden, *output[1:]])

    def _tap(self, number: int, hidden: Tensor) -> None:
        mah: Any = self._modules.mah[number]
        kept, name = self.memory.tensors, f"mah {number}"
        x = mah.reading(torch.where(self.mask[..., None], hidden, 0))
        if self._mode.mah:
            divergence, features, kept[name] = mah(x, kept["mask"], kept.get(name))
        else:
            x = torch.zeros_like(x)
            divergence, features = (
                x.new_zeros(*x.shape[:2], self._modules.shape.meta),
                x.new_zeros(*x.shape[:2], mah.heads, 4),
            )
        self.readings.append(x)
        self.divergences.append(divergence)
        self.features.append(features)

    def _scan(self, site: str) -> Tensor:
        """Each injection has seen different taps, so each has a scan, and a cached state, of its own."""
        kept, name = self.memory.tensors, f"rrm {site}"
        h = self._modules.rrm(self.divergences, self.mask, kept.get(name), self._mode.rrm)
        kept[name] = h[:, -1]
        return h

    def _modulate(self, _head: Any, inputs: tuple[Tensor, ...]) -> Tensor:
        """W(c + λm) = Wc + λWm, so the head runs once and no vocabulary-wide matrix is added."""
        state = self.states = inputs[0]
        self.meta = self._scan("ben")
        if self._mode.ben and (tilt := self._modules.tilt):
            kept = self.memory.tensors
            counts = kept["mask"].cumsum(1)[:, -self.mask.shape[1] :]
            summary, kept["states"] = tilt.summary(self._all_states, self.mask, counts, kept.get("states", 0.0))
            self.r_hat = self._modules.ben(self.meta, self.sign.attractor)[0] + tilt.r_hat(summary)
        elif self._mode.ben:
            self.r_hat, m = self._modules.ben(self.meta, self.sign.attractor)
            state = state + (strength(self.r_hat, self._mode)[..., None] * m)[:, -state.shape[1] :].to(state)
        else:
            self.r_hat = torch.full_like(self.meta[..., 0], torch.nan)
        self.memory.append("r_hat", self.r_hat.detach())
        return state

    def _end(self, _backbone: Any, _inputs: Any, output: Any) -> None:
        self.memory.ride_on(cache_in(output))
        if self._modules.tilt and self._mode.ben and self._mode.strength:  # after any cap or scale on the logits
            shift = self._modules.tilt(self.states, self.weights[:, -self.states.shape[1] :], self._mode.strength)
            output.logits = output.logits.float() + shift.to(output.logits.device)

    def _keep_states(self, _decoder: Any, _inputs: Any, output: Any) -> None:
        """The head gets only the positions that are to have logits."""
        self._all_states = output[0]
