"""What an SRT adds to its backbone: parameters, time and memory."""

import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import pandas as pd
import psutil
import torch
import transformers

from .backbone import shape_of
from .config import SRTConfig
from .model import SRT
from .modules.semiotic import Semiotic


def count_parameters(
    backbone_config: Any, config: SRTConfig, vision_width: int = 768, scratch: bool = False
) -> pd.Series:
    """The backbone's parameters and each module's, counted on the meta device, so that any size will do."""
    with torch.device("meta"):
        backbone = transformers.AutoModelForCausalLM.from_config(backbone_config)
        semiotic = Semiotic(config, shape_of(backbone), (1, vision_width) if config.vision_model else None, scratch)
    parts = {"backbone": backbone} | dict(semiotic.named_children())
    return pd.Series({name: sum(weight.numel() for weight in part.parameters()) for name, part in parts.items()})


@torch.no_grad()
def time_ratios(model: SRT, tokens: int, new_tokens: int, repeats: int) -> pd.DataFrame:
    """Seconds for the bare backbone and for the SRT. They take turns, so that both meet the same machine."""
    ids = _text(model.backbone, tokens)
    decode = {"min_new_tokens": new_tokens, "max_new_tokens": new_tokens, "do_sample": False, "pad_token_id": 0}
    tasks: dict[str, Callable[[Any], Any]] = {
        "forward": lambda one: one(ids, use_cache=False).logits.sum().item(),
        "decode": lambda one: one.generate(ids[:, :16], attention_mask=torch.ones_like(ids[:, :16]), **decode).tolist(),
    }
    rows = []
    for task, work in tasks.items():
        for repeat in range(repeats + 1):  # the first is a warm-up
            row: dict[str, Any] = {"task": task, "repeat": repeat}
            for name, one in [("bare", model.backbone), ("srt", model)][:: 1 if repeat % 2 else -1]:
                began = time.perf_counter()
                work(one)
                row[name] = time.perf_counter() - began
            rows.append(row)
    return pd.DataFrame(rows).query("repeat > 0").assign(ratio=lambda times: times["srt"] / times["bare"])


def peak_gb(name: str, revision: str, tokens: int, attached: bool) -> float:
    """Peak resident memory during one pass on the CPU, in a fresh process, so that no freed memory hides it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_peak_gb, name, revision, tokens, attached).result()


@torch.no_grad()
def _peak_gb(name: str, revision: str, tokens: int, attached: bool) -> float:
    model = backbone = transformers.AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=torch.float32)
    if attached:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
        model = SRT.from_backbone(backbone, tokenizer, SRTConfig(communities=["a", "b"]))
    process, done, sizes = psutil.Process(), threading.Event(), [0]

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    model(_text(backbone, tokens), use_cache=True, logits_to_keep=1)  # full logits would dwarf the difference
    done.set()
    return max(sizes) / 1e9


def _text(backbone: Any, tokens: int) -> torch.Tensor:
    generator = torch.Generator().manual_seed(0)
    return torch.randint(shape_of(backbone).vocabulary, (1, tokens), generator=generator).to(backbone.device)
