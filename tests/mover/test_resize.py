"""Crouching, standing up and growing."""

import math
from itertools import product

import pytest

from tests.oracle import box_at, padded

from .scenes import (
    UP,
    Scene,
    any_size,
    box,
    clutter,
    free_body,
    hills,
    in_builds,
    in_mirrors,
    in_views,
    near,
    polyline,
    seeded,
    segment,
    terrain,
)

FLOOR = box(-99, -9, 99, 0)


@in_views
@pytest.mark.parametrize(("up", "end"), [(UP, (-2, 0)), ((0, 0), (-2, -4))], ids=["feet", "centre"])
def test_the_default_anchor(view, up, end):
    body = Scene([], view, up).body((0, 0), (8, 8))
    assert body.resize((12, 16))
    assert body.at == near(end)
    assert body.resize((8, 8))
    assert body.at == near((0, 0))


@pytest.mark.parametrize(
    ("anchor", "end"),
    [((0, 0), (0, 0)), ((1, 1), (-4, -8)), ((0.25, 0.5), (-1, -4)), ((-3, 7), (0, -8))],
)
def test_an_anchor_is_a_share_of_the_size_from_the_min_corner(anchor, end):
    for up in ((0, 1), (0, -1)):
        assert Scene([], up=up).world.resize((0, 0), (8, 8), (12, 16), anchor=anchor) == end


@in_views
def test_a_body_shifts_as_little_as_it_must(view):
    body = Scene([box(9, -50, 20, 50), box(-50, 13, 50, 20)], view).body((0, 0), (8, 8))
    assert body.resize((12, 16))
    assert body.at == near((-3, -3))


@in_views
def test_there_is_no_standing_up_in_a_tunnel(view):
    body = Scene([FLOOR, segment(-50, 12, 50, 12)], view).standing(0, 1, (8, 8))
    assert not body.resize((8, 12.01))
    assert body.resize((8, 11.99))


@in_mirrors
@pytest.mark.parametrize("height", [16, 8.4, 12.1, 25 / 3])
def test_a_body_stands_up_into_a_gap_of_its_own_height(view, height):
    body = Scene([FLOOR, box(-50, height, 50, 30)], view).standing(0, 1, (8, 4.3))
    assert body.resize((8, height))
    assert body.move(3, -1).on_floor


@in_views
def test_a_head_goes_through_a_one_way_floor_but_feet_do_not(view):
    shelf = box(-50, 10, 50, 12, one_way=UP)
    below = Scene([FLOOR, shelf], view).standing(0, 1, (8, 8))
    assert below.resize((8, 16))
    above = Scene([shelf, box(-50, 24, 50, 30)], view).standing(0, 13, (8, 8))
    assert not above.resize((8, 16))


def test_sensors_and_shapes_left_out_leave_room():
    roofs = [box(-9, 9, 20, 20, sensor=True), box(-9, 9, 20, 20, category=2), box(-9, 9, 20, 20)]
    world = Scene([FLOOR, *roofs]).world
    assert world.resize((0, 0), (8, 8), (8, 16), mask=1, ignore=3) == (0, 0)
    assert world.resize((0, 0), (8, 8), (8, 16), mask=1) is None


@in_views
@in_builds
def test_crouching_again_and_again_neither_lifts_nor_shifts(view, build, scale):
    for game in range(scale):
        rng = seeded("crouch", view.name, build, game)
        points = hills(rng, 6, steepest=40)
        tall, low = (8, rng.choice([16, 14.7, rng.uniform(9, 300)])), (8, rng.uniform(1, 9))
        body = Scene(terrain(points, build), view).standing(
            rng.uniform(0, points[-1][0] - 9), 400, tall
        )
        start = body.at
        for size in [low, tall] * 20:
            assert body.resize(size), body.last
            assert body.attempt(0, 0).on_floor, (body.last, body.position)
        assert body.at == near(start)


@in_views
def test_growing_wider_on_a_slope_finds_room(view):
    body = Scene(polyline((-80, -60), (80, 60)), view).standing(-8, 9, (8, 8))
    assert body.resize((12, 8))
    assert body.at == near((-12, 0))
    assert body.attempt(0, 0).on_floor


@in_views
def test_growing_in_a_pit_of_many_small_pieces_finds_room(view):
    left = [(-x / 20, x / 10) for x in range(200, 0, -1)]
    right = [(x / 20, x / 10) for x in range(201)]
    body = Scene(polyline(*left, *right), view).body((-2.1, 8), (4, 8))
    assert body.resize((10.03, 4))
    assert body.at == near((-5.015, 10.03))


@in_views
def test_against_trying_every_place(view, scale):
    hair = 1e-6 * view.unit
    for game in range(scale):
        rng = seeded("resize", view.name, game)
        scene = Scene(clutter(rng, 30), view)
        for _ in range(8):
            body = free_body(scene, rng, any_size(rng))
            start, size = body.position, body.size
            new_size = view.size([rng.choice([8, 16, rng.uniform(1, 24)]) for _ in "wh"])
            anchor = rng.choice([0, 0.5, 1]), rng.choice([0, 0.5, 1])

            def place(shares, start=start, size=size, new_size=new_size):
                return [start[i] + shares[i] * (size[i] - new_size[i]) for i in (0, 1)]

            end = scene.world.resize(start, size, new_size, anchor=anchor)
            case = game, start, size, new_size, anchor, end
            best = math.inf if end is None else math.dist(end, place(anchor))
            for shares in product([i / 6 for i in range(7)], repeat=2):
                if math.dist(place(shares), place(anchor)) < best - hair:
                    assert scene.solids_in(padded(box_at(place(shares), new_size), hair)), case
            if end is not None:
                old, new = body.box, box_at(end, new_size)
                assert not scene.solids_in(new), case
                for i in (0, 1):
                    small, large = (old, new) if size[i] < new_size[i] else (new, old)
                    assert large[i] - hair <= small[i] < small[i + 2] <= large[i + 2] + hair, case
