"""The losses of section 5.2. Each gives a value for every item, so that training and scoring share them."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, kl_div, normalize, pad, softplus

from ..model.modes import Mode
from ..model.outputs import Output
from ..modules.chain import ChainHead
from ..modules.community import Communities
from ..modules.iconic import Iconic
from .examples import ANCHOR, Example

DISCOUNT = 0.8
SHARPNESS = 0.3  # tokens are not independent evidence, so a gap in log-likelihood overstates the odds
# Where each of BASINS lies in the landscape: the boundary between A and B, and the quiet states off to one side.
_PLACES = torch.tensor([[0.7, 0], [-0.7, 0], [0, 0], [0, 0.7], [0, 1.2]])
DISTANCES = torch.cdist(_PLACES, _PLACES)


class Term(NamedTuple):
    """A loss's items: each one's value, the example that it is from, and what was to be predicted."""

    values: Tensor
    rows: Tensor
    targets: Tensor


Terms = Iterator[tuple[str, Term]]


@dataclass
class Pass:
    """A batch, padded on the right, and what the model made of it."""

    examples: list[Example]
    ids: Tensor
    mask: Tensor
    output: Output
    log_p: Tensor  # [B, T, vocabulary]; position t predicts token t + 1
    columns: Tensor  # each id's place in `log_p`, which in training covers a part of the vocabulary

    @cached_property
    def following(self) -> Tensor:
        """The log-probability of each next token [B, T - 1], and 0 past a text's end."""
        return self.log_p.gather(2, self.columns.roll(-1, 1)[..., None])[:, :-1, 0] * self.mask[:, 1:]

    def labels(self, name: str) -> tuple[Tensor, ...]:
        """Rows, tokens, and each further column of one kind of label. Empty if there are none."""
        found = [(row, *label) for row, example in enumerate(self.examples) for label in getattr(example, name)]
        return tuple(torch.tensor(column, device=self.ids.device) for column in zip(*found, strict=True))


def language(read: Pass) -> Terms:
    first = read.ids.new_tensor([example.scored_from for example in read.examples])
    rows, tokens = (read.mask & (torch.arange(read.ids.shape[1]).to(first) >= first[:, None])).nonzero().T
    yield "language", Term(-read.following[rows, tokens - 1], rows, read.ids[rows, tokens])


def contrast(read: Pass, spoken: list[int]) -> Terms:
    """Ours: a text must be likelier as its own community's than as a rival's. The rivals' rows end the batch."""
    if spoken:
        sums, rows = read.following.sum(1), read.ids.new_tensor(spoken)
        yield "contrast", Term(softplus(SHARPNESS * (sums[-len(rows) :] - sums[rows])), rows, rows)


def anchor(read: Pass, held: list[int], before: Tensor) -> Terms:
    """Ours: at each token of a text that must stay as it was, the divergence from the logits `before`."""
    rows, mask = read.ids.new_tensor(held), read.mask[held]
    values = kl_div(read.log_p[held], before.log_softmax(-1), reduction="none", log_target=True).sum(-1)
    yield ANCHOR, Term(values[mask], rows[mask.nonzero()[:, 0]], read.ids[held][mask])


def chains(read: Pass, head: ChainHead) -> Terms:
    """Each link is predicted from the true one before it. The k-th after the first counts DISCOUNT ** k."""
    links = [
        (row, token, depth, before, link)
        for row, example in enumerate(read.examples)
        for token, chain in example.chains
        for depth, (before, link) in enumerate(zip([head.start, *chain], chain, strict=False))
    ]
    if links:
        rows, tokens, depths, before, targets = read.ids.new_tensor(links).T
        seen = read.output.sign.interpretant, read.output.meta, read.output.readings
        logits = head(*(part[rows, tokens] for part in seen), before)
        values = cross_entropy(logits, targets, reduction="none") * DISCOUNT**depths
        for name, own in (("first link", depths == 0), ("later links", depths > 0)):
            yield name, Term(values[own], rows[own], torch.stack([targets, DISCOUNT**depths], 1)[own])


def attractors(read: Pass) -> Terms:
    if labels := read.labels("basins"):
        rows, tokens, basins = labels
        logits = read.output.basin_logits[rows, tokens]
        yield "basin", Term(cross_entropy(logits, basins, reduction="none"), rows, basins)
        points = normalize(read.output.sign.attractor[rows, tokens])
        a, b = torch.triu_indices(len(rows), len(rows), 1, device=rows.device)
        apart = ((points[a] - points[b]).square().sum(-1) + 1e-8).sqrt()  # a word may be paired with itself
        wanted = DISTANCES.to(apart)[basins[a], basins[b]]
        yield "topology", Term((apart - wanted).square(), rows[a], wanted)
    if read.output.mode.ben and (labels := read.labels("rs")):
        rows, tokens, r, confidence = labels
        errors = (read.output.r_hat[rows, tokens] - r).square()
        yield "r", Term(confidence * errors, rows, torch.stack([r, confidence], 1))


def community(read: Pass, communities: Communities, evidence: Tensor) -> Terms:
    """Ours: the paper infers the community, and gives that no loss of its own."""
    place = communities.names.index
    known = [(row, place(str(one.community))) for row, one in enumerate(read.examples) if one.is_spoken]
    if known:
        rows, targets = read.ids.new_tensor(known).T
        weights, _ = communities.infer(read.output.sign.representamen, evidence, read.mask, read.mask.cumsum(1), 0.0)
        yield "community", Term(-weights[rows, -1, targets].clamp_min(1e-12).log(), rows, targets)


class Grounding(nn.Module):
    """The iconic losses. The targets are the principal components of the frozen features, as many as fit."""

    sounds: Tensor
    sights: Tensor

    def __init__(self, iconic: Iconic) -> None:
        super().__init__()
        self.initial, width = copy.deepcopy(iconic).requires_grad_(False), iconic.sound.out_features
        self.register_buffer("sounds", _components(iconic.sounds, width))
        self.register_buffer("sights", _components(iconic.sights, width) if iconic.sight else self.sounds[:1] * 0)

    def forward(self, read: Pass, iconic: Iconic, mode: Mode) -> Terms:
        rows, ids = read.mask.nonzero()[:, 0], read.ids[read.mask]
        now, seen = iconic(ids, mode), iconic.sight_of[ids] if iconic.sight else torch.zeros_like(ids)
        yield "stability", Term((now - self.initial(ids, mode)).square().mean(-1), rows, ids)
        grounded = torch.stack([iconic.is_word[ids] & mode.phonosemantic, (seen > 0) & mode.vision], 1)
        targets = torch.stack([self.sounds[ids], self.sights[seen]], 1)
        errors = (now.view_as(targets) - targets).square().mean(-1)
        channel = torch.arange(2).to(ids).expand_as(grounded)[..., None]
        yield (
            "alignment",
            Term(
                errors[grounded],
                rows[:, None].expand_as(grounded)[grounded],
                torch.cat([channel, targets], -1)[grounded],
            ),
        )


def _components(table: Tensor, width: int) -> Tensor:
    exact = table.cpu().double()  # Apple's GPUs have no float64
    axes = torch.linalg.eigh(exact.T @ exact).eigenvectors.flip(1)[:, :width]
    axes = axes * axes.gather(0, axes.abs().argmax(0, keepdim=True)).sign()  # the same on every machine
    scores = (exact @ axes).float().to(table.device)
    return pad(scores / scores.square().mean().sqrt().clamp_min(1e-6), (0, width - scores.shape[1]))
