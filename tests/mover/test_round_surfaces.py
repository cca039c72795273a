"""Round bodies along seams, over hills and ledges, up kerbs, and round loops and planets."""

import math
from dataclasses import replace

import pytest

from tests.oracle import along, is_within

from .forms import FORMS, sharp_box
from .round_views import among, each, in_forms, with_a_radius
from .scenes import (
    PLAYER,
    UP,
    Scene,
    all_on_open_floor,
    any_size,
    box,
    disc,
    hills,
    in_builds,
    in_views,
    near,
    polygon,
    polyline,
    seeded,
    segment,
    shuffled,
    split,
    terrain,
    tiles,
    turned_box,
)
from .test_kerbs import FLOOR, steep_bank, walk_to

in_all_forms = among(each((sharp_box, *FORMS)))
LEDGE = box(-50, -60, 0, 0)


def ring_of(count, reach):
    turns = [math.tau * i / count for i in range(count)]
    return [(reach * math.cos(turn), reach * math.sin(turn)) for turn in turns]


@in_forms
@pytest.mark.parametrize("side", [16, 1.1])
@pytest.mark.parametrize("speed", [1, 1.1, 2.7, 1e-7, -1e-9])
def test_tile_seams_give_no_bump(view, side, speed):
    rng = seeded("seams", view.name)
    scene = Scene(shuffled(tiles(range(-9, 120), [-1], side), rng), view)
    body = scene.standing(-5 - 20 * speed * (abs(speed) < 1), 1, (10, 10))
    start = body.at
    for _ in range(40):
        assert all_on_open_floor([body.step(speed)]), body.last
        assert (body.y, body.floor_normal, body.next_delta[1]) == (start[1], UP, 0), body.last
    assert body.at == near((start[0] + 40 * speed, 0))


@in_forms
@in_builds
def test_slope_seams_give_no_bump(view, build, scale):
    for game in range(scale):
        rng = seeded("slope seams", view.name, build, game)
        rise = rng.choice([320, 240, -160, rng.uniform(-320, 320)])
        pieces = terrain(split((0, 0), (320, rise), rng.choice([20, 64])), build)
        body = Scene(shuffled(pieces, rng), view).standing(150, 400, any_size(rng))
        normal = near((-rise / math.hypot(320, rise), 320 / math.hypot(320, rise)))
        for speed in [rng.uniform(0.1, 4)] * 25 + [-rng.uniform(0.1, 4)] * 25:
            before = body.at
            assert all_on_open_floor([body.step(speed)]), body.last
            assert body.floor_normal == normal, body.last
            assert math.dist(before, body.at) == near(abs(speed)), body.last


@in_all_forms
@pytest.mark.parametrize("build", ["segments", "polygon", "triangles", "capsules"])
def test_hills_are_walked_without_a_hop_a_flicker_or_a_snag(view, build, scale):
    for game in range(scale):
        rng = seeded("round hills", view.name, build, game)
        steepest = rng.choice([45, 45, 20, 70])
        points = hills(rng, steepest=steepest)
        ground = polyline(*points, radius=3) if build == "capsules" else terrain(points, build)
        scene = Scene(shuffled(ground, rng), view)
        slack = 1e-4 if view.offset else 0  # Far away, the corners of short pieces round coarsely.
        start = rng.uniform(20, points[-1][0] - 32)
        body, speed = scene.standing(start, 900, any_size(rng), max_slope=steepest + slack), 2
        for _ in range(100):
            if rng.random() < 0.05:
                speed = rng.choice([1, -1]) * rng.choice([1, 4, 16, rng.uniform(0.1, 18)])
            if not 0 < body.x + speed < points[-1][0] - 12:
                speed = -speed
            before = body.at
            move = body.move(speed, rng.choice([0, -0.5, -7]))
            assert (move.on_floor, move.on_wall, move.on_ceiling) == (True, False, False), body.last
            assert body.next_delta == near((speed, 0)), body.last
            # An arc is walked in chords, which may cost a little of the speed.
            least = 0.95 * abs(speed) * math.cos(math.radians(steepest))
            assert least <= (body.x - before[0]) * math.copysign(1, speed), body.last
            assert math.dist(before, body.at) <= abs(speed) + 1e-5, body.last
            floor = scene.shapes[move.floor_id]
            assert is_within(body.tolerance, floor, body.points, body.radius), body.last


