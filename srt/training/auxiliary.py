"""The four tasks' auxiliary losses (section 5.3), on the distributions that the model gives along the reference.

The paper describes checks on generated text. Those have no gradient, so each is restated on probabilities.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from .examples import Example
from .losses import Pass, Term, Terms


def auxiliary(read: Pass, table: Tensor, tokens: Tensor | None) -> Terms:
    """`table` is the backbone's input embedding, and `tokens` are those that have logits, unless all do."""
    if not any(example.parts for example in read.examples):
        return
    table = table.detach() if tokens is None else table.detach()[tokens]
    table = table.float() - table.float().mean(0)  # all rows lean one way, which would make every pair look related
    found: dict[str, list[tuple[Tensor, int]]] = {}
    for row, example in enumerate(read.examples):
        if example.task and example.parts:
            for name, value in _of(example, read.columns[row], read.log_p[row], table):
                found.setdefault(name, []).append((value, row))
    for name, items in found.items():
        rows = read.ids.new_tensor([row for _, row in items])
        yield name, Term(torch.stack([value for value, _ in items]), rows, rows)


def _of(example: Example, columns: Tensor, log_p: Tensor, table: Tensor) -> Iterator[tuple[str, Tensor]]:
    before = [[token - 1 for token in part] for part in example.parts]  # where each token is predicted
    if example.task == "simulation":  # its one part has the id of each outcome, and every token has a logit
        first = log_p[example.scored_from - 1]
        yield "outcome", first[example.parts[0]].logsumexp(0) - first[columns[example.scored_from]]
    elif example.task == "chain":  # a part is a link, and the first is held to itself
        gold = torch.stack([table[columns[part]].mean(0) for part in example.parts])
        guessed = torch.stack([log_p[places].exp().mean(0) for places in before]) @ table
        true, ours = (cosine_similarity(torch.cat([gold[:1], gold[:-1]]), links) for links in (gold, guessed))
        yield "coherence", (true - ours).relu().mean()
    else:  # a part is a slot, and the worst one counts
        missed = [-log_p[places, columns[part]].mean() for places, part in zip(before, example.parts, strict=True)]
        yield "coverage" if example.task == "bridge" else "completeness", torch.stack(missed).max()
