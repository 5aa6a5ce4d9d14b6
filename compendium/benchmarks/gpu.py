"""What only a GPU can measure. It needs no gated model."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import torch
import transformers
from sklearn.feature_extraction.text import HashingVectorizer

import srt
from semlenia.engine.substrate import Substrate
from semlenia.engine.sweeps import sweep
from srt.data.synthetic import synthetic_documents
from srt.training import Training, cluster_interpretants, encode, task_examples, train
from srt.training.batches import mixed

from ..lenia.grids import axes
from ..srt.run.seed import seed_documents
from ..study import Study
from . import rivals
from .floor import floor
from .records import options, record, task, timed
from .shapes import random_substrate

_REPEATS = 5
_STEPS = 3
_LOOP_CELLS = 6


def light(study: Study) -> None:
    """The first substrate's grid beside the loop, the flat batch and the floor, and again with no prefix shared."""
    substrate, kernel, work = _grid(study, "substrates.first", options(study))
    result, times = _timed(work, _REPEATS)
    shared = rivals.compare(substrate, kernel, result, times["engine_seconds"], _LOOP_CELLS) | times
    (_, prefixes), times = _timed(partial(rivals.unshared, substrate, kernel, result), _REPEATS)
    scale = shared["engine_seconds"] / times["engine_seconds"]
    alone = shared | times | floor(substrate.model, prefixes, study["sampling.max_new_tokens"]) | {"prefixes": prefixes}
    alone |= {name: shared[name] * scale for name in ("speedup", "speedup_low", "speedup_high")}
    _record(study, "light", [{"sharing": "on"} | shared, {"sharing": "off"} | alone | {"cells_identical": None}])


def heavy(study: Study) -> None:
    """Figure 5's grid."""
    own = {name: study[f"heavy.{name}"] for name in ("alpha", "max_new_tokens")}
    substrate, _, work = _grid(study, "heavy.model", options(study, "heavy.grid") | own)
    weights = torch.cuda.memory_allocated() / 1e9
    result, times = _timed(work, 0)
    size = {"cells": len(result), "tokens": own["max_new_tokens"], "prefixes": result.provenance["prefixes"]}
    about = {"model": substrate.name, "quantization": study["heavy.model.quantization"], "weights_gb": weights}
    _record(study, "heavy", [about | size | {"seconds": times["first_seconds"], "peak_gb": times["peak_gb"]}])


def training(study: Study) -> None:
    """Steps of the SRT's pretraining and fine-tuning, on the seed corpus and simulations, with no vision channel."""
    words = HashingVectorizer(n_features=256)
    documents = seed_documents(study.root / "data" / "seed")["train"]
    substrate = _random(study["srt.backbone"], " ".join(document.text for document in documents))

    def embed(texts: Any) -> Any:
        return words.transform(texts).toarray()

    communities = [chain.community for chain in documents[0].chains]
    prototypes = cluster_interpretants(documents, embed, study["srt_pretraining.prototypes"])
    config = srt.SRTConfig(communities=communities, prototypes=prototypes)
    model = srt.SRT.from_backbone(substrate.model, substrate.tokenizer, config)
    sources = {"seed": encode(model, documents, embed), "synthetic": encode(model, synthetic_documents(640, ["it"]))}
    rows = [{"stage": "pretraining"} | _steps(model, sources, study["srt_pretraining.run"])]
    model.add_adapters(study["srt_finetuning.rank"])
    rows += [{"stage": "fine-tuning"} | _steps(model, task_examples(model, documents), study["srt_finetuning.run"])]
    _record(study, "training", [{"model": substrate.name} | row for row in rows])


def pair(study: Study) -> None:
    """One trained model's grid on the CPU and on the GPU, with the same noise, and unsteered runs beside it."""
    for device in ("cpu", "cuda"):
        substrate = Substrate.load(**Study("smoke")["substrates.first"], device=device)
        steps = study["sampling.max_new_tokens"]
        work = partial(sweep, *task(study, substrate, "whitened"), max_new_tokens=steps, progress=False)
        runs = {
            "grid": work(**axes(Study("laptop")["hardware.grid"]), alpha=study["tasks.computer.alpha"][0]),
            "unsteered": work(rule="none", seed=np.arange(64)),
        }
        for name, result in runs.items():
            result.provenance["command"] = "make benchmark WHAT=gpu-pair"
            result.save(study.root / "data" / "recorded" / f"pair-{device}-{name}.parquet")


def _random(model: dict[str, Any], text: str) -> Substrate:
    return random_substrate(model["name"], model["dtype"], model["quantization"], text, "cuda")


def _grid(study: Study, model: str, settings: dict[str, Any]) -> tuple[Substrate, Any, Callable[[], Any]]:
    words = " ".join([study["tasks.computer.prompt"], *study["tasks.computer.words"]])
    substrate, prompt, kernel = task(study, _random(study[model], words), study["geometry"])
    return substrate, kernel, partial(sweep, substrate, prompt, kernel, **settings, progress=False)


def _timed(work: Callable[[], Any], repeats: int) -> tuple[Any, dict[str, float]]:
    """A first call, which also loads kernels, and then the median and range of `repeats` more."""
    torch.cuda.reset_peak_memory_stats()
    times = []
    for _ in range(1 + repeats):
        result, seconds = timed(work)
        times.append(seconds + timed(torch.cuda.synchronize)[1])
    names = ("engine_fastest", "engine_seconds", "engine_slowest")
    later = dict(zip(names, np.quantile(times[1:], [0, 0.5, 1]), strict=True)) if repeats else {}
    return result, later | {"first_seconds": times[0], "peak_gb": torch.cuda.max_memory_allocated() / 1e9}


def _steps(model: srt.SRT, sources: Any, run: Any) -> dict[str, float]:
    """The mean of a few steps with every loss on, after one to warm up."""
    warm, later = (Training.model_validate(run | {"steps": steps, "curriculum": False}) for steps in (1, _STEPS))
    train(model, sources, warm, progress=False)
    times = _timed(partial(train, model, sources, later, progress=False), 0)[1]
    batches = mixed(sources, dict.fromkeys(sources, 1.0), later)
    tokens = sum(len(example.ids) for _ in range(_STEPS * run["batches"]) for example in next(batches))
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
