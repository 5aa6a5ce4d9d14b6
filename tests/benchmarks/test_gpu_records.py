"""The GPU's benchmarks on the CPU, with a tiny shape and PyTorch's GPU counters stubbed, so that it cannot rot."""

import pandas as pd
import pytest
import torch

import semlenia as sl
from compendium.benchmarks import gpu, shapes
from compendium.study import Study
from semlenia.analysis import divergence


@pytest.fixture
def study(monkeypatch, tmp_path):
    study = Study("smoke")
    study.root = tmp_path
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "seed").symlink_to(Study().root / "data" / "seed")
    monkeypatch.setitem(shapes.SHAPES, study["substrates.first.name"], ((64, 128, 8, 4, 2), 8000))
    monkeypatch.setattr(gpu, "random_substrate", lambda *given: shapes.random_substrate(*given[:-1], "cpu"))
    for name in ("synchronize", "reset_peak_memory_stats", "max_memory_allocated", "memory_allocated"):
        monkeypatch.setattr(torch.cuda, name, lambda: 0)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "no GPU")
    return study


def recorded(study, part):
    part(study)
    return pd.read_csv(study.root / "data" / "recorded" / f"gpu-{part.__name__}.csv")


def test_light_is_timed_with_and_without_sharing(study):
    table = recorded(study, gpu.light).set_index("call")
    assert {"the first sweep", "the paper's loop", "the floor", "sweep, with no prefix shared"} <= {*table.index}
    assert table["ratio"].tolist() == pytest.approx(table["seconds"] / table["seconds"]["sweep"], rel=1e-3)


def test_heavy_says_that_its_weights_are_random(study):
    row = recorded(study, gpu.heavy).iloc[0]
    assert row["model"].endswith("random weights")
    assert row["seconds"] > 0


def test_both_stages_of_training_are_timed(study):
    table = recorded(study, gpu.training)
    assert table["stage"].tolist() == ["pretraining", "fine-tuning"]
    assert (table[["tokens_a_step", "seconds_a_step"]] > 0).all(axis=None)


def test_a_pair_from_one_device_does_not_differ(study, monkeypatch):
    load = sl.Substrate.load
    monkeypatch.setattr(sl.Substrate, "load", lambda **given: load(**given | {"device": "cpu"}))
    monkeypatch.setattr(gpu, "Study", lambda _: study)
    gpu.pair(study)
    grids = [sl.Sweep.load(path) for path in study.root.glob("data/recorded/pair-*-grid.parquet")]
    assert not divergence.compare(*grids)["differ"].any()
