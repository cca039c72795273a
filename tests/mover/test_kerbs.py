"""step_height works at any speed: up and down, on slanted and round sides, and one-way floors."""

import math

import pytest

from .play import odd_size
from .scenes import (
    BUILDS,
    PLAYER,
    UP,
    Scene,
    all_on_open_floor,
    box,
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
)

FLOOR = box(-200, -16, 400, 0)
KERB = polygon((20, 0), (23, 4), (200, 4), (200, 0))
TURNS = [math.tau * i / 24 for i in range(24)]
COS, SIN = math.cos(math.radians(5)), math.sin(math.radians(5))
BUMPS = {
    "kerb": [polygon((20, 0), (23, 4), (33, 4), (36, 0))],
    "kerb in pieces": polyline(*split((20, 0), (23, 4), 4), *split((33, 4), (36, 0), 4)),
    "spike": [polygon((20, 0), (22, 6), (24, 0))],
    "ellipse": [polygon(*((26 + 6 * math.cos(t), 2.5 + 2.5 * math.sin(t)) for t in TURNS))],
    "turned box": [
        polygon(
            *(
                (20 + x * COS - y * SIN, x * SIN + y * COS)
                for x, y in ((0, 0), (16, 0), (16, 4), (0, 4))
            )
        )
    ],
}
ONE_WAY_STAIRS = {
    "boxes": [box(20 + 4 * y, y, 36 + 4 * y, y + 4, one_way=UP) for y in (0, 4, 8, 12)],
    "segments": [segment(20 + 4 * y, y + 4, 36 + 4 * y, y + 4, one_way=UP) for y in (0, 4, 8, 12)],
}


def walk_to(body, x, speed):
    """Asserts that no frame is lost on the way, even to a slope of 45 degrees."""
    way = math.copysign(1, x - body.x)
    while (x - body.x) * way > 0:
        before = body.x
        assert all_on_open_floor([body.step(way * speed)]), body.last
        assert 0.7 * speed < (body.x - before) * way < speed + 1e-5, body.last


@in_views
def test_a_low_kerb_with_a_slanted_side_is_climbed_at_walking_pace(view):
    body = Scene([FLOOR, KERB, box(60, 4, 70, 50)], view).body((0, 0), PLAYER, step_height=6)
    assert all(move.on_floor for move in body.run(60, 2, -0.5))
    assert body.at == near((50, 4))


@in_views
@pytest.mark.parametrize("bump", BUMPS.values(), ids=BUMPS)
def test_a_low_bump_is_crossed_both_ways_at_any_speed(view, bump):
    scene = Scene([FLOOR, *bump], view)
    for speed in (0.25, 1, 2, 3, 8, 50):
        body = scene.standing(8, 1, PLAYER, step_height=6)
        for x in (37, 8):
            walk_to(body, x, speed)
            assert body.y == near(0), body.last


@in_views
def test_the_side_of_a_kerb_is_a_floor_that_costs_only_its_width(view):
    body = Scene([FLOOR, KERB], view).standing(9, 1, PLAYER, step_height=6)
    for dx, end in ((2.5, (11.5, 2)), (0, (11.5, 2)), (2.5, (14, 4)), (-1.75, (12.25, 3))):
        assert all_on_open_floor([body.step(dx)]), body.last
        assert (body.at, body.floor_normal, body.next_delta) == (near(end), UP, near((dx, 0)))


@in_views
def test_without_step_height_the_side_of_a_kerb_is_a_wall(view):
    body = Scene([FLOOR, KERB], view).standing(0, 1, PLAYER)
    assert body.play(10, 2)[-1].on_wall
    assert body.at == near((10, 0))


def steep_bank(top, pieces, build):
    return terrain([(-200, 0), *split((20, 0), top, pieces), (200, top[1])], build)


