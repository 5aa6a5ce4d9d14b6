"""The one training loop, on accelerate."""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any

import pandas as pd
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.state import AcceleratorState
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from tqdm import tqdm

from _semlenia_shared.files import Place

from ..model import SRT, reading
from ..model.earlier import Earlier
from ..model.modes import ABLATIONS
from . import checkpoints
from .batches import Sources, mixed
from .counts import Candidates, Counts
from .examples import Example
from .objective import Objective
from .settings import Training, loss_weights, rate_share

CHECKPOINT_SECONDS = 30.0
_NAMES = list(loss_weights(0))
_PACES = {
    "semiotic.sel.out.weight": 0.02,  # it writes into the embedding in every mode, so what it learns costs other text
    "semiotic.chain.from_link.weight": 6,  # these only read, and see few labels
    "semiotic.chain.from_readings.weight": 4,
    "semiotic.communities.classifier.weight": 8,
}
_TOKENS_EPSILON = 5e-5  # Adam would move a token that never occurs as fast as one that often does


def train(
    model: SRT,
    sources: Sources,
    settings: Training,
    *,
    mix: Mapping[str, float] | None = None,
    checkpoint: Place | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Train an SRT in place. Under `accelerate launch`, processes share the work.

    Args:
        model: the SRT.
        sources: examples by name, from `encode` or `task_examples`.
        settings: the steps, batches and rates.
        mix: each source's share of the batches. By default they are equal.
        checkpoint: a folder that all processes can see. The same call on the same fresh model resumes from it, and
            any other ignores it. The last step stays there too: delete the folder once the model is saved.
        progress: whether to show a bar.

    Returns:
        Each loss at each step.
    """
    mix = dict.fromkeys(sources, 1.0) if mix is None else dict(mix)
    if not sources or not all(sources.values()):
        raise ValueError(
            f"There is nothing to train on in {[name for name in sources if not sources[name]] or 'sources'}."
        )
    if mix.keys() != sources.keys() or not all(0 < share < math.inf for share in mix.values()):
        raise ValueError(f"mix must give a positive share to each of {list(sources)}, and to nothing else.")
    require_trainable(model)
    path = None if checkpoint is None else checkpoints.path_for(checkpoint, model, sources, mix, settings)
    with _accelerator(settings) as accelerator, torch.enable_grad():
        objective, optimizer = accelerator.prepare(_begin(model, sources, settings), _optimizer(model, settings))
        history = checkpoints.load(path, model, optimizer, accelerator) if path and path.exists() else []
        batches = islice(mixed(sources, mix, settings), len(history) * settings.batches, None)
        shown, saved = progress and accelerator.is_main_process, -math.inf
        model.train(model.semiotic.sel.scratch)  # a frozen backbone needs no dropout
        for step in tqdm(
            range(len(history), settings.steps),
            "training",
            settings.steps,
            initial=len(history),
            mininterval=2,
            disable=not shown,
        ):
            history.append(
                _step(accelerator, objective, optimizer, list(islice(batches, settings.batches)), step, settings)
            )
            due = _total(accelerator, torch.tensor(float(time.monotonic() - saved > CHECKPOINT_SECONDS)))
            if path and (due or len(history) == settings.steps):
                checkpoints.save(path, model, optimizer, history, accelerator)
                saved = time.monotonic()
        accelerator.wait_for_everyone()
    losses = pd.DataFrame(history)
    learned = {*model.config.learned, *(name for name in _NAMES if name in losses)}
    update: dict[str, Any] = {"learned": sorted(learned)}
    if not (model.config.adapter_rank and all(one.is_task for part in sources.values() for one in part)):
        update |= {"calm": {}, "gains": {}}  # the modules have changed since those were measured
    model.eval().config = model.config.model_copy(update=update)
    return losses[["step", *(name for name in _NAMES if name in losses)]]


def require_trainable(model: SRT) -> None:
    if isinstance(model.semiotic, Earlier):
        raise ValueError("This SRT was saved in format 1 or 2, which can be used but not trained. Train a new one.")


def _begin(model: SRT, sources: Sources, settings: Training) -> Objective:
    """Measure what an untrained model starts from: the scale of the backbone's states, and the communities' counts."""
    own, examples = model.semiotic, [one for part in sources.values() for one in part]
    vocabulary, counts, states = own.shape.vocabulary, None, []
    if not model.config.learned:
        keep = model.backbone.get_decoder().register_forward_hook(lambda *seen: states.append(seen[2][0][0].float()))
        with reading(model), keep:
            for one in examples[:: len(examples) // 32 + 1]:
                model(torch.tensor([one.ids]), mode=ABLATIONS["backbone alone"], logits_to_keep=1)
        own.ben.centre.copy_(torch.cat(states).cpu().median(0).values)
        own.ben.spread.copy_(torch.cat(states).std(0, correction=0) + 1e-3)
    if settings.counts and not own.communities.odds.any() and any(one.is_spoken for one in examples):
        counts = Counts(examples, model.config.communities, vocabulary)
        own.communities.odds.copy_(counts.odds())
    size = settings.candidates or vocabulary
    sampled = size < vocabulary and type(model.backbone.get_output_embeddings()) is torch.nn.Linear
    candidates = Candidates(examples, vocabulary, size, own.ben.centre.device) if sampled else None
    return Objective(model, model.config.mode, counts, candidates)


def _step(
    accelerator: Accelerator,
    objective: Any,
    optimizer: Any,
    batches: list[list[Example]],
    step: int,
    settings: Training,
) -> dict[str, float]:
    """The processes take the batches in turn. One that is left without repeats the last, with no weight."""
    done, size = step / settings.steps if settings.curriculum else 1, accelerator.num_processes
    weights = loss_weights(done, settings.contrast)
    turns, record = range(accelerator.process_index, size * -(-len(batches) // size), size), torch.zeros(len(_NAMES), 2)
    for turn in turns:
        torch.manual_seed(hash((settings.seed, step, turn)) % 2**63)  # for dropout
        with nullcontext() if turn == turns[-1] else accelerator.no_sync(objective):
            total, means = objective(batches[min(turn, len(batches) - 1)], weights)
            accelerator.backward(total * (size / len(batches) if turn < len(batches) else 0))
        for name, mean in means.items() if turn < len(batches) else ():
            record[_NAMES.index(name)] += torch.tensor([mean, 1])
    norm = accelerator.clip_grad_norm_(objective.parameters(), settings.clip)
    if not (accelerator.scaler or norm.isfinite()):  # in fp16, the scaler skips such a step
        raise FloatingPointError(f"The gradient at step {step + 1} is not finite. Lower the learning rate.")
    for group in optimizer.param_groups:
        group["lr"] = group["peak"] * rate_share(step, settings.steps)
    optimizer.step()
    optimizer.zero_grad()
    sums = _total(accelerator, record).tolist()
    return {"step": step + 1} | {name: total / n for name, (total, n) in zip(_NAMES, sums, strict=True) if n}


def _optimizer(model: SRT, settings: Training) -> torch.optim.Optimizer:
    """Adam moves a layer's output in proportion to its number of inputs, so each rate is divided by that."""
    groups: dict[tuple[float, float], list[Tensor]] = {}
    paces = _PACES | {"semiotic.chain.predict.2.weight": settings.chain_pace}
    for name, weight in model.named_parameters():
        table = weight.ndim == 1 or isinstance(model.get_submodule(name.rpartition(".")[0]), torch.nn.Embedding)
        share = 2.0 if table else min(8, 64 / weight.shape[1])
        share *= paces.get(name, 1)
        if weight.requires_grad:
            rate = settings.learning_rate * share if name.startswith("semiotic.") else settings.backbone_rate
            groups.setdefault((rate, _TOKENS_EPSILON if "ben.tokens" in name else 1e-8), []).append(weight)
    listed = [{"params": own, "peak": rate, "eps": epsilon} for (rate, epsilon), own in groups.items()]
    return torch.optim.AdamW(listed, betas=(0.9, 0.98))


def _total(accelerator: Accelerator, values: Tensor) -> Tensor:
    return accelerator.reduce(values.to(accelerator.device), "sum")


@contextmanager
def _accelerator(settings: Training) -> Iterator[Accelerator]:
    """The caller's random state is put back, and the next run may use another precision."""
    unused = DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)
    borrowed = bool(AcceleratorState._shared_state)
    native = torch.cuda.is_bf16_supported(False) if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()
    precision = ("bf16" if native else "no") if settings.precision == "auto" else settings.precision
    accelerator = Accelerator(mixed_precision=precision, device_placement=False, kwargs_handlers=[unused])
    try:
        with (
            torch.random.fork_rng([accelerator.device] if accelerator.device.type == "cuda" else []),
            # On a CPU, the fused attention's backward pass in bfloat16 takes as long as all the rest.
            sdpa_kernel(SDPBackend.MATH) if accelerator.device.type == "cpu" and precision != "no" else nullcontext(),
        ):
            yield accelerator
    finally:
        if not borrowed:
            AcceleratorState._reset_state()
