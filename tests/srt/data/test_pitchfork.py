"""The simulator against theory."""

import numpy as np
import pytest
from scipy import stats
from scipy.integrate import cumulative_trapezoid

from srt.data.pitchfork import outcome, trajectories
from srt.data.synthetic import VERDICTS, synthetic_documents, verdicts


def test_it_settles_at_the_fixed_points():
    ends = trajectories([-0.5, 0.25, 0.25, 0.81], 0, steps=100, start=[1, 0.1, -2, 50])[:, -1]
    np.testing.assert_allclose(ends, [0, 0.5, -0.5, 0.9], atol=1e-6)


def test_a_bias_moves_them_to_the_roots_of_the_cubic():
    roots = np.sort(np.roots([-1, 0, 0.5, 0.05]))
    np.testing.assert_allclose(
        trajectories(0.5, 0, steps=100, start=[-1, 1], bias=0.05)[:, -1], roots[[0, 2]], atol=1e-6
    )


@pytest.mark.parametrize(("r", "bias", "subcritical"), [(-0.5, 0, False), (0.3, 0.05, False), (-0.2, 0, True)])
def test_the_stationary_density_is_boltzmanns(r, bias, subcritical):
    x, sigma = np.linspace(-3, 3, 4001), 0.4
    potential = -bias * x - r * x**2 / 2 + (x**6 / 6 - x**4 / 4 if subcritical else x**4 / 4)
    mass = cumulative_trapezoid(np.exp(-2 * potential / sigma**2), x, initial=0)
    ends = trajectories(np.full(3000, r), sigma, steps=2, interval=30, bias=bias, subcritical=subcritical)[:, -1]
    assert stats.kstest(ends, lambda value: np.interp(value, x, mass / mass[-1])).pvalue > 0.01


@pytest.mark.parametrize("subcritical", [False, True])
def test_only_the_subcritical_form_has_hysteresis(subcritical):
    ramp = np.linspace(-0.6, 0.4, 101)
    path = abs(
        trajectories(np.r_[ramp, ramp[::-1]][None], 0.005, steps=202, interval=4, start=0, subcritical=subcritical)
    )
    up, down = path[0, 45], path[0, 201 - 45]  # both at r = -0.15
    assert up < 0.05
    assert down == pytest.approx(np.sqrt((1 + np.sqrt(1 - 0.6)) / 2) if subcritical else 0, abs=0.05)
    assert (outcome(-0.15, subcritical) == "hysteresis") == subcritical


def test_variance_and_autocorrelation_rise_toward_the_threshold():
    for r in (-1, -0.5, -0.2):
        before, after = trajectories(np.full(4000, r), 0.02, steps=30, start=0)[:, -2:].T
        assert after.var() == pytest.approx(0.02**2 / (-2 * r), rel=0.1)
        assert np.corrcoef(before, after)[0, 1] == pytest.approx(np.exp(0.5 * r), abs=0.03)


@pytest.mark.parametrize("settings", [{"r": np.nan}, {"sigma": -1}, {"steps": 0}, {"steps": 10**9}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=r"must be|limit"):
        trajectories(**{"r": 0.1, "sigma": 0.1, "steps": 5} | settings)


def test_a_verdict_follows_x_and_the_opening_does_not_follow_r():
    assert list(dict.fromkeys(verdicts(np.linspace(-1.2, 1.2, 999)))) == VERDICTS
    by_opening, by_verdict = {}, {}
    for document in synthetic_documents(1000, ["tax", "law"]):
        opening, words = document.text.split(": ")
        by_opening.setdefault(opening, []).append(document.metapragmatics.r)
        for word in words.split():
            by_verdict.setdefault(word, set()).add(document.metapragmatics.phase)
        assert all(document.text[label.start : label.end] in VERDICTS for label in document.attractors)
    assert stats.kruskal(*by_opening.values()).pvalue > 0.01
    assert all(phases >= {"pre-bifurcation", "post-bifurcation"} for phases in by_verdict.values())


@pytest.mark.parametrize("subcritical", [False, True])
def test_the_expected_outcome_has_as_many_ends_as_the_runs_do(subcritical):
    for r, bias in [(0.3, 0.3), (0.3, 0.02), (0.8, -0.1), (-0.15, 0.3), (-0.15, 0.005), (-0.6, 0)]:
        ends = trajectories(r, 0, steps=200, start=[-2, 0.01, 2], bias=bias, subcritical=subcritical)[:, -1]
        assert (outcome(r, subcritical, bias) in ("split", "hysteresis")) == (np.ptp(ends) > 0.01), (r, bias)
