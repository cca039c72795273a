"""Long runs along tiled floors, walls and ceilings, and over hills."""

import math
from dataclasses import replace
from itertools import pairwise

import pytest

from .scenes import (
    HERO,
    MIRRORS,
    UP,
    Scene,
    any_size,
    box,
    hills,
    in_builds,
    in_mirrors,
    in_views,
    near,
    polygon,
    polyline,
    room,
    seeded,
    shuffled,
    split,
    terrain,
    tiles,
)


@in_views
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
@pytest.mark.parametrize("toward", [(0, -1), (0, 1), (1, 0), (-1, 0)], ids=str)
def test_shuffled_tiles_never_snag(view, scale, up, toward):
    rng = seeded("snag", view.name, up, toward)
    across = 0 if toward[0] else 1
    lines = [range(-12, 12), range(-12, 12)]
    lines[across] = range(2) if sum(toward) > 0 else range(-2, 0)
    scene = Scene(shuffled(tiles(*lines), rng), view, up)
    for _ in range(scale):
        size = any_size(rng)
        start = [rng.uniform(-16, 16)] * 2
        start[across] = -size[across] - 1 if sum(toward) > 0 else 1
        body = scene.body(start, size)
        body.move(2 * toward[0], 2 * toward[1])
        flush = view.axes(body.position)[across]
        speed = rng.choice([1, -1]) * rng.choice([1, 0.1, 2, rng.uniform(0, 3)])
        for _ in range(50):
            delta, expected = [speed, speed], list(body.at)
            delta[across] = sum(toward) * rng.choice([0, 0.5, rng.uniform(0, 40), 1e-300])
            expected[1 - across] += speed
            body.move(*delta)
            assert body.at == near(expected), body.last
            assert view.axes(body.position)[across] == flush, body.last
            assert all(normal == (-toward[0], -toward[1]) for _, normal in body.contacts)


@in_views
@in_builds
def test_hills_are_walked_without_a_hop_a_flicker_or_a_snag(view, build, scale):
    for game in range(scale):
        rng = seeded("hills", view.name, build, game)
        steepest = rng.choice([45, 45, 20, 70])
        points = hills(rng, steepest=steepest)
        scene = Scene(shuffled(terrain(points, build), rng), view)
        slack = 1e-4 if view.offset else 0  # Far away, the corners of short pieces round coarsely.
        options = {"max_slope": steepest + slack, "step_height": rng.choice([0, 0, 3])}
        body = scene.standing(rng.uniform(20, points[-1][0] - 32), 900, any_size(rng), **options)
        speed = 2
        for _ in range(150):
            if rng.random() < 0.05:
                speed = rng.choice([1, -1]) * rng.choice([1, 4, 16, rng.uniform(0.1, 18)])
            if not 0 < body.x + speed < points[-1][0] - 12:
                speed = -speed
            before = body.at
            move = body.move(speed, rng.choice([0, -0.5, -7]))
            assert (move.on_floor, move.on_wall, move.on_ceiling) == (True, False, False), body.last
            assert body.next_delta == near((speed, 0)), body.last
            least = abs(speed) * math.cos(math.radians(steepest))
            assert least - 1e-5 <= (body.x - before[0]) * math.copysign(1, speed), body.last
            assert math.dist(before, body.at) <= abs(speed) + 1e-5, body.last
            assert body.y == near(height_under(points, body.x, body.width)), body.last


def height_under(points, x, width):
    heights = []
    for (x0, y0), (x1, y1) in pairwise(points):
        if x0 <= x + width and x <= x1:
            heights += [
                y0 + (y1 - y0) * (at - x0) / (x1 - x0) for at in (max(x, x0), min(x + width, x1))
            ]
    return max(heights)


@in_views
@in_builds
def test_one_long_walk_ends_where_many_short_ones_do(view, build, scale):
    for game in range(scale):
        rng = seeded("long walk", view.name, build, game)
        scene = Scene(terrain(hills(rng, steepest=40), build), view)
        size = any_size(rng)
        quick, slow = scene.standing(4, 1, size), scene.standing(4, 1, size)
        quick.move(200, -1)
        slow.run(25, 8, -1)
        assert quick.at == near(slow.at), quick.last
        quick.move(-200, -1)
        assert quick.at == near((4, 0)), quick.last


@in_views
@in_builds
def test_a_resting_body_never_creeps(view, build, scale):
    rng = seeded("creep", view.name, build)
    points = hills(rng, steepest=44)
    scene = Scene(terrain(points, build), view)
    for _ in range(5 * scale):
        body = scene.standing(rng.choice(points[1:-1])[0] - rng.choice([0, 8, 3.3]), 900)
        place = body.position
        for pull in (0, 5e-324, 0.5, 1e90):
            move = body.move(0, -pull)
            assert (move.position, move.on_floor, move.on_wall) == (place, True, False), body.last


