"""The SRT: a backbone, and the semiotic modules around it."""

import inspect
from collections.abc import Sequence
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from _semlenia_shared.files import Place
from _semlenia_shared.models.caches import cache_in, cache_name
from _semlenia_shared.models.compiled import uncompiled
from _semlenia_shared.models.layers import blocks_of, context_of
from _semlenia_shared.models.loading import cached_commit

from ..grounding import lexicon
from ..modules.community import Community
from ..modules.mah import cross_divergence
from ..modules.semiotic import Semiotic
from . import storage
from .adapters import Adapters
from .backbone import Loan, shape_of
from .commentary import on_generation
from .config import SRTConfig
from .earlier import Earlier, EarlierWiring
from .generation import generate
from .memory import Memory
from .modes import Mode, resolve
from .outputs import Generation, Output
from .wiring import Wiring


class SRT(nn.Module):
    """Make one with `from_backbone`, `from_scratch` or `from_pretrained`. Its own weights are in `semiotic`."""

    def __init__(
        self, backbone: Any, tokenizer: Any, config: SRTConfig, semiotic: Semiotic, revision: str | None
    ) -> None:
        super().__init__()
        blocks_of(backbone := uncompiled(backbone), semiotic.shape.depth)
        self.backbone, self.tokenizer, self.config, self.revision = backbone, tokenizer, config, revision
        self.semiotic = semiotic.to(backbone.device, torch.float32)
        self._loan = Loan(backbone, freeze=not semiotic.sel.scratch)
        self._accepted = set(inspect.signature(backbone.forward).parameters)
        table = backbone.get_input_embeddings().weight
        if semiotic.sel.scratch and config.mode.sel and table is not backbone.get_output_embeddings().weight:
            table.requires_grad_(False)  # the SEL stands in for it
        self._adapters = Adapters(backbone, config.adapter_rank, config.adapted) if config.adapter_rank else None
        self.eval()

    @classmethod
    def from_backbone(cls, backbone: Any, tokenizer: Any, config: SRTConfig, *, revision: str | None = None) -> "SRT":
        """Attach new modules to a language model. The logits start as its own.

        Args:
            backbone, tokenizer: a loaded causal language model, which is frozen until `detach`.
            config: the communities, and any other choices.
            revision: the one that you loaded the backbone at, if any, so that a saved SRT can fetch it again.

        Returns:
            An untrained `SRT`.
        """
        semiotic = _fresh(backbone, tokenizer, config, scratch=False)
        revision = revision or getattr(backbone.config, "_commit_hash", None)
        return cls(backbone, tokenizer, config, semiotic, revision or cached_commit(backbone.config.name_or_path, None))

    @classmethod
    def from_scratch(cls, backbone_config: Any, tokenizer: Any, config: SRTConfig) -> "SRT":
        """Make an SRT with a random, trainable backbone, and the SEL as its embedding.

        Args:
            backbone_config: a Hugging Face config.
            tokenizer: one that fits its vocabulary.
            config: the communities, and any other choices.

        Returns:
            An untrained `SRT`.
        """
        backbone = transformers.AutoModelForCausalLM.from_config(backbone_config, dtype=torch.float32)
        return cls(backbone, tokenizer, config, _fresh(backbone, tokenizer, config, scratch=True), None)

    @classmethod
    def from_pretrained(cls, folder: Place, *, backbone: Any = None) -> "SRT":
        """Load a saved SRT.

        Args:
            folder: one that `save_pretrained` wrote.
            backbone: pass it to choose its dtype, device or quantization yourself. By default it is loaded by name.

        Returns:
            The `SRT`.
        """
        *parts, weights = storage.load(folder, backbone)
        model = cls(*parts)
        model.backbone.load_state_dict(weights, strict=False)  # its adapters, or all of it if it began from scratch
        return model

    def add_adapters(self, rank: int = 16) -> None:
        """Put LoRA on the backbone, for the four tasks alone. It is saved with the SRT, and `detach` removes it.

        Args:
            rank: of each adapter.
        """
        settings: dict[str, Any] = dict(self.config, adapter_rank=rank)
        config = SRTConfig(**settings)
        self._adapters, self.config = Adapters(self._attached(), rank, config.adapted), config

    def save_pretrained(self, folder: Place) -> None:
        """Store the new weights, the tokenizer and a config that names the backbone.

        Args:
            folder: it is made if need be, and any SRT in it is replaced.
        """
        storage.save(folder, self._attached(), self.tokenizer, self.config, self.semiotic, self.revision)

    def detach(self) -> Any:
        """End this SRT, which cannot be used afterwards.

        Returns:
            The backbone, as it came.
        """
        backbone, self.backbone = self._attached(), None
        if self._adapters:
            self._adapters.remove()
        self._loan.end()
        return backbone

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        *,
        community: Community = None,
        communities: Sequence[str] | None = None,
        mode: Mode | str | None = None,
        labels: Tensor | None = None,
        cache: Any = None,
        use_cache: bool = False,
        logits_to_keep: int = 0,
    ) -> Output:
        """Read a batch, padded on either side.

        Args:
            input_ids, attention_mask: [batch, tokens], as a tokenizer gives them.
            community: a name, a blend such as {"a": 0.7, "b": 0.3}, a list with one of those for each row,
                or None to infer it from the text. A list may hold None too. A blend leans toward what all of its
                communities would say, as far as the mode and r̂ ask.
            communities: several at once. The text is also read under each, and `cross_divergence` compares
                those readings. Unless `community` is given, the rest of the output is for their even blend.
            mode: "standard", "aware", "reflexive" or a `Mode`. By default, the config's.
            labels: tokens to take the language loss on, as in Hugging Face's models.
            cache: from an earlier output made with `use_cache=True`. Give only the new tokens with it.
            use_cache: whether to return a cache.
            logits_to_keep: if not 0, only this many of the last positions get logits.

        Returns:
            An `Output`, with `logits`, `r_hat`, `divergence` and what each module saw.
        """
        if communities is not None:
            blend = even(communities)
            if cache is not None:
                raise ValueError("`communities` reads whole texts, and takes no cache.")
            community = community or blend
        wiring = self._wiring(input_ids, community, mode)
        chosen = wiring.mode
        inputs = self._inputs(input_ids, attention_mask, cache, logits_to_keep)
        with wiring.around(self.backbone):
            result = self.backbone(**inputs, use_cache=use_cache or cache is not None)
        kept, basins = wiring.memory.tensors, self.semiotic.sel.basins(wiring.sign.attractor)
        output = Output(
            r_hat=wiring.r_hat,
            mode=chosen,
            _history=(kept["r_hat"], kept["mask"], self.config.csd_window),
            _calm=self.config.calm,
            logits=result.logits[:, -logits_to_keep:],
            loss=None if labels is None else _language_loss(result.logits, labels),
            divergence=torch.stack(wiring.divergences, dim=2),
            features=torch.stack(wiring.features, dim=2),
            readings=torch.stack(wiring.readings, dim=2),
            sign=wiring.sign,
            meta=wiring.meta,
            basin_logits=basins if self.shows("basin", chosen) else torch.full_like(basins, torch.nan),
            community_weights=wiring.weights,
            cache=cache_in(result),
        )
        if communities is not None:
            each = {
                name: self(input_ids, attention_mask, community=name, mode=chosen, logits_to_keep=1)
                for name in communities
            }
            output.by_community = each
            output.cross_divergence = cross_divergence(torch.stack([one.readings for one in each.values()]))
        return output

    def generate(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        *,
        community: Community = None,
        communities: Sequence[str] | None = None,
        mode: Mode | str | None = None,
        **options: Any,
    ) -> Tensor | Generation:
        """The backbone's own `generate`, with the SRT in the loop.

        Args:
            input_ids, attention_mask: the prompts, padded on the left.
            community, communities, mode: as in `forward`.
            options: for Hugging Face's `generate`.

        Returns:
            The sequences. With `return_dict_in_generate=True`, a `Generation` that also has r̂ and alerts for each new
            token and, in the reflexive mode, a commentary.
        """
        wiring = self._wiring(input_ids, community if communities is None else community or even(communities), mode)
        result = generate(self.backbone, wiring, self.config, input_ids, attention_mask, options)
        if isinstance(result, Generation) and result.mode.commentary:
            result.commentary = on_generation(self, result)
        return result

    def shows(self, name: str, mode: Mode | None = None) -> bool:
        """Whether an output is given, and not left blank. It must have clearly beaten guessing on held-out examples.

        Args:
            name: "r", "basin" or "chain".
            mode: one with `unchecked=True` shows everything.

        Returns:
            True if the whole interval of its gain in `config.gains` is above 0.
        """
        return (mode or self.config.mode).unchecked or (name in self.config.gains and self.config.gains[name][1] > 0)

    def _attached(self) -> Any:
        if self.backbone is None:
            raise RuntimeError("This SRT has been detached from its backbone.")
        return self.backbone

    def _wiring(self, input_ids: Tensor, community: Community, mode: Mode | str | None) -> Wiring:
        self._attached()
        if not isinstance(input_ids, Tensor) or input_ids.ndim != 2 or not input_ids.numel():
            raise ValueError("input_ids must be a tensor [batch, tokens] with at least one token.")
        if (largest := int(input_ids.max())) >= self.semiotic.shape.vocabulary:
            raise ValueError(f"The backbone has no embedding for token {largest}. If it is padding, pad with another.")
        chosen = self.config.mode if mode is None else resolve(mode)
        kind = EarlierWiring if isinstance(self.semiotic, Earlier) else Wiring
        given = self.semiotic.communities.given(community, len(input_ids))
        return kind(self.semiotic, given, chosen, trusted=self.shows("r", chosen))

    def _inputs(self, ids: Tensor, mask: Tensor | None, cache: Any, logits_to_keep: int) -> dict[str, Any]:
        """The backbone's arguments. The mask may cover the cached tokens too, or only the new ones."""
        ids, past = ids.to(self.backbone.device), Memory.of(cache).tensors.get("mask")
        mask = torch.ones_like(ids) if mask is None else mask[:, -ids.shape[1] :].to(ids)
        if mask.shape != ids.shape:
            raise ValueError(f"attention_mask is {list(mask.shape)}, and input_ids is {list(ids.shape)}.")
        mask = mask if past is None else torch.cat([past.to(mask), mask], dim=1)
        positions = (mask.cumsum(1) - 1).clamp_min(0)[:, -ids.shape[1] :]
        context = context_of(self.backbone)
        if mask.shape[1] > context and positions.max() >= context:
            raise ValueError(f"{int(positions.max()) + 1:,} tokens is past the backbone's context of {context:,}.")
        optional = {"position_ids": positions, "logits_to_keep": logits_to_keep, cache_name(self._accepted): cache}
        return {"input_ids": ids, "attention_mask": mask} | {k: v for k, v in optional.items() if k in self._accepted}


def even(communities: Sequence[str]) -> dict[str, float]:
    """A blend of them all."""
    if isinstance(communities, str) or len(set(communities)) < max(2, len(communities)):
        raise ValueError(f"`communities` must name two or more different communities, not {communities!r}.")
    return dict.fromkeys(communities, 1.0)


def _language_loss(logits: Tensor, labels: Any) -> Tensor:
    return nn.functional.cross_entropy(logits[:, :-1].float().flatten(0, 1), labels[:, 1:].flatten().to(logits.device))


def _fresh(backbone: Any, tokenizer: Any, config: SRTConfig, scratch: bool) -> Semiotic:
    shape = shape_of(backbone)
    tables = lexicon.tables(tokenizer, shape.vocabulary, config)
    sights = (tables["sights"].shape[0], tables["sights"].shape[1]) if "sights" in tables else None
    semiotic = Semiotic(config, shape, sights, scratch)
    semiotic.sel.iconic.load_state_dict(tables, strict=False)
    return semiotic
