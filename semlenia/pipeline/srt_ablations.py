"""The trials of notebook 20. Each finished one is kept until all are done, so that a killed run resumes."""

import shutil
from itertools import product

import pandas as pd
from tqdm import tqdm

from srt.evaluation import ablations
from srt.training import Training

from ..engine.files import atomic
from ..engine.provenance import fingerprint
from . import srt_corpus, srt_evaluation, srt_models
from .labelling import encoder
from .study import Study


def trials(study: Study) -> list[pd.DataFrame]:
    own, model = study.settings.srt_ablations, srt_models.trained(study, "srt_pretrained")
    training = srt_corpus.documents(study, "train")
    test = srt_corpus.documents(study, "test") | {"synthetic": srt_evaluation.simulations(study, own.simulations)}
    config = model.config.model_copy(update={"vision_words": own.vision_words, "learned": []})
    shape = {"vocabulary": own.vocabulary, "width": own.width, "depth": own.depth}
    bench = ablations.Bench.build(config, model.tokenizer, training, test, encoder(study.settings.encoder), **shape)

    texts = [one.model_dump_json() for split in (training, test) for part in split.values() for one in part]
    kept = study.checkpoints / f"ablations-{fingerprint(own.model_dump() | config.model_dump() | {'texts': texts})}"
    found = []
    for seed, condition in tqdm(list(product(range(own.seeds), ablations.CONDITIONS)), "ablations", unit="model"):
        if not (path := kept / f"{condition} {seed}.parquet").exists():
            with atomic(path) as scratch:
                bench.trial(condition, Training(**dict(own.run, seed=own.run.seed + seed))).to_parquet(scratch)
        found.append(pd.read_parquet(path))
    shutil.rmtree(kept)
    return found