@in_views
def test_ramp_tiles_of_45_degrees_are_floor_despite_rounded_corners(view):
    corners = [(16 * i, 16 * i) for i in range(41)]
    body = Scene(terrain([(-32, 0), *corners], "triangles"), view).standing(-8, 1)
    for speed in (7, -7):
        for _ in range(120):
            before = body.at
            move = body.move(speed, -0.5)
            assert (move.on_floor, move.on_wall) == (True, False), body.last
            assert math.dist(before, body.at) == near(7), body.last
    assert body.at == near((-8, 0))


@in_views
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
@in_builds
def test_a_sloping_roof_of_many_pieces_is_as_smooth_as_one(view, up, build, scale):
    rng = seeded("roof", view.name, up, build)
    for _ in range(scale):
        rise = rng.choice([320, 160, rng.uniform(20, 300)])
        pieces = terrain(split((0, 0), (320, -rise), 20), build)
        pieces = [replace(s, points=tuple((x, -y) for x, y in s.points)) for s in pieces]
        size, push = any_size(rng), (rng.choice([0, rng.uniform(0, 3)]), rng.uniform(4, 9))
        bodies = [
            Scene(shapes, view, up).body((16, -13), size)
            for shapes in (pieces, polyline((0, 0), (320, rise)))
        ]
        for _ in range(25):
            for body in bodies:
                body.move(*push)
            assert bodies[0].at == near(bodies[1].at), bodies[0].last


@pytest.mark.parametrize(
    ("view", "rough"), [(MIRRORS[0], 0), (MIRRORS[3], 0.004)], ids=["flat", "rough"]
)
def test_one_move_crosses_tens_of_thousands_of_pieces(view, rough):
    points = [(i / 100, rough * (i % 2)) for i in range(30_001)]
    body = Scene(polyline(*points), view).standing(0, 1, (0.005, 1))
    move = body.move(280, -1)
    assert (move.on_floor, move.on_wall) == (True, False)
    assert 280 * math.cos(math.atan(rough * 100)) - 1e-6 <= body.x <= 280 + 1e-6


@in_views
def test_a_thin_walled_room_holds_at_any_speed(view, scale):
    rng = seeded("speed", view.name)
    diamond = polyline((0, -90), (100, 0), (0, 110), (-95, 0), (0, -90))
    for walls in (room(-100, -100, 100, 100), diamond):
        for up in (UP, (0, 0)):
            body = Scene(walls, view, up).body((0, 0))
            for _ in range(40 * scale):
                delta = [rng.choice([-1, 0, 1, 1, -1]) * 10 ** rng.uniform(0, 90) for _ in "xy"]
                body.move(*delta, response=rng.choice(["slide", "slide", "stop", "bounce"]))
                x, y = body.x + 4, body.y + 4
                assert (abs(x) + abs(y) if walls is diamond else max(abs(x), abs(y))) < 110, (
                    body.last
                )


@in_views
@pytest.mark.parametrize("speed", [1e3, 1e9, 1e17, 1e40, 1e90])
def test_a_huge_run_ends_at_the_far_wall(view, speed):
    ground = terrain([(0, 0), (32, 0), (64, 16), (96, 0), (200, 0)], "triangles")
    body = Scene([*ground, box(160, 0, 161, 50)], view).standing(4, 1)
    move = body.move(speed, -1)
    assert (move.on_floor, move.on_wall) == (True, True)
    assert body.at == near((152, 0))


@in_mirrors
@pytest.mark.parametrize("tiny", [5e-324, 1e-300, 1e-30, 1e-15])
@pytest.mark.parametrize("x", [0, 40], ids=["flat", "slope"])
def test_tiny_deltas_change_next_to_nothing(view, tiny, x):
    body = Scene(terrain([(-32, 0), (32, 0), (96, 31)], "polygon"), view).standing(x, 50)
    start = body.at
    for dx in (tiny, 0, -tiny):
        for dy in (tiny, 0, -tiny):
            move = body.move(dx, dy)
            assert (move.on_floor, move.on_wall, move.on_ceiling) == (True, False, False)
            assert body.at == pytest.approx(start, abs=1e-12)


