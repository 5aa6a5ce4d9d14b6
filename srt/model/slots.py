"""The form of chains, bridges and commentaries (section 5.3). Each part is a line, and is decoded on its own.

A small model that writes a whole answer skips parts, or says that the two sides agree. Here it only fills in lines.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch

from _semlenia_shared.models.layers import context_of

from .adapters import weakened
from .backbone import padded, reading
from .modes import Mode

if TYPE_CHECKING:
    from .transformer import SRT

LINK = " > "
SLOTS = {"bridge": ("Parting", "Ground"), "commentary": ("Order", "Ideologies")}  # those that the sides share
SLOT_TOKENS = 32
_AT_ONCE = 64
_CONTRAST, _PLAUSIBLE = 0.5, 1.0  # the rival's weight, and how many nats behind the likeliest a token may be
_STRENGTH = 0.8  # of the adapters. At full strength they garble words on signs that they were not taught


@dataclass(frozen=True)
class Side:
    """What one community makes of a sign."""

    community: str
    links: list[str]  # its chain of interpretants
    figure: str  # the kind of person that the sign calls up


def side_prompt(sign: str, community: str, context: str | None = None) -> str:
    """A chain follows this, and then a line for the `Figure`."""
    before = f"{context}\n" if context else ""
    return f"{before}{community} view of {sign.strip().lower()}:"


def shared_prompt(sign: str, first_links: Sequence[str]) -> str:
    """The lines of SLOTS follow this."""
    return f"Views of {sign.strip().lower()}: {'; '.join(first_links)}"


@dataclass(frozen=True)
class Writer:
    """Fills slots greedily, with the adapters on, and with no three tokens repeated."""

    model: SRT
    mode: Mode | None = None
    tokens: int = SLOT_TOKENS  # the most in one slot

    def chains(self, signs: Sequence[str], communities: Sequence[str], context: str | None = None) -> list[list[str]]:
        """The links of each sign for the community beside it, each of them once.

        The same words are read as a rival community's too, and a token that is as likely from either loses ground.
        """
        known = self.model.config.communities
        rivals = [known[known.index(name) - 1] if name in known else name for name in communities]
        names = [name for pair in zip(communities, rivals, strict=True) for name in pair]
        prompts = [side_prompt(signs[row // 2], name, context) for row, name in enumerate(names)]
        lines = self._lines(prompts, names, logits_processor=[_against_rival])[::2]
        return [list(dict.fromkeys(filter(None, map(str.strip, line.split(LINK.strip()))))) for line in lines]

    def sides(self, signs: Sequence[str], communities: Sequence[str]) -> list[list[Side]]:
        """For each sign, each community's side, written as that community."""
        names = list(communities) * len(signs)
        prompts = [side_prompt(sign, name) for sign in signs for name in communities]
        chains = self.chains([sign for sign in signs for _ in communities], names)
        so_far = [f"{prompt} {LINK.join(links)}\nFigure:" for prompt, links in zip(prompts, chains, strict=True)]
        found = list(map(Side, names, chains, self._lines(so_far, names)))
        return [found[at : at + len(communities)] for at in range(0, len(found), len(communities))]

    def shared(self, task: str, signs: Sequence[str], sides: Sequence[list[Side]]) -> list[dict[str, str]]:
        """For each sign, the task's SLOTS by heading."""
        firsts = [[link for side in own for link in side.links[:1]] for own in sides]
        texts, found = list(map(shared_prompt, signs, firsts)), [dict[str, str]() for _ in signs]
        for heading in SLOTS[task]:
            lead = self._before_a_digit() if heading == "Order" else ""
            lines = self._lines([f"{text}\n{heading}:{lead}" for text in texts], [None] * len(texts))
            for row, line in enumerate(lines):
                found[row][heading] = line
                texts[row] += f"\n{heading}: {line}"
        return found

    def _before_a_digit(self) -> str:
        """Some tokenizers make a token of the space before a digit. It belongs to the prompt, as it did in training."""
        tokenizer = self.model.tokenizer
        return tokenizer.decode(tokenizer.encode(" 1", add_special_tokens=False)[:-1])

    def _lines(self, prompts: Sequence[str], communities: Sequence[str | None], **options: Any) -> list[str]:
        model, tokenizer = self.model, self.model.tokenizer
        ends = [*tokenizer.encode("\n", add_special_tokens=False)[-1:], tokenizer.eos_token_id or 0]
        options |= {"do_sample": False, "no_repeat_ngram_size": 3, "return_dict_in_generate": False}
        options |= {"min_new_tokens": 1, "max_new_tokens": self.tokens, "eos_token_id": ends, "pad_token_id": ends[-1]}
        mode, lines = (self.mode or model.config.mode).but(adapters=True), list[str]()
        for at in range(0, len(prompts), _AT_ONCE):
            some = slice(at, at + _AT_ONCE)
            ids, mask = padded(tokenizer(list(prompts[some]), split_special_tokens=True)["input_ids"], "left")
            if ids.shape[1] + self.tokens > (context := context_of(model.backbone)):
                raise ValueError(f"{ids.shape[1]:,} tokens and an answer exceed the backbone's context of {context:,}.")
            with reading(model), weakened(model.backbone, _STRENGTH):
                written: Any = model.generate(ids, mask, community=list(communities[some]), mode=mode, **options)
            lines += tokenizer.batch_decode(written[:, ids.shape[1] :], skip_special_tokens=True)
        return [line.strip().partition("\n")[0].strip() for line in lines]


def _against_rival(_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
    """Each odd row is the rival of the row before it, and is made to write the same token."""
    own, rival = scores[::2].log_softmax(-1), scores[1::2].log_softmax(-1).clamp_min(-30)
    unlikely = own < own.amax(-1, keepdim=True) - _PLAUSIBLE
    return (own + _CONTRAST * (own - rival)).masked_fill(unlikely, -torch.inf).repeat_interleave(2, 0)
