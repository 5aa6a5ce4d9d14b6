"""The profile's SRTs in data/<profile>/: srt_pretrained/, and srt_finetuned/ and srt_control/, which go on from it."""

import shutil
from typing import Any

import pandas as pd
import torch
from accelerate import PartialState

import srt
from srt.training import Training, cluster_interpretants, encode, task_examples, train
from srt.training.examples import Example

from ..engine.substrate import Substrate
from .labelling import encoder
from .srt_corpus import SPLITS, documents
from .study import Study


def backbone(study: Study) -> Substrate:
    """A copy of its own, since adapters change it. Under a launcher, each process has one device."""
    own = study.settings.srt.backbone
    return Substrate.load(**own.model_dump(), device=PartialState().device)


def examples(study: Study, model: srt.SRT, split: str) -> dict[str, list[Example]]:
    embed = encoder(study.settings.encoder)
    return {source: encode(model, part, embed) for source, part in documents(study, split).items()}


def tasks(study: Study, model: srt.SRT, split: str) -> dict[str, list[Example]]:
    count, embed = getattr(study.settings.srt_corpus.simulations, split), encoder(study.settings.encoder)
    return task_examples(model, documents(study, split)["seed"], embed, count, seed=SPLITS.index(split))


def pretrain(study: Study) -> None:
    own, substrate = study.settings.srt_pretraining, backbone(study)
    every = [document for part in documents(study, "train").values() for document in part]
    config = srt.SRTConfig(
        communities=sorted({document.community for document in every if document.community}),
        prototypes=cluster_interpretants(every, encoder(study.settings.encoder), own.prototypes),
        vision_model=study.settings.srt.vision_model,
        vision_words=study.settings.srt.vision_words,
    )
    torch.manual_seed(own.run.seed)
    model = srt.SRT.from_backbone(substrate.model, substrate.tokenizer, config, revision=substrate.revision)
    _train(study, "srt_pretrained", model, examples(study, model, "train"), own)


def finetune(study: Study) -> None:
    _adapt(study, "srt_finetuned", trained(study, "srt_pretrained"))


def control(study: Study) -> None:
    """The paper's baseline B6: the same fine-tuning with every semiotic module off."""
    model = trained(study, "srt_pretrained")
    model.config = model.config.model_copy(update={"mode": srt.ABLATIONS["backbone alone"]})
    _adapt(study, "srt_control", model)


def _adapt(study: Study, name: str, model: srt.SRT) -> None:
    own = study.settings.srt_finetuning
    torch.manual_seed(own.run.seed)
    model.add_adapters(own.rank)
    prose = encode(model, documents(study, "train")["speeches"])  # on the tasks alone, it forgets more
    _train(study, name, model, tasks(study, model, "train") | {"speeches": prose}, own)


def trained(study: Study, name: str) -> srt.SRT:
    if not (study.data / name).exists():
        {"srt_pretrained": pretrain, "srt_finetuned": finetune, "srt_control": control}[name](study)
    return srt.SRT.from_pretrained(study.data / name, backbone=backbone(study).model)


def curves(study: Study, name: str) -> pd.DataFrame:
    return pd.read_csv(study.figures / f"{name}_curves.csv")


def _train(study: Study, name: str, model: srt.SRT, sources: dict[str, list[Example]], own: Any) -> None:
    """Several processes leave their last checkpoint, from which one process then saves the model, unsharded."""
    kept = study.checkpoints / name
    losses = train(model, sources, Training(**dict(own.run)), mix=own.mix, checkpoint=kept)
    if PartialState().num_processes == 1:
        study.save_table(losses, f"{name}_curves")
        model.save_pretrained(study.data / name)
        shutil.rmtree(kept)
