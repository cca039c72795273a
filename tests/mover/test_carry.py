"""Moving platforms."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.oracle import padded

from .scenes import (
    HERO,
    UP,
    Scene,
    any_size,
    box,
    clutter,
    free_body,
    in_mirrors,
    in_views,
    near,
    polygon,
    polyline,
    room,
    seeded,
    segment,
)

PLATFORMS = {
    "box": [box(-40, -6, 40, 0)],
    "tiles": [box(x, -4, x + 4, 0) for x in range(-12, 12, 4)],
    "one-way": [box(-40, -6, 40, 0, one_way=UP)],
    "segment": [segment(-40, 0, 40, 0)],
    "slope": [polygon((-40, -13), (40, 14), (40, -13))],
    "one-way slope": [segment(-40, -13, 40, 14, one_way=UP)],
    "peak": polyline((-40, -13), (1, 0), (40, -13)),
    "valley": polyline((-40, 13), (1, 0), (40, 17)),
    "steep pit": polyline((-10, 30), (1, -20), (12, 30)),
}
FLOOR = box(-999, -9, 999, 0)


@in_views
@pytest.mark.parametrize("name", PLATFORMS)
def test_a_rider_keeps_its_place_and_its_footing(view, name, scale):
    rng = seeded("ride", view.name, name)
    scene = Scene(PLATFORMS[name], view)
    body = scene.standing(-3, 40, rng.choice([HERO, (7.3, 11.1)]))
    ids, (x, y) = range(len(scene.shapes)), body.at
    for frame in range(100 * scale):
        boost = rng.choice([1] * 10 + [40, 1e-9])
        dx, dy = 2.1 * math.cos(frame / 7) * boost, 3.3 * math.cos(frame / 5) * boost
        assert not body.carry(ids, dx, dy), body.last
        x, y = x + dx, y + dy
        assert body.attempt(0, 0).on_floor, body.last
        if frame % 3 == 0:
            assert body.move(0, -0.5).on_floor, body.last
        assert body.at == near((x, y)), body.last


@in_views
def test_a_body_that_is_beside_or_above_a_platform_is_left(view):
    for start in ((40, -3), (0, 0.01), (0, -6 - HERO[1])):
        body = Scene(PLATFORMS["box"], view).body(start)
        body.move(0, 0)
        place = body.position
        assert not body.carry([0], -3, 0)
        assert body.position == place


@in_views
@pytest.mark.parametrize("speed", [3.3, 500])
@pytest.mark.parametrize(
    "pusher", [box(-9, 0, -1, 20), segment(-1, 0, -1, 20)], ids=["box", "thin"]
)
def test_a_body_in_the_way_is_pushed_at_any_speed(view, speed, pusher):
    body = Scene([pusher, FLOOR], view).standing(0, 1)
    assert not body.carry([0], speed, 0)
    assert body.at == near((speed - 1, 0))


@in_views
@pytest.mark.parametrize("name", ["box", "one-way", "segment"])
def test_a_fast_lift_picks_up_a_body_in_the_air(view, name):
    body = Scene(PLATFORMS[name], view).body((0, 30))
    assert not body.carry([0], 0, 400)
    assert body.at == near((0, 400))
    assert body.attempt(0, 0).on_floor


@in_views
def test_a_one_way_platform_passes_down_and_sideways_through_a_body(view):
    for start, delta in (((0, -30), (0, -60)), ((50, -5), (30, 0))):
        body = Scene(PLATFORMS["one-way"], view).body(start)
        assert not body.carry([0], *delta)
        assert body.at == near(start)


@in_views
def test_a_wall_scrapes_a_rider_along_without_crushing_it(view):
    body = Scene([*PLATFORMS["box"], box(12, 5, 20, 90)], view).standing(0, 1)
    assert not any(body.carry([0], 2.3, 0.7) for _ in range(10))
    assert body.at == near((4, 7))


@in_views
def test_a_sinking_platform_leaves_its_rider_on_a_ledge(view):
    body = Scene([*PLATFORMS["box"], box(6, -20, 30, -2)], view).standing(0, 1)
    assert not body.carry([0], 0, -9)
    assert body.at == near((0, -2))


@in_views
def test_a_body_is_pushed_up_a_ramp(view):
    body = Scene([box(-9, 0, 0, 90), FLOOR, segment(10, 0, 90, 60)], view).standing(0.5, 1)
    assert not any(body.carry([0], 2.1, 0) for _ in range(20))
    assert body.at == near((42, 30))


@in_views
@pytest.mark.parametrize("speed", [0.7, 3.1, 200])
@pytest.mark.parametrize("way", [(1, 0), (0, 1), (0, -1)], ids=str)
def test_a_crushed_body_stays_on_its_side_of_a_thin_wall(view, speed, way):
    x, y = -45 * way[0], -45 * way[1]
    scene = Scene([box(x - 40, y - 40, x + 40, y + 40), *room(-99, -99, 9, 9)[1:3]], view)
    if way == (0, -1):
        scene = Scene([box(-40, 5, 40, 85), segment(-99, -9, 99, -9)], view)
    body = scene.body((-4, -4), (8, 8))
    for frame in range(1, math.ceil(14 / speed) + 1):
        crushed = body.carry([0], speed * way[0], speed * way[1])
        assert crushed == (frame * speed > 6.001), body.last
        assert max(abs(body.x + 4), abs(body.y + 4)) < 5.001, body.last


@in_mirrors
def test_a_gap_of_the_body_s_own_size_does_not_crush(view):
    body = Scene([box(-20, 12, 20, 20), FLOOR], view).standing(0, 1, (8, 8))
    assert not body.carry([0], 0, -4)
    assert body.carry([0], 0, -1e-9)


@in_views
def test_a_one_way_shape_never_crushes(view):
    lift = Scene([*PLATFORMS["one-way"], box(-50, 12, 50, 20)], view).standing(0, 1, (8, 8))
    assert not any(lift.carry([0], 0, 1.7) for _ in range(10))
    assert lift.at == near((0, 4))


@in_views
def test_a_one_way_floor_gives_way_under_a_press(view):
    body = Scene([box(-20, 10, 20, 20), *PLATFORMS["one-way"]], view).standing(0, 1, (8, 8))
    assert not body.carry([0], 0, -5)
    assert body.at == near((0, -3))


@in_views
def test_top_down_nothing_rides(view):
    body = Scene(PLATFORMS["box"], view, (0, 0)).body((0, 1))
    assert not body.carry([0], 0, 3)
    assert not body.carry([0], 5, 0)
    assert body.at == near((0, 3))


def test_a_sensor_or_a_shape_left_out_moves_but_carries_nothing():
    for shape, options in [
        (replace(FLOOR, sensor=True), {}),
        (FLOOR, {"mask": 2}),
        (FLOOR, {"ignore": 0}),
    ]:
        world = Scene([shape]).world
        assert world.carry(0, (1, 2), (0, 0), HERO, **options) == ((0, 0), False)
        assert world.bounds_of(0) == (-998, -7, 1000, 2)


def test_arrays_of_bodies_get_what_each_would_alone():
    rng = seeded("arrays")
    world = Scene(clutter(rng, 20)).world
    positions = np.array([rng.uniform(0, 100) for _ in range(240)]).reshape(3, 40, 2)
    sizes = np.array([any_size(rng) for _ in range(40)])
    before = world.copy()
    moved, crushed = world.carry(range(8), (7.5, 3), positions, sizes)
    assert (moved.shape, crushed.shape, crushed.dtype) == ((3, 40, 2), (3, 40), bool)
    assert 0 < crushed.sum() < crushed.size
    for i in np.ndindex(3, 40):
        alone = before.copy().carry(range(8), (7.5, 3), positions[i], sizes[i[1]])
        assert alone == (tuple(moved[i]), crushed[i])
    before.translate(range(8), (7.5, 3))
    assert np.array_equal(world.bounds_of(range(20)), before.bounds_of(range(20)))


def test_the_shapes_move_with_no_bodies_too():
    world = Scene([FLOOR]).world
    moved, crushed = world.carry([0, 0], (1, 2), np.empty((0, 2)), HERO)
    assert (moved.shape, crushed.shape, world.bounds_of(0)) == ((0, 2), (0,), (-998, -7, 1000, 2))


@in_views
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
def test_random_machinery_never_puts_a_body_in_a_solid_or_out_of_the_room(view, up, scale):
    for game in range(2 * scale):
        rng = seeded("machinery", view.name, up, game)
        still = room(-16, -16, 144, 144) + clutter(rng, rng.choice([0, 10]), one_way=0.2)
        scene = Scene(still + clutter(rng, rng.choice([1, 6]), one_way=0.2), view, up)
        ids, body = range(len(still), len(scene.shapes)), free_body(scene, rng, any_size(rng))
        for frame in range(60):
            if frame % 10 == 0:
                delta = [rng.choice([0, 2, -2, rng.uniform(-6, 6)]) for _ in "xy"]
            nearby = scene.overlapping(padded(body.box, 9 * view.unit))
            crushed = body.carry(ids, *delta)
            assert -16.001 < min(body.at) <= max(body.at) < 144, body.last
            if crushed:
                assert set(nearby) & set(ids), body.last
                assert any(scene.shapes[i].solid for i in ids), body.last
                break
            body.move(rng.uniform(-3, 3), rng.uniform(-4, 2))


@in_views
def test_a_lone_convex_shape_never_crushes(view, scale):
    for game in range(3 * scale):
        rng = seeded("lone", view.name, game)
        corners = [(rng.uniform(-30, 30), rng.uniform(-30, 30)) for _ in range(3)]
        shape = rng.choice([polygon(*corners), segment(*corners[0], *corners[1])])
        angle, speed = rng.uniform(0, 7), rng.choice([3, 7, 100])
        way = math.cos(angle), math.sin(angle)
        body = Scene([shape], view).body((62 * way[0], 62 * way[1]), any_size(rng))
        for _ in range(math.ceil(100 / speed)):
            assert not body.carry([0], speed * way[0], speed * way[1]), (shape, body.last)


@in_views
def test_a_sharp_scoop_takes_a_body_along(view):
    body = Scene(polyline((60, 17), (-20, 0), (60, -13)), view, (0, 0)).body((40, -4))
    assert not any(body.carry([0, 1], 2.3, 0) for _ in range(100))
    assert body.x == near(210 + 80 * HERO[1] / 30)


@in_views
def test_one_push_takes_a_body_over_hundreds_of_pieces(view):
    curve = [(10 + x / 4, x * x / 4000) for x in range(400)]
    body = Scene([box(-9, -9, 0, 90), FLOOR, *polyline(*curve)], view).standing(0.5, 1)
    assert not body.carry([0], 77, 0)
    assert body.at == near((77, 22.5))


@in_views
@pytest.mark.parametrize("degrees", [10, 30, 45, 80])
def test_a_slanted_press_squeezes_a_body_out_sideways(view, degrees):
    rise = math.tan(math.radians(degrees))
    press = polygon((-9, 9 - 9 * rise), (200, 9 + 200 * rise), (-9, 9 + 200 * rise))
    body = Scene([press, FLOOR], view).standing(0, 0.1, (8, 8))
    assert not any(body.carry([0], 0, -1.3) for _ in range(10))
    assert body.at == near((12 / rise, 0))


@in_views
@pytest.mark.parametrize(("degrees", "crushes"), [(0, True), (6.5, True), (7.5, False)])
def test_a_wedge_crushes_within_seven_degrees(view, degrees, crushes):
    lean = math.tan(math.radians(degrees))
    press = Scene([segment(-99, 9 - 99 * lean, 99, 9 + 99 * lean), FLOOR], view)
    assert press.standing(0, 0.1, (8, 8)).carry([0], 0, -3) == crushes
    wall = Scene([box(-9, 0, -1, 200), FLOOR, segment(9, 0, 9 + 99 * lean, 99)], view)
    assert wall.standing(0, 0.1, (8, 8)).carry([0], 4, 0) == crushes
