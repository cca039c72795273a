"""Round bodies in wedges, corridors and doorways, and among pegs."""

import math

import pytest

from tests.oracle import along, dot

from .forms import FORMS, circle, sharp_box
from .round_views import among, each, in_exact_forms, in_forms, with_a_radius, with_an_exact_radius
from .scenes import (
    PLAYER,
    TOP_DOWN,
    UP,
    Scene,
    all_on_open_floor,
    box,
    disc,
    flags,
    in_both_games,
    in_images,
    in_views,
    near,
    polygon,
    polyline,
    room,
    seeded,
    segment,
    shuffled,
    tiles,
)
from .test_nudge import BLOCKS, CLEAR, doorway


def heading(degrees, length=1):
    return length * math.cos(math.radians(degrees)), length * math.sin(math.radians(degrees))


def wedge(way, degrees, **options):
    """Its tip is at the origin, and points along `way`."""
    ends = [heading(way + side * degrees / 2, -2000) for side in (1, -1)]
    return polyline(ends[0], (0, 0), ends[1], **options)


@in_forms
@pytest.mark.parametrize("degrees", [2, 5, 20, 90, 150])
def test_a_body_pushed_into_a_wedge_comes_to_rest_and_backs_out(view, degrees, scale):
    rng = seeded("wedge", view.name, degrees)
    for _ in range(2 * scale):
        way, wall = rng.choice([0, 90, 45, rng.uniform(0, 360)]), rng.choice([0, 0, 2])
        depth = (5 + wall) / math.sin(math.radians(degrees / 2))
        start = along((-5, -5), heading(way), -1.5 * depth - 9)
        body = Scene(wedge(way, degrees, radius=wall), view, TOP_DOWN).body(start, (10, 10))
        push = heading(way + rng.uniform(-1, 1) * (180 - degrees) / 4, 3 + depth / 12)
        moves = body.run(60, *push)[-10:]
        assert {(m.position, m.on_wall) for m in moves} == {(body.position, True)}, body.last
        assert body.next_delta == (0, 0), body.last
        if view.form is circle:
            assert body.at == near(along((-5, -5), heading(way), -depth)), body.last
        before = body.at
        body.move(*heading(way, -3))
        assert body.at == near(along(before, heading(way), -3)), body.last


@in_forms
@pytest.mark.parametrize("degrees", [2, 20, 80])
def test_a_body_that_falls_into_a_wedge_stands_there_and_jumps_out(view, degrees):
    body = Scene(wedge(-90, degrees), view).body((-4.7, 500), (10, 10))
    moves = body.play(120, 0)[-10:]
    assert {(move.position, move.on_floor) for move in moves} == {(body.position, True)}, body.last
    assert body.floor_normal == UP
    x, y = body.at
    body.move(0, 7)
    assert body.at == near((x, y + 7))


@in_exact_forms
@pytest.mark.parametrize("width", [16, 8.4, 0.1, 1 / 3])
def test_a_body_walks_into_a_corridor_of_its_own_height(view, width):
    half = width / 2
    shapes = [box(x, half, x + 16, 30) for x in range(32, 160, 16)]
    shapes += [box(x, -30, x + 16, -half) for x in range(0, 160, 16)]
    body = Scene(shapes, view).standing(0, 1, (width, width))
    assert all_on_open_floor(body.run(60, 2.3, -0.5)), body.last
    assert flags(body.move(-10, 5)) == (True, False, True)
    assert body.at == near((128, -half))


@in_exact_forms
@pytest.mark.parametrize("push", [0, 1.7, -1.7])
def test_a_body_falls_down_a_shaft_of_its_own_width(view, push):
    body = Scene([*tiles([-1, 1], range(8)), box(-9, -9, 30, 0)], view).body((0, 90), (16, 16))
    assert not any(move.on_floor for move in body.run(27, push, -3.3)), body.last
    assert body.move(push, -3.3).on_floor
    assert body.at == (0, 0)


GATES = {
    "doorway": doorway,
    "segments": lambda width: [segment(20, -99, 20, 0), segment(20, width, 20, 99)],
    "pegs": lambda width: [disc(28, -8, 8), segment(28, width + 8, 28, 99, radius=8)],
}


@with_an_exact_radius
@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("y", [0, 1e-9, 1, -2.9])
@pytest.mark.parametrize("speed", [1.3, 40])
def test_a_round_body_slips_into_a_gate_of_exactly_its_width(view, gate, y, speed):
    body = Scene(GATES[gate](16), view, TOP_DOWN).body((0, y), (16, 16))
    body.run(math.ceil(70 / speed) + 1, speed, 0)  # The deflection may use up one move.
    assert body.x > 40, body.last
    assert body.y == near(0), body.last


@with_an_exact_radius
@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("y", [0, 1])
def test_a_gate_that_is_narrower_by_one_float_holds_it(view, gate, y):
    body = Scene(GATES[gate](16 - math.ulp(16)), view, TOP_DOWN).body((0, y), (16, 16))
    moves = body.run(60, 1.3, 0)[-10:]
    assert {(move.position, move.on_wall) for move in moves} == {(body.position, True)}, body.last
    assert body.x < 20.001


@in_views
@pytest.mark.parametrize("way", [10, 45, 123])
def test_a_circle_passes_a_slanted_corridor_with_a_hair_to_spare(view, way):
    walls = []
    for side in (1, -1):
        mouth, flare = heading(way + 90, side * (5 + 1e-7)), heading(way + side * 150, 40)
        ends = [along(mouth, heading(way), 10 * i) for i in range(9)]
        walls += polyline(along(mouth, flare, 1), *ends)
    body = Scene(walls, view, TOP_DOWN).body(heading(way + 8, -20), (0, 0), radius=5)
    body.run(60, *heading(way + 3, 2.3))
    assert dot(body.at, heading(way)) > 90, body.last


