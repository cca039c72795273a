"""Riding, clinging and being crushed, in `move_together` and in `carry`."""

import numpy as np
import pytest

import swept

from .stage import FALL, FORMS, Game, add, corners, overlapping, side_view, top_down


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("delta", [(0, 0.48), (0.7, -0.1), (-13.3, 27.1), (0, -50)])
def test_a_stack_rides_a_lift(form, delta):
    world = swept.World([(0, -4, 40, 0)], up=(0, 1))
    ids = [add(world, (15, 10 * level), form) for level in np.random.default_rng(1).permutation(8)]
    game, start = Game(world), world.position_of(ids)
    for _ in range(12):
        moves = game.frame([0, *ids], [delta] + [(0, FALL)] * 8)
        assert moves.on_floor[1:].all()
        assert not len(moves.crushed)
    assert world.position_of(ids) - start == pytest.approx(np.tile(12 * np.array(delta), (8, 1)))


@pytest.mark.parametrize("delta", [(0, 0.3), (1.1, 0.7), (-2.1, -0.9)])
def test_a_wall_of_bricks_that_are_not_listed_rides_a_lift(delta):
    world = swept.World([(-10, -4, 90, 0)], up=(0, 1))
    bricks = [(10 * i + 4 * (row % 2), 7 * row) for row in range(5) for i in range(6)]
    ids = world.add_bodies(np.random.default_rng(2).permutation(bricks), (10, 7))
    game, start = Game(world), world.position_of(ids)
    for _ in range(20):
        assert not len(game.frame([0], delta).crushed)
    assert world.position_of(ids) - start == pytest.approx(np.tile(20 * np.array(delta), (30, 1)))


def test_a_very_tall_stack_rides():
    world = swept.World([(0, -4, 40, 0)], up=(0, 1))
    ids = world.add_bodies([(0, 10 * i) for i in range(5000)], (10, 10))
    start = world.position_of(ids)
    moves = world.move_together([0, *ids], [(1, 2)] + [(0, FALL)] * 5000)
    assert (moves.position[1:] == np.add(start, (1, 2))).all()


def test_a_rider_goes_with_a_body_over_a_hill_and_walks_on_it():
    world = side_view()
    world.add_polygon([(50, 0), (100, 30), (150, 0)])
    rider, mount = add(world, (0, 10), span=(4, 8)), add(world, (0, 0), span=(30, 10))
    game = Game(world)
    for _ in range(100):
        moves = game.frame([rider, mount], [(0.2, FALL), (2, FALL)])
        assert moves.floor_id[0] == mount
        assert not moves.on_ceiling.any()
    assert moves.position[1, 0] > 170
    assert moves.position[0] - moves.position[1] == pytest.approx([20, 10])


def test_a_body_lifts_its_rider_as_far_as_a_ceiling():
    world = side_view((-50, 25, 50, 30))
    ids = [add(world, (0, 0)), add(world, (0, 10))]
    game = Game(world)
    assert game.frame(ids, [(0, 3), (0, FALL)]).position.tolist() == [[0, 3], [0, 13]]
    moves = game.frame(ids, [(0, 3), (0, FALL)])
    assert moves.position.tolist() == [[0, 5], [0, 15]]
    assert moves.on_ceiling[0]
    assert not len(moves.crushed)


def test_a_wall_holds_back_a_row_of_riders_and_a_body_on_the_bank_is_such_a_wall():
    world = swept.World([(-50, -4, 40, 0), (60, -9, 90, 0)], up=(0, 1))
    ids = [add(world, (x, 0)) for x in (20, 0, 10, 30)] + [add(world, (53, 0), span=(20, 10))]
    game = Game(world)
    for _ in range(6):
        assert not len(game.frame([0, *ids], [(3, 0)] + [(0, FALL)] * 5).crushed)
    assert corners(world, ids)[:, 0].tolist() == [33, 13, 23, 43, 53]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("corner", [(-10, 5), (20, 5), (5, -10), (5, 20)])
def test_a_body_clings_to_any_side_of_a_platform_or_a_body(form, corner):
    for mount_is_body in False, True:
        world = top_down() if mount_is_body else top_down((0, 0, 20, 20))
        if mount_is_body:
            add(world, (0, 0), span=(20, 20))
        id = add(world, corner, form)
        Game(world).play(10, [0, id], [(0.7, -1.1), (0, 0)], cling=[-1, 0])
        assert corners(world, [id])[0] == pytest.approx(np.add(corner, (7, -11)))


