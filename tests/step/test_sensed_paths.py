"""Sensors are sensed along the whole way of a body and of a sensor body, whatever moved them."""

import numpy as np
import pytest

from .mirrors import Scene, in_every_mirror, side_scene

pytestmark = in_every_mirror


def sensor_body(scene, corner, mask=0):
    id = scene.body(corner, span=(2, 2), mask=mask)
    scene.world.update(id, sensor=True)
    return id


def test_sensor_bodies_that_pass_over_a_body_are_sensed_in_order_of_time(mirror):
    scene = Scene(mirror)
    body = scene.body((0, 0))
    late, early = sensor_body(scene, (-30, 0)), sensor_body(scene, (-10, 5))
    moves = scene.move([body, late, early], [(0, 0), (50, 0), (50, 0)])
    assert moves.sensed[body] == [early, late]


@pytest.mark.parametrize("speed", [70, 76])
def test_a_sensor_body_is_sensed_on_its_way_to_a_wall_and_back(mirror, speed):
    """At 76 it ends where it began."""
    scene = Scene(mirror)
    scene.box(40, -50, 60, 50, category=2)
    body = scene.body((20, 0), category=4)
    sensor = sensor_body(scene, (0, 4), mask=3)
    moves = scene.move([body, sensor], [(0, 0), (speed, 0)], response=["slide", "bounce"])
    assert moves.sensed == {body: [sensor], sensor: []}


def test_a_body_that_stops_at_a_slanted_wall_is_sensed_where_it_waits(mirror):
    """It gets there after a quarter of the step, and the sensor passes before half."""
    scene = Scene(mirror)
    scene.segment((0, 40), (40, 0))
    body, sensor = scene.body((0, 0)), scene.box(28, -34, 29, -33, sensor=True)
    moves = scene.move([body, sensor], [(80, 0), (0, 100)], response="stop")
    assert moves.sensed[body] == [sensor]


def test_a_body_senses_what_a_platform_carries_it_out_of(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift, body = scene.box(-50, -4, 50, 0), scene.body((0, 0))
    sensor = scene.box(0, 2, 1, 3, sensor=True)
    assert scene.move([lift, body], [(5, 0), (0, 0)]).sensed[body] == [sensor]


def test_a_sensor_around_a_body_that_is_carried_and_walks_is_listed_once(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift, body = scene.box(-50, -4, 50, 0), scene.body((0, 0))
    sensor = scene.box(-50, 2, 50, 3, sensor=True)
    assert scene.move([lift, body], [(5, 0), (2, 0)]).sensed[body] == [sensor]


def test_a_crate_senses_what_is_in_the_pit_that_it_drops_into(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.box(-50, -20, 12, 0)
    scene.box(22, -20, 50, 0)
    crate, pusher = scene.body((0, 0), pushable=True), scene.body((-10, 0))
    sensor = scene.box(15, -3, 16, -2, sensor=True)
    assert scene.move([crate, pusher], [(0, 0), (19, 0)]).sensed[crate] == [sensor]


def test_a_body_that_meets_a_corner_beside_another_lists_both_its_sides(mirror):
    scene = side_scene(mirror)
    corner = scene.world.add_polygon(
        scene.flip([(-9, 0), (30, 0), (30, 30), (20, 30), (20, 5), (-9, 5)])
    )
    ids = [scene.body((4, 6)), scene.body((-6, 6))]
    moves = scene.world.move_together(ids, scene.flip([(9, -3), (0, 0)]))
    own = np.flatnonzero((moves.contacts == (0, corner)).all(axis=1))
    assert scene.flip(moves.contact_normals[own]).tolist() == [[0, 1], [-1, 0]]


def test_bodies_that_part_sense_what_they_began_in(mirror):
    """There are enough of them to be expanded as a cluster."""
    scene = Scene(mirror)
    ids = [scene.body((0, 0)) for _ in range(20)]
    sensor = scene.box(0, 0, 0.1, 0.1, sensor=True)
    assert scene.world.move_together(ids, (0, 0)).sensed.tolist() == [[id, sensor] for id in ids]


def test_a_body_does_not_sense_what_another_keeps_it_from(mirror):
    scene = Scene(mirror)
    walker = scene.body((0, 0))
    scene.body((12, 0))
    scene.box(15, 0, 16, 10, sensor=True)
    assert scene.move([walker], [(8, 0)]).sensed[walker] == []


def test_a_sensor_body_that_only_catches_up_with_a_body_is_not_sensed(mirror):
    scene = Scene(mirror)
    body, sensor = scene.body((0, 0)), scene.body((-24, 0), span=(20, 10))
    scene.world.update(sensor, sensor=True)
    assert scene.move([body, sensor], [(4, 0), (8, 0)]).sensed[body] == []


def test_a_sensor_body_that_keeps_ahead_of_a_walker_is_not_sensed(mirror):
    scene = side_scene(mirror)
    scene.box(-50, 0, 20, 10)
    walker, sensor = scene.body((10, 10), span=(10, 20)), sensor_body(scene, (22, 12))
    assert scene.move([walker, sensor], [(24, 0), (24, 0)]).sensed[walker] == []


def test_only_sensors_are_sensed_when_one_moves(mirror):
    scene = Scene(mirror)
    platform, walker = scene.box(-20, 0, -10, 10, category=2), scene.body((20, 0), category=2)
    sensor = sensor_body(scene, (0, 4), mask=3)
    scene.world.update(walker, mask=0)
    scene.world.update(platform, one_way=scene.flip((-1, 0)))
    moves = scene.move([platform, walker, sensor], [(16, 0), (-19, 0), (0, 1)], may_overlap=True)
    assert moves.sensed[sensor] == []


def test_a_sensor_body_passes_over_a_body_that_is_not_listed(mirror):
    scene = Scene(mirror)
    idle, sensor = scene.body((0, 0)), sensor_body(scene, (-10, 4))
    assert scene.move([sensor], [(30, 0)]).sensed == {sensor: []}
    assert scene.corners([idle, sensor]).tolist() == [[0, 0], [20, 4]]


def test_sensors_that_moved_are_listed_after_the_still_ones_and_ties_go_by_id(mirror):
    scene = Scene(mirror)
    body, first = scene.body((0, 0)), sensor_body(scene, (2, 2))
    second, still = scene.box(2, 6, 4, 8, sensor=True), sensor_body(scene, (11, 4))
    moves = scene.move([body, first, second, still], [(4, 0), (1, 0), (1, 0), (0, 0)])
    assert moves.sensed[body] == [still, first, second]


def test_a_sensor_body_that_slides_along_a_body_is_not_sensed(mirror):
    scene = side_scene(mirror)
    body, sensor = scene.body((0, 0)), scene.body((0, 10), "circle")
    scene.world.update(sensor, sensor=True)
    assert scene.move([body, sensor], [(0, 0), (6, 0)]).sensed[body] == []


def test_sensors_that_begin_on_a_body_and_move_are_listed_by_id(mirror):
    scene = Scene(mirror)
    body = scene.body((0, 0))
    sensors = [sensor_body(scene, (4, 4)), *(scene.box(2, 6, 4, 8, sensor=True) for _ in range(2))]
    sensors.append(sensor_body(scene, (1, 1)))
    assert scene.move([body, *sensors], [(0, 0)] + [(1, 0)] * 4).sensed[body] == sensors
