"""Callers that misbehave get a clear error or the right answer, never a crash or a hang."""

import os
import pickle
import sys

import numpy as np
import pytest

import swept
from tests.python.fresh import run_fresh
from tests.world.calls import METHODS, good_calls, places
from tests.world.states import BOX, COMB, sample_world, state_of

posix_only = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")


class Meddler:
    """A number that calls `action` the first time that it is read."""

    def __init__(self, value, action):
        self.value, self.actions = value, [action]

    def __float__(self):
        while self.actions:
            self.actions.pop()()
        return float(self.value)


class MeddlingId(Meddler):
    def __index__(self):
        return int(float(self))


def grow(world):
    world.add_tiles(np.ones((20, 20), bool), 1, (0, 50))


def empty(world):
    world.remove(range(5))


def renumber(world):
    world.remove([1, 2, 4])
    world.add_polygon(COMB)


def outcome(world, name, arguments):
    try:
        answer = getattr(world, name)(*arguments)
    except KeyError as error:
        answer = error
    return pickle.dumps(answer), state_of(world)


@pytest.mark.parametrize("edit", [grow, empty, renumber])
@pytest.mark.parametrize("name", METHODS)
def test_a_number_that_edits_the_world_acts_before_the_call(name, edit):
    edited = sample_world()
    edit(edited)
    wanted = outcome(edited, name, good_calls()[name])
    for i in range(len(list(places(good_calls()[name])))):
        world, arguments = sample_world(), good_calls()[name]
        holder, index = list(places(arguments))[i]
        holder[index] = Meddler(holder[index], lambda world=world: edit(world))
        assert outcome(world, name, arguments) == wanted


@pytest.mark.parametrize("edit", [grow, empty, renumber])
@pytest.mark.parametrize("name", ["translate", "update_boxes", "remove", "bounds_of", "carry"])
def test_ids_that_edit_the_world_act_before_the_call(name, edit):
    edited = sample_world()
    edit(edited)
    ids, *rest = good_calls()[name]
    wanted = outcome(edited, name, [ids, *rest])

    def generated(world):
        yield from ids
        edit(world)

    def listed(world):
        return [*ids[:-1], MeddlingId(ids[-1], lambda: edit(world))]

    for make in (generated, listed):
        world = sample_world()
        assert outcome(world, name, [make(world), *rest]) == wanted


@pytest.mark.parametrize("name", ["raycast", "sweep_all", "sweep_batch", "move", "resize"])
@pytest.mark.parametrize("option", ["mask", "ignore"])
def test_an_option_that_empties_the_world(option, name):
    world, arguments = sample_world(), good_calls()[name]
    answer = getattr(world, name)(*arguments, **{option: MeddlingId(1, lambda: empty(world))})
    assert repr(answer) == repr(getattr(swept.World(up=(0, 1)), name)(*arguments))


@pytest.mark.parametrize("name", ["add_boxes", "add_segments", "add_polygon", "query_batch"])
def test_a_number_that_empties_its_own_list(name):
    world, (rows,) = sample_world(), good_calls()[name]
    before = state_of(world)
    rows[0][0] = Meddler(rows[0][0], rows.clear)
    try:
        answer = getattr(world, name)(rows)
    except (ValueError, RuntimeError):
        assert state_of(world) == before
    else:
        assert (pickle.dumps(answer), state_of(world)) == outcome(
            sample_world(), name, good_calls()[name]
        )


@pytest.mark.skipif(sys.maxsize < 2**32, reason="numpy cannot make these views")
def test_inputs_too_large_for_memory():
    world = sample_world()
    before = state_of(world)
    points, boxes = (
        np.broadcast_to(0.5, (2**50, 2)),
        np.broadcast_to(np.array(BOX, float), (2**50, 4)),
    )
    ids, grid = np.broadcast_to(0, 2**50), np.broadcast_to(True, (2**25, 2**25))
    for call in (
        lambda: world.add_boxes(boxes),
        lambda: world.add_segments(points),
        lambda: world.add_polygon(points),
        lambda: world.add_tiles(grid, 1),
        lambda: world.remove(ids),
        lambda: world.raycast_batch(points[: 2**25, None], points[: 2**25]),
        lambda: world.move_batch(points, (1, 1), (0, 0)),
        lambda: world.carry(0, (1, 0), points, (1, 1)),
        lambda: swept.sweep_pairs(boxes, (0, 0)),
    ):
        with pytest.raises((MemoryError, ValueError)):
            call()
    assert state_of(world) == before


LONG_CALLS = {
    "raycast_batch": "world.raycast_batch(boxes[:, :2], (9, 8), threads=1)",
    "sweep_batch": "world.sweep_batch(boxes, (9, 8), threads=2)",
    "query_batch": "world.query_batch(boxes, threads=2)",
    "move_batch": "world.move_batch(boxes[:, :2], (1, 1), (9, 8), threads=2)",
    "sweep_pairs": "swept.sweep_pairs(np.zeros((150_000, 4)), (0, 0), threads=2)",
}


@posix_only
@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS.keys())
def test_ctrl_c_stops_a_long_batch_and_frees_the_world(call):
    """Each row is within the bounds of thousands of shapes, so a call would take many minutes."""
    code = f"""
        import os, signal, threading
        import numpy as np
        import swept
        signal.signal(signal.SIGINT, signal.default_int_handler)
        world = swept.World(segments=[(-99, -50, 50, 99)] * 4000, up=(0, 1))
        boxes = np.broadcast_to([0.0, 0.0, 1.0, 1.0], (10_000_000, 4))
        world.query_batch(boxes[:1])
        try:
            threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
            {call}
        except KeyboardInterrupt:
            print(world.add_box((0, 0, 1, 1)))
    """
    assert run_fresh(code) == "4000"


@posix_only
def test_a_signal_handler_cannot_edit_the_world_under_a_batch():
    code = """
        import signal
        import numpy as np
        import swept
        world = swept.World(segments=[(-99, -50, 50, 99)] * 4000)
        boxes = np.broadcast_to([0.0, 0.0, 1.0, 1.0], (10_000_000, 4))
        world.query_batch(boxes[:1])
        signal.signal(signal.SIGALRM, lambda *_: world.remove(range(4000)))
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            world.query_batch(boxes, threads=2)
        except RuntimeError:
            world.remove(0)
        print(len(world))
    """
    assert run_fresh(code) == "3999"


@posix_only
def test_a_fork_after_a_threaded_call():
    code = """
        import os, signal
        import numpy as np
        import swept
        world = swept.World([(2, -1, 4, 1)])
        def ids():
            return set(world.raycast_batch(np.zeros((50_000, 2)), (8, 0), threads=3).id.tolist())
        ids()
        child = os.fork()
        if child == 0:
            signal.alarm(60)
            world.add_box((1, -1, 2, 1))
            os._exit(0 if ids() == {1} else 1)
        print(os.waitpid(child, 0)[1], ids())
    """
    assert run_fresh(code, OPENBLAS_NUM_THREADS="1") == "0 {0}"
