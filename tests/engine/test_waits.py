"""A step waits once for its device. Meta tensors stand in for a GPU's: to read one, or mix it with a CPU's, fails."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch

import semlenia as sl
from semlenia.engine import writing
from semlenia.engine.sampling import Sampler
from semlenia.method import devices
from tests import oracle, tiny

CELL = {"mu": 0.55, "sigma": 0.1, "alpha": 6}


@pytest.mark.parametrize(
    "options",
    [{}, CELL, CELL | {"decay": True, "top_k": 5, "suppress_eos": True}, {"rule": "linear", "alpha": 2, "best_of": 4}],
)
@torch.no_grad()
def test_a_step_is_decided_without_reading_from_the_device(llama, options):
    kernels = llama.kernel(tiny.WORDS), llama.kernel(["w11"])
    writer = writing._Writer(llama, tiny.PROMPT, kernels[0], avoid=kernels[1], max_new_tokens=8, **options)
    list(writer.tree.grow())
    for kernel in kernels:
        space = {
            name: own.to("meta")
            for name, own in vars(kernel._space).items()
            if isinstance(own, torch.Tensor) and name[0] != "_"
        }
        kernel._space, kernel.vector, kernel.field = (
            replace(kernel._space, **space),
            kernel.vector.to("meta"),
            kernel.field.to("meta"),
        )
    cells = np.arange(len(writer._traces.length))
    tips = SimpleNamespace(
        logits=torch.empty(len(cells), 64, device="meta"), states=torch.empty(len(cells), 32, device="meta")
    )
    tips.scores = tips.logits
    decided = writer.tree._decide(tips, Sampler(writer.tree._request, [1]), cells, cells, 5)
    assert (decided.device.type, len(decided)) == ("meta", len(cells))


@pytest.mark.parametrize("decay", [False, True])
def test_that_way_gives_the_oracles_texts(llama, monkeypatch, decay):
    monkeypatch.setattr(devices, "is_remote", lambda values: isinstance(values, torch.Tensor))
    oracle.check(tiny.sweep(llama, decay=decay), llama)
    oracle.check(
        sl.sweep(llama, tiny.PROMPT, llama.kernel(tiny.WORDS), rule="linear", alpha=3, max_new_tokens=9), llama
    )
