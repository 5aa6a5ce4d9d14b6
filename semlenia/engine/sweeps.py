"""`sweep`: from a request to a result, with progress and checkpoints."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from tqdm import tqdm

from _semlenia_shared.files import Place, fingerprint
from _semlenia_shared.marks import Code, weights_mark
from _semlenia_shared.models.loading import free_on_gpu

from ..dose.rule import Rule
from ..method.decay import Stress
from ..method.schedule import Schedule
from ..method.senses import Field, Potential
from .plan import Kernels, Method, Plan, plan
from .provenance import describe
from .request import paired
from .results import Sweep
from .spread import Team
from .substrate import Prompt, Substrate
from .table import table
from .traces import Traces
from .tree import Tree

Numbers = float | Sequence[float] | NDArray[Any]

CHECKPOINT_SECONDS = 10.0
_CPU_BUDGET_GB = 2.0
_CODE = Code(*(Path(__file__).parents[1] / folder for folder in ("dose", "engine", "method")))
_SHARED = ("revision", "dtype", "prompt_ids", "loops", "settings")  # by all processes of one sweep


def sweep(
    substrate: Substrate,
    prompt: Prompt | Sequence[Prompt],
    kernel: Kernels = None,
    *,
    avoid: Kernels = None,
    mu: Numbers | None = None,
    sigma: Numbers | None = None,
    cells: Sequence[tuple[float, float]] | pd.DataFrame | None = None,
    alpha: Numbers | None = None,
    seed: int | Sequence[int] | NDArray[Any] = 42,
    max_new_tokens: int = 80,
    temperature: Numbers = 0.8,
    top_k: int | None = None,
    top_p: float | None = None,
    rule: Rule | None = None,
    decay: bool | Stress | None = None,
    potential: Potential | None = None,
    field: Field | None = None,
    schedule: Schedule | None = None,
    strength: Numbers | None = None,
    template: Mapping[str, Any] | None = None,
    suppress_eos: bool = False,
    device_noise: bool = False,
    memory_gb: float | None = None,
    checkpoint: Place | None = None,
    spread: bool = False,
    progress: bool = True,
) -> Sweep:
    """Write a text for every combination of `prompt`, `strength`, `temperature`, `seed`, `alpha`, `mu` and `sigma`.

    With no `mu`, `sigma`, `alpha`, `decay`, `potential` or `field`, the rule is "dose", whose one dial is `strength`.
    With any of them it is the paper's, "lenia", and what is left out of the first three is calibrated from the model.

    Args:
        substrate: the model, from `Substrate.load` or `Substrate(model, tokenizer)`.
        prompt: text to continue, a list of chat messages, or a list of either.
        kernel: the concept, from `substrate.kernel`. Each of a list gets a loop of its own.
        avoid: a kernel, or a list of them, to keep the text away from. With it, `kernel` may be None.
        mu: the potential at which the pull is strongest, from 0 to 1. A number or a list, as are the next three.
        sigma: how wide the band of attraction is.
        alpha: how hard it pulls.
        cells: any pairs of (μ, σ), in place of every combination of `mu` and `sigma`.
        seed: of the random numbers. Every cell of one seed draws the same ones.
        max_new_tokens: the most tokens in one text.
        temperature: what the steered logits are divided by before each draw. 0 takes the likeliest token.
        top_k, top_p: draw only among that many of the likeliest tokens, or those that make up that probability.
        rule: "dose", or a `Dose` with other constants; "lenia"; a control, "linear" (takes only `alpha`) or "none";
            or your own `growth(u, mu, sigma)`.
        decay: soft decay, which weakens the pull after each mention of the concept. By default it is on
            if anything is calibrated, and off if not. It may be a callable.
        potential, field: what the loop senses, and what it adds to the logits. docs/rules.md describes these callables.
        schedule: from the number of tokens written to a weight for each concept, such as `Handover(at=40)`.
        strength: the dose: how much of the text is about the concept. 1 is the default; try 0.3 to 3. Under "lenia" it
            scales the calibration and the decay.
        template: options for the model's chat template.
        suppress_eos: never draw an end-of-sequence token, so that every run has full length.
        device_noise: sample on the model's device in its dtype, as `torch.multinomial` there would.
            By default the noise comes from the CPU in float32, so that devices can be compared.
        memory_gb: room for the cache and logits, on top of the model. By default 2 on a CPU, and
            half of what is free on a GPU. A sweep that needs more is run in parts, to the same result.
        checkpoint: a folder for unfinished work. The same call resumes from it; any other ignores it.
        spread: share the work among the processes of `accelerate launch`. Each must make this same call,
            and each gets the whole result.
        progress: whether to show a bar.

    Returns:
        A `Sweep`, with a run for each combination.
    """
    several = are_several(prompt)
    prompts: list[Any] = list(prompt) if several else [prompt]
    settings = {"mu": mu, "sigma": sigma, "alpha": alpha, "seed": seed, "strength": strength, "prompts": len(prompts)}
    settings |= {"max_new_tokens": max_new_tokens, "temperature": temperature, "top_k": top_k, "top_p": top_p}
    settings |= {"suppress_eos": suppress_eos, "device_noise": device_noise}
    if cells is not None:
        if mu is not None or sigma is not None:
            raise ValueError("Give either `cells`, or `mu` and `sigma`.")
        settings |= paired(cells)
    each = [{"prompt": one, "prompt_ids": substrate.encode(one, template)} for one in prompts]
    made = plan(substrate, kernel, avoid, Method(rule, decay, potential, field, schedule), settings)
    if spread and made.about["settings"]["calibrated"]:
        raise ValueError("spread=True needs mu, sigma and alpha: each machine would calibrate to other last digits.")
    require_room(substrate, max(len(one["prompt_ids"]) for one in each), made.request.max_new_tokens)
    about, budget, began = describe(substrate) | made.about, _budget(substrate, memory_gb), time.perf_counter()
    marks = {} if checkpoint is None else {"marks": [_CODE.mark(), weights_mark(substrate.model, substrate.tokenizer)]}
    with substrate.running():
        done = [
            _grow(substrate, made, about | one | marks, budget, checkpoint, spread, progress, several) for one in each
        ]
    about |= each[0] | ({"prompts": each} if several else {})
    about |= {"seconds": round(time.perf_counter() - began, 3), "prefixes": sum(count for _, count, _ in done)}
    tables = [own.assign(prompt=number) if several else own for number, (own, _, _) in enumerate(done)]
    for path in filter(None, (path for _, _, path in done)):
        path.unlink(missing_ok=True)
    return Sweep(pd.concat(tables, ignore_index=True), about)


def require_room(substrate: Substrate, prompt: int, new: int) -> None:
    """Refuse a text that would outgrow the model's context."""
    if substrate.context and prompt + new > substrate.context:
        raise ValueError(
            f"The prompt's {prompt} tokens and max_new_tokens={new} exceed the context "
            f"of {substrate.name!r}, which is {substrate.context} tokens."
        )


