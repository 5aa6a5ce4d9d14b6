"""A model and all its losses as one module, which is what data parallelism needs to wrap."""

from itertools import chain

import torch
from torch import Tensor, nn

from ..adapters import switched_off
from ..model import SRT
from ..modes import ABLATIONS, Mode
from . import losses
from .auxiliary import auxiliary
from .examples import ANCHOR, Example


class Objective(nn.Module):
    def __init__(self, model: SRT, mode: Mode) -> None:
        super().__init__()
        self.model, self.mode, self.grounding = model, mode, losses.Grounding(model.semiotic.sel.iconic)

    def forward(self, examples: list[Example], weights: dict[str, float]) -> tuple[Tensor, dict[str, float]]:
        """The weighted sum, and each loss's mean."""
        means = {name: term.values.mean() for name, term in self.terms(examples).items()}
        total = torch.stack([weights[name] * mean for name, mean in means.items()]).sum()
        return total, dict(zip(means, torch.stack(list(means.values())).tolist(), strict=True))

    def terms(self, examples: list[Example]) -> dict[str, losses.Term]:
        """Every loss that has an item in this batch."""
        own, rows = self.model.semiotic, [torch.tensor(example.ids) for example in examples]
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1).to(own.rrm.opening.device)
        ids, mask = ids.clamp_min(0), ids >= 0
        output = self.model(ids, mask, community=[example.community for example in examples], mode=self.mode)
        with torch.autocast(ids.device.type, enabled=False):
            log_p = output.logits.to(ids.device).log_softmax(-1, dtype=torch.float32)
            read = losses.Pass(examples, ids, mask, output, log_p)
            terms = chain(
                losses.language(read),
                self._anchors(read),
                losses.community(read, own.communities),
                losses.attractors(read),
                losses.chains(read, own.chain) if own.chain else (),
                self.grounding(read, own.sel.iconic, self.mode),
                auxiliary(read, self.model.backbone.get_input_embeddings().weight),
            )
            return {name: term for name, term in terms if len(term.values)}

    def _anchors(self, read: losses.Pass) -> losses.Terms:
        """At each token of a text that must stay as it was: the divergence from the model before its fine-tuning."""
        if held := [row for row, example in enumerate(read.examples) if example.task == ANCHOR]:
            mode, mask = self.mode if self.model.config.tilt else ABLATIONS["backbone alone"], read.mask[held]
            with torch.no_grad(), switched_off(self.model.backbone):
                whose = [read.examples[row].community for row in held]
                before = (
                    self.model(read.ids[held], mask, community=whose, mode=mode).logits[mask].float().log_softmax(-1)
                )
            values = nn.functional.kl_div(read.log_p[held][mask], before, reduction="none", log_target=True).sum(-1)
            yield ANCHOR, losses.Term(values, read.ids.new_tensor(held)[mask.nonzero()[:, 0]], read.ids[held][mask])
