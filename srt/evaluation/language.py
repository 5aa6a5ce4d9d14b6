"""Axis 5: is the language model as good as it was?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from _semlenia_shared.progress import bar

from ..model import SRT, reading
from ..model.backbone import padded
from ..model.modes import Mode
from .answers import SHUFFLES, answers

_QUESTIONS = 8  # at a time


class Question(NamedTuple):
    context: str
    choices: list[str]
    answer: int
    group: str


def windows(model: SRT, text: str, count: int, tokens: int, seed: int = 0) -> torch.Tensor:
    """Up to `count` random stretches of the text, which do not overlap."""
    ids = torch.tensor(model.tokenizer.encode(text, verbose=False))
    tokens = min(tokens, len(ids))
    every = ids[: len(ids) // tokens * tokens].view(-1, tokens)
    return every[np.random.default_rng(seed).permutation(len(every))[:count]]


def text_losses(model: SRT, rows: torch.Tensor, mode: Mode) -> NDArray:
    """Each row's mean loss in nats, with the community inferred."""
    with reading(model):
        each = bar(rows[:, None].to(model.backbone.device), "reading")
        return np.array([model(row, mode=mode, labels=row).loss.item() for row in each])


def choice_scores(model: SRT, questions: Sequence[Question], mode: Mode) -> list[NDArray]:
    """The log-probability of each choice after its context, for each of its characters."""
    order = sorted(range(len(questions)), key=lambda index: len(questions[index].context))
    found: dict[int, NDArray] = {}
    with reading(model):
        for start in bar(range(0, len(order), _QUESTIONS), "answering"):
            batch = order[start : start + _QUESTIONS]
            found |= dict(zip(batch, _scores(model, [questions[index] for index in batch], mode), strict=True))
    return [found[index] for index in range(len(questions))]


def _scores(model: SRT, questions: list[Question], mode: Mode) -> list[NDArray]:
    """A context is read once, and its cache is copied for each choice."""
    choices = [f" {choice}" for question in questions for choice in question.choices]
    counts = torch.tensor([len(question.choices) for question in questions])
    contexts = padded(model.tokenizer([question.context for question in questions])["input_ids"], "left")
    start = model(*contexts, mode=mode, use_cache=True, logits_to_keep=1)
    device = start.logits.device
    rows = torch.arange(len(questions)).repeat_interleave(counts).to(device)
    start.cache.reorder_cache(rows)
    ids, mask = padded(model.tokenizer(choices, add_special_tokens=False)["input_ids"])
    rest = model(ids, mask, mode=mode, cache=start.cache).logits[:, :-1]
    logits = torch.cat([start.logits[rows], rest], 1).float()
    log_p = (logits.gather(2, ids[..., None].to(device))[..., 0] - logits.logsumexp(2)).cpu()
    scores = (log_p * mask).sum(1) / torch.tensor([len(choice) for choice in choices])
    return [part.numpy() for part in scores.split(counts.tolist())]


def accuracies(questions: list[Question], scores: dict[str, list]) -> pd.DataFrame:
    """Each system's accuracy, from its `choice_scores`. The shuffled labels are a random choice for each question."""
    picks = {system: np.array([each.argmax() for each in own]) for system, own in scores.items()}
    counts, groups = np.array([len(one.choices) for one in questions]), [one.group for one in questions]
    true = np.array([one.answer for one in questions])
    random = np.random.default_rng(0)
    truths = [("true", true), *(("shuffled", random.integers(counts)) for _ in range(SHUFFLES))]
    return pd.concat(
        answers(picks, "accuracy", truth, groups).assign(labels=labels, chance=(1 / counts).mean())
        for labels, truth in truths
    )
