"""A sweep over two processes is the sweep of one."""

from pathlib import Path

import numpy as np
import pytest

import semlenia as sl
from tests import tiny
from tests.launch import launch

WORKER = Path(__file__).with_name("spread_worker.py")


@pytest.mark.slow
def test_two_processes_merge_to_the_same_table_after_one_is_killed(tmp_path, small_sweep):
    assert all(launch(WORKER, tmp_path, "die"))
    assert not list(tmp_path.glob("*.parquet"))
    assert len(list((tmp_path / "checkpoints").iterdir())) == 2

    assert launch(WORKER, tmp_path) == [0, 0]
    for rank in range(2):
        merged = sl.Sweep.load(tmp_path / f"{rank}.parquet")
        for run, alone in zip(merged, small_sweep, strict=True):
            assert (run.mu, run.sigma, run.alpha, run.seed) == (alone.mu, alone.sigma, alone.alpha, alone.seed)
            assert run.token_ids == alone.token_ids
            np.testing.assert_allclose(run.potential, alone.potential, rtol=1e-4)
            np.testing.assert_allclose(run.perplexity, alone.perplexity, rtol=1e-4)
    assert sl.Sweep.load(tmp_path / "0.parquet").provenance["calls"] <= 4  # the trunk: its own part was finished
    assert not list((tmp_path / "checkpoints").iterdir())


def test_with_no_launcher_one_process_does_it_all(llama, small_sweep):
    assert [run.token_ids for run in tiny.sweep(llama, spread=True)] == [run.token_ids for run in small_sweep]


def test_a_spread_sweep_is_not_calibrated(llama):
    with pytest.raises(ValueError, match="spread=True needs"):
        tiny.sweep(llama, spread=True, alpha=None)
