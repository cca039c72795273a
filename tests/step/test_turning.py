"""Platforms that turn."""

import math

import numpy as np
import pytest

import swept

from .stage import FALL, FORMS, Game, add, corners, top_down


def turned(point, degrees):
    z = complex(*point) * complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    return z.real, z.imag


@pytest.mark.parametrize("frames", [1, 30])
def test_a_box_s_corner_goes_round_with_a_plank(frames):
    world = swept.World([(-60, -4, 60, 0)], up=(0, 1))
    world.rotate(0, 5, (0, 0))
    x, y = turned((40, 0), 5)
    id = add(world, (x - 10, y + 1e-3))
    world.move_together([id], (0, -1))
    game = Game(world)
    for frame in range(frames):
        pivot = [(frame * 6 / frames, 0)] * 2
        moves = game.frame(
            [0, id], [(6 / frames, 0), (0, FALL)], turn=[30 / frames] * 2, pivot=pivot
        )
        assert moves.floor_id[1] == 0
    assert moves.position[1] == pytest.approx(np.add(turned((40, 0), 35), (6 - 10, 0)))


@pytest.mark.parametrize("form", FORMS)
def test_a_rider_stays_in_its_place_on_a_seesaw(form):
    world = swept.World([(-60, -2, 60, 2)], up=(0, 1))
    id = add(world, (30, 2), form, (10, 14))
    game = Game(world)
    for turn in ([2] * 10 + [-2] * 20 + [2] * 10) * 2:
        assert game.frame([0, id], [(0, 0), (0, FALL)], turn=[turn, 0]).on_floor[1]
    assert corners(world, [id])[0] == pytest.approx([30, 2], abs=0.1)


def test_a_ball_clings_to_a_wheel_all_the_way_round():
    world = top_down()
    wheel, id = world.add_circle((0, 0), 50), add(world, (50, -5), "circle")
    game = Game(world)
    for frame in range(1, 25):
        moves = game.frame([wheel, id], (0, 0), turn=[15, 0], cling=[-1, wheel])
        assert moves.position[1] == pytest.approx(turned((55, 0), 15 * frame), abs=1e-6)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("turn", [20, 90, 170, -170, 360, 3000])
def test_a_fast_paddle_jumps_over_no_body(form, turn):
    world = top_down()
    paddle = world.add_segment((0, 0, 100, 0))
    middles = [
        turned((radius, math.copysign(angle, turn)), 0)
        for radius, angle in [(30, 7), (60, 9), (75, 7)]
    ]
    ids = [add(world, np.subtract(middle, 3), form, (6, 6)) for middle in middles]
    moves = Game(world).frame([paddle], (0, 0), turn=[turn], pivot=[(0, 0)])
    assert not len(moves.crushed)
    # Each is still just ahead of the paddle, or has been flung off its end.
    for middle in corners(world, ids) + 3:
        along, ahead = turned(middle, -turn)
        assert math.hypot(*middle) > 99 or (along > 0 and 0 < ahead * np.sign(turn) < 16)


def test_a_turn_ends_where_rotate_and_translate_would():
    world = top_down((0, 0, 50, 4))
    add(world, (20, 5))
    twin = world.copy()
    world.move_together([0], (3, 1), turn=90, pivot=(0, 0))
    twin.rotate(0, 90, (0, 0))
    twin.translate(0, (3, 1))
    assert world.shape(0) == twin.shape(0)


def test_without_a_pivot_a_platform_turns_about_its_middle():
    world = top_down((0, 0, 50, 4))
    for _ in range(9):
        world.move_together([0], (0, 0), turn=10)
    assert world.bounds_of(0) == pytest.approx((23, -23, 27, 27))
