"""Any number of threads may query a World, and an edit never disturbs them."""

import contextlib
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import swept
from tests.world.states import BOX, COMB, state_of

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
