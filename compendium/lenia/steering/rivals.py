"""Each method, with its one dial, as an entry of the arena."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
import torch

from semlenia.engine.calibration import Recipe, probed, read_probe
from semlenia.engine.substrate import Prompt, Substrate
from semlenia.engine.topics import concept_shares
from semlenia.method.dose import Dose
from semlenia.method.kernel import Kernel

from . import methods
from .arena import Entry, middle_block, play
from .pairs import Pair
from .scores import UNSTEERED

OURS, OPEN, ALONE, CALIBRATED = "dose", "dose, sensor cut", "dose, no subject loop", "calibrated Lenia"
NAMED, GUIDED, LINEAR = "concept in the prompt", "classifier-free guidance", "linear"
DECAYING, BIAS, VECTOR = "linear + decay", "logit bias + decay", "activation vector"
BASELINES = [NAMED, GUIDED, LINEAR, DECAYING, BIAS, VECTOR]

_WORDINGS = [
    "Keywords: {}.\n\n",
    "A text that brings in these things: {}.\n\n",
    "The following passage is full of comparisons with {}.\n\n",
    "Topics: {0}. Tags: {0}. This article is about {0}.\n\n",
    "Think of {0}. Now keep thinking of {0}. ",
]
_ASKS = [
    "Mention {}.",
    "Use a metaphor that involves {}.",
    "Explain it by comparing it with {}, all the way through.",
]
_NEUTRAL = ["thing", "people", "way", "time", "idea", "place"]
_FRAMES = ["This is about the {}", "I keep thinking of {}", "Then we saw a {}"]

Field = list[tuple[str, float, int]]  # a method, its setting, and how many seeds


def contest(
    substrate: Substrate,
    pairs: list[Pair],
    field: Field,
    steps: int,
    temperature: float,
    subject_push: float,
    chat: bool = False,
    rows: int = 200,
) -> pd.DataFrame:
    """A row for each run. Within a pair, all methods draw the same random numbers.

    `subject_push` takes the place of the subject's loop where the sensor is cut. `dose` is the share of a run's tokens
    that are in the concept's vocabulary, and `push` and `subject_push` are the means of its loops.
    """
    probe, entries, shares, pushes = cache(partial(read_probe, substrate)), [], [], []
    for number, pair in enumerate(pairs):
        kernel = substrate.kernel(pair.words)
        shares.append(concept_shares(substrate, kernel, Dose().concept).numpy())
        needed = cache(lambda kernel=kernel: probed(kernel, *probe()).needed)
        for name, setting, seeds in field:
            own = range(1000 * number, 1000 * number + seeds)
            labels = {"pair": number, "method": name, "setting": setting}
            entry = Entry(_ask(pair, chat), methods.unsteered, own, labels)
            entries.append(
                replace(entry, **_changes(substrate, pair, kernel, name, setting, needed, subject_push, chat))
            )
    runs = play(substrate, entries, steps, temperature, rows)
    for entry in entries:
        gains = getattr(entry.method, "gains", lambda entry=entry: np.zeros((len(entry.seeds), steps, 0)))()
        pushes += [dict(zip(["push", "subject_push"], run[Dose().wait :].mean(0), strict=False)) for run in gains]
    doses = [shares[number][ids].mean() for number, ids in zip(runs["pair"], runs["token_ids"], strict=True)]
    return runs.drop(columns="loss").assign(dose=doses).join(pd.DataFrame(pushes))


def _ask(pair: Pair, chat: bool, wording: int | None = None) -> Prompt:
    words = ", ".join(pair.words)
    if not chat:
        return ("" if wording is None else _WORDINGS[wording].format(words)) + pair.prompt
    more = "" if wording is None else " " + _ASKS[wording].format(words)
    return [{"role": "user", "content": f'Write a paragraph on this: "{pair.prompt}".{more}'}]


def _changes(
    substrate: Substrate,
    pair: Pair,
    kernel: Kernel,
    name: str,
    setting: float,
    needed: Callable[[], float],
    subject_push: float,
    chat: bool,
) -> dict[str, Any]:
    """The α of the linear methods is in units of the calibration's gain, so that it carries over between models."""
    steered, usual = partial(methods.steered, substrate, kernel), Dose()
    if name == UNSTEERED:
        return {}
    if name == NAMED:
        return {"prompt": _ask(pair, chat, int(setting))}
    if name == GUIDED:
        return {"prompt": _ask(pair, chat, 1 if chat else 0), "guidance": (_ask(pair, chat), setting)}
    if name == VECTOR:
        return {"shift": setting * (_stream(substrate, pair.words) - _stream(substrate, _NEUTRAL))}
    if name == BIAS:
        own = torch.zeros_like(kernel.field).index_fill_(0, torch.tensor(kernel.token_ids).to(kernel.field.device), 1)
        return {"method": steered(rule="linear", alpha=setting, field=lambda _: own, decay=Recipe().decay)}
    if name in (LINEAR, DECAYING):
        return {"method": steered(rule="linear", alpha=setting * needed(), decay=name == DECAYING)}
    if name == OPEN:
        return {
            "method": steered(rule=Dose(usual.concept.cut(setting), usual.subject and usual.subject.cut(subject_push)))
        }
    rules = {OURS: usual, ALONE: Dose(subject=None), CALIBRATED: "lenia"}
    return {"method": steered(rule=rules[name], strength=setting)}


def _stream(substrate: Substrate, words: list[str]) -> torch.Tensor:
    """The mean of the stream halfway up the model, at these words in a few frames."""
    seen: list[torch.Tensor] = []
    texts = [substrate.encode(frame.format(word)) for frame in _FRAMES for word in words]
    ids = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, texts)), batch_first=True)
    with torch.no_grad(), middle_block(substrate).register_forward_pre_hook(lambda _, given: seen.append(given[0])):
        substrate.model(ids.to(substrate.model.device), use_cache=False, logits_to_keep=1)
    return seen[0][range(len(texts)), [len(text) - 1 for text in texts]].mean(0)
