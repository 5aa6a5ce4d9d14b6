"""A model and all its losses as one module, which is what data parallelism needs to wrap."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import chain

import torch
from torch import Tensor, nn

from ..model import SRT
from ..model.backbone import padded
from ..model.modes import ABLATIONS, Mode
from . import losses
from .auxiliary import auxiliary
from .counts import Candidates, Counts, practising
from .examples import ANCHOR, Example


class Objective(nn.Module):
    """Without `counts` and `candidates`, which only training needs, the losses are the model's exact ones."""

    def __init__(
        self, model: SRT, mode: Mode, counts: Counts | None = None, candidates: Candidates | None = None
    ) -> None:
        super().__init__()
        self.model, self.mode = model, mode.but(unchecked=True)
        self.grounding = losses.Grounding(model.semiotic.sel.iconic)
        self._counts, self._candidates = counts, candidates
        self._initial = copy.deepcopy(model.semiotic).requires_grad_(False)

    def forward(self, examples: list[Example], weights: dict[str, float]) -> tuple[Tensor, dict[str, float]]:
        """The weighted sum, and each loss's mean."""
        with _held(self.model.semiotic) if self._adapts(examples) else nullcontext():
            means = {name: term.values.mean() for name, term in self.terms(examples, weights["contrast"] > 0).items()}
        total = torch.stack([weights[name] * mean for name, mean in means.items()]).sum()
        total.requires_grad_()  # a lone piece of one token may give a frozen model nothing to learn
        return total, dict(zip(means, torch.stack(list(means.values())).tolist(), strict=True))

    def terms(self, examples: list[Example], contrast: bool = False) -> dict[str, losses.Term]:
        """Every loss that has an item in this batch. For the contrast, a community's text is also read as a rival's."""
        own, names = self.model.semiotic, self.model.config.communities
        whole = any(one.task == "simulation" or isinstance(one.community, dict) for one in examples)
        tokens, sizes = self._candidates.draw(examples) if self._candidates and not whole else (None, 0.0)
        spoken = [row for row, one in enumerate(examples) if one.is_spoken] if contrast and len(names) > 1 else []
        batch = examples + [_as_rival(examples[row], names) for row in spoken]
        ids, mask = (part.to(own.rrm.opening.device) for part in padded([one.ids for one in batch]))
        odds = self._counts.odds([one.group for one in batch]) if self._counts else None
        mode = self.mode.but(adapters=True) if self._adapts(examples) else self.mode
        with practising(self.model, odds, tokens):
            output = self.model(ids, mask, community=[one.community for one in batch], mode=mode)
            evidence = own.communities.evidence(ids)
        held = [row for row, one in enumerate(batch) if one.task == ANCHOR]
        before = self._before([batch[row] for row in held], ids[held], mask[held], tokens) if held else None
        with torch.autocast(ids.device.type, enabled=False):
            log_p = (output.logits.to(ids.device) + sizes).log_softmax(-1, dtype=torch.float32)
            read = losses.Pass(
                batch, ids, mask, output, log_p, ids if tokens is None else torch.searchsorted(tokens, ids)
            )
            terms = chain(
                losses.language(read),
                losses.contrast(read, spoken),
                () if before is None else losses.anchor(read, held, before.to(log_p) + sizes),
                losses.community(read, own.communities, evidence),
                losses.attractors(read),
                losses.chains(read, own.chain) if own.chain else (),
                self.grounding(read, own.sel.iconic, self.mode),
                auxiliary(read, self.model.backbone.get_input_embeddings().weight, tokens),
            )
            return {name: term for name, term in terms if len(term.values)}

    def _adapts(self, examples: list[Example]) -> bool:
        """The four tasks teach the adapters alone, if there are any, so that they change nothing else."""
        return bool(self.model.config.adapter_rank) and any(one.is_task for one in examples)

    @torch.no_grad()
    def _before(self, held: list[Example], ids: Tensor, mask: Tensor, tokens: Tensor | None) -> Tensor:
        """The logits that anchors are held to: the bare backbone's or, with a community, the model's as it began."""
        learning, self.model.semiotic, logits = self.model.semiotic, self._initial, dict[int, Tensor]()
        try:
            with practising(self.model, None, tokens):
                for named, mode in ((True, self.mode), (False, ABLATIONS["backbone alone"])):
                    if rows := [row for row, one in enumerate(held) if bool(one.community) == named]:
                        read = self.model(ids[rows], mask[rows], community=[held[n].community for n in rows], mode=mode)
                        logits |= dict(zip(rows, read.logits.float(), strict=True))
        finally:
            self.model.semiotic = learning
        return torch.stack([logits[row] for row in range(len(held))])


@contextmanager
def _held(module: nn.Module) -> Iterator[None]:
    """What is computed in this block sends no gradient to the module."""
    learning = [weight for weight in module.parameters() if weight.requires_grad]
    try:
        module.requires_grad_(False)
        yield
    finally:
        for weight in learning:
            weight.requires_grad_(True)


def _as_rival(example: Example, names: list[str]) -> Example:
    """Read as another community, drawn at random, with no language loss. r is kept, or r̂ would follow the reader."""
    others = [name for name in names if name != example.community]
    return replace(example.read_as(others[int(torch.randint(len(others), ()))]), scored_from=len(example.ids))
