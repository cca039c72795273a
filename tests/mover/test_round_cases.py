"""Worked examples with round bodies, whose answers come from 3-4-5 triangles."""

import math

import pytest

from .forms import FORMS, sharp_box
from .round_views import among, each
from .scenes import (
    PLAYER,
    TOP_DOWN,
    UP,
    Scene,
    all_on_open_floor,
    box,
    disc,
    in_images,
    in_views,
    near,
    polygon,
    polyline,
    segment,
    tiles,
    turned_box,
)

FLOOR = box(-999, -9, 999, 0)


def ball(shapes, view, centre, up=UP, height=0, radius=5):
    return Scene(shapes, view, up).body(centre, (0, height), radius=radius)


@in_views
def test_a_fast_ball_bounces_off_a_thin_wall(view):
    body = ball([segment(105, -50, 105, 50)], view, (0, 0), TOP_DOWN)
    body.move(1000, 0, response="bounce")
    assert (body.at, body.next_delta) == (near((-800, 0)), near((-1000, 0)))


@in_images
def test_a_ball_rolls_over_tile_seams_without_a_bump(view):
    body = ball(tiles(range(9), [-1]), view, (4, 5))
    for _ in range(40):
        assert all_on_open_floor([body.move(3, -0.5)])
        assert body.floor_normal == UP
    assert body.at == (124, 5)


@in_views
def test_a_capsule_walks_up_ramp_tiles_and_meets_no_wall_at_their_seams(view):
    corners = [(16 * i, 12 * i) for i in range(4)]
    shapes = [polygon((x, y), (x + 16, y), (x + 16, y + 12)) for x, y in corners]
    body = ball(shapes + [box(x, y - 12, x + 16, y) for x, y in corners], view, (5, 10), height=10)
    for _ in range(6):
        assert all_on_open_floor([body.move(5, -0.5)])
        assert body.floor_normal == near((-0.6, 0.8))
    assert body.at == near((29, 28))


@in_views
def test_a_circle_pushed_into_a_wedge_comes_to_rest(view):
    body = ball(polyline((-40, 30), (0, 0), (-40, -30)), view, (-30, 5), TOP_DOWN, radius=6)
    body.run(30, 3, 0)
    assert body.at == near((-10, 0))


@in_views
def test_a_ball_that_starts_in_a_corner_leaves_by_the_shortest_way_and_is_not_reflected(view):
    body = ball([box(-40, -10, 0, 0)], view, (2.4, 1.8), TOP_DOWN)
    body.move(4, 3, response="bounce")
    assert (body.at, body.next_delta) == (near((8, 6)), near((4, 3)))


@in_views
def test_a_glancing_ball_is_deflected_by_a_bumper(view):
    body = ball([disc(0, 0, 20)], view, (15, 45), TOP_DOWN)
    body.move(0, -50, response="bounce")
    assert (body.at, body.next_delta) == (near((39, 27)), near((48, 14)))


@in_views
def test_a_capsule_stands_on_a_ledge_s_corner_without_creeping(view):
    body = ball([box(-50, -20, 0, 0)], view, (3, 24), height=10)
    assert {(move.position, move.on_floor) for move in body.run(5, 0, -40)} == {
        (body.position, True)
    }
    assert (body.at, body.floor_normal) == (near((3, 4)), near((0.6, 0.8)))


@in_views
def test_a_box_stands_on_a_capsule_s_round_end(view):
    body = Scene([segment(-30, 0, 0, 0, radius=5)], view).standing(3, 24, PLAYER)
    assert (body.at, body.floor_normal) == (near((3, 4)), near((0.6, 0.8)))


@in_views
def test_a_turned_box_slides_along_a_corner_with_its_side(view):
    scene = Scene([box(10, 2, 20, 10)], view, TOP_DOWN)
    body = scene.body((0, 0), (0, 0), hull=((0, -5), (5, 0), (0, 5), (-5, 0)))
    body.move(11, 0)
    assert (body.at, body.next_delta) == (near((9, -2)), near((5.5, -5.5)))


@in_views
@pytest.mark.parametrize(
    ("shapes", "start", "end"),
    [
        ([disc(0, 0, 20)], (12, 16), (15, 20)),
        ([segment(-80, -60, 80, 60)], (-0.6, 0.8), (-3, 4)),
        ([segment(-80, -60, 80, 60, radius=5)], (3, -4), (6, -8)),
        (tiles(range(-9, 9), range(-9, 0), 4), (0, -2), (0, 5)),
        ([FLOOR, box(-9, 0, 0, 50)], (3, 4), (5, 5)),
        (polyline((-40, 30), (0, 0), (40, 30)), (0.5, 5), (0, 6.25)),
        ([disc(-6, 0, 5), disc(6, 0, 5)], (0.5, 6), (0, 8)),
    ],
    ids=["disc", "slope", "capsule", "tiles", "corner", "v", "two pegs"],
)
def test_a_circle_leaves_solids_by_the_shortest_way(view, shapes, start, end):
    body = ball(shapes, view, start)
    assert body.move(0, 0).contacts == ()
    assert body.at == near(end)