@in_mirrors
@pytest.mark.parametrize("height", [16, 8.4, 0.1, 1 / 3])
def test_a_body_walks_into_a_corridor_of_its_own_height(view, height):
    roof = [box(x, height, x + 16, height + 16) for x in range(32, 160, 16)]
    body = Scene(tiles(range(10), [-1]) + roof, view).standing(0, 1, (8, height))
    for move in body.run(60, 2.3, -0.5):
        assert (move.on_floor, move.on_wall) == (True, False)
    move = body.move(-10, 5)
    assert (move.on_floor, move.on_ceiling, move.on_wall) == (True, True, False)
    assert body.at == near((128, 0))


@in_mirrors
@pytest.mark.parametrize("width", [16, 8.4, 0.1, 1 / 3])
@pytest.mark.parametrize("push", [0, 1.7, -1.7])
def test_a_body_falls_down_a_shaft_of_its_own_width(view, width, push):
    sides = [box(x0, y, x1, y + 16) for y in range(0, 96, 16) for x0, x1 in [(-9, 0), (width, 30)]]
    body = Scene([*sides, box(-9, -9, 30, 0)], view).body((0, 90), (width, HERO[1]))
    assert not any(move.on_floor for move in body.run(27, push, -3.3))
    assert body.move(push, -3.3).on_floor
    assert body.at == near((0, 0))


@in_mirrors
@pytest.mark.parametrize("width", [16, 8.4, 0.1, 1 / 3])
def test_a_wall_guides_a_body_into_a_shaft_of_its_own_width(view, width):
    shapes = [box(-40, -60, 0, 0), box(width, -60, 40, 40), box(-40, -70, 40, -60)]
    body = Scene(shapes, view).standing(-25, 1, (width, 8))
    body.run(60, 1.3, -2)
    assert body.at == near((0, -60))


@in_views
def test_a_body_on_a_peak_walks_level_for_its_own_width(view):
    body = Scene([polygon((-40, 0), (0, 30), (40, 0))], view).standing(-8, 40)
    assert body.move(8, -1).on_floor
    assert body.at == near((0, 30))
    body.move(5, -1)
    assert body.at == near((4, 27))


@pytest.mark.parametrize("up", [1, -1])
@pytest.mark.parametrize("way", [1, -1])
def test_any_gap_that_floats_say_fits_is_entered(up, way, scale):
    rng = seeded("fit", up, way)
    for _ in range(40 * scale):
        low, height = rng.uniform(-40, 40) * rng.choice([1, 0.01, 1e4]), rng.uniform(0.1, 30)
        below, above = (low - 9, low), (low + height, low + height + 9)
        floor, roof = (below, above)[::up]
        shapes = [box(-40, floor[0], 40, floor[1]), box(-20, roof[0], 20, roof[1])]
        body = Scene(shapes, up=(0, up)).body((-30 * way - 4, low + up), (8, height))
        body.move(0, -2 * up)
        assert all(move.on_floor and not move.on_wall for move in body.run(8, 7 * way, -up)), (
            body.last
        )
        assert body.x == near(26 * way - 4)


@in_mirrors
@pytest.mark.parametrize("push", [0, -2, 2])
def test_a_shaft_that_narrows_by_a_last_place_is_a_floor(view, push):
    shapes = [box(0, 0, 16, 90), box(0, -90, math.nextafter(16, 17), 0), box(24, -90, 40, 90)]
    body = Scene(shapes, view).body((16, 20), (8, 8))
    move = body.run(7, push, -3.3)[-1]
    assert (body.at, body.next_delta, move.on_floor) == ((16, 0), (0, 0), True)


@in_mirrors
def test_a_corridor_that_narrows_by_a_last_place_is_a_wall(view):
    shapes = [box(-90, 0, 0, 16), box(0, 0, 90, math.nextafter(16, 17)), box(-90, 24, 90, 40)]
    body = Scene(shapes, view).body((-28, 16), (8, 8))
    move = body.run(7, 3.3, -1)[-1]
    assert (body.at, body.next_delta, move.on_wall) == ((-8, 16), (0, 0), True)


@in_mirrors
def test_a_floor_that_is_uneven_by_a_last_place_does_not_snag(view):
    shapes = [box(x, 0, x + 4, 16 + math.ulp(16) * (x % 3)) for x in range(0, 200, 4)]
    body = Scene(shapes, view).standing(0, 17)
    assert all(move.on_floor and not move.on_wall for move in body.run(50, 3.3, -1))
    assert body.at == near((165, 16))


@in_mirrors
@pytest.mark.parametrize(("level", "push"), [(0, 0), (-16, 0), (-16, 2), (-32, -2)])
def test_the_lips_and_seams_of_a_shaft_of_its_own_width_are_no_floor(view, level, push):
    body = Scene(tiles([-1, 1], [-1, -2, -3, -4]), view).body((0, level), (16, 16))
    assert not body.move(push, -0.5).on_floor
    assert body.at == (0, level - 0.5)
