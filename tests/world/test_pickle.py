"""Copies and pickles."""

import base64
import copy
import math
import pickle
import random
import struct

import numpy as np
import pytest

import swept
from tests.world.states import BOX, COMB, sample_world, state_of

# Stored data: every later release must read this.
VERSION_1 = base64.b64decode("""
gASVfgEAAAAAAACMCGJ1aWx0aW5zlIwHZ2V0YXR0cpSTlIwFc3dlcHSUjAVXb3JsZJSTlIwIX3Jlc3RvcmWUhpRSlEsBKEcA
AAAAAAAAAEe/8AAAAAAAAIaUSwVD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAADwPwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAAAAAAAAAAAAwQAAAAAAAADBAAAAAAAAAAEAAAAAAAADwPwAAAAAAABhAAAAAAAAAEEAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAAREAAAAAAAAAgQAAAAAAAADRAAAAAAAAAAAAAAAAAAAAIQAAAAAAAAABAAAAAAAAA8D8AAAAAAAAAAAAA
AAAAAPA/AAAAAAAACEAAAAAAAABJQAAAAAAAAAAAAAAAAACATUAAAAAAAAAiQJRDMAAAAAAAAElAAAAAAAAAAAAAAAAAAIBN
QAAAAAAAAAAAAAAAAAAASUAAAAAAAAAiQJR0lIaUUpQu
""")
# A box and a triangle, after three translations by (0.1, 1e5 / 3).
VERSION_2_WITH_POSES = base64.b64decode("""
gASVggEAAAAAAACMCGJ1aWx0aW5zlIwHZ2V0YXR0cpSTlIwFc3dlcHSUjAVXb3JsZJSTlIwIX3Jlc3RvcmWUhpRSlEsCfZQo
jAJ1cJROjAduZXh0X2lklEsCjAZwb2ludHOUQ1AAAAAAAAAAAAAAAAAAAAAAAAAAAAAA8D8AAAAAAADwPwAAAAAAAAAAAAAA
AAAAAAAAAAAAAAAQQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIQJSMAmlklEMQAAAAAAAAAAAAAAAAAADwP5SMBGtpbmSUQxAA
AAAAAAAAAAAAAAAAAABAlIwLcG9pbnRfY291bnSUQxAAAAAAAAAAQAAAAAAAAAhAlIwIb2Zmc2V0X3iUQxA0MzMzMzPTPzQz
MzMzM9M/lIwIb2Zmc2V0X3mUQxAAAAAAAGr4QAAAAAAAavhAlIwLcmVtYWluZGVyX3iUQxAAAAAAAACAvAAAAAAAAIC8lIwL
cmVtYWluZGVyX3mUQxAAAAAAAACgPQAAAAAAAKA9lHWGlFKULg==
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


def test_a_stored_version_2_pickle_keeps_its_poses():
    world = pickle.loads(VERSION_2_WITH_POSES)
    assert world.bounds_of(1) == (3 * 0.1, 1e5, 4.3, 1e5 + 3)
    for _ in range(3):
        world.translate([0, 1], (-0.1, -1e5 / 3))
    assert world.bounds_of([0, 1]).tolist() == [[0, 0, 1, 1], [0, 0, 4, 3]]


def test_a_later_version_is_refused():
    restore, (_, state) = sample_world().__reduce__()
    with pytest.raises(ValueError, match=r"format version 99.*newer swept"):
        restore(99, state)


def with_number(data, index, value):
    return data[: 8 * index] + struct.pack("<d", value) + data[8 * index + 8 :]


def version_1_state():
    """Of sample_world()."""
    rows = [
        (0, 0, 1, 0, 0, 0, -9, -4, 20, 0),
        (1, 0, 1, 0, 0, 0, 8, 0, 9, 9),
        (2, 1, 1, 0, 0, 0, 10, 0, 20, 5),
        (3, 2, 1, 0, 0, len(COMB), 30, 0, 46, 6),
        (4, 0, 1, 0, 1, 0, 2, 0, 3, 9),
    ]
    return (0, 1), 5, np.array(rows, "<f8").tobytes(), np.array(COMB, "<f8").tobytes()


def test_an_upgraded_world_is_the_same_world():
    assert state_of(swept.World._restore(1, version_1_state())) == state_of(sample_world())


def damaged_states():
    up, next_id, rows, points = version_1_state()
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


def damaged_fields():
    world = sample_world()
    world.update(1, category=2, one_way=(0, 1))
    for _ in range(3):
        world.translate(range(5), (0.1, 0.7))
    fields = world.__reduce__()[1][1]
    for name in ("up", "next_id", "id", "points", "point_count"):
        yield {key: value for key, value in fields.items() if key != name}
    for name, data in fields.items():
        if isinstance(data, bytes):
            for bad in (None, "text", data[:-1], data[:-8], data + data):
                yield fields | {name: bad}
            for bad in (math.nan, math.inf, -1e101, 1e101):
                yield fields | {name: with_number(data, 3, bad)}
    for name, bad in (("kind", 3), ("id", 4), ("remainder_x", 1), ("offset_y", 2e100)):
        yield fields | {name: with_number(fields[name], 3, bad)}


def test_a_pickle_with_a_damaged_field_is_refused():
    for fields in damaged_fields():
        with pytest.raises(ValueError, match=r"pickle of a swept\.World is damaged"):
            swept.World._restore(2, fields)


def test_a_pickle_with_moved_vertices_is_safe_to_use(scale):
    """Nothing can tell that a coordinate has changed, so a polygon may now cross itself."""
    rng = random.Random(1)
    up, next_id, rows, points = version_1_state()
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
