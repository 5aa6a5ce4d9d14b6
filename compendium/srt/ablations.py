"""The ablations of section 6.3. Each is trained from scratch, so that the rest can make up for what is gone."""

import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
import transformers
from scipy.stats import t

from _semlenia_shared.processes import processes
from srt.config import SRTConfig
from srt.data.metapragmatics import Embed
from srt.data.schema import Document
from srt.evaluation.probes import BARE, linear_head, read_at
from srt.evaluation.statistics import compare
from srt.model import SRT
from srt.modes import ABLATIONS, Mode
from srt.training import Training, encode, train
from srt.training.scoring import item_losses

from .systems import FULL, NO_CURRICULUM, PLAIN

CONDITIONS = {FULL: Mode()} | {
    name: mode for name, mode in ABLATIONS.items() if name not in ("no injection", "backbone alone")
}
CONDITIONS |= {NO_CURRICULUM: Mode(), PLAIN: BARE}
_HEAD_TEXTS = 300

Sources = dict[str, list[Document]]


@dataclass
class Bench:
    """A small Llama with a vocabulary of its own, and the data that every condition shares."""

    template: SRT
    training: Sources
    test: Sources
    embed: Embed

    @classmethod
    def build(
        cls, config: SRTConfig, like: Any, training: Sources, test: Sources, embed: Embed, **shape: int
    ) -> "Bench":
        """The tokenizer is of the same kind as `like`. `shape` holds `vocabulary`, `width` and `depth`."""
        texts = [document.text for part in training.values() for document in part]
        words = (re.split(r"(?<=\S)(?= \S)", text) for text in texts)  # or Llama 2's kind would learn whole sentences
        tokenizer = like.train_new_from_iterator(words, shape["vocabulary"], show_progress=False)
        backbone = transformers.LlamaConfig(
            vocab_size=len(tokenizer),
            hidden_size=shape["width"],
            intermediate_size=2 * shape["width"],
            num_hidden_layers=shape["depth"],
            num_attention_heads=2,
            eos_token_id=tokenizer.eos_token_id,
        )
        return cls(SRT.from_scratch(backbone, tokenizer, config), training, test, embed)

    def fresh(self, condition: str, seed: int) -> SRT:
        """Within a seed, every condition but the plain model starts from the same weights."""
        template, shape = self.template, copy.deepcopy(self.template.backbone.config)
        if condition == PLAIN:  # the SRT's parameters go into wider feed-forward layers
            spare = parameters(template) - sum(weight.numel() for weight in template.backbone.parameters())
            shape.intermediate_size += round(spare / (3 * shape.hidden_size * shape.num_hidden_layers))
        config = template.config.model_copy(update={"mode": CONDITIONS[condition]})
        with torch.random.fork_rng([]):
            torch.manual_seed(seed)
            semiotic = type(template.semiotic)(config, template.semiotic.shape, template.semiotic.sights, True)
            backbone = transformers.AutoModelForCausalLM.from_config(shape, dtype=torch.float32)
        semiotic.sel.iconic.load_state_dict(dict(template.semiotic.sel.iconic.named_buffers()), strict=False)
        return SRT(backbone, template.tokenizer, config, semiotic, None).to(processes().device)

    def trial(self, condition: str, settings: Training) -> pd.DataFrame:
        """Train one model, and give its held-out `value` for each `measure` and `group`. Lower is better."""
        model = self.fresh(condition, settings.seed)
        sources = {name: encode(model, part, self.embed) for name, part in self.training.items()}
        train(model, sources, settings.model_copy(update={"curriculum": condition != NO_CURRICULUM}), progress=False)
        values = pd.concat(self._measures(model, condition), ignore_index=True)
        values = values.groupby(["measure", "group"], as_index=False)["value"].mean()
        size = parameters(model) if condition != PLAIN else sum(w.numel() for w in model.backbone.parameters())
        return values.assign(condition=condition, seed=settings.seed, parameters=size)

    def _measures(self, model: SRT, condition: str) -> Iterator[pd.DataFrame]:
        for source, part in self.test.items():
            items = item_losses(model, encode(model, part, self.embed))
            if source != "seed":
                yield items[items["loss"] == "language"].assign(measure=f"language loss, {source}")
            elif condition != PLAIN:
                yield items[items["loss"].isin(["first link", "later links"])].assign(measure="chain loss")
        known, unknown = self.training["synthetic"][:_HEAD_TEXTS], self.test["synthetic"]
        seen = read_at(model, [document.text for document in (*known, *unknown)])
        r = np.array([document.metapragmatics.r for document in (*known, *unknown)], float)
        states, count = np.hstack([seen.state, seen.mean_state]), len(known)
        estimates = {"error in r, by a linear head": linear_head(states[:count], r[:count]).predict(states[count:])}
        if model.config.mode.ben:
            estimates["error in r̂"] = seen.r_hat[count:]
        for measure, values in estimates.items():
            yield pd.DataFrame({"measure": measure, "group": [d.id for d in unknown], "value": abs(values - r[count:])})


def parameters(model: SRT) -> int:
    """Those that train."""
    return sum(weight.numel() for weight in model.parameters() if weight.requires_grad)


def summary(trials: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Each condition beside the full SRT, pooled over seeds as the paper asks.

    That interval covers the test items alone. `spread` is the standard deviation over seeds, and `seeds_worse` counts
    those in which the condition did worse than the full SRT. `seed_margin` is the half-width of Student's 95% interval
    for the `lead`, over seeds.
    """
    tables = []
    for measure, part in pd.concat(trials).groupby("measure", sort=False):
        wide = part.pivot(index=["seed", "group"], columns="condition", values="value")[part["condition"].unique()]
        by_seed = wide.groupby("seed").mean()
        table = compare({str(name): values for name, values in wide.items()}, groups=wide.index.get_level_values(1))
        worse = by_seed.gt(by_seed[FULL], axis=0).sum().to_numpy()
        margin = by_seed.rsub(by_seed[FULL], axis=0).sem().to_numpy() * t.ppf(0.975, len(by_seed) - 1)
        tables.append(
            table.assign(metric=measure, spread=by_seed.std().to_numpy(), seeds_worse=worse, seed_margin=margin)
        )
    return pd.concat(tables, ignore_index=True)