@in_views
@pytest.mark.parametrize(("frames", "speed"), [(80, 1), (60, 0.25), (10, 8), (1, 80)])
def test_a_steep_slope_taller_than_step_height_is_not_climbed(view, frames, speed):
    banks = [[FLOOR, polygon((20, 0), (29, 12), (200, 12), (200, 0))]]
    banks += [steep_bank((29, 12), 4, "triangles"), steep_bank((24, 6.1), 4, "segments")]
    for bank in banks:
        body = Scene(bank, view).body((0, 0), PLAYER, step_height=6)
        move = body.run(frames, speed, -0.5)[-1]
        assert (body.at, move.on_floor, move.on_wall) == (near((10, 0)), True, True), body.last


@in_views
@in_builds
def test_a_steep_slope_of_exactly_step_height_is_climbed(view, build):
    body = Scene(steep_bank((24, 6), 4, build), view).standing(0, 1, PLAYER, step_height=6)
    assert all_on_open_floor(body.play(20, 1))
    assert body.at == near((20, 6))


@in_views
@in_builds
@pytest.mark.parametrize("x", [11.5, 17.5], ids=["foot", "top"])
def test_no_part_of_a_tall_steep_slope_can_be_stood_on(view, build, x):
    body = Scene(steep_bank((29, 12), 4, build), view).body((x, 11), PLAYER, step_height=6)
    body.play(40, 0)
    assert body.y == near(0)


@in_views
@pytest.mark.parametrize("top", [0.25, 4])
def test_a_one_way_bridge_a_little_above_the_bank_is_stepped_onto(view, top):
    scene = Scene([box(-20, -16, 32, 0), box(32, -4, 200, top, one_way=UP)], view)
    body = scene.body((0, 0), PLAYER, step_height=4)
    assert all_on_open_floor(body.run(40, 2, -0.5))
    assert body.at == near((80, top))


@in_views
@pytest.mark.parametrize(
    "options",
    [{"step_height": 3.9}, {"step_height": 0}, {"step_height": 6, "drop_through": True}],
    ids=["too high", "no step", "dropping"],
)
def test_a_one_way_floor_that_is_no_step_is_walked_through(view, options):
    body = Scene([FLOOR, box(32, 0, 200, 4, one_way=UP)], view).standing(0, 1, PLAYER, **options)
    assert all_on_open_floor(body.play(40, 2))
    assert body.at == near((80, 0))


@in_views
@pytest.mark.parametrize("stairs", ONE_WAY_STAIRS.values(), ids=ONE_WAY_STAIRS)
@pytest.mark.parametrize("speed", [0.5, 2, 3.3, 70])
def test_one_way_stairs_are_walked_up_and_down(view, stairs, speed):
    body = Scene([FLOOR, *stairs], view).standing(0, 1, PLAYER, step_height=4)
    for x, y in ((65, 16), (5, 0)):
        walk_to(body, x, speed)
        assert body.y == near(y), body.last


def walkable(rng, build):
    """Treads and risers of at most 4, which go up and down, upright or slanted."""
    points, treads = [(-60, 0), (20, 0)], [segment(-60, 0, 20, 0, one_way=UP)]
    while points[-1][0] < 260:
        x, y = points[-1]
        y += rng.choice([1, -1]) * rng.choice([4, 2, rng.uniform(0.1, 4)])
        run = rng.choice([4, 16, rng.uniform(2, 20)])
        if build == "one-way":
            points.append((x + run, y))
            treads.append(segment(x, y, x + run, y, one_way=UP))
        else:
            x += rng.choice([0, 0, 1, 3])
            points += [(x, y), (x + run, y + run * rng.choice([0, 0, 0.5, -0.5]))]
    return treads if build == "one-way" else terrain(points, build)


@in_views
@pytest.mark.parametrize("build", [*BUILDS, "one-way"])
def test_one_move_and_the_same_distance_in_ten_end_in_the_same_place(view, build, scale):
    for game in range(2 * scale):
        rng = seeded("ten", view.name, build, game)
        scene, size = Scene(shuffled(walkable(rng, build), rng), view), odd_size(rng)
        quick, slow = (scene.standing(0, 1, size, step_height=4) for _ in range(2))
        for _ in range(8):
            distance = rng.uniform(0, 200) - slow.x
            quick.position = slow.position
            moves = [quick.step(distance), *slow.play(10, distance / 10)]
            assert all_on_open_floor(moves), quick.last
            assert quick.at == near(slow.at), quick.last
