"""The four tasks' auxiliary losses (section 5.3), on the distributions that the model gives along the reference.

The paper describes checks on generated text. Those have no gradient, so each is restated on probabilities.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, one_hot

from .examples import Example
from .losses import Pass, Term, Terms


def auxiliary(read: Pass, table: Tensor) -> Terms:
    """`table` is the backbone's input embedding."""
    found: dict[str, list[tuple[Tensor, int]]] = {}
    for row, example in enumerate(read.examples):
        if example.task and example.parts:
            for name, value in _of(example, read.ids[row], read.log_p[row], table):
                found.setdefault(name, []).append((value, row))
    for name, items in found.items():
        rows = read.ids.new_tensor([row for _, row in items])
        yield name, Term(torch.stack([value for value, _ in items]), rows, rows)


def _of(example: Example, ids: Tensor, log_p: Tensor, table: Tensor) -> Iterator[tuple[str, Tensor]]:
    def expected(tokens: list[int]) -> Tensor:
        """The mean distribution over a span."""
        return log_p[[token - 1 for token in tokens]].exp().mean(0)

    if example.task == "chain":  # parts: the sign's tokens, then each link's
        gold = torch.stack([table[ids[part]].float().mean(0) for part in example.parts]).detach()
        guessed = (torch.stack([expected(part) for part in example.parts[1:]]).to(table) @ table.detach()).float()
        centre = table.detach().mean(0).float()  # all rows lean one way, which would make every pair look related
        true, ours = (cosine_similarity(gold[:-1] - centre, links - centre) for links in (gold[1:], guessed))
        yield "coherence", (true - ours).relu().mean()
    elif example.task in ("bridge", "commentary"):  # parts: the tokens of each community's chain, or of each heading
        # Each is scored in its place. Scored wherever it is likeliest, it is learned in the wrong one.
        missed = torch.stack([-log_p[[token - 1 for token in part], ids[part]].mean() for part in example.parts])
        yield "coverage" if example.task == "bridge" else "completeness", missed.max()
    else:  # parts: the id of each outcome, then the tokens of the text from each side
        choices, *sides = example.parts
        first = log_p[example.scored_from - 1]
        yield "outcome", first[choices].logsumexp(0) - first[ids[example.scored_from]]
        true_a, true_b = (one_hot(ids[side], log_p.shape[1]).float().mean(0) for side in sides)
        apart = (expected(sides[0]) - expected(sides[1])).abs().sum() / 2
        yield "consistency", (apart - (true_a - true_b).abs().sum() / 2).square()
