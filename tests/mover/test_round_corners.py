"""Round bodies come to rest in corners and gates, and say that they have."""

import math
from functools import partial

import pytest

from .scenes import (
    TOP_DOWN,
    Scene,
    box,
    disc,
    flags,
    in_mirrors,
    near,
    polygon,
    polyline,
    segment,
    turned_box,
)
from .test_flags import settles


@in_mirrors
def test_a_ball_pushed_between_a_wall_and_a_ceiling_does_not_jitter(view):
    shapes = [turned_box(36, -88, 56, -60, 45), segment(28, -52, 40, -80, radius=2)]
    scene = Scene(shapes, view, up=(1, 0))
    body = scene.body((36.5, -87), (0, 0), radius=5.469282347408992, max_slope=60)
    assert settles(body, partial(body.move, 1.8533342450952643, 2))
    assert flags(body.last[2]) == (False, True, True)


@in_mirrors
def test_a_ceiling_that_closes_on_the_floor_takes_all_the_motion(view):
    shapes = [polygon((32, -32), (32, -48), (16, -32)), box(16, -64, 20, -48)]
    start, size = (23.474247926638355, -45.527967414632954), (0.023571271098534297, 0)
    body = Scene(shapes, view, up=(1, 0)).body(start, size, radius=4.2639586957271725, stick=False)
    body.move(-0.4495757274177367, 5.239999725799604)
    assert (body.at, body.next_delta) == (near(start), (0, 0))


@in_mirrors
def test_a_body_that_does_not_stick_ends_flush_with_the_arc_that_holds_it(view):
    scene = Scene([polygon((48, 80), (56, 80), (56, 88), radius=1)], view)
    body = scene.body((56, 89), (8, 8.4), max_slope=45, stick=False)
    assert body.move(0.004, -0.0005).on_floor
    assert body.attempt(0, -1).position == body.position


@in_mirrors
def test_a_ball_that_does_not_stick_does_not_creep_into_a_corner(view):
    body = Scene([disc(0, -2, 2), disc(6, 3, 3)], view).body((0, 2), (0, 0), radius=2, stick=False)
    assert settles(body, partial(body.step, 2))


@in_mirrors
@pytest.mark.parametrize("unit", [1 / 30, 0.1, 1 / 3])
def test_a_ball_that_a_shaft_holds_by_rounding_does_not_climb_out(view, unit):
    held = 0
    for column in range(1, 40):
        x0, x1, x2, x3 = (8 * unit * (column + i) for i in range(-1, 3))
        scene = Scene([box(x0, -9, x1, 0), box(x2, -9, x3, 0)], view)
        body = scene.body(((x1 + x2) / 2, 8 * unit), (0, 0), radius=4 * unit)
        if body.play(10, 0, gravity=unit / 2)[-1].on_floor:
            held += 1
            before = body.at
            assert all(move.on_floor for move in body.play(10, unit / 100, gravity=unit / 2))
            assert body.at == near(before), body.last
    assert held


@in_mirrors
def test_a_bounce_in_the_tip_of_a_thin_wedge_keeps_its_speed(view):
    scene = Scene(polyline((-100, 5), (0, 0), (-100, -5)), view, TOP_DOWN)
    tip = -2 * math.hypot(100, 5) / 5
    for ulps in range(0, 400, 10):
        body = scene.body((tip - 1e-13 - ulps * math.ulp(tip), 0), (0, 0), radius=2)
        body.move(5, 1, response="bounce")
        assert math.hypot(*body.next_delta) == near(math.hypot(5, 1)), body.last
        assert body.x < tip - 4, body.last


@in_mirrors
def test_a_rise_along_a_steep_wall_leaves_the_floor_after_two_tolerances(view):
    scene = Scene([box(-50, -9, 50, 0), segment(0, 0, 6, 60)], view)
    body = scene.body((-10, 5), (0, 0), radius=5)
    assert body.move(20, 0).on_wall
    assert not body.move(1, 3 * body.tolerance).on_floor


@in_mirrors
def test_resize_finds_the_one_corner_that_an_arc_leaves_free(view):
    body = Scene([disc(6, 8, 6)], view, TOP_DOWN).body((0, 0), (0, 0), radius=4)
    world, size = body.scene.world, (1, 2)
    position = world.resize(body.position, body.size, size, radius=4)
    assert position == view.position((-1, -2), size)


@pytest.mark.parametrize(
    ("shapes", "start"),
    [
        ([segment(5, 10, 18, -1), segment(8, 2, 4, 10), segment(27, 12, 34, 29, radius=2)], 30),
        ([segment(30, 11, 22, 3), segment(5, 2, -13, 1, radius=2), segment(7, 15, -9, 34)], 4),
    ],
)
def test_a_body_that_is_held_back_does_not_tremble(shapes, start):
    """Each frame's slide would end an ulp from where it began, on one side and then the other."""
    scene = Scene([box(-60, -9, 60, 0), *shapes], up=TOP_DOWN)
    body = scene.body((-20, start), (4, 4), radius=2)
    body.run(58, 1, -1)
    assert len({move.position for move in body.run(12, 1, -1)}) == 1
