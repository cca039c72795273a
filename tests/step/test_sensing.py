"""A sensor is sensed if it overlaps the body at any time in the frame, whichever moved."""

import numpy as np
import pytest

from tests import oracle

from .mirrors import Scene, in_every_mirror, near, side_scene
from .stage import FALL, FORMS, add, exact_shape, top_down

# The min corner of a sensor of 4 by 4, its delta, and that of a body of 10 by 10 at the origin.
SENSED = {
    "it crosses a still body": ((-50, 3), (100, 0), (0, 0)),
    "they pass head on": ((50, 3), (-60, 0), (60, 0)),
    "their paths cross at the same time": ((53, -47), (0, 100), (100, 0)),
    "it overtakes the body": ((-20, 3), (100, 0), (50, 0)),
    "it starts in the body and leaves": ((3, 3), (0, 100), (0, 0)),
    "it only just arrives": ((-50, 3), (46.001, 0), (0, 0)),
    "it goes along inside the body": ((3, 3), (100, 0), (100, 0)),
}
NOT_SENSED = {
    "it crosses the path before the body comes": ((83, -17), (0, 100), (100, 0)),
    "it crosses the path after the body has gone": ((23, -77), (0, 100), (100, 0)),
    "it ends on the path, behind the body": ((23, -97), (0, 100), (100, 0)),
    "it keeps ahead of the body": ((11, 3), (100, 0), (100, 0)),
    "it keeps behind the body": ((-5, 3), (100, 0), (100, 0)),
    "it grazes the body": ((-50, 10), (100, 0), (0, 0)),
    "it ends flush with the body": ((-50, 3), (46, 0), (0, 0)),
}


def sensor(scene, kind, corner, **options):
    if kind == "platform":
        return scene.box(*corner, *np.add(corner, 4), sensor=True, **options)
    id = scene.body(corner, span=(4, 4), mask=0, **options)
    scene.world.update(id, sensor=True)
    return id


@in_every_mirror
@pytest.mark.parametrize("kind", ["platform", "body"])
@pytest.mark.parametrize("case", SENSED | NOT_SENSED)
def test_both_motions_count(mirror, kind, case):
    corner, *deltas = (SENSED | NOT_SENSED)[case]
    scene = Scene(mirror)
    dart, body = ids = [sensor(scene, kind, corner), scene.body((0, 0))]
    moves = scene.move(ids, deltas)
    assert moves.sensed[body] == ([dart] if case in SENSED else [])
    assert moves.contacts[body] == {}
    assert scene.corners(ids) == near([np.add(corner, deltas[0]), deltas[1]])


@in_every_mirror
@pytest.mark.parametrize(("x", "sensed"), [(45, True), (23, False)])
def test_a_body_that_a_wall_stops_is_sensed_where_it_waits(mirror, x, sensed):
    """The body reaches the wall at t = 0.2, and the sensor crosses its path at t = 0.5."""
    scene = Scene(mirror)
    scene.box(50, -5, 60, 15)
    ids = [sensor(scene, "platform", (x, -97)), scene.body((0, 0))]
    assert bool(scene.move(ids, [(0, 200), (200, 0)]).sensed[ids[1]]) == sensed


@in_every_mirror
@pytest.mark.parametrize(("x", "sensed"), [(23, True), (43, False)])
def test_a_ball_is_sensed_on_its_way_back_from_a_wall(mirror, x, sensed):
    """It turns at t = 0.4, and is back at x = 20 when the sensor crosses, at t = 0.6."""
    scene = Scene(mirror)
    scene.box(50, -5, 60, 15)
    ids = [sensor(scene, "platform", (x, -297)), scene.body((0, 0))]
    moves = scene.move(ids, [(0, 500), (100, 0)], response="bounce")
    assert bool(moves.sensed[ids[1]]) == sensed


