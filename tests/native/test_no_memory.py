"""Whichever allocation fails, a call raises MemoryError and leaves the World as it was."""

import pickle
from itertools import count

import numpy as np
import pytest

import swept
from tests.python.fresh import run_fresh

testcapi = pytest.importorskip("_testcapi")

BOXES = np.array([(x, 0, x + 1.5, 1) for x in range(40)])
BOWL = [(x, x * x + 9) for x in range(-40, 41)]
CALLS = {
    "add_box": lambda world: world.add_box((0, 5, 1, 6)),
    "add_boxes": lambda world: world.add_boxes(BOXES),
    "add_segments": lambda world: world.add_segments(BOWL),
    "add_polygon": lambda world: world.add_polygon(BOWL),
    "translate": lambda world: world.translate(range(30), (1, 2)),
    "update_boxes": lambda world: world.update_boxes([1, 2], BOXES[:2]),
    "remove": lambda world: world.remove([1, 2]),
    "carry one": lambda world: world.carry(1, (1, 0), (1, 1), (1, 1)),
    "carry many": lambda world: world.carry([1, 2], (1, 0), BOXES[:, 2:], (1, 1)),
    "set_track": lambda world: world.set_track([1, 2], BOWL, 1),
    "advance": lambda world: world.advance(),
    "copy": lambda world: world.copy(),
    "raycast_all": lambda world: world.raycast_all((-1, 0.5), (50, 0.5)),
    "sweep_all": lambda world: world.sweep_all((-2, 0, -1, 1), (50, 0)),
    "query": lambda world: world.query((0, 0, 50, 1)),
    "query_batch": lambda world: world.query_batch(BOXES),
    "move": lambda world: world.move((0, 1), (1, 1), (30, -1)),
    "move_batch": lambda world: world.move_batch(BOXES[:, 2:], (1, 1), (1, -1)),
    "sweep_pairs": lambda world: swept.sweep_pairs(BOXES, (0, 0)),
    "Ground": lambda world: swept.Ground(BOWL),
}


def attempt(call, world, number):
    """The answer with one allocation failing, or MemoryError."""
    testcapi.set_nomemory(number, number + 1)
    try:
        return call(world)
    except MemoryError:
        return MemoryError
    finally:
        testcapi.remove_mem_hooks()


def fail_each_allocation(name):
    call = CALLS[name]
    original = swept.World(BOXES, up=(0, 1))
    original.set_track(39, BOWL, 1)
    world = original.copy()
    expected = pickle.dumps(call(world)), pickle.dumps(world)
    last_failure = -1
    for number in count():
        world = original.copy()
        answer = attempt(call, world, number)
        world._validate()
        if answer is MemoryError:
            last_failure = number
            assert pickle.dumps(world) == pickle.dumps(original), (name, number)
        else:
            assert (pickle.dumps(answer), pickle.dumps(world)) == expected, (name, number)
        if number > last_failure + 20:
            break
    assert last_failure >= 0, name


def test_a_failed_allocation_changes_nothing(request):
    # The failures strike any thread, and a worker of pytest-xdist has one that reads its orders.
    run_fresh(f"""
        import sys
        sys.path.append({str(request.config.rootpath)!r})
        from tests.native.test_no_memory import CALLS, fail_each_allocation
        for name in CALLS:
            fail_each_allocation(name)
    """)