@in_views
@pytest.mark.parametrize("height", [0, 10], ids=["circle", "capsule"])
@pytest.mark.parametrize("max_slope", [10, 45, 70])
@pytest.mark.parametrize("corner", [0, 3], ids=["sharp", "round"])
def test_a_body_stands_on_a_ledge_until_the_normal_passes_max_slope(
    view, height, max_slope, corner
):
    scene, reach = Scene([replace(LEDGE, radius=corner)], view), 5 + corner
    for degrees in (1e-6, max_slope / 2, max_slope - 0.01, max_slope + 0.01):
        normal = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        body = scene.body((reach * normal[0], 20), (0, height), radius=5, max_slope=max_slope)
        body.move(0, -20, response="stop")
        assert body.at == near(along((0, 0), normal, reach)), body.last
        place, moves = body.position, body.play(30, 0)
        if degrees < max_slope:
            assert {(move.position, move.on_floor) for move in moves} == {(place, True)}, body.last
            assert body.floor_normal == near(normal), body.last
        else:
            assert not any(move.on_floor for move in moves), body.last
            assert body.x > reach - 1e-5 or max_slope == 10, body.last
            assert body.y < reach * normal[1] - 0.1, body.last


@with_a_radius
@pytest.mark.parametrize("speed", [0.05, 0.7, 3])
def test_a_walk_off_a_ledge_leaves_the_floor_once_and_never_rises(view, speed):
    body = Scene([LEDGE], view).standing(-9, 1, PLAYER)
    while body.attempt(0, 0).on_floor:
        before, move = body.at, body.step(speed)
        assert body.x > before[0], body.last
        assert body.y <= before[1] + 1e-9, body.last
        sunk = body.radius / view.unit * (1 - math.sqrt(0.5))
        assert not move.on_floor or body.y >= -sunk - 1e-5, body.last
    assert not any(move.on_floor for move in body.play(20, speed)), body.last
    assert body.y < -20


KERBS = {
    "box": [box(20, 0, 60, 4)],
    "tiles": [box(x, y, x + 2, y + 2) for x in range(20, 60, 2) for y in (0, 2)],
    "taller than the radius": [box(20, 0, 60, 6)],
    "round corners": [box(22, -2, 58, 3, radius=2)],
    "capsule": [segment(22, 2, 58, 2, radius=2)],
    "logs": [disc(26, 0, 5), disc(50, 2, 2)],
    "turned box": [turned_box(22, -6, 58, 3, 3)],
    "one-way": [box(20, 0, 60, 4, one_way=UP)],
}


@in_all_forms
@pytest.mark.parametrize("kerb", KERBS.values(), ids=KERBS)
def test_a_kerb_is_crossed_both_ways_at_any_speed(view, kerb):
    scene = Scene([FLOOR, *kerb], view)
    for speed in (0.4, 1, 3, 8, 70):
        body = scene.standing(8, 1, PLAYER, step_height=6)
        for x in (61, 8):
            walk_to(body, x, speed)
            assert body.y == near(0), body.last


@with_a_radius
@pytest.mark.parametrize(("share", "climbs"), [(0.99, True), (1.01, False)])
def test_with_no_step_height_a_kerb_is_climbed_if_its_normal_is_a_floor_s(view, share, climbs):
    top = share * view.form(*PLAYER).radius * (1 - math.sqrt(0.5))
    body = Scene([FLOOR, box(20, 0, 200, top)], view).standing(0, 1, PLAYER)
    moves = body.play(30, 1.3)
    assert all(move.on_floor for move in moves)
    assert (moves[-1].on_wall, body.y) == (not climbs, near(top * climbs))


