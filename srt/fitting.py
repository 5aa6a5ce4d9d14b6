"""From a user's corpus to a trained SRT, in one call."""

import os
from typing import Any

import numpy as np
import torch
import transformers
from accelerate import PartialState

from .backbone import load_backbone
from .common.files import Place
from .config import SRTConfig
from .data.corpus import Corpus, require_corpus
from .model import SRT
from .training import Training, encode, train

MIN_TEXTS = 5
_EPOCHS, _FEWEST_STEPS, _MOST_STEPS = 3, 30, 500


def fit(
    corpus: Corpus,
    backbone: Any = "EleutherAI/pythia-14m",
    *,
    tokenizer: Any = None,
    steps: int | None = None,
    seed: int = 0,
    checkpoint: Place | None = None,
    progress: bool = True,
) -> SRT:
    """Train an SRT to read the corpus as each of its communities would. The backbone stays frozen.

    A corpus has no labels for r̂, basins or chains, so those stay untrained: `srt.training` takes annotated documents.

    Args:
        corpus: from `read_corpus`.
        backbone: a model's name or folder, or a loaded causal language model with its `tokenizer`.
        tokenizer: needed only with a loaded backbone.
        steps: by default three passes over the corpus, within 30 to 500 steps of about 400 tokens.
        seed: of the first weights and the order of the texts.
        checkpoint: a folder for unfinished work. The same call resumes from it.
        progress: whether to show a bar.

    Returns:
        The trained `SRT`.
    """
    require_corpus(corpus)
    counts = corpus.to_frame().drop_duplicates(["text", "community"])["community"].value_counts()
    if counts.min() < MIN_TEXTS:
        raise ValueError(
            f"Too little data: the community {counts.idxmin()!r} has {counts.min()} different texts, "
            f"and each needs at least {MIN_TEXTS}."
        )
    settings = Training(steps=_MOST_STEPS if steps is None else steps, seed=seed)
    if isinstance(backbone, str | os.PathLike):
        name, backbone = str(backbone), load_backbone(str(backbone), None, PartialState().device)
        tokenizer = tokenizer or transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    elif tokenizer is None:
        raise ValueError("With a loaded backbone, pass its tokenizer too.")
    with torch.random.fork_rng([]):
        torch.default_generator.manual_seed(seed)
        model = SRT.from_backbone(backbone, tokenizer, SRTConfig(communities=corpus.communities))

    per_step, documents = settings.batches * settings.batch_tokens, corpus.to_documents()
    order = np.random.default_rng(seed).permutation(len(documents))
    sources = {}
    for name in corpus.communities:  # each gets an equal share, and only what the run can read is tokenized
        own = [documents[index] for index in order if documents[index].community == name]
        enough = np.searchsorted(np.cumsum([len(one.text) for one in own]), 10 * per_step * settings.steps)
        sources[name] = encode(model, own[: max(int(enough), 100)])
    if empty := [name for name, examples in sources.items() if not examples]:
        raise ValueError(f"Too little data: each text of {empty[0]!r} is a single token.")
    if steps is None:
        tokens = sum(len(example.ids) for examples in sources.values() for example in examples)
        settings = Training(steps=min(max(_EPOCHS * tokens // per_step, _FEWEST_STEPS), _MOST_STEPS), seed=seed)
    train(model, sources, settings, checkpoint=checkpoint, progress=progress)
    return model
