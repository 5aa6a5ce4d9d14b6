"""What only a GPU can measure. It needs no gated model."""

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
from .records import Clock, options, record, task, timed
from .shapes import random_substrate

_STEPS = 3


def light(study: Study) -> None:
    """The first substrate's grid, beside its rivals. A first pass meets each shape for the first time."""
    clock, own = Clock(), _task(study, "substrates.first")
    work = partial(sweep, *own, **options(study), progress=False)
    made, first = timed(work)
    clock.size = _size(made)
    clock("sweep", work, yardstick=True)
    clock.note("the first sweep", first)
    rivals.beside(clock, own[0], own[2], made, flat=True)
    with rivals.unshared():
        clock("sweep, with no prefix shared", work)
    _record(study, "light", own[0], clock.rows)


def heavy(study: Study) -> None:
    """Figure 5's grid."""
    own = _task(study, "heavy.model")
    weights = torch.cuda.memory_allocated() / 1e9
    settings = options(study, "heavy.grid") | {name: study[f"heavy.{name}"] for name in ("alpha", "max_new_tokens")}
    made, seconds = timed(partial(sweep, *own, **settings))
    _record(study, "heavy", own[0], [{"size": _size(made), "seconds": seconds, "weights_gb": weights}])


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
    _record(study, "training", substrate, rows)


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


def _task(study: Study, model: str) -> tuple[Substrate, str, Any]:
    words = " ".join([study["tasks.computer.prompt"], *study["tasks.computer.words"]])
    return task(study, _random(study[model], words), study["geometry"])


def _size(made: Any) -> str:
    return f"{len(made)} cells, {made.provenance['prefixes']:,} prefixes"


def _steps(model: srt.SRT, sources: Any, run: Any) -> dict[str, float]:
    """The mean of a few steps with every loss on, after one to warm up."""
    warm, later = (Training.model_validate(run | {"steps": steps, "curriculum": False}) for steps in (1, _STEPS))
    train(model, sources, warm, progress=False)
    _, seconds = timed(partial(train, model, sources, later, progress=False))
    batches = mixed(sources, dict.fromkeys(sources, 1.0), later)
    tokens = sum(len(example.ids) for _ in range(_STEPS * run["batches"]) for example in next(batches))
    return {"tokens_a_step": tokens / _STEPS, "seconds_a_step": seconds / _STEPS}


def _record(study: Study, name: str, substrate: Substrate, rows: list[dict[str, Any]]) -> None:
    """`peak_gb` is the most that the whole benchmark held."""
    table = pd.DataFrame(rows).assign(
        peak_gb=torch.cuda.max_memory_allocated() / 1e9,
        model=substrate.name,
        hardware=torch.cuda.get_device_name(),
        libraries=f"torch {torch.__version__}, transformers {transformers.__version__}",
    )
    record(study, table, f"gpu-{name}")
