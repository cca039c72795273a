"""What a move senses."""

from dataclasses import replace

import pytest

from tests.oracle import entry_time, overlaps, padded

from .scenes import (
    Scene,
    any_size,
    box,
    clutter,
    free_body,
    in_mirrors,
    in_views,
    polygon,
    seeded,
    segment,
    terrain,
)


def coin(x, y):
    return box(x, y, x + 1, y + 1, sensor=True)


@in_views
def test_sensors_come_in_the_order_met_along_a_bent_path(view):
    coins = [coin(70, 1), coin(60, 32), coin(3, 3), coin(25, 22), coin(42, 10), coin(100, 1)]
    ground = terrain([(-9, 0), (10, 0), (42, 30), (60, 2), (62, 0), (200, 0)], "segments")
    body = Scene([*coins, *ground], view).standing(0, 1, max_slope=60)
    assert body.move(110, -1).sensed == (2, 3, 0)


@in_views
def test_a_sensor_never_blocks_holds_or_pushes_out(view):
    body = Scene([polygon((-50, -50), (50, -50), (0, 90), sensor=True)], view).body((0, 0))
    move = body.move(1, -1)
    assert (move.sensed, move.contacts, move.on_floor) == ((0,), (), False)


@in_mirrors
def test_touching_a_sensor_is_not_sensing_it(view):
    body = Scene([coin(5, 8), coin(18, 0), coin(-1, 0)], view).body((0, 0), (8, 8))
    assert body.move(10, 0).sensed == ()
    assert body.move(1e-9, 0).sensed == (1,)


@in_views
def test_a_sensor_behind_a_thin_wall_is_not_sensed(view):
    shapes = [segment(20.3, -99, 20.3, 99), box(20.3, -99, 30, 99, sensor=True)]
    body = Scene(shapes, view).body((0.1, 0), (8.4, 8.4))
    assert not any(move.sensed for move in body.run(20, 3.7, -0.7))


@in_views
def test_a_sensor_crossed_twice_is_listed_once(view):
    body = Scene([coin(20, 2), box(40, -9, 41, 20)], view).body((0, 0))
    assert body.move(64, 0, response="bounce").sensed == (0,)


def test_a_stuck_body_still_senses():
    move = Scene([box(-50, -50, 50, 50), coin(1, 1)]).world.move((0, 0), (8, 8), (5, 0))
    assert (move.stuck, move.sensed) == (True, (1,))


def test_mask_and_ignore_choose_what_is_sensed():
    body = Scene([coin(10, 1), replace(coin(20, 1), category=2), coin(30, 1)]).body((0, 0))
    assert body.attempt(50, 0, mask=1, ignore=2).sensed == (0,)


def test_a_long_row_of_coins_is_sensed_whole():
    body = Scene([coin(5000 - x, 1) for x in range(5000)]).body((-9, 0))
    assert body.move(6000, 0).sensed == tuple(reversed(range(5000)))


@in_views
def test_a_free_flight_senses_what_the_oracle_does(view, scale):
    for game in range(scale):
        rng = seeded("flight", view.name, game)
        scene = Scene(clutter(rng, 30, sensor=1), view)
        for _ in range(6):
            body = free_body(scene, rng, any_size(rng))
            start, delta = body.box, (rng.uniform(-60, 60), rng.uniform(-60, 60))
            times = {
                i: -1 if overlaps(shape, start) else entry_time(shape, start, view.vector(delta))
                for i, shape in enumerate(scene.shapes)
            }
            sensed = body.move(*delta).sensed
            assert sorted(sensed) == [i for i, t in times.items() if t is not None], body.last
            met = [float(max(times[i], 0)) for i in sensed]
            assert met == pytest.approx(sorted(met), abs=1e-6), body.last


@in_views
def test_sensors_change_nothing_else_and_both_ends_are_sensed(view, scale):
    for game in range(scale):
        rng = seeded("sensed play", view.name, game)
        solids = [box(-999, -9, 999, 0), *clutter(rng, 12)]
        scene, bare = Scene(solids + clutter(rng, 20, sensor=1), view), Scene(solids, view)
        body = free_body(scene, rng, any_size(rng), step_height=rng.choice([0, 4]))
        for _ in range(40):
            start, dx, dy = body.box, rng.uniform(-9, 9), rng.uniform(-9, 6)
            move = body.move(dx, dy)
            arguments, options, _ = body.last
            assert bare.world.move(*arguments, **options).position == move.position
            ends = {*scene.overlapping(start), *scene.overlapping(body.box)}
            within_reach = scene.overlapping(padded(start, 60 * view.unit))
            assert ends <= set(move.sensed) <= set(within_reach), body.last
            assert len(set(move.sensed)) == len(move.sensed)
