"""What steering costs: a whole grid, sweeps of several sizes, one text, bfloat16, and each kind of rule."""

import time
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

import semlenia as sl
from compendium.lenia.steering.pairs import NEW
from compendium.study import Study, load
from semlenia.analysis import intervals

from .costs import cost
from .peers import OURS, paces, seconds
from .records import record
from .rivals import compare


def sweep(study: Study, loop_cells: int = 6) -> None:
    """The engine beside the paper's loop, one flat batch and the floor, in the geometry that shares fewest prefixes."""
    substrate, prompt, kernel = _task(study, "paper")
    sampling = study.settings.sampling.model_dump(exclude={"unsteered_seeds"})
    began = time.perf_counter()
    made = sl.sweep(substrate, prompt, kernel, **_cells(study), **sampling)
    record(study, pd.DataFrame([compare(substrate, kernel, made, time.perf_counter() - began, loop_cells)]), "sweep")


def sizes(study: Study, mu: int = 4, steps: int = 16, memory_gb: float = 0.25) -> None:
    """A small sweep, and the same with ten times the cells, with ten times the tokens, and in a tight memory budget."""
    task, span, rows = _task(study, "paper"), study.settings.grid.mu, []
    for name, more_cells, more_tokens, budget in [
        ("small", 1, 1, None),
        ("10× the cells", 10, 1, None),
        ("10× the tokens", 1, 10, None),
        (f"the same, in {memory_gb:g} GB", 1, 10, memory_gb),
    ]:
        options: dict[str, Any] = _cells(study) | {
            "mu": np.linspace(span.first, span.last, mu * more_cells),
            "memory_gb": budget,
        }
        work = partial(sl.sweep, *task, **options, max_new_tokens=steps * more_tokens, suppress_eos=True)
        rows.append({"sweep": name} | cost(work))
    record(study, pd.DataFrame(rows), "sizes")


def text(study: Study, rounds: int = 5, batches: tuple[int, ...] = (32, 128, 256)) -> None:
    """One text with the default steering, beside other programs with none, and llama.cpp's batches."""
    timed = paces(*_task(study, "whitened"), study.settings.sampling.max_new_tokens, rounds, batches)
    record(study, timed, "paces")
    single = timed.query("texts == 1").pivot_table("tokens_a_second", "round", "program")
    for name in single.columns.drop(OURS):
        print(f"Our pace over that of {name}: {intervals.mean(single[OURS] / single[name]):.2f}")


def precision(study: Study, rounds: int = 3) -> None:
    """The grid and one text, in float32 and in bfloat16 by turns."""
    model, task, rows = study.settings.substrates.first, study.settings.tasks.computer, []
    substrates = {dtype: load(model.model_copy(update={"dtype": dtype})) for dtype in ("float32", "bfloat16")}
    steps = study.settings.sampling.max_new_tokens
    for turn, (dtype, substrate) in product(range(rounds), substrates.items()):
        grid = partial(sl.sweep, substrate, task.prompt, substrate.kernel(task.words, "paper"), **_cells(study))
        one = partial(sl.generate, substrate, task.prompt, substrate.kernel(task.words), best_of=1, suppress_eos=True)
        one(max_new_tokens=2)  # packs the weights, and finds the vocabulary
        rows.append(("grid", turn, dtype, seconds(partial(grid, max_new_tokens=steps))))
        rows.append(("one text", turn, dtype, seconds(partial(one, max_new_tokens=steps))))
    record(study, timed := pd.DataFrame(rows, columns=["work", "round", "dtype", "seconds"]), "precision")
    for name, own in timed.pivot(index=["work", "round"], columns="dtype", values="seconds").groupby("work"):
        print(f"bfloat16's pace over float32's, {name}: {intervals.mean(own['float32'] / own['bfloat16']):.2f}")


def rules(study: Study, repeats: int = 5) -> None:
    """The dose rule against no steering, and a user's function against the built-in rule.

    Each has a new kernel, so the dose rule's time includes finding its vocabulary. The function is timed on the
    smallest model, where the rule is the largest share of the work.
    """
    substrate, steps, rows = load(study.settings.substrates.first), study.settings.sampling.max_new_tokens, []
    for prompt, words in [NEW[-1], *NEW[:repeats]]:
        write = partial(sl.generate, substrate, prompt, max_new_tokens=steps, suppress_eos=True)
        ways: dict[str, Any] = {"none": {"rule": "none"}, "dose": {"best_of": 1}, "best_of_8": {}}
        rows.append({name: seconds(partial(write, substrate.kernel(words), **own)) for name, own in ways.items()})
    dosed = pd.DataFrame(rows[1:])  # the first is a warm-up
    record(study, dosed, "dose-time")
    print(f"The dose rule over no steering: {intervals.mean(dosed['dose'] / dosed['none']):.2f}")
    print(f"The best of 8 over one text: {intervals.mean(dosed['best_of_8'] / dosed['dose']):.2f}")

    small = load(study.settings.rules.models[-1])
    task = small, "Running a small business means", small.kernel(["ocean", "wave", "tide", "sailor", "harbor"])
    options: dict[str, Any] = sl.suggest_grid(*task) | {
        "max_new_tokens": study.settings.rules.max_new_tokens // 2,
        "progress": False,
    }
    both: list[tuple[str, Any]] = [("built in", "lenia"), ("callable", _papers_rule)]
    turns = [(repeat, *one) for repeat in range(repeats) for one in both[:: -1 if repeat % 2 else 1]]
    timed = [(turn, name, seconds(partial(sl.sweep, *task, **options, rule=rule))) for turn, name, rule in turns]
    record(study, table := pd.DataFrame(timed, columns=["repeat", "rule", "seconds"]), "callable-time")
    taken = table.pivot(index="repeat", columns="rule", values="seconds")
    print(f"A function over the built-in rule: {intervals.mean(taken['callable'] / taken['built in']):.2f}")


def _papers_rule(u: Any, mu: Any, sigma: Any) -> Any:
    return np.where(u < mu - sigma * np.sqrt(2 * np.log(2)), 0, 2 * np.exp(-((u - mu) ** 2) / (2 * sigma**2)) - 1)


def _task(study: Study, geometry: Any) -> tuple[sl.Substrate, str, sl.Kernel]:
    substrate, task = load(study.settings.substrates.first), study.settings.tasks.computer
    return substrate, task.prompt, substrate.kernel(task.words, geometry)


def _cells(study: Study) -> dict[str, Any]:
    return study.settings.grid.axes() | {"alpha": study.settings.tasks.computer.alpha[0]}
