"""What a body rests against."""

import math

import pytest

from tests.oracle import AXES, along, corners_of, is_within, overlaps, padded

from .play import games, keys
from .scenes import (
    PLAYER,
    UP,
    Scene,
    box,
    in_both_games,
    in_images,
    in_views,
    near,
    polygon,
    polyline,
    segment,
)

FLOOR, WALL = box(-200, -16, 400, 0), box(10, 0, 30, 90)
LEFT = (-1, 0)


def touching(view, shapes, position=(0, 0), **options):
    return Scene(shapes, view).body(position, PLAYER).touching(**options)


@in_views
def test_a_body_at_rest_can_tell_what_it_touches(view):
    assert touching(view, [FLOOR, WALL]) == [(1, LEFT), (0, UP)]
    assert touching(view, [FLOOR, box(10, 0, 30, 9)]) == [(0, UP), (1, LEFT)]
    assert touching(view, [FLOOR, WALL], (0, 1)) == [(1, LEFT)]
    assert touching(view, [FLOOR, WALL], (-1, 1)) == []


def test_the_result_is_plain_tuples():
    world = Scene([FLOOR, WALL]).world
    assert repr(world.touching((0, 0), PLAYER)) == "((1, (-1.0, 0.0)), (0, (0.0, 1.0)))"
    assert world.touching(position=(-1, 1), size=PLAYER) == ()


@in_views
def test_every_tile_under_the_feet_is_listed_with_the_widest_first(view):
    floor = [box(-9, -9, 1, 0), box(1, -9, 7, 0), box(7, -9, 30, 0)]
    assert touching(view, floor) == [(1, UP), (2, UP), (0, UP)]


@in_images
@pytest.mark.parametrize("order", [1, -1])
def test_equal_widths_go_by_id(view, order):
    shapes = [box(-9, -9, 5, 0), box(5, -9, 30, 0), box(5, 14, 30, 20), box(10, 9, 30, 14)]
    normals = [UP, UP, (0, -1), LEFT]
    assert touching(view, shapes[::order]) == list(enumerate(normals[::order]))


@in_views
def test_a_shape_is_listed_once_for_each_normal(view):
    outline = [(-9, 0), (3, 0), (6, 0), (10, 0), (10, 5), (10, 40), (30, 40), (30, -9), (-9, -9)]
    assert touching(view, [polygon(*outline)]) == [(0, LEFT), (0, UP)]


@in_views
def test_a_slope_gives_its_normal_and_a_peak_gives_the_body_s_side(view):
    on_slope = Scene([segment(-80, -60, 80, 60)], view).standing(0, 60, PLAYER)
    assert on_slope.touching() == [(0, near((-0.6, 0.8)))]
    assert touching(view, [polygon((-9, -9), (4, 0), (20, -9))]) == [(0, UP)]


@in_images
def test_both_sides_of_a_pit_are_listed(view):
    body = Scene(polyline((-30, 40), (0, 0), (30, 40)), view).standing(-5, 40, PLAYER)
    assert body.touching() == [(0, near((0.8, 0.6))), (1, near((-0.8, 0.6)))]


@in_images
def test_a_corner_that_meets_only_a_corner_is_left_out(view):
    corners = [box(x, y, x + 9, y + 9) for x in (-9, 10) for y in (-9, 14)]
    assert touching(view, corners) == []
    assert touching(view, [*corners, box(0, -9, 10, 0)]) == [(4, UP)]


@in_images
@pytest.mark.parametrize("facing", AXES, ids=str)
def test_a_one_way_shape_is_touched_on_its_blocking_side_only(view, facing):
    shapes = [box(-20, -20, 20, 20, one_way=facing)]
    places = {UP: (0, 20), (0, -1): (0, -34), (1, 0): (20, 0), LEFT: (-30, 0)}
    for normal, place in places.items():
        assert touching(view, shapes, place) == [(0, facing)] * (normal == facing)
    assert touching(view, shapes) == []


@in_images
def test_sensors_are_left_out_and_so_is_what_mask_and_ignore_name(view):
    shapes = [FLOOR, box(10, 0, 30, 90, category=2), box(-9, 0, 0, 90, sensor=True)]
    assert touching(view, shapes) == [(1, LEFT), (0, UP)]
    assert touching(view, shapes, mask=2) == touching(view, shapes, ignore=0) == [(1, LEFT)]
    assert touching(view, shapes, ignore=[0, 1]) == []


@in_images
@pytest.mark.parametrize(("gap", "listed"), [(0.9, True), (-0.9, True), (1.1, False)])
def test_it_reaches_as_far_as_the_mover_s_tolerance(view, gap, listed):
    place = 0, 300 + gap * 2**-14
    assert touching(view, [box(-40, 290, 40, 300)], place) == [(0, UP)] * listed


@in_views
@in_both_games
def test_in_play_it_lists_what_the_oracle_finds_against_the_body(view, up, scale):
    for rng, _, body in games("touching", view, scale, up):
        shapes = body.scene.shapes
        for delta in keys(rng, body, 60):
            move, found = body.move(*delta), body.touching()
            ids, reach = {i for i, _ in found}, 2 * body.tolerance
            assert len(set(found)) == len(found), body.last
            assert move.floor_id is None or move.floor_id in ids, body.last
            for i, normal in found:
                assert math.hypot(*normal) == near(1), body.last
                assert is_within(reach, shapes[i], corners_of(body.box)), body.last
            # What is just beyond a side, and away from its ends, must be listed.
            inner = padded(body.box, -reach)
            for i in set(body.scene.solids_in(padded(body.box, reach))) - ids:
                probes = (along(inner, way, 1.25 * reach) for way in AXES)
                assert not any(overlaps(shapes[i], probe) for probe in probes), body.last
