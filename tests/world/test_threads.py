"""Any number of threads may query a World, and an edit never disturbs them."""

import contextlib
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import swept
from tests.python.fresh import run_fresh
from tests.python.side_by_side import side_by_side
from tests.world.calls import METHODS, good_calls
from tests.world.states import BOX, COMB, sample_world, state_of

ROWS = 3000
STARTS = np.stack([np.linspace(0.5, 98.5, ROWS), np.full(ROWS, 9.0)], axis=1)
BOXES = np.hstack([STARTS, STARTS + 0.25])


@pytest.fixture(autouse=True)
def eager_switching():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield
    sys.setswitchinterval(before)


def floor():
    world = swept.World(up=(0, 1))
    world.add_tiles(np.ones((1, 100), bool), 1)
    return world


READERS = [
    lambda world: world.raycast_batch(STARTS, np.add(STARTS, (0, -16)), threads=2).t == 0.5,
    lambda world: world.sweep_batch(BOXES, (0, -16), threads=1).t == 0.5,
    lambda world: world.move_batch(STARTS, (0.25, 0.25), (0, -16)).position[:, 1] == 1,
    lambda world: np.unique(world.query_batch(np.add(BOXES, (0, -8.5) * 2))[:, 0]).size == ROWS,
    lambda world: (
        world.raycast((50.5, 9), (50.5, -7)).t == world.copy().sweep(BOXES[0], (0, -16)).t
    ),
]


def test_queries_are_right_while_another_thread_edits_elsewhere(scale):
    """The edits grow, rebuild and renumber everything that the readers walk."""
    world, done, rng = floor(), threading.Event(), np.random.default_rng(1)

    def patiently(edit, *arguments):
        while True:
            with contextlib.suppress(RuntimeError):
                return edit(*arguments)
            done.wait(1e-4)

    def read(reader):
        while True:
            assert np.all(reader(world))
            if done.wait(0.004):
                return

    with ThreadPoolExecutor(len(READERS)) as pool:
        futures = [pool.submit(read, reader) for reader in READERS]
        try:
            for _ in range(10 * min(scale, 20)):
                corners = rng.uniform(100, 200, (rng.choice((5, 900)), 2))
                ids = patiently(world.add_boxes, np.hstack([corners, corners + 1])).tolist()
                ids.append(patiently(world.add_polygon, np.add(COMB, 100)))
                patiently(world.translate, ids, (3, 3))
                done.wait(0.002)
                patiently(world.remove, ids)
        finally:
            done.set()
        for future in futures:
            future.result()
    assert state_of(world)[1:] == (100, list(range(100)))


EDITS = {
    "add_box": (BOX,),
    "add_boxes": ([BOX],),
    "add_segment": (BOX,),
    "add_segments": ([BOX],),
    "add_polygon": (COMB,),
    "add_polygons": ([COMB],),
    "update": (0,),
    "add_tiles": ([[True]], 1),
    "translate": (0, (0, 0)),
    "update_boxes": (0, BOX),
    "remove": ([],),
    "carry": (0, (0, 0), (0, 1), (1, 1)),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_during_a_batch_raises_and_changes_nothing(name):
    world, done = floor(), threading.Event()

    def read():
        while not done.wait(1e-4):
            world.raycast_batch(np.tile(STARTS, (20, 1)), (50, 5), threads=1)

    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read)
        try:
            while not reading.done():
                before = state_of(world)
                getattr(world, name)(*EDITS[name])
                done.wait(1e-4)
        except RuntimeError as error:
            message = str(error)
        finally:
            done.set()
        reading.result()
    assert message == "this World cannot change while a batch call is reading it"
    assert state_of(world) == before
    getattr(world, name)(*EDITS[name])


def other_world():
    """It differs from sample_world() in every shape, in its size and in its up."""
    world = swept.World([(-9, 3, 20, 4), (7, 0, 9, 9)], [(10, 1, 20, 5)], up=(0, -1))
    world.add_polygon(np.add(COMB, 1))
    world.add_boxes([(5.5, -1, 6.5, 2)] * 30)
    return world


def answer_of(world, name, arguments):
    return pickle.dumps(getattr(world, name)(*arguments))


CHANGES = [
    name
    for name in METHODS
    if name.startswith(("add_", "update"))
    or name in {"translate", "rotate", "remove", "move_together", "carry", "restore"}
    or name in {"set_track", "advance"}
]
SHORT_READS = {
    name: arguments
    for name, arguments in good_calls().items()
    if name not in CHANGES and not name.endswith("_batch")
} | {
    "__reduce__": [],
    "__repr__": [],
    "__len__": [],
    "__contains__": [9],
    "__getattribute__": ["bounds"],
    "_validate": [],
}


