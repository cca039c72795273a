"""One frame of drop_through is enough, on any slope and at any speed."""

import math

import pytest

from .scenes import PLAYER, UP, Scene, box, in_views, near, polygon, polyline, segment, split


def one_way_slopes(rise):
    """One slope through the origin, built in three ways."""
    ends = (-640, -640 * rise), (640, 640 * rise)
    yield polyline(*ends, one_way=UP)
    yield polyline(*split(*ends, 40), one_way=UP)
    yield [polygon(*ends, (640, -2000), (-640, -2000), one_way=UP)]


@in_views
@pytest.mark.parametrize(("rise", "max_slope"), [(0, 45), (0.125, 45), (1, 45), (2, 70)])
def test_a_running_body_drops_and_is_not_caught_again(view, rise, max_slope):
    for shapes in one_way_slopes(rise):
        scene = Scene(shapes, view)
        for run in (0, 0.25, 3, -0.25, -3, -12, -60):
            body = scene.standing(3, 99, PLAYER, max_slope=max_slope)
            assert body.step(run).on_floor, body.last
            moves = [body.step(run, drop_through=True)]
            assert body.y < rise * (body.x + PLAYER[0]), body.last
            moves += body.play(8, run)
            assert not any(move.on_floor or move.contacts for move in moves), body.last


@in_views
def test_a_drop_keeps_the_descent_of_a_run_downhill_and_takes_none_from_a_run_uphill(view):
    scene = Scene([segment(-99, -99, 99, 99, one_way=UP)], view)
    down, up = (scene.standing(0, 99, PLAYER) for _ in range(2))
    down.move(-3, -0.5, drop_through=True)
    up.move(3, -0.5, drop_through=True)
    assert down.next_delta[0] == near(-3)
    assert -3.5 - 1e-5 <= down.next_delta[1] <= -3 * math.sqrt(0.5)
    assert up.next_delta == near((3, -0.5))


@in_views
@pytest.mark.parametrize("fall", [0, 1e-9, 0.5])
@pytest.mark.parametrize("step_height", [0, 6])
def test_the_slowest_drop_is_not_undone(view, fall, step_height):
    scene = Scene([box(-99, 196, 99, 200, one_way=UP)], view)
    body = scene.standing(0, 201, PLAYER, step_height=step_height)
    assert not body.move(1, -fall, drop_through=True).on_floor
    assert body.y < 200
    assert not any(move.on_floor for move in body.play(5, 1))


@in_views
def test_one_frame_passes_one_floor(view):
    body = Scene([segment(-99, y, 99, y, one_way=UP) for y in (0, -8)], view).standing(0, 1, PLAYER)
    body.step(1, drop_through=True)
    assert body.play(10, 1)[-1].floor_id == 1


@in_views
def test_a_body_with_one_foot_on_solid_ground_stays(view):
    body = Scene([box(-40, -9, 1, 0), box(1, -9, 40, 0, one_way=UP)], view).standing(0, 1, PLAYER)
    assert body.step(0, drop_through=True).floor_id == 0
    assert (body.at, body.next_delta) == (near((0, 0)), (0, 0))
    assert body.step(0).floor_id == 1
