"""On the paper's cards there is room for one large model, so no run may hold one while it loads the next."""

import gc
from pathlib import Path

import pytest
from torch.multiprocessing.reductions import StorageWeakRef

from compendium import study
from compendium.notebooks import Notebook
from semlenia import Substrate

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("run", ["heavy", "ladder", "hardware", "rules", "blends"])
def test_one_model_at_a_time(run, tmp_path, monkeypatch):
    heads, held, real = [], [], Substrate.load

    def load(*arguments, **options):
        gc.collect()
        held.append(sum(not head.expired() for head in heads))
        substrate = real(*arguments, **options)
        heads.append(StorageWeakRef(substrate.head.weight.untyped_storage()))  # a kernel holds on to that
        return substrate

    monkeypatch.setenv("SEMLENIA_OUTPUT", str(tmp_path))
    monkeypatch.setattr(Substrate, "load", load)
    monkeypatch.setattr(study, "_load", load)  # here, all models are the same
    more = {"models": ["EleutherAI/pythia-14m"] * 2} if run == "rules" else {}  # the profile has one
    Notebook.open(ROOT, f"run/{run}").run_here({"profile": "smoke"} | more)
    assert len(held) > 1
    assert not any(held)
