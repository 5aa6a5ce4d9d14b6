"""One text, piece by piece as it is written."""

from collections.abc import Generator, Iterator
from dataclasses import fields
from typing import Any

import numpy as np

from ..method.spelling import Speller
from .plan import Kernels, Method, Plan, plan
from .provenance import describe
from .request import require_numbers
from .results import Run, Sweep
from .substrate import Prompt, Substrate, prepared
from .sweeps import require_room
from .table import table
from .traces import Traces
from .tree import Tree


def stream(substrate: Substrate, prompt: Prompt, kernel: Kernels = None, **options: Any) -> Generator[str, None, Run]:
    """Continue `prompt`, and give the text as it comes. Between two pieces the model is as you left it.

    Args:
        substrate, prompt, kernel: as in `generate`.
        options: any of `generate`'s.

    Returns:
        A generator of pieces, which join to `generate`'s text and never split a character. Its value at the end, as
        `yield from` gives it, is the `Run`.
    """
    ids, avoid = substrate.encode(prompt, options.pop("template", None)), options.pop("avoid", None)
    method = Method(**{part.name: options.pop(part.name) for part in fields(Method) if part.name in options})
    require_numbers(options)
    made = plan(substrate, kernel, avoid, method, options)
    require_room(substrate, len(ids), made.request.max_new_tokens)
    return _pieces(substrate, made, {"prompt": prompt, "prompt_ids": ids})


def _pieces(substrate: Substrate, made: Plan, about: dict[str, Any]) -> Generator[str, None, Run]:
    ids, traces = about["prompt_ids"], Traces.empty(1, made.request.max_new_tokens, len(made.loops))
    steps = Tree(substrate, ids, made, 2.0**50, traces, np.ones(1, bool)).grow()

    def tokens() -> Iterator[int]:
        forwards = prepared(substrate.model)
        while True:
            with substrate.running(forwards):
                if next(steps, True):
                    return
            yield int(traces.token_ids[0, traces.length[0] - 1])

    yield from filter(None, Speller(substrate.tokenizer, special=False).follow(tokens(), ids[-1]))
    return Sweep(
        table(substrate.tokenizer, made.cells, traces, ids[-1:]), describe(substrate) | made.about | about
    ).run()