@in_every_mirror
def test_a_rider_senses_what_it_passes_and_not_what_travels_with_it(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift, rider = scene.box(-20, -4, 40, 0), scene.body((0, 0))
    above, below = sensor(scene, "platform", (3, 12)), sensor(scene, "platform", (3, -9))
    passed = sensor(scene, "platform", (3, 80))
    moves = scene.move([lift, above, below, passed, rider], [(0, 50)] * 3 + [(0, -70), (0, FALL)])
    assert moves.sensed[rider] == [passed]


@in_every_mirror
def test_a_sensor_carries_nothing(mirror):
    scene = side_scene(mirror)
    mat, body = sensor(scene, "platform", (3, -4)), scene.body((0, 0))
    assert scene.move([mat, body], [(30, 0), (0, FALL)]).sensed[body] == []
    assert scene.corners(body) == near((0, 0))


@in_every_mirror
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("centre", "turn", "sensed"),
    [
        ((40, 40), 90, True),
        ((40, 40), 30, False),
        ((40, 40), -90, False),
        ((40, 40), -330, True),
        ((-60, 0), 360, True),
        ((72, 72), 90, True),
        ((77, 77), 90, False),
    ],
)
def test_a_beam_that_turns(mirror, form, centre, turn, sensed):
    scene = Scene(mirror)
    ids = [scene.segment((0, 0), (100, 0), sensor=True), scene.body(np.subtract(centre, 5), form)]
    assert bool(scene.move(ids, (0, 0), turn=[turn, 0]).sensed[ids[1]]) == sensed
    assert scene.corners(ids[1]) == near(np.subtract(centre, 5))


@in_every_mirror
@pytest.mark.parametrize(("delta", "sensed"), [((-60, 60), False), ((-10, 10), True)])
def test_a_body_can_keep_ahead_of_a_beam(mirror, delta, sensed):
    """It starts 34 degrees ahead, and the beam turns by 60."""
    scene = Scene(mirror)
    ids = [scene.segment((0, 0), (200, 0), sensor=True), scene.body((55, 35), "circle")]
    assert bool(scene.move(ids, [(0, 0), delta], turn=[60, 0]).sensed[ids[1]]) == sensed


@in_every_mirror
def test_moving_sensors_come_after_the_still_ones_and_once_each(mirror):
    scene = Scene(mirror)
    dart = sensor(scene, "platform", (12, 3))
    far, close = (sensor(scene, "platform", (x, 3)) for x in (80, 40))
    body = scene.body((0, 0))
    assert scene.move([dart, body], [(1, 0), (100, 0)]).sensed[body] == [close, far, dart]


def test_masks_and_ignore_choose_what_is_sensed():
    def sensed(body, **call):
        world = top_down()
        ids = [world.add_box((-50, 3, -46, 7), sensor=True, category=2), add(world, (0, 0), **body)]
        return world.move_together(ids, [(100, 0), (0, 0)], **call).sensed.tolist()

    assert sensed({}) == [[1, 0]]
    assert sensed({"mask": 1}) == sensed({}, mask=[3, 1]) == sensed({}, ignore=[-1, 0]) == []


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", ["box", "circle", "segment"])
def test_sensing_agrees_with_the_oracle(form, kind, scale):
    """Whole numbers make grazes, and keep the relative path exact."""
    rng, count = np.random.default_rng(0), 0
    for _ in range(100 * scale):
        world = top_down()
        shape = {"box": [(0, 0, 6, 4)], "circle": [(0, 0), 3], "segment": [(0, 0, 8, 6)]}[kind]
        dart = getattr(world, f"add_{kind}")(*shape, sensor=True)
        body = add(world, rng.integers(-20, 12, 2), form, (8, 12))
        deltas, own = rng.integers(-25, 26, (2, 2)), exact_shape(world, body)
        core = np.array(oracle.corners_of(own.bounds))
        path = np.vstack([core, core + deltas[1] - deltas[0]]).tolist()
        expected = oracle.overlaps_hull(exact_shape(world, dart), path, own.radius)
        assert world.move_together([dart, body], deltas).sensed.tolist() == [[1, dart]] * expected
        count += expected
    assert 15 * scale < count < 85 * scale
