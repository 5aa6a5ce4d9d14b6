import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semlenia as sl
from tests import oracle


@given(st.floats(0, 1), st.floats(0, 1), st.floats(1e-3, 0.5))
def test_growth_is_equation_3(u, mu, sigma):
    assert sl.growth(u, mu, sigma) == pytest.approx(oracle.growth(u, mu, sigma), abs=1e-9)


def test_dead_zone_peak_crossing_and_repulsion():
    delta = 0.02 * math.sqrt(2 * math.log(2))
    potentials = [0.1, 0.5 - delta, 0.5, 0.5 + delta, 0.9]
    assert sl.growth(potentials, 0.5, 0.02) == pytest.approx([0, 0, 1, 0, -1], abs=1e-9)
