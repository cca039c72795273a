"""No call keeps a reference or a byte, whether it returns or raises."""

import gc
import math
import pickle
import sys
import tracemalloc
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import swept
from tests.python.rows import HILL, batch, per_row, plain_arguments, query_at, scalar
from tests.strategies import FUNCTIONS

CALLS = 400


def parts_of(value):
    """`value` and the objects in it, but for those that the interpreter shares widely."""
    if isinstance(value, SimpleNamespace):
        value = vars(value)
    inner = value.values() if isinstance(value, dict) else value
    if isinstance(value, dict | list | tuple):
        return [value, *(part for item in inner for part in parts_of(item))]
    return [] if value is None or isinstance(value, int | str) else [value]


def empty_caches():
    """The interpreter's free lists, and the attribute names that its types remember."""
    gc.collect()
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()


def assert_no_leak(call, watched, calls):
    """A leak shows once per call; caches and free lists fill once, and stay well below that."""
    types = [swept.RayHit, swept.SweepHit, swept.Step, swept.Ground, np.dtype(float), None]
    watched = parts_of(watched) + types
    for _ in range(20):
        call()
    gc.freeze()  # So that a collection has only new objects to look at.
    empty_caches()
    references = [sys.getrefcount(item) for item in watched]
    tracemalloc.start()
    try:
        for _ in range(calls):
            call()
        empty_caches()
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
        gc.unfreeze()
    assert kept < 8 * calls
    drift = np.subtract([sys.getrefcount(item) for item in watched], references)
    assert np.abs(drift).max() < calls / 2


def failing(function, arguments):
    def call():
        try:
            function(**arguments)
        except (TypeError, ValueError):
            return
        raise AssertionError("the call should have failed")

    return call


def spoiled(arguments):
    """Ways to fail late, when the arguments before the bad one are already held."""
    last = per_row(arguments)[-1]
    value = np.array(arguments[last])
    with_nan, with_text = value.copy(), value.astype(object)
    with_nan.flat[-1], with_text.flat[-1] = math.nan, "1"
    bad_values = with_nan, with_nan.tolist(), with_text.tolist(), np.ones((2, 7)), value + 1j
    return [*({last: bad} for bad in bad_values), {"response": "fly"}]


def test_the_check_notices_a_leak():
    hoard, watched = [], [1.5]
    with pytest.raises(AssertionError):
        assert_no_leak(lambda: hoard.append(swept.Ground(HILL)), [], CALLS)
    with pytest.raises(AssertionError):
        assert_no_leak(lambda: hoard.append(watched), watched, CALLS)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_scalar_calls(name, scale):
    arguments = plain_arguments(name, 40)
    queries = [query_at(arguments, row) for row in range(40)]
    hit = next(query for query in queries if scalar(name)(**query))
    miss = next(query for query in queries if not scalar(name)(**query))
    as_arrays = {key: np.array(value) for key, value in hit.items()}
    for query in (hit, miss, as_arrays):
        assert_no_leak(lambda query=query: scalar(name)(**query), query, CALLS * scale)
    for change in spoiled(hit):
        assert_no_leak(failing(scalar(name), hit | change), hit | change, CALLS * scale)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_batch_calls(name, scale):
    arguments = plain_arguments(name, 3)
    first = per_row(arguments)[0]
    out = batch(name)(**arguments)
    shared = out.box if first == "box" else getattr(out, "position", out.normal)
    calls = CALLS * max(1, scale // 10)
    for change in (
        {},
        {first: arguments[first].tolist()},
        {"out": out},
        {"out": out, first: shared},
    ):
        query = arguments | change
        assert_no_leak(lambda query=query: batch(name)(**query), [query, out.t], calls)
    wrong_out = batch(name)(**plain_arguments(name, 4))
    for change in (*spoiled(arguments), {"out": wrong_out}, {"threads": 0}):
        assert_no_leak(failing(batch(name), arguments | change), arguments | change, calls)


def test_results_grounds_and_conversions(scale):
    rect = SimpleNamespace(left=Fraction(2), right=4.5, top=-1.5, bottom=1.5)
    hill = [[float(x), Fraction(y)] for x, y in HILL]
    ground = swept.Ground(hill)
    results = [
        swept.segment_box((0, 0), (8, 0), rect),
        swept.box_box_sweep((0, 0, 1, 1), (8, 0), rect),
        swept.ground_step((1, 9), (0, -12), ground),
    ]
    for call in (
        lambda: [(repr(result), hash(result), result == results[0]) for result in results],
        lambda: [result.__reduce__() for result in (*results, ground)],
        lambda: pickle.loads(pickle.dumps([results, ground])),
        lambda: swept.slope_move((0, 3), 9, swept.Ground(hill)).position,
        lambda: swept.ground_step_batch((1, 9), (0, -12), ground),
        lambda: swept.segment_box_batch((0, 0), (8, 0), [rect, rect]),
        lambda: (swept.to_xywh(rect), swept.from_xywh([rect, rect])),
        failing(lambda: swept.Ground([*hill, (0, math.nan)]), {}),
        failing(lambda: swept.to_xywh([rect, (1, 1, 0, 0)]), {}),
    ):
        assert_no_leak(call, [rect, hill, ground, results], CALLS * max(1, scale // 10))
