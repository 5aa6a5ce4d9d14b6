"""The corpus mix. The order follows from the seed alone, so a resumed run and each process can work it out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import numpy as np

from .examples import Example
from .settings import Training

Sources = Mapping[str, Sequence[Example]]
_SORTED = 64  # this many examples at a time are sorted by length, so that little of a batch is padding


def mixed(sources: Sources, mix: Mapping[str, float], settings: Training) -> Iterator[list[Example]]:
    """Batches without end. Each is from the source that is furthest behind its share."""
    shares = np.array([mix[name] for name in sources]) / sum(mix.values())
    streams = [
        _epochs(examples, settings, np.random.default_rng([settings.seed, number]))
        for number, examples in enumerate(sources.values())
    ]
    taken = np.zeros(len(streams))
    for total in count(1):
        source = (total * shares - taken).argmax()
        taken[source] += 1
        yield next(streams[source])


def packed(examples: Sequence[Example], tokens: int) -> list[list[Example]]:
    """Batches of about `tokens` tokens, padding included."""
    batches: list[list[Example]] = []
    for example in sorted(examples, key=lambda example: -len(example.ids)):
        if not batches or (len(batches[-1]) + 0.5) * len(batches[-1][0].ids) > tokens:
            batches.append([])
        batches[-1].append(example)
    return batches


def _epochs(examples: Sequence[Example], settings: Training, random: np.random.Generator) -> Iterator[list[Example]]:
    while True:
        order = random.permutation(len(examples))
        for some in np.array_split(order, -(-len(order) // _SORTED)):
            hidden = random.random(len(some)) < settings.hide_community
            drawn = [
                one.read_as(None) if hide and one.community and not (one.chains or one.task) else one
                for one, hide in zip((examples[index] for index in some), hidden, strict=True)
            ]
            batches = packed(drawn, settings.batch_tokens)
            yield from (batches[index] for index in random.permutation(len(batches)))
