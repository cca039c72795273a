"""Bouncing bodies with a rest_speed come to rest on each other, bit for bit."""

import numpy as np
import pytest

from .mirrors import in_every_mirror, near, side_scene
from .stage import FALL, FORMS, overlapping

BOUNCY = {"response": "bounce", "restitution": 0.6, "rest_speed": 1}


def settle(scene, ids, frames, friction=1):
    """Drops the bodies until nothing has changed for 30 frames, and gives their speeds.

    The library has no friction, so the game takes a share of the horizontal speed in each frame.
    """
    world, speeds, still = scene.world, np.zeros((len(ids), 2)), 0
    for _ in range(frames):
        before = world.position_of(ids)
        moves = world.move_together(ids, scene.flip(np.add(speeds, (0, FALL))), **BOUNCY)
        speeds = scene.flip(moves.next_delta) * (friction, 1)
        still = still + 1 if (moves.position == before).all() else 0
        if still == 30:
            assert not overlapping(world, ids)
            return speeds
    pytest.fail(f"still moving by {abs(moves.position - before).max()} after {frames} frames")


def pit(mirror, width):
    scene = side_scene(mirror)
    scene.segment((0, 0), (0, 900))
    scene.segment((width, 0), (width, 900))
    return scene


@in_every_mirror
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [2, 8])
def test_a_column_rests_flush(mirror, form, count):
    scene = side_scene(mirror)
    ids = [scene.body((0, 3 + 17 * i), form) for i in range(count)]
    speeds = settle(scene, ids, 400)
    assert scene.corners(ids) == near([(0, 10 * i) for i in range(count)])
    assert speeds == near(np.zeros((count, 2)))
    assert scene.move(ids, (0, FALL), **BOUNCY).floor_id == [0, *ids[:-1]]


@in_every_mirror
def test_a_column_that_starts_at_rest_never_moves(mirror):
    scene = side_scene(mirror)
    ids = [scene.body((0, 10 * i)) for i in range(60)]
    settle(scene, ids, 30)


@in_every_mirror
@pytest.mark.parametrize(("width", "top"), [(22, (6, 8)), (26, (8, 6))])
def test_a_ball_rests_between_two_others(mirror, width, top):
    scene = pit(mirror, width)
    ids = [scene.body(corner, "circle") for corner in [(0, 0), (width - 10, 0), (top[0], 30)]]
    settle(scene, ids, 600, friction=0.9)
    assert scene.corners(ids) == near([(0, 0), (width - 10, 0), top], 1e-6)


@in_every_mirror
def test_boxes_of_mixed_sizes_rest_on_each_other(mirror):
    scene, rng = side_scene(mirror), np.random.default_rng(0)
    ids = [scene.body((rng.uniform(0, 40), 16 * i), span=rng.uniform(6, 15, 2)) for i in range(20)]
    assert settle(scene, ids, 600) == near(np.zeros((20, 2)))
    assert all(scene.move(ids, (0, FALL), **BOUNCY).on_floor)


@pytest.mark.parametrize("mirror", ["plain", "xy"])
@pytest.mark.parametrize("mix", ["balls", "sizes", "forms"])
def test_a_ball_pit_rests(mirror, mix, scale):
    for seed in range(max(1, scale // 10)):
        scene, rng = pit(mirror, 80), np.random.default_rng(seed)
        ids = []
        for corner in np.mgrid[:4, :5].reshape(2, -1).T * 19 + rng.uniform(1, 4, (20, 2)):
            side = 12 if mix == "balls" else rng.uniform(8, 15)
            form = rng.choice(["box", "circle"]) if mix == "forms" else "circle"
            ids.append(scene.body(corner, form, (side, side)))
        assert abs(settle(scene, ids, 1500, friction=0.9)).max() <= BOUNCY["rest_speed"]
        assert scene.corners(ids)[:, 1].max() < 70, "it has frozen before it has fallen"


@pytest.mark.parametrize("count", [50, 60, 70])
def test_a_pile_with_no_friction_keeps_no_rounding_as_a_speed(count):
    columns = int(np.ceil(count**0.5))
    scene = pit("plain", 14 * columns)
    cells = np.column_stack(np.divmod(np.arange(count), columns))[:, ::-1]
    corners = 14 * cells + np.random.default_rng(1).uniform(0, 2, (count, 2))
    ids = [scene.body(corner, "circle", (12, 12)) for corner in corners]
    assert not settle(scene, ids, 300).any()


@in_every_mirror
def test_a_pile_at_rest_falls_when_its_foot_is_taken_away(mirror):
    scene = side_scene(mirror)
    foot, *ids = (scene.body((0, 10 * i), "circle") for i in range(4))
    settle(scene, [foot, *ids], 30)
    scene.world.remove(foot)
    settle(scene, ids, 400)
    assert scene.corners(ids) == near([(0, 0), (0, 10), (0, 20)])


@in_every_mirror
def test_a_fast_ball_still_bounces_off_a_pile(mirror):
    scene = side_scene(mirror)
    ids = [scene.body((0, y), "circle") for y in (0, 10, 24)]
    moves = scene.move(ids, [(0, FALL), (0, FALL), (0, -12)], **BOUNCY | {"restitution": 1})
    assert moves.next_delta[2, 1] > 6, "it should keep most of its speed"
