import numpy as np
import pandas as pd
import pytest
from scipy import stats

from semlenia.analysis import inertia, intervals, lifespan


def test_wilson_interval():
    assert intervals.share([True] * 8 + [False] * 2) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


def test_one_run_gives_no_interval():
    assert intervals.mean([1.0, 3.0], ["a", "a"]) == pytest.approx((2, np.nan, np.nan), nan_ok=True)


def test_a_share_of_none_or_all_is_not_certain():
    groups, bound = np.arange(20).repeat(5), 1.96**2 / (20 + 1.96**2)
    assert intervals.mean(np.zeros(100, dtype=bool), groups) == pytest.approx((0, 0, bound), abs=1e-4)
    assert intervals.mean(np.ones(100, dtype=bool), groups) == pytest.approx((1, 1 - bound, 1), abs=1e-4)


def test_bootstrap_agrees_with_scipy_and_copies_add_no_certainty():
    values = np.random.default_rng(0).normal(size=50)
    expected = stats.bootstrap([values], np.mean, method="percentile", rng=1).confidence_interval
    assert intervals.mean(values)[1:] == pytest.approx(tuple(expected), abs=0.03)
    assert intervals.mean(values.repeat(10), np.arange(50).repeat(10)) == pytest.approx(intervals.mean(values))


def planted(critical):
    alphas = np.arange(0, 81, 2.0)
    return pd.DataFrame(alphas >= critical * np.linspace(0.5, 1.5, 40)[:, None], columns=alphas)


def test_critical_alpha_and_its_fits_recover_planted_values():
    found = inertia.critical_alpha(planted(20))
    assert found.low < 20 < found.high
    assert found.value == pytest.approx(20, abs=0.5)
    assert inertia.exponent([planted(10), planted(20), planted(40)], [1, 4, 16]).value == pytest.approx(0.5, abs=0.02)
    assert inertia.ratio(planted(30), planted(10)).value == pytest.approx(3, abs=0.15)
    assert inertia.critical_alpha(planted(1000)) == (np.inf,) * 3


def test_the_step_of_crystallization():
    # The window holds 48 3-grams. With k new tokens left in it, k + 1 are distinct: fewer than 24 from k = 22.
    assert lifespan.loop_step([*range(1, 101), *[0] * 100]) == 128
    assert lifespan.loop_step(list(range(200))) == lifespan.loop_step([1]) == np.inf
    assert lifespan.quiet_step(np.r_[np.tile([1, 100], 15), np.ones(30)]) == 50


def test_survival_is_kaplan_meier():
    deaths = pd.Series([60, 60, 90, 300, np.inf, np.inf])
    expected = stats.ecdf(stats.CensoredData([60, 60, 90, 300], right=[400, 400])).sf.evaluate([0, 60, 100, 400])
    assert lifespan.survival(deaths, [0, 60, 100, 400])["alive"].tolist() == pytest.approx(expected)
