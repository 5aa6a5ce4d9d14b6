"""The stored documents that have labels, and the evaluation sets that are drawn from them."""

import srt
from srt.data.synthetic import synthetic_documents

from ..runs import stored
from ..study import Study

TEST_SEED = 100  # of simulations; the corpus uses 0 to 2


def annotated(study: Study, source: str, split: str) -> list[srt.Document]:
    """One split of the `seed` corpus, or of the `synthetic` one."""
    return srt.read_documents(stored(study, "srt_corpus") / f"{source}-{split}.jsonl")


def signs(study: Study, split: str, only_contested: bool = False, count: int | None = None) -> list[srt.Document]:
    """The seed corpus's first `count` signs in context, or all of them. Each is followed by its neutral match."""
    found = [one for one in annotated(study, "seed", split) if one.triples][: count and 2 * count]
    return [one for one in found if not only_contested or (one.metapragmatics.r or 0) > 0]


def simulations(count: int, unseen: list[srt.Document]) -> list[srt.Document]:
    """New simulated texts, about signs that were never trained on."""
    return synthetic_documents(count, [one.id for one in unseen], seed=TEST_SEED)
