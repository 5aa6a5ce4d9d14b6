"""`FRESH=1`: making sure that the runs can be made again, before anything is discarded."""

import shutil
from pathlib import Path

from huggingface_hub import snapshot_download

from .public import PINS, pins, public_file
from .settings import models_in
from .study import Study


def fresh(study: Study, target: str | None = None) -> None:
    """Fetch the data and the models of every stage, or of those that a `target` needs. Then drop their checkpoints."""
    pipeline = study.pipeline
    stages = pipeline.with_upstream(pipeline.stages[target]) if target else list(pipeline.stages.values())
    if any(stage.reads(PINS) for stage in stages):
        for name in pins(study):
            public_file(study, name)
    models = models_in([study[setting] for stage in stages for setting in stage.settings])
    for name, revision in sorted({(one["name"], one["revision"]) for one in models if not Path(one["name"]).is_dir()}):
        _fetch(name, revision)
    for run in (stage.outs[0].removeprefix(pipeline.data).replace("/", "-") for stage in stages if stage.run):
        for folder in study.root.glob(f"{pipeline.data}checkpoints/{run}-*"):
            shutil.rmtree(folder)


def _fetch(name: str, revision: str) -> None:
    try:
        folder = snapshot_download(name, revision=revision, allow_patterns=["model*.safetensors", "config.json"])
        next(Path(folder).glob("*.safetensors"))
    except (OSError, StopIteration):
        raise ConnectionError(f"The model {name} is out of reach, so nothing has been discarded.") from None