@in_all_forms
@pytest.mark.parametrize(("frames", "speed"), [(40, 1), (100, 0.25), (10, 8), (1, 80)])
def test_what_is_steep_and_taller_than_step_height_is_not_climbed(view, frames, speed):
    banks = [steep_bank((29, 18), 4, "triangles"), [FLOOR, box(20, 0, 200, 8)]]
    for bank in (*banks, [FLOOR, disc(40, 8, 20)]):
        body = Scene(bank, view).standing(0, 1, PLAYER, step_height=3)
        move = body.run(frames, speed, -0.5)[-1]
        assert (body.y, move.on_floor, move.on_wall) == (near(0), True, True), body.last
        assert body.move(speed, -0.5).position == move.position, body.last


ONE_WAY = {
    "box": [box(-40, 16, 40, 20, one_way=UP)],
    "tiles": [box(x, 16, x + 4, 20, one_way=UP) for x in range(-40, 40, 4)],
    "slope": polyline(*split((-40, 10), (40, 30), 16), one_way=UP),
    "capsule": [segment(-40, 17, 40, 17, radius=3, one_way=UP)],
    "disc": [disc(1, 8, 12, one_way=UP)],
    "turned box": [turned_box(-40, 16, 40, 20, 10, one_way=UP)],
}


@in_all_forms
@pytest.mark.parametrize("platform", ONE_WAY.values(), ids=ONE_WAY)
def test_a_body_jumps_up_through_a_one_way_shape_lands_and_drops_back(view, platform):
    body = Scene([box(-99, -30, 99, -20), *platform], view).standing(-5, -19, PLAYER)
    assert not any(move.contacts or move.on_floor for move in body.run(20, 0, 3.3))
    assert all(move.on_floor for move in body.run(20, 0, -3.3)[10:]), body.last
    assert (body.x, body.overlapping()) == (near(-5), [])
    assert 19 < body.y < 22
    moves = [body.step(0, drop_through=True), *body.play(20, 0)]
    assert {move.floor_id for move in moves} == {None, 0}, body.last
    assert body.at == near((-5, -20))


@in_forms
@pytest.mark.parametrize("depth", [0.1, 1, 4])
def test_a_body_that_is_through_one_way_tiles_does_not_land_on_their_corners(view, depth):
    scene = Scene(ONE_WAY["tiles"], view)
    for run in (0, 0.7, -3):
        body = scene.body((-4.3, 20 - depth), PLAYER)
        assert not any(move.contacts or move.on_floor for move in body.play(9, run)), body.last


TRACKS = {  # The shapes, and where a circle of radius 5 is dropped from.
    "loop": (polyline(*ring_of(48, 60), (60, 0)), (0, -40)),
    "loop of capsules": (polyline(*ring_of(12, 60), (60, 0), radius=2), (9, -40)),
    "planet": ([disc(0, 0, 40)], (0, 50)),
    "faceted planet": ([polygon(*ring_of(9, 40))], (0, 50)),
    "square planet": (tiles(range(-2, 2), range(-2, 2)), (0, 50)),
    "turned planet": ([turned_box(-30, -20, 30, 20, 20, radius=4)], (0, 50)),
}


@in_views
@pytest.mark.parametrize("track", TRACKS)
@pytest.mark.parametrize("speed", [3, -1.7])
def test_a_circle_walks_all_the_way_round_with_up_set_to_its_floor_s_normal(view, track, speed):
    shapes, start = TRACKS[track]
    body = Scene(shapes, view).standing(*start, (0, 0), radius=5)
    turned = 0
    while abs(turned) < math.tau:
        (x, y), up = body.at, body.floor_normal
        delta = along((speed * up[1], -speed * up[0]), up, -0.5)
        move = body.move(*delta, up=up)
        assert (move.on_floor, move.on_wall, move.on_ceiling) == (True, False, False), body.last
        assert 0.9 * abs(speed) < math.dist((x, y), body.at) < abs(speed) + 1e-5, body.last
        step = math.atan2(x * body.y - y * body.x, x * body.x + y * body.y)
        assert step * turned >= 0, body.last
        turned += step
        if track == "planet":
            assert body.floor_normal == near((body.x / 45, body.y / 45)), body.last
    place, up = body.position, body.floor_normal
    assert {move.position for move in body.run(5, -up[0], -up[1], up=up)} == {place}, body.last
