"""One forward pass of the whole architecture (section 4.6), as hooks on the backbone."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor

from _semlenia_shared.models.caches import cache_in
from _semlenia_shared.models.compiled import eagerly
from _semlenia_shared.models.layers import blocks_of

from ..modules.ben import Estimate, strength, summary
from ..modules.sel import Sign
from ..modules.semiotic import Semiotic
from .adapters import switched_on
from .memory import Memory
from .modes import Mode


class Wiring:
    """The hooks, in the order in which they fire. After a pass, its attributes hold what the modules saw."""

    def __init__(self, modules: Semiotic, given: Tensor | None, mode: Mode, trusted: bool) -> None:
        """Unless r̂ is `trusted`, it is NaN, and λ does not follow it."""
        self._modules, self._given, self.mode, self._trusted = modules, given, mode, trusted
        self._device = modules.rrm.opening.device
        self._taps, self._injections = modules.shape.taps, modules.shape.injections
        named = torch.zeros(1, 0, dtype=torch.bool) if given is None else given[:, 0] > 0
        self._several = named[named.sum(1) > 1].any(0).nonzero()[:, 0].tolist()  # the communities of any blend

    @contextmanager
    def around(self, backbone: Any) -> Iterator[None]:
        """The hooks exist only inside this block, so the backbone is its bare self at all other times."""
        if backbone.training and any(getattr(part, "gradient_checkpointing", False) for part in backbone.modules()):
            raise ValueError("Gradient checkpointing would recompute the blocks without the SRT: turn it off.")
        blocks = blocks_of(backbone, self._modules.shape.depth)
        # Mixed precision is for the backbone. Distances from a Gram matrix would not survive it.
        exact = torch.autocast(self._device.type, enabled=False)
        with ExitStack() as hooks, eagerly():
            if self.mode.adapters:
                hooks.enter_context(switched_on(backbone))
            hooks.enter_context(backbone.register_forward_pre_hook(self._begin, with_kwargs=True))
            hooks.enter_context(backbone.get_input_embeddings().register_forward_hook(exact(self._embed)))
            for layer in sorted({*self._taps, *self._injections}):
                hooks.enter_context(blocks[layer - 1].register_forward_hook(partial(exact(self._after_block), layer)))
            hooks.enter_context(backbone.get_decoder().register_forward_hook(self._keep_states))
            hooks.enter_context(backbone.register_forward_hook(exact(self._end)))
            yield

    def _begin(self, _backbone: Any, _args: Any, inputs: dict[str, Any]) -> None:
        ids, mask = inputs["input_ids"], inputs.get("attention_mask")
        if mask is not None and getattr(mask, "ndim", 0) != 2:
            raise ValueError("An SRT needs a [batch, tokens] attention mask, and so the default kind of cache.")
        self.memory = Memory.of(cache_in(inputs))
        self.mask = (torch.ones_like(ids) if mask is None else mask[:, -ids.shape[1] :]).to(self._device, torch.bool)
        self._counts = self.memory.append("mask", self.mask).cumsum(1)[:, -ids.shape[1] :]
        self.readings: list[Tensor] = []
        self.divergences: list[Tensor] = []
        self.features: list[Tensor] = []

    def _embed(self, _table: Any, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        """The sign is read as the given or inferred community, and beside that as each of the model's."""
        sel, communities = self._modules.sel, self._modules.communities
        ids, embedded = inputs[0].to(self._device), output.to(self._device, torch.float32)
        representamen, object_ = sel.shared(ids, embedded, self.mode)
        self._evidence = communities.evidence(ids) * self.mask[..., None]
        self.weights = self._community_weights(representamen)
        each = communities.prototypes[:, None, None].expand(-1, *ids.shape, -1)
        vectors = torch.cat([(self.weights @ communities.prototypes)[None], each])
        signs = sel(*(part.expand(len(vectors), -1, -1, -1) for part in (representamen, object_)), vectors)
        signs = signs if self.mode.sel else Sign(*map(torch.zeros_like, signs))
        self.sign, self._signs = Sign(*(part[0] for part in signs)), Sign(*(part[1:] for part in signs))
        return sel.embed(self.sign, embedded).to(output) if self.mode.sel else output

    def _community_weights(self, signs: Tensor) -> Tensor:
        rows, new, _ = signs.shape
        given = self._given
        if given is not None:  # generate repeats each row for its beams or samples
            given = given.repeat_interleave(rows // len(given), dim=0).expand(-1, new, -1)
            if not given.isnan().any():
                return given
        kept, infer = self.memory.tensors, self._modules.communities.infer
        weights, kept["sum"] = infer(signs, self._evidence, self.mask, self._counts, kept.get("sum", 0.0))
        return weights if given is None else torch.where(given.isnan(), weights, given)

    def _after_block(self, layer: int, _block: Any, _inputs: Any, output: Any) -> Any:
        hidden = output if isinstance(output, Tensor) else output[0]
        if layer in self._taps:
            self._tap(self._taps.index(layer), hidden.to(self._device, torch.float32))
        if layer not in self._injections or not (self.mode.rrm and self.mode.injection):
            return output
        hidden = hidden + self._modules.rrm.injection(self._injections.index(layer), self._scan(str(layer))).to(hidden)
        return hidden if isinstance(output, Tensor) else type(output)([hidden, *output[1:]])

    def _tap(self, number: int, hidden: Tensor) -> None:
        mah: Any = self._modules.mah[number]
        kept, name = self.memory.tensors, f"mah {number}"
        x = self._reading(mah, torch.where(self.mask[..., None], hidden, 0))
        if self.mode.mah:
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

    def _reading(self, mah: Any, hidden: Tensor) -> Tensor:
        return mah.reading(hidden) + self.sign.interpretant

    def _scan(self, site: str) -> Tensor:
        """Each injection has seen different taps, so each has a scan, and a cached state, of its own."""
        kept, name = self.memory.tensors, f"rrm {site}"
        h = self._modules.rrm(self.divergences, self.mask, kept.get(name), self.mode.rrm)
        kept[name] = h[:, -1]
        return h

    def _keep_states(self, _decoder: Any, _inputs: Any, output: Any) -> None:
        """The head gets only the positions that are to have logits, and the BEN needs them all."""
        self._states = output[0]

    def _end(self, _backbone: Any, _inputs: Any, output: Any) -> None:
        self.memory.ride_on(cache_in(output))
        self.meta = self._scan("ben")
        self.r_hat = self._shown(self._estimate(output) if self.mode.ben else self.meta[..., 0])
        self.memory.append("r_hat", self.r_hat.detach())

    def _shown(self, r_hat: Tensor) -> Tensor:
        return r_hat if self._trusted and self.mode.ben else torch.full_like(r_hat, torch.nan)

    def _estimate(self, output: Any) -> Tensor:
        """Run the BEN, shift the logits, after any cap or scale on them, and return r̂."""
        ben, kept = self._modules.ben, self.memory.tensors
        standard = (self._states.to(ben.centre) - ben.centre) / ben.spread
        about, kept["states"] = summary(standard, self.mask, self._counts, kept.get("states", 0.0))
        apart = (self._signs.interpretant.var(0, correction=0).sum(-1, keepdim=True) + 1e-8).sqrt() * self.mode.mah
        context, sums = torch.cat([apart, about], dim=-1), kept.get("evidence", 0.0) + self._evidence.cumsum(1)
        kept["evidence"], heard = sums[:, -1:], 2 * sums / (self._counts[..., None] + 4).sqrt()

        def read_as(weights: Tensor, attractor: Tensor) -> Estimate:
            return ben(self.meta, attractor, context, (weights * heard).sum(-1).tanh())

        own = read_as(self.weights, self.sign.attractor)
        if self.mode.strength:
            bare = output.logits.to(self._device, torch.float32)
            logits = self._shifted(bare, own, self.weights)
            if self._several:
                alone = torch.eye(self.weights.shape[-1]).to(bare)[:, None, None].expand(-1, *self.weights.shape)
                each = (
                    self._shifted(bare, read_as(alone[one], self._signs.attractor[one]), alone[one])
                    for one in self._several
                )
                logits = self._leaning(logits, each, self._shown(own.r_hat))
            output.logits = logits.to(output.logits.device)
        return own.r_hat

    def _shifted(self, logits: Tensor, estimate: Estimate, weights: Tensor) -> Tensor:
        """The logits as one community has them. Its modulation is whole from a strength of 0.5 on, and never more."""
        modules, last = self._modules, slice(-logits.shape[1], None)
        estimate = Estimate(*(part[:, last] for part in estimate))
        share = min(1, 2 * self.mode.strength)
        return modules.ben.modulate(logits, estimate, weights[:, last], modules.communities.odds, modules.among, share)

    def _leaning(self, logits: Tensor, each: Iterator[Tensor], r_hat: Tensor) -> Tensor:
        """Toward the least probability that any community of a blend gives a token. A lighter one objects less."""
        assert self._given is not None
        given = self._given.repeat_interleave(len(logits) // len(self._given), dim=0).nan_to_num(1.0)
        leeway = (given.amax(-1, keepdim=True) / given).log()
        common = torch.full_like(logits, torch.inf)
        for one, own in zip(self._several, each, strict=True):
            common = common.minimum(own.log_softmax(-1) + leeway[..., one, None])
        blended = ((self._given > 0).sum(-1, keepdim=True) > 1).repeat_interleave(len(logits) // len(self._given), 0)
        lean = strength(r_hat[:, -logits.shape[1] :, None], self.mode)
        return logits + lean * torch.where(blended, common - logits.log_softmax(-1), 0)
