import matplotlib
import pytest
from hypothesis import settings

import semlenia as sl
from tests import tiny

pytest_plugins = ["tests.browser"]
matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(params=tiny.FAMILIES)
def family(request):
    return request.param


@pytest.fixture
def llama():
    return tiny.substrate()


@pytest.fixture(scope="session")
def small_sweep():
    return tiny.sweep(tiny.substrate())


@pytest.fixture(scope="session")
def pythia():
    return sl.Substrate.load("EleutherAI/pythia-14m", device="cpu")
