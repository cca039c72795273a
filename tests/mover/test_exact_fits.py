"""Headroom and gaps of exactly the body's size."""

import math

import pytest

from .forms import WITH_A_RADIUS, Figure, hull, sharp_box
from .round_views import among, each
from .scenes import IMAGES, UP, Scene, box, flags, in_images, near, polygon, seeded, segment
from .test_steps import FLOOR, STEPS

SIZE = (8, 8)
WALKING, AT_A_WALL = (True, False, False), (True, True, False)
RISES = STEPS | {
    "bevel": [polygon((19, 0), (61, 0), (60, 4), (20, 4))],
    "ramp": [polygon((12, 0), (68, 0), (60, 4), (20, 4))],
    "one-way": [box(20, 0, 60, 4, one_way=UP)],
}


def octagon(w, h):
    lower = (0, 2), (2, 0), (w - 2, 0), (w, 2)
    return Figure(hull=(*lower, *((w - x, h - y) for x, y in lower)))


in_forms = among(each((sharp_box, *WITH_A_RADIUS, octagon, hull), IMAGES))
each_rise = pytest.mark.parametrize("rise", RISES.values(), ids=RISES)
each_ledge = pytest.mark.parametrize("one_way", [None, UP], ids=["solid", "one-way"])


@in_forms
@each_rise
def test_a_rise_with_exactly_enough_headroom_is_crossed(view, rise):
    for roof_from in -20, 20:
        scene = Scene([FLOOR, *rise, box(roof_from, 12, 99, 30)], view)
        for speed in 1, 2.7, 30:
            body = scene.standing(0, 1, SIZE, step_height=4)
            for _ in range(int(40 / speed)):
                assert flags(body.move(speed, -0.5)) == WALKING, body.last
            assert (body.x > 27, body.y) == (True, near(4)), body.last


@among(each(WITH_A_RADIUS, IMAGES))
def test_a_move_that_ends_just_short_of_the_top_has_not_met_the_roof(view):
    scene = Scene([FLOOR, *STEPS["box"], box(-20, 12, 99, 30)], view)
    body = scene.standing(0, 1, SIZE, step_height=4)
    crest = 20 - SIZE[0] + body.radius
    while crest - body.x > 1e-5:
        assert flags(body.move(min((crest - body.x) / 2, 1), -0.5)) == WALKING, body.last


@in_forms
def test_a_body_that_an_ulp_holds_back_is_told_so(view):
    rng = seeded("too low", view.name)
    roof = box(-20, math.nextafter(12, 0), 99, 30)
    for _ in range(5):
        body = Scene([FLOOR, *STEPS["box"], roof], view).standing(0, 1, SIZE, step_height=4)
        move = body.run(20, rng.uniform(1, 5), -0.5)[-1]
        assert body.x < 20
        assert (move.on_wall or move.on_ceiling, body.next_delta) == (True, (0, 0)), body.last


@in_images
def test_a_step_with_no_room_beyond_its_edge_is_a_wall(view):
    shapes = [FLOOR, polygon((20, 0), (28, 0), (28, 8), (20, 4)), box(20, 12, 99, 30)]
    body = Scene(shapes, view).standing(11, 1, SIZE, step_height=4)
    assert {flags(move) for move in body.run(5, 3, -0.5)} == {AT_A_WALL}
    assert body.at == (12, 0)


@in_images
@each_ledge
@pytest.mark.parametrize("lip", [-4, -1, 0, 4])
def test_a_shaft_of_the_bodys_width_is_crossed_to_a_lip_within_a_step(view, one_way, lip):
    scene = Scene([box(-99, -9, 20, 0, one_way=one_way), box(28, -99, 99, lip)], view)
    for speed in 3, 4.5, 30:
        body = scene.standing(10, 1, SIZE, step_height=4)
        assert {flags(move) for move in body.run(int(30 / speed), speed, -0.5)} == {WALKING}
        assert body.at == (10 + speed * int(30 / speed), lip)


@in_images
@each_ledge
@pytest.mark.parametrize("far_one_way", [None, UP], ids=["to solid", "to one-way"])
def test_a_body_that_stopped_right_over_the_shaft_walks_on(view, one_way, far_one_way):
    shapes = [box(-99, -9, 20, 0, one_way=one_way), box(28, -9, 99, 0, one_way=far_one_way)]
    body = Scene(shapes, view).body((20, 0), SIZE)
    assert (flags(body.move(2, -0.5)), body.at) == (WALKING, (22, 0))


@in_images
def test_a_walk_that_ends_over_a_dip_of_the_bodys_width_steps_into_it(view):
    scene = Scene([FLOOR, box(-99, 0, 20, 3), box(28, 0, 99, 3)], view)
    body = scene.standing(16, 4, SIZE, step_height=4)
    assert (flags(body.move(4, -0.5)), body.at) == (WALKING, (20, 0))
    assert (flags(body.move(4, -0.5)), body.at) == (WALKING, (24, 3))


@in_images
@each_ledge
@pytest.mark.parametrize("speed", [4, 9])
def test_a_body_that_a_wall_stops_at_the_edge_steps_down(view, one_way, speed):
    scene = Scene([FLOOR, box(-99, 0, 20, 3, one_way=one_way), box(28, 0, 99, 99)], view)
    body = scene.standing(16, 4, SIZE, step_height=4)
    assert (flags(body.move(speed, -0.5)), body.at) == (AT_A_WALL, (20, 0))


@in_images
def test_the_top_of_a_slope_is_a_floor_beside_a_lip_of_its_height(view):
    shapes = [segment(0, 0, 20, 0), polygon((20, -4), (28, -4), (28, 0)), box(28, -9, 99, 99)]
    body = Scene(shapes, view).standing(18, 1, SIZE)
    assert {flags(move) for move in body.run(3, 3, -0.5)} == {AT_A_WALL}
    assert body.at == (20, 0)
