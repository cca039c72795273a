"""A shape is where the exact sum of its translations puts it, rounded once."""

import pickle
import random

import numpy as np
import pytest

import swept
from tests.oracle.poses import translated
from tests.world.states import COMB, sample_world, state_of


def points_of(world):
    return {id: world.shape(id).points for id in world.ids().tolist()}


@pytest.mark.parametrize("unit", [0.1, 1e7 / 3, 1e-9])
def test_rounding_never_builds_up(unit, scale):
    """Shapes come and go meanwhile, so that each must keep its own pose among many."""
    rng, world, wanted = random.Random(unit), swept.World(), {}
    for _ in range(150 * scale):
        x, y = rng.uniform(-9, 9), rng.uniform(-9, 9)
        for id in (
            world.add_box((x, y, x + 0.7, y + 0.3)),
            world.add_segment((x, y, y, x)),
            world.add_polygon([(x, y), (x + 1, y), (x, y + 1)]),
        ):
            wanted[id] = world.shape(id).points
        ids = rng.sample(list(wanted), min(len(wanted), rng.choice((2, 30))))
        deltas = [(rng.randint(-9, 9) * unit, rng.uniform(-9, 9) * unit) for _ in ids]
        world.translate(ids, deltas)
        for id, delta in zip(ids, deltas, strict=True):
            wanted[id] = translated(wanted[id], delta)
        for id in rng.sample(list(wanted), max(0, len(wanted) - 40)):
            world.remove(id)
            del wanted[id]
        assert points_of(world) == wanted
    world._validate()


@pytest.mark.parametrize("hair", [2.0**-120, -(2.0**-120)])
@pytest.mark.parametrize("start", [1.0, 1 + 2.0**-52])
def test_a_hair_decides_a_tie(start, hair):
    world = swept.World([(start, 0, 2, 1)])
    world.translate(0, (2.0**-53, 0))
    world.translate(0, (hair, 0))
    assert world.bounds_of(0)[0] == start + (2.0**-52 if hair > 0 else 0)


def test_there_and_back_again_changes_nothing():
    world = sample_world()
    before = state_of(world)
    for delta in [(0.1, 1e99)] * 7 + [(-0.1, -1e99)] * 7:
        world.translate(world.ids(), delta)
    assert state_of(world) == before


def test_tiles_that_move_together_keep_sharing_their_edges():
    world = swept.World()
    ids = world.add_tiles(np.ones((1, 50), bool), 0.1)[0]
    for _ in range(300):
        world.translate(ids, (0.37, 0.01))
    boxes = world.bounds_of(ids)
    assert (boxes[:-1, 2] == boxes[1:, 0]).all()
    assert np.abs(boxes[:, 2] - boxes[:, 0] - 0.1).max() <= np.spacing(boxes.max())


def test_a_platform_from_far_away_carries_as_finely_as_any():
    world = swept.World([(1e12, 0, 1e12 + 8, 1)], up=(0, 1))
    world.translate(0, (-1e12, 0))
    position = (8, 0.25)
    for _ in range(50):
        position, crushed = world.carry(0, (0.1, 0), position, (1, 0.5))
        assert not crushed
        assert 0 <= position[0] - world.bounds_of(0)[2] < 1e-12
    assert world.bounds_of(0)[0] == 5


def test_update_boxes_resets_the_pose():
    world = swept.World([(0, 0, 1, 1)])
    world.translate(0, (0.1, 0.1))
    world.update_boxes(0, (4, 4, 5, 5))
    world.translate(0, (1, 0))
    assert world.bounds_of(0) == (5, 4, 6, 5)


@pytest.mark.parametrize("twin_of", [swept.World.copy, lambda w: pickle.loads(pickle.dumps(w))])
def test_a_twin_replays_bit_for_bit(twin_of):
    world = sample_world()
    for _ in range(9):
        world.translate([0, 2, 3], (1e5 / 3, 0.7))
    twin = twin_of(world)
    for _ in range(9):
        for each in (world, twin):
            each.translate(range(5), (-1e5 / 3, -0.7))
        assert points_of(twin) == points_of(world)
    assert twin.shape(3).points == tuple(COMB)


def test_the_limit_holds_for_a_shape_that_has_moved():
    world = swept.World([(-1e100, 0, -1e100, 1)])
    world.translate(0, (1e100, 0))
    world.translate(0, (1e100, 0))
    with pytest.raises(ValueError, match="beyond 1e100"):
        world.translate(0, (1e85, 0))
    assert pickle.loads(pickle.dumps(world)).bounds == (1e100, 0, 1e100, 1)
