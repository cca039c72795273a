"""Small scenes for rules that ordinary play seldom needs."""

import numpy as np
import pytest

from .mirrors import Scene, in_every_mirror, near
from .stage import add, top_down


@pytest.mark.parametrize("far", [(500, 0), (0, 500)])
def test_a_cluster_parts_the_same_whatever_a_far_one_does(far):
    def first_frame(places):
        world = top_down()
        ids = [add(world, place) for place in places for _ in range(30)]
        return world.move_together(ids, (0, 0)).position[:30].tolist()

    assert first_frame([(0, 0), far]) == first_frame([(0, 0)])


def test_a_long_row_of_slight_overlaps_still_walks():
    world = top_down()
    ids = [add(world, (9.99 * i, 0)) for i in range(30)]
    assert world.move_together(ids, (0, 3)).position[:, 1] == near([3] * 30)


def test_a_body_that_overlaps_two_goes_no_deeper_into_either():
    world = top_down()
    ball, _, _ = world.add_bodies([(0, 0), (1, 4), (1, -4)], (0, 0), radius=5)
    still = world.copy().move_together([ball], (0, 0)).position
    assert world.move_together([ball], (2, 0)).position == near(still)


@in_every_mirror
def test_a_follower_passes_through_a_leader_that_it_does_not_see(mirror):
    scene = Scene(mirror)
    follower, leader = scene.body((0, 0), mask=1), scene.body((10, 0), category=2)
    moves = scene.world.move_together([follower, leader], scene.flip([(4, 0), (2, 0)]))
    assert scene.corners(follower) == near((4, 0))
    assert scene.flip(moves.next_delta[0]) == near((4, 0))


@in_every_mirror
def test_a_turning_bat_strikes_a_ball_at_the_true_angle(mirror):
    scene = Scene(mirror)
    bat = scene.segment((0, 0), (100, 0))
    bearing, offset = np.radians(7), np.arcsin(5 / 50)
    ball = scene.body(50 * np.array([np.cos(bearing), np.sin(bearing)]) - 5, "circle")
    moves = scene.move([bat, ball], [(0, 0), (0, 0)], turn=[3, 0], response="bounce")
    angle, speed = bearing - offset, 2 * np.radians(3) * 50 * np.cos(offset)
    assert moves.next_delta[1] == near(speed * np.array([-np.sin(angle), np.cos(angle)]))


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("speed", [0.1, -0.7])
def test_a_moving_cage_does_not_crush_a_row_that_fills_it(count, speed):
    world = top_down()
    walls = [world.add_box((x, -20, x + 5, 30)) for x in (-5, 10 * count)]
    ids = [add(world, (10 * i, 0)) for i in range(count)]
    for _ in range(40):
        assert not len(world.move_together(walls, (speed, 0)).crushed)
    assert world.position_of(ids)[:, 0] == near(40 * speed + 10 * np.arange(count), 1e-6)


@in_every_mirror
def test_a_ball_rides_a_lift_the_same_while_a_far_wheel_turns(mirror):
    """The wheel, with a body near it, divides the frame into sub-steps."""

    def ride(turn):
        scene = Scene(mirror, up=(0, 1))
        lift, wheel = scene.box(-20, -5, 20, 0), scene.box(495, -5, 505, 5)
        ball = scene.body((-5, 0), "circle")
        scene.body((508, -5))
        moves = scene.move(
            [lift, wheel, ball],
            [(0, -2), (0, 0), (0, -2.25)],
            turn=[0, turn, 0],
            response="bounce",
            rest_speed=0.5,
        )
        return scene.corners(ball), moves.next_delta[2]

    assert np.array(ride(40)) == near(ride(0))


def test_a_gain_in_speed_is_held_to_what_may_be_passed_back_in():
    world = top_down((20, -50, 30, 50))
    ball = add(world, (0, 0), "circle")
    moves = world.move_together([ball], (10, 0), response="bounce", restitution=1e100)
    assert moves.next_delta.tolist() == [[-1e100, 0]]
