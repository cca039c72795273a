import pytest


@pytest.fixture(scope="session")
def scale(scale):
    """Thirty times the usual runs is over a million frames, and takes minutes to judge."""
    return min(scale, 30)
