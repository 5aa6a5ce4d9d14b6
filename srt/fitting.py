"""From a user's corpus to a trained SRT, in one call."""

import os
import sys
import warnings
from typing import Any, Literal

import numpy as np
import pandas as pd
import torch
import transformers

from _semlenia_shared.files import Place
from _semlenia_shared.processes import processes

from .backbone import context_of, load_backbone
from .config import SRTConfig
from .data.corpus import Corpus, require_corpus
from .data.evidence import contexts, polarization_of
from .data.units import attributed, is_testable, prose, without_copies
from .model import SRT
from .training import Training, encode, train
from .training.check import auroc_check, bag_of_words, hold_out
from .training.communities import Lesson, community_gains, learn_communities, own_samples, temper
from .training.signs import learn_signs, sign_rows
from .training.states import read_states

MIN_TEXTS = 5
MIN_SIGNS = 100  # with fewer labels, r̂ stays untrained
RANK = 32
_PIECE, _PIECES = 128, 4  # tokens that are read at a time, and the most such pieces of one text
_EPOCHS, _FEWEST_STEPS, _MOST_STEPS = 3, 30, 500  # in the paper's form


def fit(
    corpus: Corpus,
    backbone: Any = "EleutherAI/pythia-14m",
    *,
    tokenizer: Any = None,
    steps: int | None = None,
    seed: int = 0,
    max_tokens: int = 700_000,
    form: Literal["tilt", "paper"] = "tilt",
    independent: bool = False,
    checkpoint: Place | None = None,
    progress: bool = True,
) -> SRT:
    """Train an SRT to read the corpus as each of its communities would. The backbone stays frozen.

    Some authors are held out. `model.config.check` says how well it tells their communities apart, beside a bag of
    words, and there is a warning if that is no better than chance. A large corpus also gives labels for r̂.

    Args:
        corpus: from `read_corpus`, best with an author column.
        backbone: a model's name or folder, or a loaded causal language model with its `tokenizer`.
        tokenizer: needed only with a loaded backbone.
        steps: of training. By default, two passes over the texts.
        seed: of the first weights, the order of the texts, and which are held out.
        max_tokens: the most that the backbone reads, which is what takes the time. They come from each author in turn.
        form: "paper" trains the paper's own modules on the language loss, with no check. It hardly learns communities.
        independent: as in `contested_signs`. With no authors and without this, there is no check.
        checkpoint: a folder for unfinished work. The same call resumes from it.
        progress: whether to show bars, and the result of the check.

    Returns:
        The trained `SRT`.
    """
    require_corpus(corpus)
    tested = is_testable(corpus, independent)
    texts = attributed(corpus, independent) if tested and form == "tilt" else prose(corpus)
    counts = texts.drop_duplicates(["text", "community"])["community"].value_counts()
    counts = counts.reindex(corpus.communities, fill_value=0)
    if counts.min() < MIN_TEXTS:
        raise ValueError(
            f"Too little data: the community {counts.idxmin()!r} has {counts.min()} different texts, "
            f"and each needs at least {MIN_TEXTS}."
        )
    settings = Training(steps=_MOST_STEPS if steps is None else steps, seed=seed)
    if form not in ("tilt", "paper") or max_tokens < 1000:
        raise ValueError("form must be 'tilt' or 'paper', and max_tokens at least 1,000.")
    if isinstance(backbone, str | os.PathLike):
        name, backbone = str(backbone), load_backbone(str(backbone), None, processes().device)
        tokenizer = tokenizer or transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    elif tokenizer is None:
        raise ValueError("With a loaded backbone, pass its tokenizer too.")
    with torch.random.fork_rng([]):
        torch.default_generator.manual_seed(seed)
        config = SRTConfig(communities=corpus.communities, tilt=RANK if form == "tilt" else None)
        model = SRT.from_backbone(backbone, tokenizer, config)
    if form == "paper":
        _fit_paper_form(model, Corpus(texts), settings, steps is None, checkpoint, progress)
        return model
    _fit_tilt(model, without_copies(texts), Lesson(steps, seed=seed), max_tokens, checkpoint, progress)
    check = model.config.check
    assert check
    if "author" not in corpus.to_frame():
        unknown = {} if tested else {"texts": 0, "auroc": None, "bag_of_words": None}
        check = check.model_copy(update={"authors": None} | unknown)
        model.config = model.config.model_copy(update={"check": check})
    if not check.learned:
        warnings.warn(str(check), stacklevel=2)
    elif progress:
        print(check, file=sys.stderr)
    return model


