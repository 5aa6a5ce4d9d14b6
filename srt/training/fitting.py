"""From a user's corpus to a trained SRT, in one call."""

import os
import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import torch
import transformers

from _semlenia_shared.files import Place
from _semlenia_shared.models.layers import context_of
from _semlenia_shared.models.loading import load_model
from _semlenia_shared.models.processes import processes

from ..corpus.reading import Corpus, require_corpus
from ..corpus.units import attributed, is_testable, prose, without_copies
from ..data.baseline import bag_of_words
from ..model import SRT
from ..model.alerts import calibrate
from ..model.config import Check, SRTConfig
from ..model.likelihood import losses_by_community
from . import Training, anchors, own_samples, teach_r_hat, train
from .check import auroc_check, folds_of
from .examples import Example, spoken

MIN_TEXTS = 5
_PIECE, _PIECES = 128, 4  # tokens that are read at a time, and the most such pieces of one text
_BATCH_TOKENS, _FEWEST_STEPS, _MOST_STEPS = 512, 10, 200
_SCORED_TOKENS = 60_000  # in each fold of the check


def fit(
    corpus: Corpus,
    backbone: Any = "EleutherAI/pythia-14m",
    *,
    tokenizer: Any = None,
    steps: int | None = None,
    seed: int = 0,
    max_tokens: int = 700_000,
    independent: bool = False,
    checkpoint: Place | None = None,
    progress: bool = True,
) -> SRT:
    """Train an SRT to read the corpus as each of its communities would. The backbone stays frozen.

    The model learns from every author. To check it, the same training is done three times more, each without a third
    of the authors. `model.config.check` says how well those tell the missing authors' communities apart, beside a bag
    of words, and there is a warning if that is no better than chance. r̂ is then taught by `teach_r_hat`,
    from English passages that come with the package.

    Args:
        corpus: from `read_corpus`, best with an author column.
        backbone: a model's name or folder, or a loaded causal language model with its `tokenizer`.
        tokenizer: needed only with a loaded backbone.
        steps: of training. By default, one pass over the texts, in 10 to 200 steps.
        seed: of the first weights, the order of the texts, and the folds.
        max_tokens: the most to learn from. They come from each author in turn.
        independent: as in `contested_signs`. With no authors and without this, there is no check.
        checkpoint: a folder for unfinished work. The same call resumes from it.
        progress: whether to show bars, and the result of the check.

    Returns:
        The trained `SRT`.
    """
    require_corpus(corpus)
    tested = is_testable(corpus, independent)
    texts = attributed(corpus, independent) if tested else prose(corpus)
    counts = texts.drop_duplicates(["text", "community"])["community"].value_counts()
    counts = counts.reindex(corpus.communities, fill_value=0)
    if counts.min() < MIN_TEXTS:
        raise ValueError(
            f"Too little data: the community {counts.idxmin()!r} has {counts.min()} different texts, "
            f"and each needs at least {MIN_TEXTS}."
        )
    settings = Training(steps=_MOST_STEPS if steps is None else steps, batch_tokens=_BATCH_TOKENS, seed=seed)
    if max_tokens < 1000:
        raise ValueError("max_tokens must be at least 1,000.")
    if isinstance(backbone, str | os.PathLike):
        name, backbone = str(backbone), load_model(str(backbone), "float32", processes().device, None, None)
        tokenizer = tokenizer or transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    elif tokenizer is None:
        raise ValueError("With a loaded backbone, pass its tokenizer too.")
    texts = _within(tokenizer, without_copies(texts).sample(frac=1, random_state=seed), max_tokens)
    if empty := set(corpus.communities) - set(texts["community"]):
        raise ValueError(f"Too little data: each text of {min(empty)!r} is a single token, or max_tokens is too few.")
    if steps is None:
        needed = texts["ids"].map(len).sum() // (settings.batches * _BATCH_TOKENS)
        settings = settings.model_copy(update={"steps": int(np.clip(needed, _FEWEST_STEPS, _MOST_STEPS))})
    ordinary = anchors(own_samples(backbone, tokenizer, int(np.clip(len(texts) // 16, 8, 192))))

    def trained(known: pd.DataFrame) -> SRT:
        with torch.random.fork_rng([]):
            torch.default_generator.manual_seed(seed)
            model = SRT.from_backbone(backbone, tokenizer, SRTConfig(communities=corpus.communities))
        try:
            _learn(model, known, ordinary, settings, checkpoint, progress)
        except BaseException:
            model.detach()
            raise
        return model

    check = _checked(trained, texts.assign(fold=folds_of(texts, seed) if tested else -1), progress)
    if "author" not in corpus.to_frame():
        check = check.model_copy(update={"authors": None, "texts": check.texts or len(texts) * tested})
    model = trained(texts)
    model.config = model.config.model_copy(update={"check": check})
    teach_r_hat(model, progress=progress)
    if model.shows("r"):
        calibrate(model, progress=progress)
    if not check.learned:
        warnings.warn(str(check), stacklevel=2)
    elif progress:
        print(check, file=sys.stderr)
    return model


def _learn(
    model: SRT,
    texts: pd.DataFrame,
    ordinary: list[Example],
    settings: Training,
    checkpoint: Place | None,
    progress: bool,
) -> None:
    """Each community gets the same share of the batches, and ordinary text an eighth of all."""
    sources = {f"of {name}": spoken(model, own) for name, own in texts.groupby("community")}
    mix = dict.fromkeys(sources, 7 / len(sources)) | {"ordinary": 1}
    train(model, sources | {"ordinary": ordinary}, settings, mix=mix, checkpoint=checkpoint, progress=progress)


def _checked(trained: Callable[[pd.DataFrame], SRT], texts: pd.DataFrame, progress: bool) -> Check:
    """Score each fold's texts with a model, and a bag of words, that never saw its authors."""
    parts, ours, theirs = [], [], []
    for fold, held in texts[texts["fold"] >= 0].groupby("fold"):
        known = texts[texts["fold"] != fold]
        model, held = trained(known), held[held["ids"].map(len).cumsum() <= _SCORED_TOKENS]
        ids = [own[: int(min(len(own), context_of(model.backbone)))] for own in held["ids"]]
        ours.append(-losses_by_community(model, ids, sorted(model.config.communities), progress=progress))
        theirs.append(bag_of_words(known, held["text"]))
        parts.append(held.assign(label=held["community"].map(sorted(model.config.communities).index)))
        model.detach()
    if not parts:
        return Check(texts=0, authors=0, auroc=None, bag_of_words=None)
    return auroc_check(pd.concat(parts), np.concatenate(ours), np.concatenate(theirs))


def _within(tokenizer: Any, texts: pd.DataFrame, max_tokens: int) -> pd.DataFrame:
    """The starts of texts, with their `ids`, from each community and author in turn."""
    texts = texts.assign(turn=texts.groupby(["community", "author"]).cumcount()).sort_values("turn", kind="stable")
    texts = texts.assign(turn=texts.groupby("community").cumcount()).sort_values("turn", kind="stable")
    rows, longest = [], _PIECE * _PIECES
    for index, text in texts["text"].items():
        encoded = tokenizer(text[: 10 * longest], return_offsets_mapping=True, split_special_tokens=True, verbose=False)
        ids, spans = (encoded[name][:longest] for name in ("input_ids", "offset_mapping"))
        if len(ids) > 1:
            rows.append((index, ids, text[: max(end for _, end in spans)]))
        if (max_tokens := max_tokens - len(ids)) <= 0:
            break
    return pd.DataFrame(rows, columns=["index", "ids", "text"]).set_index("index").join(texts.drop(columns="text"))
