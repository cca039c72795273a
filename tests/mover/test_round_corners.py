"""Round bodies come to rest in corners and gates, and say that they have."""

from functools import partial

import pytest

from .scenes import Scene, box, disc, flags, in_mirrors, near, polygon, segment, turned_box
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
