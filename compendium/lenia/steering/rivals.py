"""Each method, with its one dial, as an entry of the arena. All get the dose rule's subject loop and its chooser."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from semlenia.engine import plan
from semlenia.engine.calibration import probed, read_probe
from semlenia.engine.loops import Loops
from semlenia.engine.substrate import Prompt, Substrate
from semlenia.engine.topics import concept_shares, lexicon
from semlenia.method import choice
from semlenia.method.dose import Dose
from semlenia.method.kernel import Kernel

from .arena import Entry, loops, play
from .pairs import Pair
from .scores import UNSTEERED

OURS, OPEN, AT_THE_END, SINGLE = "dose", "dose, sensor cut", "dose, chosen at the end", "dose, one text"
CALIBRATED, DECAYING = "calibrated Lenia", "linear + decay"
NAMED, GUIDED = "concept in the prompt", "classifier-free guidance"
BASELINES, CONTROLS = [CALIBRATED, DECAYING, GUIDED, NAMED], [OPEN, AT_THE_END, SINGLE]

_WORDINGS = ["Keywords: {}.\n\n", "Topics: {0}. Tags: {0}. This article is about {0}.\n\n"]
_ASK = " Explain it by comparing it with {}, all the way through."

Field = list[tuple[str, float, int]]  # a method, its setting, and how many texts


def contest(
    substrate: Substrate,
    pairs: dict[int, Pair],
    field: Field,
    steps: int,
    temperature: float,
    subject_push: float,
    chat: bool = False,
) -> pd.DataFrame:
    """A row for each text. The methods of one pair draw the same random numbers, and no other pair draws those.

    `subject_push` takes the place of the subject's loop where the sensor is cut. `dose` is the share of a text's tokens
    that are words of the concept's vocabulary, as its loop counts them. `push` and `subject_push` are the loops' means.
    """
    probe, entries, meters = cache(partial(read_probe, substrate)), [], {}
    for number, pair in pairs.items():
        kernel, prompt = substrate.kernel(pair.words), _ask(pair, chat)
        meters[number] = _meter(substrate, kernel)
        needed = cache(lambda kernel=kernel: probed(kernel, *probe()).needed)
        chooser = plan.chooser(substrate, kernel, None, substrate.encode(prompt))
        for name, setting, texts in field:
            labels = {"pair": number, "method": name, "setting": setting}
            seeds = range(1000 * number, 1000 * number + texts)
            entry = Entry(prompt, None, seeds, labels, every=steps + 1 if name == AT_THE_END else choice.EVERY)
            entry = replace(entry, **_changes(substrate, pair, kernel, name, setting, needed, subject_push, chat))
            chosen = [replace(entry, seeds=choice.seeds(seed, choice.BEST_OF), chooser=chooser) for seed in seeds]
            entries += [entry] if name in (UNSTEERED, SINGLE) else chosen
    runs = play(substrate, entries, steps, temperature)
    doses = [meters[number](ids) for number, ids in zip(runs["pair"], runs["token_ids"], strict=True)]
    names = ["push", "subject_push"]
    pushes = pd.DataFrame([dict(zip(names, own, strict=False)) for own in runs["gains"]], columns=names)
    dosed = runs["method"].isin([OURS, *CONTROLS])
    return runs.drop(columns=["loss", "gains"]).assign(dose=doses).join(pushes[dosed])


def _meter(substrate: Substrate, kernel: Kernel) -> Callable[[list[int]], float]:
    """The dose of a text, from its token ids."""
    words, shares = lexicon(substrate, [kernel]), concept_shares(substrate, kernel, Dose().concept).numpy()
    return lambda ids: float((shares[ids] * words.whole_in(np.array(ids))).mean())


def _ask(pair: Pair, chat: bool, wording: int | None = None) -> Prompt:
    more = "" if wording is None else (_ASK if chat else _WORDINGS[wording]).format(", ".join(pair.words))
    if chat:
        return [{"role": "user", "content": f'Write a paragraph on this: "{pair.prompt}".{more}'}]
    return more + pair.prompt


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
    """Linear steering's α is in units of the calibration's gain, so that it carries over between models."""
    made, usual = partial(loops, substrate, kernel), Dose()

    def with_subject(*own: Loops) -> dict[str, Any]:
        return {"loops": Loops([*(one.each[0] for one in own), made().each[1]], wait=usual.wait)}

    if name == NAMED:
        return with_subject() | {"shown": _ask(pair, chat, int(setting))}
    if name == GUIDED:
        return with_subject() | {"guidance": (_ask(pair, chat, 0), setting)}
    if name == DECAYING:
        return with_subject(made(rule="linear", alpha=setting * needed(), decay=True))
    if name == CALIBRATED:
        return with_subject(made(rule="lenia", strength=setting))
    if name == OPEN:
        return {"loops": made(rule=Dose(usual.concept.cut(setting), usual.subject and usual.subject.cut(subject_push)))}
    return {} if name == UNSTEERED else {"loops": made(strength=setting)}
