"""One text: whole from `generate`, or piece by piece from `stream`."""

import math
import time
from collections.abc import Generator, Iterator, Mapping
from dataclasses import fields, replace
from numbers import Integral
from typing import Any

import numpy as np

from ..dose.choice import BEST_OF, seeds
from ..dose.rule import Rule
from ..method.decay import Stress
from ..method.schedule import Schedule
from ..method.senses import Field, Potential
from ..method.spelling import Speller
from .contest import Contest
from .plan import Kernels, Method, chooser, plan
from .provenance import describe
from .request import require_numbers
from .results import Run, Sweep
from .substrate import Prompt, Substrate, prepared
from .sweeps import are_several, require_room
from .table import table
from .traces import Traces
from .tree import Tree

MAX_BEST_OF = 256


def generate(
    substrate: Substrate,
    prompt: Prompt,
    kernel: Kernels = None,
    *,
    avoid: Kernels = None,
    mu: float | None = None,
    sigma: float | None = None,
    alpha: float | None = None,
    best_of: int | None = None,
    seed: int = 42,
    max_new_tokens: int = 80,
    temperature: float = 0.8,
    top_k: int | None = None,
    top_p: float | None = None,
    rule: Rule | None = None,
    decay: bool | Stress | None = None,
    potential: Potential | None = None,
    field: Field | None = None,
    schedule: Schedule | None = None,
    strength: float | None = None,
    template: Mapping[str, Any] | None = None,
    suppress_eos: bool = False,
    device_noise: bool = False,
) -> Run:
    """Continue `prompt`. With `best_of=1`, this is a sweep of one cell.

    Args:
        substrate, prompt, kernel: the model, the text or chat to continue, and the concept or a list of them.
        avoid: concepts to keep the text away from.
        mu, sigma, alpha: where the pull is strongest, how wide its band is, and how hard it pulls. With none of them,
            the rule is "dose". With some, the others are calibrated.
        best_of: how many texts to write side by side. Every 8 tokens, the worse ones go on from the best quarter.
            By default 8 under the dose rule, and 1 under any other.
        seed, max_new_tokens, temperature, top_k, top_p: how the text is drawn. A temperature of 0 is greedy.
        rule, decay, potential, field, schedule, strength, template, suppress_eos, device_noise: as in `sweep`.

    Returns:
        A `Run`: the `text`, its tokens, and the potential and the force at each. Its `candidates` has the
        others, with their scores.
    """
    writer = _Writer(**locals())
    with substrate.running():
        for _ in writer.tree.grow():
            pass
    return writer.run()


def stream(substrate: Substrate, prompt: Prompt, kernel: Kernels = None, **options: Any) -> Generator[str, None, Run]:
    """Continue `prompt`, and give the text as it comes. Between two pieces the model is as you left it.

    Args:
        substrate, prompt, kernel: as in `generate`.
        options: any of `generate`'s. A token comes once all `best_of` texts have it, so they come in bursts.

    Returns:
        A generator of pieces, which join to `generate`'s text and never split a character. Its value at the end, as
        `yield from` gives it, is the `Run`.
    """
    return _Writer(substrate, prompt, kernel, **options).pieces()


class _Writer:
    def __init__(self, substrate: Substrate, prompt: Prompt, kernel: Kernels, **options: Any) -> None:
        if are_several(prompt):
            raise TypeError("Give one prompt at a time: `sweep` takes a list of them.")
        ids, avoid = substrate.encode(prompt, options.pop("template", None)), options.pop("avoid", None)
        method = Method(**{part.name: options.pop(part.name) for part in fields(Method) if part.name in options})
        if (count := options.pop("best_of", None)) is not None and not (_is_whole(count) and 0 < count <= MAX_BEST_OF):
            raise ValueError(f"best_of must be a whole number from 1 to {MAX_BEST_OF}, not {count!r}.")
        require_numbers(options)
        made = plan(substrate, kernel, avoid, method, options)
        request, count = made.request, int(count or (BEST_OF if made.request.rule == "dose" else 1))
        require_room(substrate, len(ids), request.max_new_tokens)
        self._about: dict[str, Any] = describe(substrate) | made.about | {"prompt": prompt, "prompt_ids": ids}
        self._substrate, self._cells, self._began = substrate, made.cells, time.perf_counter()
        self._traces = Traces.empty(count, request.max_new_tokens, len(made.loops))
        self.tree = Tree(substrate, ids, made, math.inf, self._traces, np.ones(count, bool))
        if count > 1:
            self._about["settings"] = self._about["settings"] | {"best_of": count}
            made = plan(substrate, kernel, avoid, method, options | {"seed": seeds(request.seed[0], count)})
            self.tree = Contest(substrate, ids, made, self._traces, chooser(substrate, kernel, avoid, ids))

    def run(self) -> Run:
        traces, count = self._traces, len(self._traces.length)
        cells = self._cells.loc[[0] * count].reset_index(drop=True)
        cells = table(self._substrate.tokenizer, cells, traces, self._about["prompt_ids"][-1:] * count)
        about = self._about | {"seconds": round(time.perf_counter() - self._began, 3), "prefixes": self.tree.evaluated}
        if not isinstance(self.tree, Contest):
            return Sweep(cells, about).run()
        ranked = cells[["text"]].join(self.tree.scores()).sort_values("score", ascending=False, kind="stable")
        best = Sweep(cells.loc[ranked.index[:1]], about).run()
        return replace(best, candidates=ranked.drop_duplicates("text", ignore_index=True))

    def pieces(self) -> Generator[str, None, Run]:
        speller, done = Speller(self._substrate.tokenizer, special=False), list[Run]()
        yield from filter(None, speller.follow(self._tokens(done), self._about["prompt_ids"][-1]))
        return done[0]

    def _tokens(self, done: list[Run]) -> Iterator[int]:
        """Those that all texts share, as soon as they do, and at the end the rest of the best."""
        steps, forwards, given, ids = self.tree.grow(), prepared(self._substrate.model), 0, self._traces.token_ids
        while True:
            with self._substrate.running(forwards):
                if next(steps, True):
                    break
            while given < self._traces.length.min() and (ids[:, given] == ids[0, given]).all():
                yield int(ids[0, given])
                given += 1
        done.append(self.run())
        yield from done[0].token_ids[given:]


def _is_whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)
