import numpy as np
import pytest
from sklearn.decomposition import PCA

import semlenia as sl
from semlenia.analysis import orbits
from tests import tiny

BASIS = np.linalg.qr(np.random.default_rng(0).normal(size=(16, 2)))[0].T
ORIGIN = np.zeros(16)


def test_a_circle():
    angles = 2 * np.pi / 10 * np.arange(100)
    found = orbits.measure(3 * np.c_[np.cos(angles), np.sin(angles)] @ BASIS, ORIGIN)
    for space in ("full", "plane"):
        assert found[f"radius_{space}"] == pytest.approx(3)
        assert found[f"radius_var_{space}"] == pytest.approx(0, abs=1e-12)
        assert found[f"omega_{space}"] == pytest.approx(2 * np.pi / 10)
        assert found[f"omega_shuffled_{space}"] == pytest.approx(np.pi / 2, rel=0.02)
    assert (found["winding"], found["rebound"]) == pytest.approx((2 * np.pi / 10, 2))
    assert found["rebound_p"] < 0.01


def test_a_fixed_point():
    found = orbits.measure(np.tile(2 * BASIS[0], (50, 1)), ORIGIN)
    assert [found[name] for name in ("radius_full", "omega_full", "winding")] == pytest.approx([2, 0, 0], abs=1e-6)
    assert np.isnan(found["rebound"])


def test_white_noise_has_a_large_omega_and_no_cycle():
    found = [orbits.measure(np.random.default_rng(seed).normal(size=(60, 16)), ORIGIN) for seed in range(30)]
    assert np.mean([one["omega_full"] for one in found]) == pytest.approx(np.pi / 2, rel=0.02)
    assert np.mean([one["winding"] for one in found]) < 0.3
    assert sum(one["rebound_p"] <= 0.05 for one in found) <= 4


def test_steady_drift_is_no_cycle():
    assert orbits.recurrence(np.arange(60.0)[:, None] * BASIS[0]) == (0, 1)


def test_projection_is_pca():
    points = np.random.default_rng(1).normal(size=(21, 5))
    (path,), target = orbits.project([points[:-1]], points[-1])
    np.testing.assert_allclose(abs(np.vstack([path, target])), abs(PCA(2).fit_transform(points)), atol=1e-9)


@pytest.mark.parametrize("length", [1, 2, 12])
def test_short_runs_and_their_states(llama, length):
    kernel = llama.kernel(tiny.WORDS)
    run = sl.generate(llama, tiny.PROMPT, kernel, rule="none", max_new_tokens=length, suppress_eos=True)
    found = orbits.measure(orbits.states_of(llama, kernel, run), kernel.vector.numpy())
    assert found["radius_full"] == pytest.approx(np.mean(2 * np.sqrt(1 - run.potential)), rel=1e-4)
    assert np.isnan(found["omega_plane"]) == (length == 1)
    assert np.isnan(found["rebound"]) == (length < 4)
