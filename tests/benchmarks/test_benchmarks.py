"""Each benchmark at a tiny size, so that it cannot rot. Its table must have the columns of the recorded one."""

from pathlib import Path

import pandas as pd
import pytest

from compendium.benchmarks import baselines, calls
from compendium.study import Study

pytestmark = pytest.mark.slow
RECORDED = Path(__file__).parents[2] / "data" / "recorded"


@pytest.mark.parametrize(
    ("benchmark", "size"),
    [
        (calls.calls, {"scales": (0.1,)}),
        (baselines.baselines, {"pairs": 2}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_benchmark_writes_its_table(benchmark, size, tmp_path):
    study = Study("smoke")
    study.root = tmp_path
    study.settings["grid"]["mu"]["count"] = 11  # a tenth of the grid must still have an edge to refine
    benchmark(study, **size)
    tables = {path.name: pd.read_csv(path) for path in tmp_path.glob("data/recorded/*.csv")}
    assert tables
    for name, table in tables.items():
        assert len(table)
        assert {*table} == {*pd.read_csv(RECORDED / name)}
