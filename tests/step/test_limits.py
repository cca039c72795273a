"""A step that reaches a limit of csrc/step/limits.h is still legal, and crushes nothing.

`Scene.move` checks that no bodies overlap.
"""

import numpy as np
import pytest

import swept

from .mirrors import Scene, near
from .stage import add, corners, overlapping, top_down


def test_a_body_that_is_met_more_often_than_it_has_impacts_finishes_its_move():
    scene = Scene("plain")
    leader = scene.body((0, 0), span=(10, 200))
    followers = [scene.body((-11 - i, 20 * i)) for i in range(10)]
    moves = scene.move([leader, *followers], [(8, 0)] + [(20, 0)] * 10)
    assert not moves.crushed
    assert scene.corners(leader) == near((8, 0))
    x, y = scene.corners(followers).T
    assert y == near(20 * np.arange(10))
    assert ((x >= -10) & (x <= -2)).all(), "each has caught up, though it may then stop short"


def test_balls_that_run_out_of_rebounds_stay_in_their_corridor():
    """They have 2 of room, so they would rebound a thousand times."""
    scene = Scene("plain")
    scene.segment((0, -50), (0, 50))
    scene.segment((22, -50), (22, 50))
    balls = [scene.body((0, 0), "circle"), scene.body((11, 0), "circle")]
    moves = scene.move(balls, [(1001, 0), (0, 0)], response="bounce")
    (first, _), (second, _) = scene.corners(balls)
    assert not moves.crushed
    assert 0 <= first <= second - 10 <= 2
    assert (moves.next_delta**2).sum() <= 1001**2 * (1 + 1e-12)


@pytest.mark.parametrize(("count", "distance"), [(24, 24), (30, 24)])
def test_a_crate_that_has_run_out_of_pushes_is_an_obstacle(count, distance):
    """Each pusher goes 1 further than the one before it."""
    scene = Scene("plain")
    pushers = [scene.body((-10, 20 * i)) for i in range(count)]
    crate = scene.body((0, 0), span=(10, 20 * count), pushable=True)
    moves = scene.move(pushers, [(i + 1, 0) for i in range(count)])
    assert not moves.crushed
    assert scene.corners(crate) == near((distance, 0))
    assert scene.corners(pushers) == near(
        [(min(i + 1, distance) - 10, 20 * i) for i in range(count)]
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_body_that_has_run_out_of_forced_pushes_still_gives_way_to_a_platform(order):
    """Ten pistons each push one crate into the same long one, and each by a different distance."""
    scene = Scene("plain")
    distances = list(range(1, 11))[::order]
    pistons = [scene.box(-40, 20 * i, -10, 20 * i + 10) for i in range(10)]
    crates = [scene.body((-10, 20 * i)) for i in range(10)]
    long = scene.body((0, 0), span=(10, 200))
    moves = scene.move(pistons, [(distance, 0) for distance in distances])
    assert not moves.crushed
    assert (scene.corners(crates)[:, 0] >= np.subtract(distances, 10)).all()
    assert scene.corners(long) == near((10, 0), 0.5)


@pytest.mark.parametrize("count", [16, 17, 60])
def test_a_cluster_parts_on_either_side_of_the_pairwise_limit(count):
    world = top_down()
    ids = [add(world, (0, 0)) for _ in range(count)]
    for _ in range(60):
        assert not len(world.move_together(ids, (0, 0)).crushed)
    assert not overlapping(world, ids)
    assert abs(corners(world, ids)).max() < 20 * count**0.5


@pytest.mark.parametrize("side", [1, -1])
def test_a_ball_that_a_bat_traps_against_a_body_gains_little_speed(side):
    world = swept.World(up=(0, 0))
    bat = world.add_box((-10, -5, 10, 5))
    ball, idle = world.add_bodies([(0, 10 * side), (0, 21 * side)], (0, 0), radius=5)
    moves = world.move_together([bat, ball], [(0, 4 * side), (0, 0)], response="bounce")
    assert not len(moves.crushed)
    assert world.position_of([ball, idle])[:, 1] * side == pytest.approx([14, 24])
    assert abs(moves.next_delta[1, 1]) <= 2 * 2 * 4


def test_a_ball_does_not_bounce_off_a_body_that_a_platform_takes_out_of_its_way():
    world = swept.World(up=(0, 0))
    platform = world.add_box((0, 0, 10, 10))
    walker, ball = world.add_body((-20, -5), (20, 20)), world.add_body((0, 10), (10, 10))
    moves = world.move_together(
        [platform, walker, ball], [(-4, 0), (-4, 0), (-7, 0)], response=["slide", "slide", "bounce"]
    )
    assert moves.position[1:].tolist() == [[-28, -5], [-7, 10]]
    assert moves.next_delta[2].tolist() == [-7, 0]


def test_a_follower_keeps_the_speed_of_its_leader():
    world = swept.World(up=(0, 0))
    ids = world.add_bodies([(0, 0), (10, 5)], (10, 10))
    moves = world.move_together(ids, [(4, 0), (2, 0)])
    assert moves.next_delta.tolist() == [[2, 0], [2, 0]]
    assert moves.position.tolist() == [[2, 0], [12, 5]]


def test_a_push_that_would_take_a_body_out_of_range_is_refused():
    world = swept.World(up=(0, 0))
    piston, crate = world.add_box((-1e6, 0, 0, 1e6)), world.add_body((0, 0), (1e-3, 1e-3))
    with pytest.raises(ValueError, match="size is lost"):
        world.move_together(piston, (1e15, 0))
    assert world.position_of(crate) == (0, 0)
