import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from srt.common.moved import MOVED


@pytest.mark.parametrize("old", MOVED)
def test_an_old_module_gives_the_names_of_its_new_homes(old):
    module = importlib.import_module(old)
    for new in MOVED[old]:
        own = {
            name
            for name, value in vars(importlib.import_module(new)).items()
            if getattr(value, "__module__", "") == new
        }
        assert all(hasattr(module, name) for name in own)
    with pytest.raises(AttributeError, match=old):
        _ = module.no_such_name


def test_the_released_way_to_read_a_result_still_works(monkeypatch):
    from semlenia.claims.verdicts import Tables
    from semlenia.pipeline import experiments
    from semlenia.pipeline.study import Study
    from semlenia.pipeline.sweeps import phase_sweep

    from semlenia.analysis.reach import reach

    monkeypatch.delenv("SEMLENIA_OUTPUT", raising=False)
    study = Study("laptop")
    row = reach(*phase_sweep(study, "second", "symphony", "paper"))
    committed = Tables(study.root / "figures" / "laptop")["reach"].set_index(["task", "model", "geometry"])
    assert row["mentioning"] == committed.loc[("Brain→Symphony", "gpt2", "paper"), "mentioning"]
    assert [len(sweep) for sweep in experiments.lifespan(study)] == [20, 10]


@pytest.mark.slow
def test_the_released_command_still_works():
    command = [sys.executable, "-m", "semlenia.pipeline", "--profile", "laptop", "show"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert "Too much" in done.stdout, done.stderr
