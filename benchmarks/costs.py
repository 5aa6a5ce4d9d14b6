"""How a sweep's time and memory grow with its size."""

import threading
from collections.abc import Callable

import psutil
import torch

from semlenia.engine.results import Sweep


def cost(work: Callable[[], Sweep]) -> dict[str, float]:
    """One sweep's size and time, and its peak memory above what was in use before it, on the GPUs if it used any."""
    process, done, gpus = psutil.Process(), threading.Event(), range(torch.cuda.device_count())

    def used() -> int:
        return sum(map(torch.cuda.memory_allocated, gpus)) or process.memory_info().rss

    def watch() -> None:
        while not done.wait(0.02):
            sizes.append(used())

    sizes = [used()]
    threading.Thread(target=watch, daemon=True).start()
    try:
        sweep = work()
    finally:
        done.set()
    about = sweep.provenance
    return {
        "cells": len(sweep),
        "tokens": about["settings"]["max_new_tokens"],
        "prefixes": about["prefixes"],
        "seconds": about["seconds"],
        "ms_per_prefix": 1000 * about["seconds"] / about["prefixes"],
        "added_gb": (max(sizes) - sizes[0]) / 2**30,
    }
