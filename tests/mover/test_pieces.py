"""Pieces act as the surface that they make up, one-way pieces too."""

from dataclasses import replace
from itertools import pairwise

import pytest

from .play import any_options, keys, odd_size
from .scenes import (
    BUILDS,
    PLAYER,
    UP,
    Scene,
    box,
    flags,
    in_views,
    near,
    polygon,
    polyline,
    room,
    seeded,
    segment,
    shuffled,
    split,
    terrain,
)

RAMPS = {
    "triangles": [
        polygon((i, i), (i + 16, i), (i + 16, i + 16), one_way=UP) for i in range(0, 96, 16)
    ],
    "segments": polyline(*split((0, 0), (96, 96), 6), one_way=UP),
    "short segments": polyline(*split((0, 0), (96, 96), 32), one_way=UP),
}
LONG_RAMP = [segment(0, 0, 96, 96, one_way=UP)]
FLOOR = box(-99, -30, 199, -20)
each_ramp = pytest.mark.parametrize("ramp", RAMPS.values(), ids=RAMPS)


def assert_move_alike(whole, cut, dx, dy, **options):
    moves = [body.move(dx, dy, **options) for body in (whole, cut)]
    assert flags(moves[1]) == flags(moves[0]), cut.last
    assert cut.at + cut.next_delta == near(whole.at + whole.next_delta), cut.last
    return moves[0]


@in_views
@each_ramp
@pytest.mark.parametrize("start", [(12, 21), (7, 16.5), (15.5, 16), (28, 37)], ids=str)
def test_a_body_that_is_through_a_one_way_ramp_does_not_land_on_a_joint(view, ramp, start):
    body = Scene(ramp, view).body(start, PLAYER)
    move = body.move(0, -20)
    assert (body.at, move.on_floor, move.contacts) == (near((start[0], start[1] - 20)), False, ())


@in_views
@each_ramp
def test_a_drop_through_a_one_way_ramp_works_from_every_place(view, ramp):
    scene = Scene([FLOOR, *ramp], view)
    for x in range(16):
        body = scene.standing(x, 99, PLAYER)
        moves = [body.step(0, drop_through=True), *body.play(14, 0)]
        assert {move.floor_id for move in moves} == {None, 0}, body.last
        assert body.at == near((x, -20)), body.last


@in_views
@each_ramp
def test_a_jump_from_below_lands_on_the_pieces_only_if_it_would_on_one_slope(view, ramp):
    scenes, ends = [Scene([FLOOR, *shapes], view) for shapes in (LONG_RAMP, ramp)], set()
    for x in (1, 8, 13):
        for jump in (5.9, 6.3, 7.1):
            whole, cut = (scene.body((x, -20), PLAYER) for scene in scenes)
            move = assert_move_alike(whole, cut, 0, jump)
            while not move.on_floor:
                move = assert_move_alike(whole, cut, 0, whole.next_delta[1] - 0.5)
            ends.add(move.floor_id)
    assert ends == {0, 1}


@in_views
def test_a_body_that_is_through_a_slope_does_not_land_on_the_flat_that_it_joins(view):
    body = Scene(polyline((-40, 0), (0, 0), (40, 20), one_way=UP), view).body((-5, 1), PLAYER)
    assert not body.move(0, -5).on_floor
    assert body.at == near((-5, -4))


@in_views
def test_one_way_tiles_that_are_stacked_stay_separate_floors(view):
    stack = [box(x, y, x + 16, y + 16, one_way=UP) for x in (0, 16) for y in (0, 16, 32)]
    body = Scene(stack, view).standing(11, 60, PLAYER)
    for floor in (32, 16):
        body.step(0, drop_through=True)
        assert body.play(12, 0)[-1].on_floor
        assert body.y == near(floor)


def rough_ground(rng, cliffs):
    """A polyline on whole numbers, from flat to steep, and the same with its edges cut up."""
    points = [(0, 0)]
    while points[-1][0] < 200:
        x, y = points[-1]
        if cliffs and x and rng.random() < 0.2:
            y += rng.choice([-20, -4, 4, 20])
            points.append((x, y))
        points.append((x + rng.choice([8, 16, 32]), y + rng.choice([0, 0, 4, -4, 8, -8, 16, -16])))
    cuts = [split(a, b, rng.choice([1, 2, 4, 8]))[1:] for a, b in pairwise(points)]
    return points, [points[0], *(point for cut in cuts for point in cut)]


@in_views
@pytest.mark.parametrize(
    ("one_way", "whole_build", "cut_build"),
    [
        *((None, "polygon", build) for build in BUILDS),
        (UP, "segments", "segments"),
        (UP, "polygon", "columns"),
    ],
    ids=[*BUILDS, "one-way segments", "one-way columns"],
)
def test_cutting_a_surface_changes_no_move(view, one_way, whole_build, cut_build, scale):
    for game in range(scale):
        rng = seeded("cut", view.name, one_way, cut_build, game)
        points, cuts = rough_ground(rng, cliffs=not one_way)
        heights = [y for _, y in points]
        walls = room(0, min(heights) - 16, points[-1][0], max(heights) + 60)
        start, size, options = (
            (rng.uniform(1, 180), max(heights) + 1),
            odd_size(rng),
            any_options(rng),
        )
        bodies = []
        for shapes in (terrain(points, whole_build), terrain(cuts, cut_build)):
            shapes = shuffled([replace(shape, one_way=one_way) for shape in shapes], rng)
            bodies.append(Scene(walls + shapes, view).body(start, size, **options))
        for delta in keys(rng, bodies[0], 150):
            assert_move_alike(*bodies, *delta, drop_through=rng.random() < 0.02)


@in_views
@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
def test_cutting_the_walls_and_roof_of_a_cave_changes_no_move(view, response, scale):
    for game in range(scale):
        rng = seeded("cut cave", view.name, response, game)
        corners = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)]
        corners = [(x * rng.choice([24, 32, 48]), y * rng.choice([24, 32, 48])) for x, y in corners]
        edges = list(pairwise([*corners, corners[0]]))
        pieces = [s for edge in edges for s in polyline(*split(*edge, rng.choice([2, 4, 16])))]
        size, options = odd_size(rng), any_options(rng) | {"response": response}
        bodies = [
            Scene(shapes, view).body((-6, -6), size, restitution=0.5, **options)
            for shapes in (polyline(*corners, corners[0]), shuffled(pieces, rng))
        ]
        for delta in keys(rng, bodies[0], 100):
            assert_move_alike(*bodies, *delta)