def are_several(prompt: Any) -> bool:
    listed = isinstance(prompt, list | tuple | np.ndarray | pd.Series) and len(prompt) > 0
    return listed and not any(isinstance(one, dict) for one in prompt)


def _grow(
    substrate: Substrate,
    made: Plan,
    about: dict[str, Any],
    budget: float,
    checkpoint: Place | None,
    spread: bool,
    progress: bool,
    more_follow: bool,
) -> tuple[pd.DataFrame, int, Path | None]:
    """One prompt's cells, the prefixes that they took, and their checkpoint."""
    size, ids = made.request.size, about["prompt_ids"]
    traces, mine = Traces.empty(size, made.request.max_new_tokens, len(made.loops)), np.ones(size, bool)
    tree_of, name, trunk = partial(Tree, substrate, ids, made, budget), fingerprint(about)[:24], 0
    if spread:
        team, tree = Team(fingerprint({key: about[key] for key in _SHARED})), tree_of(traces, mine)
        mine, trunk = team.divide(tree, traces, made.cells["seed"].to_numpy()), tree.evaluated
        name += f"-{fingerprint(mine.tolist())[:12]}"
    path = None if checkpoint is None else Path(checkpoint, f"{name}.npz").expanduser()
    traces = Traces.load(path) if path and path.exists() else traces
    tree = tree_of(traces, mine)
    _follow(tree, traces, path, progress)
    if path and (spread or more_follow):
        traces.save(path)  # this part is done, and another may yet fail
    prefixes = trunk + tree.evaluated
    if spread:
        team.merge(traces, mine)
        prefixes = team.total(prefixes)
    return table(substrate.tokenizer, made.cells, traces, [ids[-1]] * size), prefixes, path


def _budget(substrate: Substrate, memory_gb: float | None) -> float:
    if memory_gb is not None:
        if not (isinstance(memory_gb, int | float) and memory_gb > 0):
            raise ValueError(f"memory_gb must be a positive number, not {memory_gb!r}.")
        return min(memory_gb, 2**20) * 2**30
    gpus = {weight.device for weight in substrate.model.parameters() if weight.is_cuda}
    return min(map(free_on_gpu, gpus)) / 2 if gpus else _CPU_BUDGET_GB * 2**30


def _follow(tree: Tree, traces: Traces, path: Path | None, progress: bool) -> None:
    """Grow the tree. A checkpoint is saved first, to fail early, then now and again, and on any error."""
    if path:
        traces.save(path)
    saved = time.monotonic()
    bar: dict[str, Any] = {"desc": f"{len(traces.length):,} cells", "unit": "token", "mininterval": 1}
    with tqdm(total=traces.token_ids.size, initial=tree.steps_done(), disable=not progress, **bar) as shown:
        try:
            for _ in tree.grow():
                shown.update(tree.steps_done() - shown.n)
                if path and time.monotonic() - saved > CHECKPOINT_SECONDS:
                    traces.save(path)
                    saved = time.monotonic()
        except BaseException:
            if path:
                traces.save(path)
            raise
