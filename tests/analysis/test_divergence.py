import pandas as pd
import pytest

import semlenia as sl
from semlenia.analysis.divergence import compare, on_boundary
from semlenia.analysis.noise import injected_noise
from tests import tiny


def test_a_planted_difference_is_found_whatever_the_order(small_sweep):
    cells = small_sweep.to_frame()
    row = cells["length"].idxmax()
    cells.at[row, "token_ids"] = [*cells.at[row, "token_ids"][:5], 999]
    found = compare(small_sweep, sl.Sweep(cells[::-1], small_sweep.provenance))
    assert found["step"].dropna().to_dict() == {row: 6}
    assert found["differ"].sum() == 1


def test_only_shared_cells_of_the_same_task_are_compared(llama, small_sweep):
    assert len(compare(small_sweep, tiny.sweep(llama, mu=[0.55, 0.9]))) == 8
    with pytest.raises(ValueError, match="in common"):
        compare(small_sweep, tiny.sweep(llama, mu=0.9))
    with pytest.raises(ValueError, match="differ in temperature"):
        compare(small_sweep, tiny.sweep(llama, temperature=1))


def test_noise_has_its_scale_and_ends_with_its_block(llama, small_sweep):
    with injected_noise(llama, 0.3):
        assert compare(small_sweep, tiny.sweep(llama))["differ"].mean() > 0.5
    assert not compare(small_sweep, tiny.sweep(llama))["differ"].any()


def test_boundaries_and_shares():
    cells = pd.DataFrame({"mu": [1, 2, 3, 4] * 2, "sigma": [1] * 4 + [2] * 4})
    assert on_boundary(cells, pd.Series(list("aaabaaab"))).tolist() == [False, False, True, True] * 2
