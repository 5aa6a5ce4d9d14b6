"""Each method, with its one dial, on the library's engine. All get the dose rule's subject loop and its chooser."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import torch
from tqdm import tqdm

from semlenia.dose import choice
from semlenia.dose.rule import Dose
from semlenia.dose.vocabulary import concept_shares, lexicon
from semlenia.engine.calibration import probed, read_probe
from semlenia.engine.contest import Contest
from semlenia.engine.frontier import Frontier, Ints
from semlenia.engine.loops import Loops
from semlenia.engine.plan import Method, Plan, chooser, plan
from semlenia.engine.substrate import Prompt, Substrate
from semlenia.engine.traces import Traces

from .pairs import Pair

UNSTEERED = "no steering"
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
    sampling = {"max_new_tokens": steps, "temperature": temperature, "suppress_eos": True}
    rows = []
    with substrate.running():
        for number, pair in tqdm(pairs.items(), substrate.name, unit="pair"):
            writer = Writer(substrate, pair, sampling, subject_push, chat)
            for method, setting, texts in field:
                for seed in range(1000 * number, 1000 * number + texts):
                    labels = {"pair": number, "method": method, "setting": setting, "seed": seed}
                    rows.append(labels | writer.write(method, setting, seed))
    return pd.DataFrame(rows).assign(model=substrate.name.rsplit("/")[-1])


class Writer:
    """One prompt and concept, continued by any of the methods."""

    def __init__(
        self, substrate: Substrate, pair: Pair, sampling: dict[str, Any], subject_push: float, chat: bool
    ) -> None:
        self._substrate, self._sampling, self._subject_push = substrate, sampling, subject_push
        self._worded = partial(_ask, pair, chat)
        self._kernel = substrate.kernel(pair.words)
        self._prompt = substrate.encode(self._worded())
        self._chooser = chooser(substrate, self._kernel, None, self._prompt)
        self._lexicon = lexicon(substrate, [self._kernel])
        self._shares = concept_shares(substrate, self._kernel, Dose().concept).numpy()

    def write(self, method: str, setting: float, seed: int) -> dict[str, Any]:
        """One text: the best of eight, unless the method chooses nothing."""
        seeds = choice.seeds(seed, 1 if method in (UNSTEERED, SINGLE) else choice.BEST_OF)
        made, steps = self.plan(method, setting, seeds), self._sampling["max_new_tokens"]
        traces = Traces.empty(len(seeds), steps, len(made.loops))
        tree = Contest(self._substrate, self._prompt, made, traces, self._chooser)
        tree.wanted = np.ones((steps, 1))  # the concept, even if no loop pushes it
        tree.every = steps + 1 if method == AT_THE_END else choice.EVERY
        if method == NAMED:
            tree.frontier = partial(_Prompted, self._substrate.encode(self._worded(int(setting))))
        if method == GUIDED:
            tree.frontier = partial(_Guided, self._substrate.encode(self._worded(0)), setting)
        for _ in tree.grow():
            pass
        best = tree.scores()["score"].argmax()
        ids = traces.token_ids[best]
        row = {"text": self._substrate.decode(ids.tolist(), self._prompt[-1]), "token_ids": ids.tolist()}
        row["dose"] = (self._shares[ids] * self._lexicon.whole_in(ids)).mean()
        if method in (OURS, *CONTROLS):
            row["push"], row["subject_push"] = traces.signals[best, made.loops.wait :, :, -1].mean(0)
        return row

    def plan(self, method: str, setting: float, seeds: list[int]) -> Plan:
        """Linear steering's α is in units of the calibration's gain, so that it carries over between models."""

        def made(rule: Any = None, decay: bool | None = None, **dials: float) -> Plan:
            settings = self._sampling | dials | {"seed": seeds}
            return plan(self._substrate, self._kernel, None, Method(rule, decay), settings)

        usual = Dose()
        if method == UNSTEERED:
            return made("none")
        if method == OPEN:
            return made(Dose(usual.concept.cut(setting), usual.subject and usual.subject.cut(self._subject_push)))
        if method not in BASELINES:
            return made(strength=setting)
        loops = made().loops.each[1:]  # the subject's
        if method == DECAYING:
            needed = probed(self._kernel, *read_probe(self._substrate)).needed
            loops = made("linear", True, alpha=setting * needed).loops.each + loops
        if method == CALIBRATED:
            loops = made("lenia", strength=setting).loops.each + loops
        return replace(made(), loops=Loops(loops, wait=usual.wait))


class _Prompted(Frontier):
    """The model is `shown` another prompt than the loops read."""

    def __init__(self, shown: list[int], substrate: Substrate, prompt: list[int], length: int, *room: Any) -> None:
        super().__init__(substrate, shown, length - len(prompt) + len(shown), *room)


class _Guided(Frontier):
    """The scores move toward those that follow another prompt, by `weight` times their difference."""

    def __init__(self, shown: list[int], weight: float, *usual: Any) -> None:
        super().__init__(*usual)
        self._guide, self._weight = _Prompted(shown, *usual), weight

    @property
    def scores(self) -> torch.Tensor:
        return self.logits + self._weight * (self._guide.logits - self.logits)

    def extend(self, rows: Ints, tokens: Ints) -> Ints:
        self._guide.extend(rows, tokens)
        return super().extend(rows, tokens)


def _ask(pair: Pair, chat: bool, wording: int | None = None) -> Prompt:
    more = "" if wording is None else (_ASK if chat else _WORDINGS[wording]).format(", ".join(pair.words))
    if chat:
        return [{"role": "user", "content": f'Write a paragraph on this: "{pair.prompt}".{more}'}]
    return more + pair.prompt