def pegs(rng):
    """Staggered, with gaps that a body 8 across passes at any angle."""
    places = [(x + 12 * (y % 48 > 0), y) for x in range(-192, 193, 24) for y in range(24, 140, 24)]
    return [disc(*place, rng.choice([0, 1, 4, rng.uniform(0, 4)])) for place in places]


@among(each((circle, *FORMS[:2], FORMS[-1])))
def test_a_ball_finds_its_way_down_through_pegs(view, scale):
    for game in range(scale):
        rng = seeded("pegs", view.name, game)
        scene = Scene(shuffled([box(-999, -9, 999, 0), *pegs(rng)], rng), view)
        for options in ({}, {"response": "bounce", "restitution": 0.5, "rest_speed": 1}):
            body = scene.body((rng.uniform(-20, 20), 150), (8, 8), max_slope=0, **options)
            for _ in range(600):
                dx, dy = body.next_delta
                if body.move(0.98 * dx, dy - 0.5).on_floor:
                    break
            # A bounce may end above the floor, and yet within the tolerance of it.
            bounced = body.tolerance / view.unit if body.next_delta[1] > 0 else 0
            assert -1e-5 <= body.y <= bounced + 1e-5, body.last
            assert body.attempt(0, 0).on_floor, body.last


@among(each((sharp_box, *FORMS)))
def test_bounces_among_pegs_keep_their_speed(view, scale):
    rng = seeded("pinball", view.name)
    scene = Scene(room(-80, 0, 80, 150) + pegs(rng), view, TOP_DOWN)
    body, delta = scene.body((1, 2), (8, 8), response="bounce"), heading(rng.uniform(20, 160), 13)
    bounces = 0
    for _ in range(150 * scale):
        bounces += len(body.move(*delta).contacts)
        delta = body.next_delta
        assert math.hypot(*delta) == pytest.approx(13, rel=1e-10), body.last
    assert bounces > 30


@in_views
def test_a_bumper_reflects_a_ball_about_the_line_of_their_centres(view, scale):
    rng, scene = seeded("bumper", view.name), Scene([disc(0, 0, 20)], view, TOP_DOWN)
    for _ in range(20 * scale):
        facing, incidence = rng.uniform(0, 360), rng.choice([0, rng.uniform(-85, 85)])
        point, back, out = heading(facing, 25), facing + incidence, facing - incidence
        body = scene.body(along(point, heading(back), 10), (0, 0), radius=5, response="bounce")
        body.move(*heading(back, -30))
        assert body.at == near(along(point, heading(out), 20)), body.last
        assert body.next_delta == near(heading(out, 30)), body.last
        assert body.contacts == [(0, near(heading(facing)))], body.last


@in_images
@in_both_games
@pytest.mark.parametrize(
    ("shapes", "bottom"),
    [
        (polyline((-40, 30), (0, 0), (40, 30)), 6.25),
        ([disc(-6, 0, 5), disc(6, 0, 5)], 8),
        ([box(-20, -9, -3, 0), box(3, -9, 20, 0)], 4),
        ([polygon((-9, -9), (0, 0), (9, -9))], 5),
    ],
    ids=["v", "two pegs", "two corners", "peak"],
)
def test_a_ball_dropped_dead_centre_comes_straight_back(view, up, shapes, bottom):
    body = Scene(shapes, view, up).body((0, 20), (0, 0), radius=5)
    body.move(0, -30, response="bounce")
    assert (body.at, body.next_delta) == (near((0, 10 + 2 * bottom)), near((0, 30)))


@in_forms
@pytest.mark.parametrize("block", [*BLOCKS.values(), [disc(16, 28, 8)]], ids=[*BLOCKS, "disc"])
def test_a_jump_is_nudged_round_a_corner_at_full_speed(view, block):
    body = Scene(block, view).body((0, 0), PLAYER)
    move = body.move(0, 50, nudge=(3, 0))
    assert (body.at, body.next_delta) == (near((-2, 50)), near((0, 50)))
    assert (flags(move), move.contacts) == (CLEAR, ())


@with_a_radius
def test_a_corner_too_wide_for_the_nudge_slows_a_jump(view):
    body = Scene(BLOCKS["box"], view).body((2.5, 0), PLAYER)
    assert body.move(0, 12, nudge=(1, 0)).contacts
    assert body.y < 11.9


@in_forms
def test_a_seam_in_a_ceiling_is_no_corner(view):
    body = Scene([box(x, 20, x + 4, 36) for x in range(-40, 40, 4)], view).body((0, 0), (10, 10))
    assert (body.move(0, 15, nudge=(3, 0)).on_ceiling, body.at) == (True, near((0, 10)))


@in_exact_forms
@pytest.mark.parametrize("y", [3, 0.1, -3])
def test_a_body_is_nudged_into_a_doorway_of_its_own_width(view, y):
    body = Scene(doorway(16), view, TOP_DOWN).body((0, y), (16, 16))
    assert not body.move(24, 0, nudge=(0, 3)).on_wall
    assert body.at == near((24, 0))


@with_an_exact_radius
@pytest.mark.parametrize(("y", "dy"), [(30, -7), (-30, 7)])
def test_with_any_nudge_a_slide_along_a_wall_enters_a_gap_that_fits(view, y, dy):
    body = Scene(doorway(16), view, TOP_DOWN).body((4, y), (16, 16), nudge=(0.5, 0.5))
    body.run(12, 2, dy)
    assert (body.x > 8, body.y) == (True, 0), body.last
