"""Copies and pickles."""

import base64
import copy
import math
import pickle
import random
import struct

import pytest

import swept
from tests.world.states import BOX, sample_world, state_of

# Stored data: every later release must read this.
VERSION_1 = base64.b64decode("""
gASVfgEAAAAAAACMCGJ1aWx0aW5zlIwHZ2V0YXR0cpSTlIwFc3dlcHSUjAVXb3JsZJSTlIwIX3Jlc3RvcmWUhpRSlEsBKEcA
AAAAAAAAAEe/8AAAAAAAAIaUSwVD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAADwPwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAwQAAAAAAAADBAAAAAAAAAAEAAAAAAAADwPwAAAAAAABhAAAAAAAAAEEAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAREAAAAAAAAAgQAAAAAAAADRAAAAAAAAAAAAAAAAAAAAIQAAAAAAAAABAAAAAAAAA8D8AAAAAAAAAAAAA
AAAAAPA/AAAAAAAACEAAAAAAAABJQAAAAAAAAAAAAAAAAACATUAAAAAAAAAiQJRDMAAAAAAAAElAAAAAAAAAAAAAAAAAAIBN
QAAAAAAAAAAAAAAAAAAASUAAAAAAAAAiQJR0lIaUUpQu
""")

COPIERS = {
    "method": swept.World.copy,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "oldest pickle": lambda world: pickle.loads(pickle.dumps(world, 0)),
    "newest pickle": lambda world: pickle.loads(pickle.dumps(world, -1)),
}


@pytest.mark.parametrize("make_twin", COPIERS.values(), ids=COPIERS.keys())
def test_a_twin_is_equal_and_independent(make_twin):
    world = sample_world()
    world.remove([1, 4])
    twin, before = make_twin(world), state_of(world)
    hits = world.sweep_all((-5, 1, -4, 2), (60, -1.5))
    assert state_of(twin) == before
    world.translate(3, (0, 50))
    world.remove([0, 2])
    del world
    assert state_of(twin) == before
    assert twin.sweep_all((-5, 1, -4, 2), (60, -1.5)) == hits
    assert twin.add_box(BOX) == 5


@pytest.mark.parametrize("make_twin", COPIERS.values(), ids=COPIERS.keys())
@pytest.mark.parametrize("up", [None, (0, 0), (0, 1), (0, -1)])
def test_an_emptied_world_keeps_its_up_and_its_next_id(up, make_twin):
    world = swept.World([BOX], up=up)
    world.remove(0)
    twin = make_twin(world)
    assert (twin.up, len(twin), twin.add_box(BOX)) == (up, 0, 1)


def test_a_stored_version_1_pickle():
    world = pickle.loads(VERSION_1)
    assert (world.up, len(world), world.add_box(BOX)) == ((0, -1), 3, 5)
    assert world.bounds_of([0, 2, 3]).tolist() == [[0, 0, 16, 16], [20, 0, 40, 8], [50, 0, 59, 9]]
    assert world.raycast((25, -8), (25, 8), mask=4).t == 0.625
    assert world.raycast((25, -8), (25, 8), mask=1) is world.raycast((25, 8), (25, -8)) is None
    assert world.raycast((52, 17), (52, 1)) is None
    assert world.raycast((52, 17), (52, 1), sensors=True).point == (52, 7)


def test_a_later_version_is_refused():
    restore, (_, state) = sample_world().__reduce__()
    with pytest.raises(ValueError, match=r"format version 2.*newer swept"):
        restore(2, state)


def with_number(data, index, value):
    return data[: 8 * index] + struct.pack("<d", value) + data[8 * index + 8 :]


def damaged_states():
    up, next_id, rows, points = sample_world().__reduce__()[1][1]
    yield from (None, (), (up, next_id, rows), (up, next_id, rows, points, 0))
    for bad in (-1, 4, 2**53, 2**70, 5.0, None):
        yield up, bad, rows, points
    for bad in (rows[:-1], rows[:-8], rows + rows, rows[:160], b"\xff" * len(rows), "rows"):
        yield up, next_id, bad, points
    for bad in (b"", points[:-16], points + b"\0", points * 2, with_number(points, 7, math.inf)):
        yield up, next_id, rows, bad
    for index in range(len(rows) // 8):
        for bad in (math.nan, 1e101, *((-1, 0.5, 2**32) if index % 10 < 6 else ())):
            yield up, next_id, with_number(rows, index, bad), points
    for index, bad in ((10, 0), (1, 2), (2, 0), (6, 99), (35, 2), (31, 0)):
        yield up, next_id, with_number(rows, index, bad), points


def test_a_damaged_pickle_is_refused():
    for state in damaged_states():
        with pytest.raises(ValueError, match=r"pickle of a swept\.World is damaged"):
            swept.World._restore(1, state)


def test_a_pickle_with_moved_vertices_is_safe_to_use(scale):
    """Nothing can tell that a coordinate has changed, so a polygon may now cross itself."""
    rng = random.Random(1)
    up, next_id, rows, points = sample_world().__reduce__()[1][1]
    for _ in range(50 * scale):
        moved = points
        for _ in range(rng.choice((1, 5, 100))):
            moved = with_number(moved, rng.randrange(len(points) // 8), rng.choice((0, 4, 35, 40)))
        world = swept.World._restore(1, (up, next_id, rows, moved))
        world._validate()
        x, y, delta = rng.randint(25, 45), rng.randint(-2, 8), (rng.randint(-9, 9), -5)
        hits = world.sweep_all((x, y, x + 1, y + 1), delta) + world.raycast_all((x, y), (35, 4))
        assert all(0 <= hit.t <= hit.t_exit <= 1 for hit in hits)
        assert all(map(math.isfinite, world.move((x, y), (1, 1), delta).position))
