"""Each row of `move_together` has its own response and limits."""

import numpy as np
import pytest

import swept

from .mirrors import Scene, in_every_mirror, near, side_scene
from .stage import FALL, fence, same_bits, top_down

VALUES = {
    "response": ["slide", "stop", "bounce"],
    "max_slope": [10, 45, 80],
    "step_height": [0, 5],
    "restitution": [0, 0.5, 1],
    "nudge": [(0, 0), (4, 4)],
    "rest_speed": [0, 4],
}


def any_rules(rng, count):
    return {name: rng.choice(values, count) for name, values in VALUES.items()}


@in_every_mirror
def test_three_responses_share_a_call(mirror):
    scene = side_scene(mirror)
    ids = [scene.body((x, 2)) for x in (0, 100, 200, 300, 400)]
    moves = scene.move(
        ids,
        (4, -4),
        response=["slide", "stop", "bounce", "bounce", "bounce"],
        restitution=[1, 1, 1, 0.5, 1],
        rest_speed=[0, 0, 0, 0, 4],
    )
    assert scene.corners(ids) == near([(4, 0), (102, 0), (204, 2), (304, 1), (404, 0)])
    assert moves.next_delta == near([(4, 0), (4, 0), (4, 4), (4, 2), (4, 0)])


@in_every_mirror
def test_only_the_row_with_a_step_height_climbs_a_kerb(mirror):
    scene = side_scene(mirror)
    scene.box(0, 0, 40, 3)
    ids = [scene.body((-11, 0)), scene.body((41, 0))]
    scene.move(ids, [(5, FALL), (-5, FALL)], step_height=[4, 2])
    assert scene.corners(ids) == near([(-6, 3), (40, 0)])


@in_every_mirror
def test_a_ramp_is_a_floor_for_one_row_and_a_wall_for_another(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.segment((0, 0), (400, 300))
    ids = [scene.body((30, 30)), scene.body((190, 150))]
    moves = scene.move(ids, (0, -5), max_slope=[40, 30])
    assert moves.on_floor == [True, False]
    assert scene.corners(ids) == near([(30, 30), (187.6, 148.2)])


@in_every_mirror
def test_only_the_row_with_a_nudge_gets_round_a_corner(mirror):
    scene = Scene(mirror)
    scene.box(8, 12, 52, 20)
    ids = [scene.body((0, 0)), scene.body((50, 0))]
    scene.move(ids, (0, 6), nudge=[(3, 0), (1, 0)])
    assert scene.corners(ids) == near([(-2, 6), (50, 2)])


@in_every_mirror
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("name", "values", "speeds"),
    [
        ("restitution", [0.5, 0], [2, 6]),
        ("rest_speed", [8, 0], [4, 4]),
        ("rest_speed", [7, 7], [0, 8]),
    ],
)
def test_two_balls_use_the_larger_of_their_values(mirror, order, name, values, speeds):
    scene = Scene(mirror)
    ids = [scene.body((0, 0), "circle"), scene.body((14, 0), "circle")]
    moves = scene.move(ids, [(8, 0), (0, 0)], response="bounce", **{name: values[::order]})
    assert moves.next_delta[:, 0] == near(speeds)
    assert scene.corners(ids)[:, 0] == near([4 + speeds[0] / 2, 14 + speeds[1] / 2])


@in_every_mirror
@pytest.mark.parametrize("by_platform", [False, True])
@pytest.mark.parametrize(("heights", "end"), [([4, 0], (15, 3)), ([0, 4], (11, 0))])
def test_a_crate_that_is_not_listed_steps_as_its_pusher_would(mirror, by_platform, heights, end):
    scene = side_scene(mirror)
    scene.box(21, 0, 90, 3)
    pusher = scene.box(0, 0, 10, 20) if by_platform else scene.body((0, 0), span=(10, 20))
    crate, far = scene.body((10, 0), pushable=True), scene.body((-500, 0))
    moves = scene.move([pusher, far], [(5, 0), (0, 0)], step_height=heights)
    assert scene.corners(crate) == near(end)
    assert moves.crushed == ([crate] if by_platform and not heights[0] else [])


@in_every_mirror
@pytest.mark.parametrize(("heights", "end"), [([0, 4], (15, 3)), ([4, 0], (11, 0))])
def test_a_listed_crate_steps_by_its_own_rules(mirror, heights, end):
    scene = side_scene(mirror)
    scene.box(21, 0, 90, 3)
    ids = [scene.body((0, 0), span=(10, 20)), scene.body((10, 0), pushable=True)]
    scene.move(ids, [(5, FALL), (0, FALL)], step_height=heights)
    assert scene.corners(ids) == near([(end[0] - 10, 0), end])


@in_every_mirror
def test_a_ball_that_is_not_listed_bounces_as_the_one_that_hits_it(mirror):
    scene = Scene(mirror)
    far, cue = scene.body((0, 500)), scene.body((0, 0), "circle")
    ball = scene.body((14, 0), "circle", pushable=True)
    moves = scene.move([far, cue], (8, 0), response=["slide", "bounce"], restitution=[1, 0.5])
    assert moves.next_delta[1] == near((2, 0))
    assert scene.corners([cue, ball]) == near([(5, 0), (17, 0)])


@pytest.mark.parametrize("radius", [0, 3])
def test_bodies_that_meet_no_other_move_as_in_move_batch(radius):
    rng, count = np.random.default_rng(radius), 300
    cells = np.arange(count)[:, None] * (200.0, 0)
    world = swept.World(np.tile(cells, 2) + np.array([14, 0, 40, 4]), up=(0, 1))
    world.add_box((-100, -9, 200 * count, 0))
    world.add_segments(np.tile(cells, 2) + np.array([-5, 0, -40, 30]))
    starts = cells + rng.choice([0, 0, 2, 7], (count, 1)) * (0, 1) + radius
    deltas, rules = rng.uniform(-15, (15, 2), (count, 2)), any_rules(rng, count)
    size = (8 - 2 * radius,) * 2
    expected = world.move_batch(starts, size, deltas, radius=radius, **rules)
    ids = world.add_bodies(starts, size, radius=radius)
    assert same_bits(expected, world.move_together(ids, deltas, **rules))


def throng(rng):
    world = top_down()
    fence(world, (0, 0, 84, 84))
    starts = np.mgrid[:6, :6].reshape(2, -1).T * 14 + 7.0
    ids = [world.add_body(start, (0, 0), radius=5, pushable=rng.random() < 0.5) for start in starts]
    return world, np.array(ids)


def test_the_order_of_rows_with_their_own_rules_changes_nothing():
    rng = np.random.default_rng(2)
    world, ids = throng(rng)
    for _ in range(20):
        deltas, rules, order = rng.normal(0, 4, (36, 2)), any_rules(rng, 36), rng.permutation(36)
        shuffled = {name: values[order] for name, values in rules.items()}
        again = world.copy().move_together(ids[order], deltas[order], **shuffled)
        assert same_bits(world.move_together(ids, deltas, **rules), again, order)


def test_one_value_is_the_same_as_that_value_in_every_row():
    rng = np.random.default_rng(3)
    world, ids = throng(rng)
    for _ in range(20):
        deltas = rng.normal(0, 4, (36, 2))
        shared = {name: values[rng.integers(len(values))] for name, values in VALUES.items()}
        rows = {name: [value] * 36 for name, value in shared.items()}
        again = world.copy().move_together(ids, deltas, **rows)
        assert same_bits(world.move_together(ids, deltas, **shared), again)