def _fit_tilt(
    model: SRT, texts: pd.DataFrame, lesson: Lesson, max_tokens: int, checkpoint: Place | None, progress: bool
) -> None:
    texts = texts.assign(held=hold_out(texts, lesson.seed)).sample(frac=1, random_state=lesson.seed)
    pieces = _pieces(model, texts, max_tokens)
    known, held = (pieces[pieces["held"] == side].reset_index() for side in (False, True))
    if empty := set(model.config.communities) - set(known["community"]):
        raise ValueError(f"Too little data: each text of {min(empty)!r} is a single token, or max_tokens is too few.")
    place = {name: number for number, name in enumerate(model.config.communities)}
    samples = own_samples(model.backbone, model.tokenizer, int(np.clip(len(known) // 16, 8, 192)))
    read, others = (read_states(model.backbone, ids, checkpoint, progress) for ids in (known["ids"].tolist(), samples))
    learn_communities(model, read, known["community"].map(place), others, lesson, progress)
    r = polarization_of(contexts(known))
    if len(r) >= MIN_SIGNS:
        learn_signs(model, read, sign_rows(model.tokenizer, known["text"], read, r.index), r)
    scores = []
    if len(held):
        unseen = read_states(model.backbone, held["ids"].tolist(), checkpoint, progress)
        sums = pd.DataFrame(community_gains(model, unseen)).assign(n=unseen.lengths - 1).groupby(held["index"]).sum()
        temper(model, unseen, held["community"].map(place))  # after the scores, which it must not have a say in
        known, held = (
            part.groupby("index").agg({"text": " ".join, "community": "first", "author": "first"})
            for part in (known, held)
        )
        scores = [sums.div(sums.pop("n"), axis=0).to_numpy(), bag_of_words(known, held["text"])]
    check = auroc_check(held["community"].map(place), held["author"], scores)
    model.config = model.config.model_copy(update={"check": check})


def _pieces(model: SRT, texts: pd.DataFrame, max_tokens: int) -> pd.DataFrame:
    """The starts of texts, from each community and author in turn, as pieces with their `ids`."""
    size, rows = int(min(_PIECE, context_of(model.backbone))), []
    texts = texts.assign(turn=texts.groupby(["community", "author"]).cumcount()).sort_values("turn", kind="stable")
    texts = texts.assign(turn=texts.groupby("community").cumcount()).sort_values("turn", kind="stable")
    for one in texts.itertuples():
        text = one.text[: 10 * size * _PIECES]
        encoded = model.tokenizer(text, return_offsets_mapping=True, split_special_tokens=True, verbose=False)
        for start in range(0, min(len(encoded["input_ids"]) - 1, size * _PIECES), size):
            ids, spans = (encoded[name][start : start + size] for name in ("input_ids", "offset_mapping"))
            rows.append((one.Index, ids, text[spans[0][0] : max(end for _, end in spans)]))
            max_tokens -= len(ids)
        if max_tokens <= 0:
            break
    pieces = pd.DataFrame(rows, columns=["index", "ids", "text"]).set_index("index")
    return pieces.join(texts.drop(columns="text")).rename_axis("index")


def _fit_paper_form(
    model: SRT, corpus: Corpus, settings: Training, by_size: bool, checkpoint: Place | None, progress: bool
) -> None:
    seed = settings.seed

    per_step, documents = settings.batches * settings.batch_tokens, corpus.to_documents()
    order = np.random.default_rng(seed).permutation(len(documents))
    sources = {}
    for name in corpus.communities:  # each gets an equal share, and only what the run can read is tokenized
        own = [documents[index] for index in order if documents[index].community == name]
        enough = np.searchsorted(np.cumsum([len(one.text) for one in own]), 10 * per_step * settings.steps)
        sources[name] = encode(model, own[: max(int(enough), 100)])
    if empty := [name for name, examples in sources.items() if not examples]:
        raise ValueError(f"Too little data: each text of {empty[0]!r} is a single token.")
    if by_size:
        tokens = sum(len(example.ids) for examples in sources.values() for example in examples)
        settings = Training(steps=min(max(_EPOCHS * tokens // per_step, _FEWEST_STEPS), _MOST_STEPS), seed=seed)
    train(model, sources, settings, checkpoint=checkpoint, progress=progress)
