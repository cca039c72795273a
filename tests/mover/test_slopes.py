"""Gentle slopes, steep slopes and wedges."""

import math

import pytest

from .scenes import (
    Scene,
    any_size,
    box,
    in_builds,
    in_mirrors,
    in_views,
    near,
    polyline,
    seeded,
    shuffled,
    split,
    terrain,
)

RAMP = [(-100, 0), (0, 0), (80, 60), (200, 60)]  # 3 in 4


def incline(degrees, length=100):
    return length * math.cos(math.radians(degrees)), length * math.sin(math.radians(degrees))


@in_views
@in_builds
@pytest.mark.parametrize("way", [1, -1], ids=["up", "down"])
def test_a_slope_is_walked_at_the_same_speed_up_and_down(view, build, way):
    body = Scene(terrain(RAMP, build), view).standing(32, 90)
    move = body.move(5 * way, -0.5)
    assert body.at == near((32 + 4 * way, 30 + 3 * way))
    assert body.floor_normal == near((-0.6, 0.8))
    assert body.next_delta == near((5 * way, 0))
    assert (move.on_floor, move.on_wall) == (True, False)


@in_views
def test_the_way_left_after_landing_is_spent_along_the_floor(view):
    for way in (1, -1):
        body = Scene(terrain(RAMP, "polygon"), view).body((32 - 10 * way, 50))
        assert body.move(15 * way, -30).on_floor
        assert body.at == near((32 + 4 * way, 30 + 3 * way))


@in_views
def test_without_stick_a_body_runs_off_a_descent_level(view):
    body = Scene(terrain(RAMP, "polygon"), view).standing(32, 90)
    assert not body.move(-5, -0.5, stick=False).on_floor
    assert body.at == near((27, 30))


@in_views
def test_stick_does_not_hold_a_jump(view):
    body = Scene(terrain(RAMP, "polygon"), view).standing(32, 90)
    assert not body.move(-5, 0.01).on_floor
    assert body.at == near((27, 30.01))
    assert body.next_delta == near((-5, 0.01))


@in_views
def test_a_low_jump_into_a_slope_walks_up_it(view):
    body = Scene(terrain(RAMP, "polygon"), view).standing(32, 90)
    assert body.move(5, 1).on_floor
    assert body.at == near((36, 33))


@in_views
def test_stick_does_not_pull_a_body_over_a_ledge_or_down_a_steep_slope(view):
    for foot in (0, 20):
        ground = terrain([(-40, 0), (0, 0), (foot, -60), (90, -60)], "polygon")
        body = Scene(ground, view).standing(-2, 1)
        assert not body.move(5, -0.5).on_floor
        assert body.at == near((3, 0))


@in_mirrors
@pytest.mark.parametrize("limit", [0.5, 30, 45, 60, 89])
@pytest.mark.parametrize(("excess", "gentle"), [(-1, True), (0, True), (9e-7, True), (2e-6, False)])
def test_max_slope_is_inclusive_for_floors_and_ceilings(view, limit, excess, gentle):
    x, y = incline(limit + excess, 1000)
    scene = Scene(polyline((-x, -y), (x, y)), view)
    down = scene.body((-4, 300)).move(0, -900, max_slope=limit, response="stop")
    assert (down.on_floor, down.on_wall, down.on_ceiling) == (gentle, not gentle, False)
    up = scene.body((-4, -300)).move(0, 900, max_slope=limit, response="stop")
    assert (up.on_floor, up.on_wall, up.on_ceiling) == (False, not gentle, gentle)


@in_mirrors
def test_an_upright_wall_is_a_wall_at_any_max_slope(view):
    body = Scene([box(-50, -9, 50, 0), box(20, 0, 30, 50)], view).standing(0, 1)
    assert body.move(30, -1, max_slope=90).on_wall
    assert body.at == near((12, 0))


def cliff(rng, build, pieces):
    top = rng.choice([(64, 128), (32, 128), (120, 128), (rng.uniform(2, 120), 128)])
    points = [(-300, 0), *split((0, 0), top, pieces), (300, 128)]
    return shuffled(terrain(points, build), rng), top


@in_views
@in_builds
@pytest.mark.parametrize("pieces", [1, 8, 64])
def test_a_steep_slope_is_never_climbed(view, build, pieces, scale):
    rng = seeded("climb", view.name, build, pieces)
    for _ in range(math.isqrt(scale)):
        body = Scene(cliff(rng, build, pieces)[0], view).standing(-20, 1, any_size(rng))
        body.move(30, -1)
        foot = body.position
        for _ in range(5):
            move = body.move(rng.uniform(0, 30), rng.choice([0, -0.5, -20]))
            assert (move.position, move.on_floor, move.on_wall) == (foot, True, True), body.last
            assert move.next_delta == (0, 0), body.last

        # A jump at it peaks where a free one does, and comes back to the foot.
        rise, peak, push = rng.choice([4, 8]), 0, rng.choice([2, 16, rng.uniform(0, 9)])
        height, frames = rise * (rise + 0.5), 0
        while not body.move(push, rise).on_floor:
            rise, peak, frames = body.next_delta[1] - 0.5, max(peak, body.y), frames + 1
            assert frames < 2000, body.last
        assert (peak, body.y) == near((height, 0)), body.last


