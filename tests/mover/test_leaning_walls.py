"""Pushing at a wall changes no rise and no fall, however the wall leans."""

import math

import pytest

from .scenes import PLAYER, Scene, box, in_views, near, polyline, segment, split


def heights_of_a_jump(scene, run):
    body = scene.body((0, 0), PLAYER)
    move, heights = body.move(run, 7), []
    while not move.on_floor and len(heights) < 99:
        heights.append(body.y)
        move = body.step(run)
    return heights


@in_views
@pytest.mark.parametrize("lean", [0, 1 / 64, 1 / 8, 1 / 2])
@pytest.mark.parametrize("run", [0.25, 3, 20])
def test_a_jump_into_an_overhang_is_as_high_as_with_no_run(view, lean, run):
    wall = segment(10 + 14 * lean, 0, 10 - 106 * lean, 120)
    scene = Scene([box(-99, -9, 99, 0), wall], view)
    heights = heights_of_a_jump(scene, run)
    assert heights == near(heights_of_a_jump(scene, 0))

    # Each frame of the rise keeps the share of its speed that lies along the wall.
    rise, apex = 7, 0
    while rise > 0:
        rise /= 1 + lean**2
        rise, apex = rise - 0.5, apex + rise
    assert max(heights) == near(apex)


@in_views
@pytest.mark.parametrize("lean", [-0.9, -1 / 8, -0.001, 0, 0.001, 1 / 8, 0.9])
@pytest.mark.parametrize("pieces", [1, 32])
def test_from_a_touching_start_a_push_changes_nothing_upward(view, lean, pieces):
    scene = Scene(polyline(*split((-64 * lean, -64), (64 * lean, 64), pieces)), view)
    for dy in (7, 0.5, 0, -0.5, -7):
        ends = []
        for push in (0, 0.1, 3, 40):
            body = scene.body((-40, 1), PLAYER)
            assert body.move(80, 0, response="stop").on_wall
            move = body.move(push, dy)
            assert (move.on_floor, move.on_ceiling) == (False, False), body.last
            ends.append((body.y, body.next_delta[1]))
            assert ends[-1] == near(ends[0]), body.last
        assert move.on_wall, body.last
        share = 1 if lean * dy >= 0 else 1 / (1 + lean**2)
        assert ends[0] == near((1 + share * dy, share * dy)), body.last


@in_views
@pytest.mark.parametrize(("lean", "dy"), [(1 / 4, 8), (-1 / 4, -8)], ids=["rising", "falling"])
def test_where_a_wall_leans_out_of_the_way_the_run_is_cut_to_follow_it(view, lean, dy):
    body = Scene([segment(-64 * lean, -64, 64 * lean, 64)], view).body((-40, 0), PLAYER)
    body.move(80, 0, response="stop")
    x = body.x
    assert body.move(5, dy).on_wall
    assert (body.at, body.next_delta) == (near((x + 2, dy)), near((2, dy)))


@in_views
@pytest.mark.parametrize("degrees", [46, 50, 80])
def test_a_loop_that_keeps_all_of_next_delta_gathers_speed_on_a_steep_slope(view, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    scene = Scene([segment(-1000 * cos, -1000 * sin, 50 * cos, 50 * sin)], view)
    body = scene.body((-10, 1), PLAYER)
    body.move(0, -2, response="stop")
    delta = 0, 0
    for _ in range(60):
        assert not body.move(delta[0], delta[1] - 0.5).on_floor
        delta = body.next_delta
    assert body.y == near(-0.5 * sin**2 * sum(range(61)))
