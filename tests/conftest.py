"""Settings shared by all tests: seeded runs, their size, and the instruction sets."""

import gc
import os
import sys

import matplotlib
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import swept

THOROUGH_SCALE = 100

settings.register_profile(
    "quick",
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=3000)


def pytest_addoption(parser):
    parser.addoption(
        "--thorough",
        action="store_true",
        help=f"run the seeded tests at full size, up to {THOROUGH_SCALE} times the usual",
    )


def pytest_configure(config):
    settings.load_profile("thorough" if config.getoption("--thorough") else "quick")
    # Matplotlib and pygame draw in memory, so no test opens a window or a sound device.
    matplotlib.use("agg")
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")


def pytest_collection_finish():
    """Keeps the collector off the many objects of the collected tests, which slow every pass."""
    # On first use Hypothesis looks for what refers to its generator, and cannot see frozen objects.
    given(st.none())(lambda value: None)()
    gc.freeze()


def pytest_generate_tests(metafunc):
    if "isa" in metafunc.fixturenames:
        metafunc.parametrize("isa", swept._core._isas(), indirect=True)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(scope="session")
def scale(request):
    """What to multiply the size of a seeded run by: 1, or 100 under --thorough."""
    return THOROUGH_SCALE if request.config.getoption("--thorough") else 1


@pytest.fixture
def isa(request):
    """Run the test once on each instruction set that this machine has."""
    before = swept.isa()
    swept._core._use_isa(request.param)
    yield request.param
    swept._core._use_isa(before)
