"""Right answers among many pieces. benchmarks/mover.py measures that their cost is about linear."""

import math

import numpy as np
import pytest

import swept

from .scenes import PLAYER, UP

each_count = pytest.mark.parametrize("count", [100, 1000, 10_000])


def circle(count, radii):
    turns = np.linspace(0, math.tau, count, endpoint=False)
    return np.column_stack([np.cos(turns), np.sin(turns)]) * np.resize(radii, count)[:, None]


def zigzag(count, low, high):
    """Segments from x = -20 to 30."""
    points = np.column_stack([np.linspace(-20, 30, count + 1), np.resize([low, high], count + 1)])
    return np.hstack([points[:-1], points[1:]])


@each_count
def test_a_body_in_a_walled_in_polygon_is_stuck(count):
    walls = [(-13, -13), (13, -13), (13, 13), (-13, 13), (-13, -13)]
    world = swept.World(segments=walls, up=UP)
    world.add_polygon(circle(count, [12]))
    move = world.move((-5, -7), PLAYER, (1, -0.5))
    assert (move.stuck, move.position, move.next_delta) == (True, (-5, -7), (0, 0))


@each_count
def test_a_body_in_a_heap_of_others_is_stuck(count):
    corners = np.random.default_rng(count).uniform(-20, 20, (count, 2))
    world = swept.World(np.hstack([corners, corners + PLAYER]), up=UP)
    assert world.move((0, 0), PLAYER, (1, -0.5)).stuck


@each_count
def test_a_body_sunk_in_rough_ground_is_lifted_onto_it(count):
    move = swept.World(segments=zigzag(count, 0, 1), up=UP).move((0, 0.5), PLAYER, (0, -0.5))
    assert (move.stuck, move.position, move.on_floor) == (False, (0, 1), True)


@each_count
def test_a_rough_roof_leaves_room_up_to_its_lowest_points(count):
    world = swept.World([(-20, -9, 30, 0)], segments=zigzag(count, 10, 11), up=UP)
    assert world.resize((0, 0), (10, 8), (12, 14)) is None
    assert world.resize((0, 0), (10, 8), (12, 10)) == (-1, 0)
    assert world.resize((0, 1.5), (10, 8), (12, 9.5)) == (-1, 0.5)


@each_count
def test_one_move_senses_every_coin_of_a_long_row_once_and_in_order(count):
    world = swept.World(up=UP)
    world.add_tiles(np.ones((1, count), bool), 16, origin=(0, -16))
    coins = world.add_boxes([(16 * i + 11, 4, 16 * i + 15, 8) for i in range(count)], sensor=True)
    move = world.move((0, 0), PLAYER, (16 * count - 10, -0.5))
    assert (move.position, move.on_floor) == ((16 * count - 10, 0), True)
    assert move.sensed == tuple(coins)


@pytest.mark.parametrize("count", [100, 1000, 30_000])
def test_a_star_is_a_polygon_unless_two_of_its_spikes_cross(count):
    world, star = swept.World(), circle(count, [1000, 10])
    added = world.add_polygon(star)
    assert [world.query((x, 0, x, 0)) for x in (0, 999, 1001)] == [[added], [added], []]
    star[[count // 2, count // 2 + 2]] = star[[count // 2 + 2, count // 2]]
    with pytest.raises(ValueError, match="crosses"):
        world.add_polygon(star)
