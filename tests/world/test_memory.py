"""No call keeps a reference or a byte, and a failed allocation leaves the world as it was."""

import math
import pickle
import tracemalloc

import pytest

import swept
from tests.python.fresh import run_fresh
from tests.python.test_leaks import assert_no_leak
from tests.world.calls import METHODS, good_calls, places
from tests.world.states import BOX, COMB, sample_world

CALLS = 400


def refused(call, *arguments, **options):
    def attempt():
        try:
            call(*arguments, **options)
        except (KeyError, TypeError, ValueError):
            return
        raise AssertionError("the call should have failed")

    return attempt


def test_the_shapes_own_memory_is_traced():
    """Without this, the other tests here could not see the core's allocations."""
    tracemalloc.start()
    try:
        world = sample_world()
        traced = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert traced > len(world) * 32 + len(COMB) * 32


@pytest.mark.parametrize("name", METHODS)
def test_calls_leak_nothing(name, scale):
    world, arguments, calls = sample_world(), good_calls()[name], CALLS * min(scale, 25)
    watched = [world, swept.World, swept.Move]
    assert_no_leak(lambda: getattr(world.copy(), name)(*arguments), [arguments, watched], calls)
    for holder, index in list(places(arguments))[-1:]:
        for holder[index] in (math.nan, "1"):
            assert_no_leak(refused(getattr(world, name), *arguments), [arguments, watched], calls)


def test_late_failures_leak_nothing(scale):
    world = sample_world()
    world.translate(range(5), (0.1, 0))
    version, fields = world.__reduce__()[1]
    points = fields["points"]
    for call in (
        refused(world.add_polygon, [*COMB, (38.5, -5.5)]),
        refused(world.remove, [0, 99]),
        refused(world.bounds_of, [0, 99]),
        refused(world.translate, [0, 0], [(1, 0), (2, 0)]),
        refused(world.update_boxes, [0, 3], BOX),
        refused(world.carry, [0, 99], (1, 0), (0, 0), (1, 1)),
        refused(world.carry, [0, 99], (1, 0), [(0, 0)], (1, 1)),
        refused(swept.World, [BOX], [(0, math.nan)] * 2),
        refused(swept.World._restore, version, fields | {"next_id": 4}),
        refused(swept.World._restore, version, fields | {"points": points + points}),
        refused(world.add_polygons, [COMB, [*COMB, (38.5, -5.5)]]),
        refused(world.shape, 99),
        refused(swept.sweep_pairs, [BOX] * 2, [(0, 0), (0, math.nan)]),
        refused(swept.sweep_pairs, [BOX], (0, 0), [BOX] * 2, [(0, 0), (0, math.nan)]),
        lambda: swept.sweep_pairs([BOX] * 9, (0, 0)),
        lambda: swept.sweep_pairs([BOX] * 9, (0, 0), [BOX] * 2, [(0, 1)] * 2, other_radius=1),
        lambda: pickle.loads(pickle.dumps(world)),
        lambda: (repr(world), world.bounds, world.up, world.bounds_of(3), 3 in world),
        lambda: world.remove([world.add_polygon(COMB), *world.add_boxes([BOX] * 3)]),
    ):
        assert_no_leak(call, [world, swept.World, fields, points], CALLS * min(scale, 25))


def fail_each_allocation():
    """Fails the first allocation of each call, then the second, and so on; then all from there."""
    import _testcapi

    from tests.world.states import state_of

    moved = sample_world()
    moved.translate([2, 3], (0.1, 0))
    calls = {name: (getattr(swept.World, name), given) for name, given in good_calls().items()}
    calls |= {
        "carry one": (swept.World.carry, [0, (0.5, 0.5), (0.5, 0), (1, 1)]),
        "reduce": (lambda world: world.__reduce__()[1], []),
        "restore": (lambda _, state: swept.World._restore(*state), [state_of(sample_world())[0]]),
        "restore moved": (lambda _, state: swept.World._restore(*state), [state_of(moved)[0]]),
        "construct": (lambda _, boxes: swept.World(boxes, boxes), [[BOX] * 30]),
        "sweep_pairs": (lambda _, boxes: swept.sweep_pairs(boxes, (0, 0)), [[BOX] * 30]),
        "two sets": (lambda _, boxes: swept.sweep_pairs(boxes, (0, 0), boxes), [[BOX] * 9]),
        "update": (lambda world, ids: world.update(ids, sensor=True), [[3, 0, 3]]),
        "add data": (lambda world, boxes: world.add_boxes(boxes, data=range(300)), [[BOX] * 300]),
        "set data": (lambda world, ids: world.update(ids, sensor=True, data="ab"), [[3, 0]]),
    }
    crowded = sample_world()
    crowded.add_boxes([(x / 4, 1, x / 4 + 1, 2) for x in range(60)], sensor=True)
    crowded.translate([3, 4], (0.25, 0))
    crowded.update([0, 1, 40], data="xyz")
    failures = 0
    for name, (call, arguments) in calls.items():
        for original in (sample_world(), crowded):
            world = original.copy()
            wanted = pickle.dumps(call(world, *arguments)), state_of(world)
            for lasting in (False, True):
                nth = successes = 0
                while successes < 25:
                    world = original.copy()
                    packed = world, *arguments
                    _testcapi.set_nomemory(nth, 0 if lasting else nth + 1)
                    try:
                        answer = call(*packed)
                    except MemoryError:
                        answer = MemoryError
                    finally:
                        _testcapi.remove_mem_hooks()
                    nth += 1
                    if answer is MemoryError:
                        failures, successes = failures + 1, 0
                        assert state_of(world) == state_of(original), (name, nth)
                        answer = call(*packed)
                    else:
                        successes += 1
                    assert (pickle.dumps(answer), state_of(world)) == wanted, (name, nth)
    assert failures > 4 * len(calls)


def test_a_failed_allocation_gives_memory_error_and_an_intact_world(request):
    pytest.importorskip("_testcapi")
    run_fresh(f"""
        import sys
        sys.path.append({str(request.config.rootpath)!r})
        from tests.world.test_memory import fail_each_allocation
        fail_each_allocation()
    """)