@pytest.mark.parametrize("name", SHORT_READS)
def test_a_scalar_call_sees_a_change_whole_or_not_at_all_and_never_refuses_it(name, scale):
    world, states = sample_world(), (sample_world(), other_world())
    answers = {answer_of(state, name, SHORT_READS[name]) for state in states}

    def read():
        assert answer_of(world, name, SHORT_READS[name]) in answers

    def change():
        for state in states:
            world.restore(state)

    side_by_side(read, read, change, rounds=30 * scale)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_meets_other_changes_and_every_kind_of_reader(name, scale):
    world, saved, arguments = sample_world(), sample_world(), good_calls()[name]

    def change():
        with contextlib.suppress(KeyError, RuntimeError):
            getattr(world, name)(*arguments)
            world.restore(saved)

    def read():
        world._validate()
        world.copy()._validate()

    def read_for_long():
        world.query_batch([(-99, -99, 99, 99)] * 9)
        for _ in range(5):
            read()

    side_by_side(change, change, read, read_for_long, rounds=10 * scale)
    world._validate()


def test_threads_that_add_get_ids_of_their_own(scale):
    world, ids = swept.World(), []

    def add(name):
        ids.extend(np.ravel(getattr(world, name)(*good_calls()[name])).tolist())

    names = [name for name in METHODS if name.startswith("add_")]
    side_by_side(*(partial(add, name) for name in names), rounds=scale)
    assert sorted(id for id in ids if id >= 0) == world.ids().tolist()


def test_a_build_that_checks_for_signals_makes_other_changes_wait():
    world, corners = swept.World(), np.random.default_rng(2).uniform(0, 999, (70_000, 2))
    ids = []
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(world.add_boxes, np.hstack([corners, corners + 1]))
        while not building.done():
            ids.append(world.add_box(BOX))
    assert sorted([*ids, *building.result().tolist()]) == world.ids().tolist()


def test_two_worlds_may_be_restored_from_each_other(scale):
    a, b = sample_world(), other_world()
    states = state_of(a), state_of(b)
    side_by_side(partial(a.restore, b), partial(b.restore, a), rounds=1000 * scale)
    assert state_of(a) in states
    assert state_of(b) in states


def test_a_finalizer_may_read_the_world_in_the_course_of_a_frame():
    world, seen = sample_world(), []
    out = world.move_together([0], (0, 0))
    out.contacts = type("Reader", (), {"__del__": lambda _: seen.append(len(world))})()
    world.move_together([0], (0, 0), out=out)
    assert seen == [5]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs POSIX signals")
def test_a_handler_may_wait_for_a_thread_that_uses_the_world_under_a_build():
    code = """
        import signal
        from concurrent.futures import ThreadPoolExecutor
        import numpy as np
        import swept
        world, pool = swept.World([(0, 0, 1, 1)]), ThreadPoolExecutor(1)
        boxes = np.tile(np.random.default_rng(1).uniform(0, 1000, (400_000, 2)), 2)

        def use():
            found = len(world), len(world.query_batch([(0, 0, 2, 2)]))
            try:
                world.remove([])
            except RuntimeError:
                raise SystemExit(print(*found)) from None

        def handler(*_):
            pool.submit(use).result()
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.002)

        signal.signal(signal.SIGVTALRM, handler)
        handler()
        world.add_boxes(boxes)
    """
    assert run_fresh(code) == "1 1"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_threads_wait_for_each_other_at_a_world(scale):
    code = f"""
        import os, signal, threading, warnings
        import swept
        warnings.simplefilter("ignore", DeprecationWarning)
        world, done = swept.World([(i, 0, i + 1, 1) for i in range(20_000)]), threading.Event()

        def repeat(call, *arguments):
            while not done.is_set():
                call(*arguments)

        for call in (world.translate, range(20_000), (0, 1)), (world._validate,), (len, world):
            threading.Thread(target=repeat, args=call).start()
        statuses = set()
        for _ in range({3 * min(scale, 30)}):
            done.wait(0.003)
            if os.fork() == 0:
                signal.alarm(20)
                world._validate()
                os._exit(world.add_box((0, 0, 1, 1)) != 20_000)
            statuses.add(os.wait()[1])
        done.set()
        print(statuses)
    """
    assert run_fresh(code) == "{0}"


def test_threads_see_each_shape_with_its_own_object():
    def churn(first):
        for x in range(first, first + 300):
            ids = world.add_boxes([(x, 0, x + 1, 1)] * 2, data=[[x], [x]])
            seen = world.copy()
            assert seen.data_of(seen.ids()) == seen.bounds_of(seen.ids())[:, :1].tolist()
            world.update(ids[0], data=[x])
            assert world.data_of(ids) == [[x], [x]]
            world.remove(ids)

    world = swept.World()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(churn, range(0, 4000, 1000)))
    assert len(world) == 0
