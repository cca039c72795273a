"""In a tower, each body goes with the one below it and adds its own walk."""

import numpy as np
import pytest

import swept

from .mirrors import Scene, in_every_mirror, near, side_scene
from .stage import FALL


def tower(scene, count):
    return [scene.body((0, 10 * i), span=(40, 10)) for i in range(count)]


@in_every_mirror
@pytest.mark.parametrize(
    ("walks", "shifts"),
    [
        ([1, 1, 1, 1], [1, 2, 3, 4]),
        ([2, -2, 2, -2], [2, 0, 2, 0]),
        ([3, 0, -1, 0.5], [3, 3, 2, 2.5]),
    ],
)
def test_walks_add_up(mirror, walks, shifts):
    scene = side_scene(mirror)
    ids = tower(scene, 4)
    for frame in range(1, 6):
        moves = scene.move(ids, [(walk, FALL) for walk in walks])
        assert scene.corners(ids) == near([(frame * x, 10 * i) for i, x in enumerate(shifts)])
        assert moves.carried[:, 0] == near([0, *shifts[:-1]])
        assert moves.next_delta == near([(walk, 0) for walk in walks])
        assert moves.floor_id == [0, *ids[:-1]]


@in_every_mirror
def test_a_tower_walks_on_a_lift(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift, ids = scene.box(-50, -4, 90, 0), tower(scene, 3)
    scene.move([lift, *ids], [(-5, 7)] + [(1, FALL)] * 3)
    assert scene.corners(ids) == near([(-4, 7), (-3, 17), (-2, 27)])


@in_every_mirror
def test_a_wall_that_stops_one_body_takes_that_motion_from_those_above(mirror):
    scene = side_scene(mirror)
    scene.box(43, 12, 60, 18)
    ids = tower(scene, 4)
    moves = scene.move(ids, (2, FALL))
    assert scene.corners(ids)[:, 0] == near([2, 3, 5, 7])
    assert moves.on_wall == [False, True, False, False]


@in_every_mirror
def test_a_body_walks_off_the_top_of_a_tower_that_walks(mirror):
    scene = side_scene(mirror)
    ids = [*tower(scene, 2), scene.body((38, 20))]
    moves = scene.move(ids, [(1, FALL), (1, FALL), (5, 0)])
    assert scene.corners(ids)[:, 0] == near([1, 2, 45])
    assert moves.on_floor == [True, True, False]


@pytest.mark.parametrize("up", [1, -1])
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_very_tall_tower_walks_exactly(up, shuffled):
    count, rng = 600, np.random.default_rng(0)
    world = swept.World([(-99, -5, 99, 5)], up=(0, up))
    storeys = rng.permutation(count) if shuffled else np.arange(count)
    starts = np.column_stack([np.zeros(count), up * 10 * (storeys + 1) - 5])
    ids, walks = world.add_bodies(starts, (40, 10)), rng.choice([-0.5, 0.25, 1], count)
    moves = world.move_together(ids, np.column_stack([walks[storeys], np.full(count, FALL * up)]))
    assert (moves.position - starts == np.cumsum(walks)[storeys, None] * (1, 0)).all()
    assert moves.on_floor.all()
