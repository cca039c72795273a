"""Climbing and descending steps."""

import pytest

from .scenes import (
    Scene,
    any_size,
    box,
    in_builds,
    in_views,
    near,
    polygon,
    polyline,
    seeded,
    segment,
    shuffled,
    terrain,
)

FLOOR = box(-99, -9, 199, 0)
STEPS = {
    "box": [box(20, 0, 60, 4)],
    "polygon": [polygon((20, 0), (60, 0), (60, 4), (20, 4))],
    "segments": polyline((20, 0), (20, 4), (60, 4), (60, 0)),
    "shelf": [segment(20, 4, 60, 4)],
    "small tiles": [box(x, y / 2, x + 4, y / 2 + 0.5) for x in range(20, 60, 4) for y in range(8)],
    "overhang": [polygon((22, 0), (58, 0), (60, 4), (20, 4))],
}
each_step = pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)


@in_views
@each_step
@pytest.mark.parametrize("speed", [0.3, 1, 2, 2.7, 30])
def test_a_step_of_step_height_is_crossed_at_full_speed(view, step, speed):
    body = Scene([FLOOR, *step], view).standing(8, 1, step_height=4)
    while body.x < 66:
        x = body.x
        move = body.move(speed, -0.5)
        assert (move.on_floor, move.on_wall) == (True, False), body.last
        assert body.x == near(x + speed), body.last
        if 12.001 < body.x < 59.999:
            assert body.y == near(4), body.last
    assert body.y == near(0)


@in_views
@each_step
def test_a_taller_step_is_a_wall(view, step):
    body = Scene([FLOOR, *step], view).standing(0, 1, step_height=3.999)
    move = body.run(12, 2.3, -0.5)[-1]
    assert (move.on_floor, move.on_wall, body.y) == (True, True, near(0))


@in_views
@each_step
@pytest.mark.parametrize("roof_from", [-20, 20])
@pytest.mark.parametrize(("roof", "passes"), [(12.41, True), (12.39, False)])
def test_a_step_needs_headroom(view, step, roof_from, roof, passes):
    body = Scene([FLOOR, *step, box(roof_from, roof, 60, 30)], view).standing(0, 1, step_height=5)
    move = body.run(12, 2.3, -0.5)[-1]
    assert (move.on_floor, move.on_wall, body.y) == (True, not passes, near(4 * passes))


@in_views
def test_a_bevelled_step_is_climbed_a_little_at_a_time(view):
    scene = Scene([FLOOR, polygon((19, 0), (61, 0), (60, 4), (20, 4))], view)
    body = scene.standing(11, 1, step_height=4)
    for speed, end in ((0.9, (11.9, 3.6)), (0.2, (12.1, 4)), (47.5, (59.6, 4)), (2, (61.6, 0))):
        move = body.move(speed, -0.5)
        assert (move.on_floor, move.on_wall, body.at) == (True, False, near(end))


@in_views
@pytest.mark.parametrize("order", [1, -1])
def test_a_step_may_be_hundreds_of_layers(view, order):
    layers = [box(20, y / 64, 60, (y + 1) / 64) for y in range(256)]
    body = Scene([FLOOR, *layers[::order]], view).standing(11, 1, step_height=4)
    assert not body.move(3, -0.5).on_wall
    assert body.at == near((14, 4))


@in_views
def test_a_deeper_drop_is_a_fall_and_so_is_any_without_stick(view):
    for options in ({"step_height": 3.999}, {"step_height": 4, "stick": False}):
        body = Scene([FLOOR, *STEPS["box"]], view).standing(58, 9)
        assert not body.move(5, -0.5, **options).on_floor
        assert body.at == near((63, 4))


@in_views
def test_a_body_in_the_air_takes_no_step(view):
    for dy in (0.5, 0, -0.5):
        body = Scene([FLOOR, *STEPS["box"]], view).body((10, 2))
        assert body.move(5, dy, step_height=4).on_wall
        assert body.at == near((12, 2 + dy))


@in_views
def test_a_jump_off_a_step_is_not_pulled_down(view):
    body = Scene([FLOOR, *STEPS["box"]], view).standing(58, 9)
    assert not body.move(5, 0.25, step_height=8).on_floor
    assert body.at == near((63, 4.25))


@in_views
def test_a_post_with_no_width_is_stepped_over(view):
    body = Scene([FLOOR, segment(20, 0, 20, 3)], view).standing(0, 1, step_height=4)
    assert all(move.on_floor and not move.on_wall for move in body.run(20, 1.5, -0.5))
    assert body.at == near((30, 0))


@in_views
def test_a_wall_of_small_tiles_is_no_ladder(view):
    wall = [box(20, y, 22, y + 2) for y in range(0, 40, 2)]
    body = Scene([FLOOR, *wall], view).standing(0, 1, step_height=5)
    assert body.run(12, 2.3, -0.5)[-1].on_wall
    assert body.at == near((12, 0))


@in_views
@in_builds
def test_stairs_and_ramps_are_walked_both_ways_on_the_floor(view, build, scale):
    for game in range(scale):
        rng = seeded("stairs", view.name, build, game)
        points = [(-40, 0), (0, 0)]
        for _ in range(12):
            (x, y), run = points[-1], rng.choice([4, 16, rng.uniform(1, 20)])
            y += rng.choice([4, 2, rng.uniform(0.1, 4)])
            points += [(x, y), (x + run, y + rng.choice([0, 0, run / 2]))]
        points.append((points[-1][0] + 60, points[-1][1]))
        scene = Scene(shuffled(terrain(points, build), rng), view)
        body = scene.standing(-20, 1, any_size(rng), step_height=4)
        speed = rng.choice([2, 4, 16, rng.uniform(1.5, 20)])
        for way, end in ((1, points[-2]), (-1, (-14, 0))):
            while (end[0] - body.x) * way > 0:
                x = body.x
                move = body.move(way * speed, -0.5)
                assert (move.on_floor, move.on_wall) == (True, False), body.last
                assert 0.89 * speed < (body.x - x) * way < speed + 1e-5, body.last
            assert body.y == near(end[1]), body.last