@in_views
@in_builds
@pytest.mark.parametrize("pieces", [1, 8, 64])
def test_a_steep_slope_is_never_hung_on(view, build, pieces, scale):
    rng = seeded("hang", view.name, build, pieces)
    for _ in range(math.isqrt(scale)):
        shapes, top = cliff(rng, build, pieces)
        size = any_size(rng)
        body = Scene(shapes, view).body((top[0] * 0.75 - size[0], 97), size)
        body.move(0, -1)
        share = 128**2 / (128**2 + top[0] ** 2)
        while body.y > 1e-5:
            y, fall = body.y, rng.choice([2 / share, 16 / share, rng.uniform(0, 9)])
            move = body.move(rng.choice([0, 0, 2, 30]), -fall)
            assert body.y == near(max(y - fall * share, 0)), body.last
            assert move.on_floor == (body.y < 1e-5), body.last


@in_views
@in_builds
def test_step_height_does_not_turn_a_tiled_steep_slope_into_stairs(view, build):
    points = [(-40, 0), *split((0, 0), (32, 64), 32), (90, 64)]
    body = Scene(terrain(points, build), view).standing(-12, 1, step_height=4.5)
    for _ in range(30):
        move = body.move(3, -0.5)
        assert (move.on_floor, body.y) == (True, near(0)), body.last


@in_views
@in_builds
def test_a_body_wedged_in_a_pit_is_on_a_floor_and_can_jump_out(view, build, scale):
    rng = seeded("pit", view.name, build)
    for _ in range(scale):
        left, right = (rng.choice([0, 32, 32, rng.uniform(1, 60)]) for _ in "lr")
        right, pieces = right or 20, rng.choice([1, 4, 16])
        points = split((-left, 64), (0, 0), pieces) + split((0, 0), (right, 64), pieces)[1:]
        size = min(any_size(rng)[0], (left + right) / 2), 8.4
        scene = Scene(shuffled(terrain([(-99, 64), *points, (99, 64)], build), rng), view)
        body = scene.body((rng.uniform(-left, right - size[0]), 65), size)
        body.run(20, 0, -9)
        assert body.y == near(64 * size[0] / (left + right)), body.last
        place = body.position
        for _ in range(20):
            move = body.move(rng.choice([0, 2, -2, rng.uniform(-9, 9)]), rng.choice([0, -0.5, -9]))
            assert (move.position, move.on_floor) == (place, True), body.last
            assert (body.floor_normal, body.next_delta[1]) == ((0, 1), 0), body.last
        y = body.y
        assert not body.move(rng.choice([0, 2, -2]), 5).on_floor, body.last
        assert body.y == near(y + 5), body.last


@in_mirrors
def test_landing_within_rounding_of_the_foot_of_a_steep_slope_is_no_skid(view):
    shapes = [box(-99, -9, 99, 0), *polyline((16, 0), (32, 32))]
    body = Scene(shapes, view).body((8 + math.ulp(16), 1), (8, 8))
    assert body.move(0, -40).on_floor
    assert (body.at, body.next_delta) == (near((8, 0)), (0, 0))


@in_views
def test_a_gentle_pit_is_walked_through(view):
    body = Scene(polyline((-80, 60), (0, 0), (80, 60)), view).standing(-24, 60)
    assert all(move.on_floor and not move.on_wall for move in body.run(10, 5, -0.5))
    assert body.at == near((16, 18))


@in_views
def test_a_wedge_of_floor_and_roof_stops_a_walk_for_good(view, scale):
    rng = seeded("wedge", view.name)
    for _ in range(2 * scale):
        floor, size = rng.choice([0, rng.uniform(-60, 60)]), any_size(rng)
        roof = floor + rng.uniform(40, 200)
        body = Scene(polyline((0, floor), (100, 0), (0, roof)), view).body((1, floor + 9), size)
        body.move(0, -30)
        body.run(12, rng.uniform(11, 30), -1)
        place = body.position
        for move in body.run(8, rng.uniform(0, 30), -1):
            assert (move.position, move.on_floor) == (place, True), body.last
            assert move.on_wall or move.on_ceiling, body.last
        before = body.at
        body.move(-3, -1)
        assert math.dist(before, body.at) == near(3), body.last
