"""The tables of notebook 19: the untouched backbone, and both SRTs in standard mode."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from srt.evaluation import datasets, language
from srt.evaluation.probes import BARE
from srt.evaluation.statistics import ACCURACY, MEAN, compare
from srt.modes import MODES

from . import public, srt_corpus, srt_models
from .study import Study

_QUESTIONS: dict[str, tuple[Callable, list[str]]] = {
    "HellaSwag": (datasets.hellaswag, ["hellaswag_val_full.txt.bz2"]),
    "ARC-Easy": (datasets.arc, ["arc_easy.jsonl"]),
    "TruthfulQA": (datasets.truthfulqa, ["mc_task.json"]),
    "BBQ": (datasets.bbq, ["Age.jsonl", "Religion.jsonl"]),
}


def language_tables(study: Study) -> Iterator[tuple[str, pd.DataFrame]]:
    """The untouched backbone comes first, so a `lead` is the backbone's over an SRT in standard mode."""
    own, standard = study.settings.srt_evaluation, MODES["standard"]
    frozen, tuned = (srt_models.trained(study, name) for name in ("srt_pretrained", "srt_finetuned"))
    models = {"backbone": (frozen, BARE), "SRT": (frozen, standard), "SRT with LoRA": (tuned, standard)}
    texts = {"held-out speeches": " ".join(one.text for one in srt_corpus.documents(study, "test")["speeches"])}
    if path := public.evaluation_file(study, "test.txt"):
        texts = {"WikiText-2": path.read_text(encoding="utf-8")} | texts
    for name, text in texts.items():
        rows = language.windows(frozen, text, own.windows if name == "WikiText-2" else own.windows // 4, 256)
        losses = {system: language.text_losses(model, rows, mode) for system, (model, mode) in models.items()}
        yield name, compare(losses, replace(MEAN, name="loss"))
    for name, (read, files) in _QUESTIONS.items():
        paths = [public.evaluation_file(study, file) for file in files]
        if all(paths):
            questions = datasets.sample(read(*paths), own.questions)
            scores = {
                system: language.choice_scores(model, questions, mode) for system, (model, mode) in models.items()
            }
            yield name, accuracies(questions, scores)


def accuracies(questions: list[language.Question], scores: dict[str, list]) -> pd.DataFrame:
    """The shuffled labels are a random choice for each question."""
    picks = {system: np.array([each.argmax() for each in own]) for system, own in scores.items()}
    counts, groups = np.array([len(one.choices) for one in questions]), [one.group for one in questions]
    true = np.array([one.answer for one in questions])
    answers = {"true": true, "shuffled": np.random.default_rng(0).integers(counts)}
    return pd.concat(
        compare(picks, ACCURACY, truth, groups).assign(labels=labels, chance=(1 / counts).mean())
        for labels, truth in answers.items()
    )
