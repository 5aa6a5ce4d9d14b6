"""Each benchmark at a tiny size, so that it cannot rot. Its table must have the columns of the recorded one."""

from pathlib import Path

import pandas as pd
import pytest

from benchmarks import baselines, decay, reader, sweeps
from compendium.study import Study

pytestmark = pytest.mark.slow
RECORDED = Path(__file__).parents[2] / "data" / "recorded"


@pytest.mark.parametrize(
    ("benchmark", "size"),
    [
        (sweeps.sweep, {"loop_cells": 2}),
        (sweeps.sizes, {"mu": 1, "steps": 2, "memory_gb": 0.002}),
        (sweeps.text, {"rounds": 1, "batches": ()}),
        (sweeps.precision, {"rounds": 2}),
        (sweeps.rules, {"repeats": 2}),
        (reader.reader, {"forward": 32, "decode": 4, "memory": 64, "repeats": 2}),
        (decay.decay, {"pairs": 2, "steps": 8}),
        (baselines.baselines, {"pairs": 2}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_benchmark_writes_its_table(benchmark, size, tmp_path):
    study = Study("smoke")
    study.root = tmp_path
    benchmark(study, **size)
    tables = {path.name: pd.read_csv(path) for path in tmp_path.glob("data/recorded/*.csv")}
    assert tables
    for name, table in tables.items():
        assert len(table)
        assert {*table} == {*pd.read_csv(RECORDED / name)}
