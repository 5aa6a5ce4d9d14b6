"""What an SRT adds to its backbone's time and memory. The new weights are random, which changes neither."""

import pandas as pd

import srt
from compendium.study import Study, load
from semlenia.analysis import intervals
from semlenia.engine.provenance import hardware
from srt.cost import peak_gb, time_ratios

from .records import record


def reader(study: Study, forward: int = 512, decode: int = 32, memory: int = 4096, repeats: int = 7) -> None:
    """The two take turns to read and to write so many tokens. Memory is a fresh process's peak in one long pass."""
    backbone = study.settings.srt.backbone
    substrate = load(backbone)
    model = srt.SRT.from_backbone(substrate.model, substrate.tokenizer, srt.SRTConfig(communities=["a", "b"]))
    times = time_ratios(model, forward, decode, repeats)
    model.detach()
    rows = [
        {"task": task, "unit": "s", "tokens": forward if task == "forward" else decode}
        | part[["bare", "srt"]].mean().to_dict()
        | intervals.mean(part["ratio"]).columns("ratio")
        for task, part in times.groupby("task", sort=False)
    ]
    bare, attached = (peak_gb(backbone.name, backbone.revision, memory, on) for on in (False, True))
    rows.append({"task": "memory", "unit": "GB", "tokens": memory, "bare": bare, "srt": attached})
    record(study, pd.DataFrame(rows).assign(model=substrate.name, hardware=hardware(substrate)), "srt-speed")
