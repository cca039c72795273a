"""How much of the mover's tests is run."""

from collections import defaultdict
from pathlib import Path
from zlib import crc32

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def scale(scale):
    """Thirty times the usual runs is over a million frames, and takes minutes to judge."""
    return min(scale, 30)


def case_of(item):
    """A test and its arguments, but for the view."""
    start, _, end = item.name.rpartition(item.callspec.params["view"].name)
    return item.path.name, start + end


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Without --thorough, each case runs in two of its views.

    A case's name decides which two, so every view is still used, and always for the same cases.
    """
    if config.getoption("--thorough"):
        return
    cases = defaultdict(list)
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "view" in parameters and item.path.parent == HERE:
            cases[case_of(item)].append(item)
    left_out = set()
    for case, views in cases.items():
        first = crc32(repr(case).encode())
        kept = {views[(first + step) % len(views)] for step in (0, len(views) // 2)}
        left_out |= set(views) - kept
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
