"""Ignoring several shapes, and options that a batch takes for each row."""

import numpy as np
import pytest

import swept
from tests.python.test_leaks import assert_no_leak
from tests.world.calls import good_calls
from tests.world.states import sample_world

SCALAR_CALLS = ["raycast", "raycast_all", "sweep", "sweep_all", "query", "move", "resize"]


@pytest.mark.parametrize("name", SCALAR_CALLS)
@pytest.mark.parametrize("make", [list, set, iter, np.array, lambda ids: [ids, ids]])
def test_ignored_shapes_are_as_good_as_removed(name, make):
    for ids in ([], [1], [3, 0, 1], [2, -1, 99, 1], [0, 1, 2, 3, 4]):
        world, without = sample_world(), sample_world()
        without.remove([id for id in ids if id in without])
        arguments = good_calls()[name]
        answer = getattr(world, name)(*arguments, ignore=make(ids))
        assert answer == getattr(without, name)(*arguments)


def test_a_carry_of_one_body_ignores_several_and_of_many_one_each():
    def carry(position, ignore):
        world = swept.World([(0, 0, 9, 1), (3, 1, 4, 9), (5, 1, 6, 9)], up=(0, 1))
        return world.carry(0, (6, 0), position, (1, 1), ignore=ignore)[0]

    assert carry((1, 1), [1, 2]) == (7, 1)
    assert carry([(1, 1)] * 2, [1, 2]).tolist() == [[4, 1], [2, 1]]


@pytest.mark.parametrize("name", [*SCALAR_CALLS, "carry"])
def test_several_ids_leak_nothing(name):
    world, ids = sample_world(), [1, 2]
    arguments = [0, (0, 0), (0, 5), (1, 1)] if name == "carry" else good_calls()[name]
    assert_no_leak(lambda: getattr(world, name)(*arguments, ignore=ids), [ids], 400)


def test_ids_read_before_a_bad_option_leak_nothing():
    world = sample_world()

    def call():
        with pytest.raises(TypeError):
            world.raycast((0, 0), (1, 1), ignore=[1, 2], sensors="no")

    assert_no_leak(call, [world], 400)


@pytest.mark.parametrize("make", [list, np.array])
def test_each_row_has_its_own_options(make, isa):
    rng, world, rows = np.random.default_rng(1), swept.World(up=(0, 1)), 600
    for category in (1, 2, 4, 2**31):
        corners = rng.integers(0, 30, (40, 2))
        boxes = np.hstack([corners, np.add(corners, (4, 1))])
        world.add_boxes(boxes, category=category, one_way=(0, 1) if category < 4 else None)
    starts, deltas = rng.uniform(0, 30, (rows, 2)), rng.uniform(-6, 6, (rows, 2))
    boxes = np.hstack([starts, starts + 1])
    masks = rng.choice([0, 1, 6, 2**31, ~1, swept.ALL], rows).tolist()
    ignored, drops = rng.integers(-1, 160, rows).tolist(), (rng.random(rows) < 0.5).tolist()

    options = {"mask": make(masks), "ignore": make(ignored), "threads": 2}
    rays = world.raycast_batch(starts, starts + deltas, **options)
    sweeps = world.sweep_batch(boxes, deltas, **options)
    found = world.query_batch(boxes, **options)
    moves = world.move_batch(starts, (1, 1), deltas, drop_through=make(drops), **options)
    for i, (start, delta, box) in enumerate(zip(starts, deltas, boxes, strict=True)):
        own = {"mask": masks[i], "ignore": ignored[i]}
        for batch, hit in (
            (rays, world.raycast(start, start + delta, **own)),
            (sweeps, world.sweep(box, delta, **own)),
        ):
            assert (batch.id[i], batch.t[i]) == ((hit.id, hit.t) if hit else (-1, np.inf))
        assert found[found[:, 0] == i, 1].tolist() == world.query(box, **own)
        move = world.move(start, (1, 1), delta, drop_through=drops[i], **own)
        assert tuple(moves.position[i]) == move.position


def test_options_broadcast_like_any_argument():
    world = swept.World(up=(0, 1))
    world.add_box((0, 0, 9, 1), category=2, one_way=(0, 1))
    moves = world.move_batch((1, 3), (1, 1), (0, -8), mask=[[1], [2]], drop_through=[False, True])
    assert moves.on_floor.tolist() == [[False, False], [True, False]]
    assert world.carry(0, (1, 0), (1, 1), (1, 1), mask=[1, 2])[0].tolist() == [[1, 1], [2, 1]]
