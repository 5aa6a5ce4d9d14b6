"""What only a GPU can measure. It needs no gated model."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import torch
import transformers
from sklearn.feature_extraction.text import HashingVectorizer

import srt
from compendium.settings import Model
from compendium.srt.seed import seed_documents
from compendium.study import Study
from semlenia.engine.substrate import Substrate
from semlenia.engine.sweeps import sweep
from srt.data.synthetic import synthetic_documents
from srt.training import Training, cluster_interpretants, encode, task_examples, train
from srt.training.batches import mixed

from . import rivals
from .floor import floor
from .records import record
from .shapes import random_substrate

_REPEATS = 5
_STEPS = 3
_LOOP_CELLS = 6


def light(study: Study) -> None:
    """The first substrate's grid beside the loop, the flat batch and the floor, and again with no prefix shared."""
    settings, task = study.settings, study.settings.tasks.computer
    substrate, kernel, work = _grid(study, settings.substrates.first, **settings.grid.axes(), alpha=task.alpha[0])
    result, times = _timed(work, _REPEATS)
    shared = rivals.compare(substrate, kernel, result, times["engine_seconds"], _LOOP_CELLS) | times
    (_, prefixes), times = _timed(partial(rivals.unshared, substrate, kernel, result), _REPEATS)
    scale = shared["engine_seconds"] / times["engine_seconds"]
    alone = shared | times | floor(substrate.model, prefixes, settings.sampling.max_new_tokens) | {"prefixes": prefixes}
    alone |= {name: shared[name] * scale for name in ("speedup", "speedup_low", "speedup_high")}
    _record(study, "light", [{"sharing": "on"} | shared, {"sharing": "off"} | alone | {"cells_identical": None}])


def heavy(study: Study) -> None:
    """Figure 5's grid."""
    own = study.settings.heavy
    substrate, _, work = _grid(study, own.model, **own.grid.axes(), alpha=own.alpha, max_new_tokens=own.max_new_tokens)
    weights = torch.cuda.memory_allocated() / 1e9
    result, times = _timed(work, 0)
    size = {"cells": len(result), "tokens": own.max_new_tokens, "prefixes": result.provenance["prefixes"]}
    about = {"model": substrate.name, "quantization": own.model.quantization, "weights_gb": weights}
    _record(study, "heavy", [about | size | {"seconds": times["first_seconds"], "peak_gb": times["peak_gb"]}])


def training(study: Study) -> None:
    """Steps of the SRT's pretraining and fine-tuning, on the seed corpus and simulations, with no vision channel."""
    settings, words = study.settings, HashingVectorizer(n_features=256)
    documents = seed_documents(study.root / "data" / "seed" / "signs.yaml")["train"]
    substrate = _random(settings.srt.backbone, " ".join(document.text for document in documents))

    def embed(texts: Any) -> Any:
        return words.transform(texts).toarray()

    communities = sorted({document.community for document in documents if document.community})
    prototypes = cluster_interpretants(documents, embed, settings.srt_pretraining.prototypes)
    config = srt.SRTConfig(communities=communities, prototypes=prototypes)
    model = srt.SRT.from_backbone(substrate.model, substrate.tokenizer, config)
    sources = {"seed": encode(model, documents, embed), "synthetic": encode(model, synthetic_documents(640, ["it"]))}
    rows = [{"stage": "pretraining"} | _steps(model, sources, settings.srt_pretraining.run)]
    model.add_adapters(settings.srt_finetuning.rank)
    rows += [
        {"stage": "fine-tuning"} | _steps(model, task_examples(model, documents, embed), settings.srt_finetuning.run)
    ]
    _record(study, "training", [{"model": substrate.name} | row for row in rows])


def pair(study: Study) -> None:
    """One trained model's grid on the CPU and on the GPU, with the same noise, and unsteered runs beside it."""
    small, task = Study("smoke").settings.substrates.first, study.settings.tasks.computer
    for device in ("cpu", "cuda"):
        substrate = Substrate.load(**small.model_dump(), device=device)
        options: dict[str, Any] = {"max_new_tokens": study.settings.sampling.max_new_tokens, "progress": False}
        work = partial(sweep, substrate, task.prompt, substrate.kernel(task.words), **options)
        runs = {
            "grid": work(**Study("laptop").settings.hardware.grid.axes(), alpha=task.alpha[0]),
            "unsteered": work(rule="none", seed=np.arange(64)),
        }
        for name, result in runs.items():
            result.provenance["command"] = "make benchmark WHAT=gpu-pair"
            result.save(study.root / "data" / "recorded" / f"pair-{device}-{name}.parquet")


def _random(model: Model, text: str) -> Substrate:
    return random_substrate(model.name, model.dtype, model.quantization, text, "cuda")


def _grid(study: Study, model: Model, **options: Any) -> tuple[Substrate, Any, Callable[[], Any]]:
    task = study.settings.tasks.computer
    substrate = _random(model, " ".join([task.prompt, *task.words]))
    kernel = substrate.kernel(task.words, study.settings.geometry)
    options = study.settings.sampling.model_dump(exclude={"unsteered_seeds"}) | options
    return substrate, kernel, partial(sweep, substrate, task.prompt, kernel, **options, progress=False)


def _timed(work: Callable[[], Any], repeats: int) -> tuple[Any, dict[str, float]]:
    """A first call, which also loads kernels, and then the median and range of `repeats` more."""
    torch.cuda.reset_peak_memory_stats()
    times = []
    for _ in range(1 + repeats):
        began = time.perf_counter()
        result = work()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - began)
    names = ("engine_fastest", "engine_seconds", "engine_slowest")
    later = dict(zip(names, np.quantile(times[1:], [0, 0.5, 1]), strict=True)) if repeats else {}
    return result, later | {"first_seconds": times[0], "peak_gb": torch.cuda.max_memory_allocated() / 1e9}


def _steps(model: srt.SRT, sources: Any, run: Any) -> dict[str, float]:
    """The mean of a few steps with every loss on, after one to warm up."""
    warm, timed = (Training.model_validate(dict(run) | {"steps": steps, "curriculum": False}) for steps in (1, _STEPS))
    train(model, sources, warm, progress=False)
    times = _timed(partial(train, model, sources, timed, progress=False), 0)[1]
    batches = mixed(sources, dict.fromkeys(sources, 1.0), timed)
    tokens = sum(len(example.ids) for _ in range(_STEPS * run.batches) for example in next(batches))
    seconds = times["first_seconds"] / _STEPS
    return {"tokens_a_step": tokens / _STEPS, "seconds_a_step": seconds, "peak_gb": times["peak_gb"]}


def _record(study: Study, name: str, rows: list[dict[str, Any]]) -> None:
    libraries = f"torch {torch.__version__}, transformers {transformers.__version__}"
    where = {
        "hardware": torch.cuda.get_device_name(),
        "libraries": libraries,
        "command": f"make benchmark WHAT=gpu-{name}",
    }
    record(study, pd.DataFrame(rows).assign(**where), f"gpu-{name}")