@in_views
@pytest.mark.parametrize(
    "shapes",
    [[box(-50, -50, 50, 50)], [box(-50, -50, -3, 50), segment(6, -50, 6, 50)]],
    ids=["buried", "no room"],
)
def test_a_circle_with_no_short_way_out_is_stuck(view, shapes):
    body = ball(shapes, view, (0, 0))
    move = body.attempt(1, 1)
    assert (move.stuck, move.position, move.next_delta) == (True, body.position, (0, 0))


@in_images
def test_a_circle_on_a_disc_s_very_centre_gets_out(view):
    body = ball([disc(0, 0, 3)], view, (0, 0))
    body.move(0, 0)
    assert body.at == (0, 8)


@in_views
def test_touching_gives_the_normal_at_each_contact(view):
    body = ball([FLOOR, disc(-8, 11, 5), box(3, 9, 20, 20), box(4.5, -9, 20, 1)], view, (0, 5))
    assert dict(body.touching()) == {0: UP, 1: near((0.8, -0.6)), 2: near((-0.6, -0.8))}


@in_views
def test_a_capsule_s_side_is_a_wider_contact_than_its_foot(view):
    body = ball([FLOOR, box(5, 0, 20, 50)], view, (0, 5), height=10)
    assert body.touching() == [(1, (-1, 0)), (0, UP)]


@in_views
def test_a_ball_passes_a_sensor_that_only_its_bounds_would_meet(view):
    sensors = [box(4, 4, 9, 9, sensor=True), disc(-20, 6, 1.1, sensor=True)]
    assert ball(sensors, view, (0, 0)).move(-40, 0).sensed == (1,)


@in_views
def test_a_circle_grows_into_a_capsule_where_its_round_top_fits(view):
    body = Scene([FLOOR, box(-20, 19, -3, 30), box(3, 19, 20, 30)], view).body((0, 5), (0, 0), 5)
    assert not body.resize((0, 10.01))
    assert body.resize((0, 9.99))
    assert body.at == near((0, 5))


@in_views
def test_a_capsule_that_crouches_on_a_slope_or_a_ledge_keeps_its_feet(view):
    for ground in (segment(-80, -60, 80, 60), box(-50, -20, 0, 0), disc(0, -20, 20)):
        body = Scene([ground], view).standing(3, 20, (0, 10.3), radius=5)
        start = body.at
        for height in (0, 10.3, 2.1, 10.3) * 5:
            assert body.resize((0, height)), body.last
            assert (body.at, body.attempt(0, 0).on_floor) == (near(start), True), body.last


@among(each((sharp_box, *FORMS)))
@pytest.mark.parametrize(
    "platform",
    [disc(4, -20, 20), segment(-40, -9, 40, 0, radius=3), turned_box(-40, -6, 40, 0, 17)],
    ids=["disc", "capsule", "turned box"],
)
def test_a_rider_keeps_its_place_on_a_round_or_turned_platform(view, platform, scale):
    body = Scene([platform], view).standing(-8, 40, PLAYER)
    x, y = body.at
    for frame in range(50 * scale):
        dx, dy = 2.1 * math.cos(frame / 7), 3.3 * math.cos(frame / 5)
        assert not body.carry([0], dx, dy), body.last
        x, y = x + dx, y + dy
        assert body.move(0, -0.5 * (frame % 2)).on_floor, body.last
        assert body.at == near((x, y)), body.last


@in_views
@pytest.mark.parametrize("speed", [2.1, 42])
def test_a_ball_is_pushed_up_a_ramp(view, speed):
    body = ball([box(-9, 0, 0, 90), FLOOR, segment(11, 0, 91, 60)], view, (5.5, 5))
    assert not any(body.carry([0], speed, 0) for _ in range(round(42 / speed)))
    assert body.at == near((47, 33.25))


@in_views
def test_a_round_press_squeezes_a_ball_out_sideways(view):
    body = ball([disc(-3, 20, 5), FLOOR], view, (3, 5))
    assert not any(body.carry([0], 0, -0.9) for _ in range(10))
    assert body.at == near((5, 5))