def test_clinging_to_what_is_not_touched_does_nothing():
    world = top_down((0, 0, 20, 20))
    id = add(world, (21, 0))
    assert world.move_together([0, id], [(-1, 2), (0, 0)], cling=0).position[1].tolist() == [21, 0]


def test_carry_takes_a_delta_for_each_shape_and_cling():
    boxes = [(-40, -6, 3, 0), (3, -6, 50, 0), (60, 0, 70, 50)]
    deltas = [(1, 0), (2, 0), (3, 4)]
    places, crushed = swept.World(boxes, up=(0, 1)).carry(
        [0, 1, 2], deltas, [(0, 0), (-6, 0), (50, 20), (70, 20)], (10, 14), cling=[-1, -1, 2, -1]
    )
    assert places.tolist() == [[2, 0], [-5, 0], [53, 24], [73, 20]]
    assert not crushed.any()


def squeeze(boxes, delta, in_world, **options):
    """A body of 10 by 14 at the origin while shape 1 moves: its position, and if it is crushed."""
    world = side_view(*boxes)
    if not in_world:
        return world.carry(1, delta, (0, 0), (10, 14), **options)
    id = world.add_body((0, 0), (10, 14))
    crushed = id in world.move_together([1], delta, **options).crushed
    return world.position_of(id), crushed


@pytest.mark.parametrize("in_world", [False, True])
def test_a_step_and_a_nudge_are_tried_before_crushing(in_world):
    kerb = [(-10, 0, 0, 30), (11, 0, 90, 3)]
    assert squeeze(kerb, (5, 0), in_world) == ((1, 0), True)
    assert squeeze(kerb, (5, 0), in_world, step_height=2) == ((1, 0), True)
    assert squeeze(kerb, (5, 0), in_world, step_height=4) == ((5, 3), False)
    press = [(8, 20, 40, 50)]
    assert squeeze(press, (0, -15), in_world, nudge=(1, 0)) == ((0, 0), True)
    assert squeeze(press, (0, -15), in_world, nudge=(3, 0)) == ((-2, 0), False)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("speed", [3, 500])
def test_a_row_that_is_crushed_stays_on_its_side_of_a_thin_wall(form, speed):
    world = top_down((-10, -50, -1, 50))
    world.add_segment((31, -50, 31, 50))
    ids = [add(world, (x, 0), form) for x in (10, 0, 20)]
    moves = world.move_together([0], (speed, 0))
    assert moves.crushed.tolist() == ids
    assert corners(world, ids) == pytest.approx(np.array([(11, 0), (1, 0), (21, 0)]))
    assert {other for _, other in overlapping(world, ids)} <= {0}


def test_a_body_is_not_crushed_by_a_press_whose_anvil_gives_way():
    world = top_down((-10, -50, 0, 50), (20, -50, 30, 50))
    ids = [add(world, (0, 0)), add(world, (10, 0))]
    assert not len(Game(world).play(10, [0, 1], [(0.3, 0), (0.35, 0)]).crushed)
    assert corners(world, ids)[:, 0] == pytest.approx([3, 13])


def test_sensed_covers_the_way_that_a_body_was_carried_or_pushed():
    world = swept.World([(-20, -4, 40, 0)], up=(0, 1))
    coins = [
        world.add_box((x, y, x + 1, y + 1), sensor=True) for x, y in [(5, 60), (5, 30), (25, 105)]
    ]
    ids = [add(world, (0, 0), pushable=True), add(world, (-10, 0))]
    moves = world.move_together([0, *ids], [(0, 100), (0, FALL), (17, FALL)])
    assert moves.sensed.tolist() == [[1, coins[1]], [1, coins[0]], [1, coins[2]]]


def test_a_rider_between_a_press_and_another_rider_is_left_room_to_the_last_bit():
    for seed in range(200):
        rng = np.random.default_rng(seed)
        left, widths = rng.uniform(100, 130), rng.uniform(6, 14, 2)
        world = side_view((0, -9, 200, 0))
        raft = add(world, (left - 2, 0), span=(widths.sum() + 2, 5))
        first = add(world, (left, 5), span=(widths[0], 16))
        second = add(world, (world.bounds_of(first)[2], 5), span=(widths[1], 16))
        face = max(world.bounds_of([raft, second])[:, 2])
        press = world.add_box((face, 0, face + 30, 50))
        assert not len(Game(world).play(3, [press], (-rng.uniform(1, 3), 0)).crushed)
