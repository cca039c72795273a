"""Small scenes for rules that ordinary play seldom needs."""

import os

import numpy as np
import pytest

import swept
from tests.python.fresh import run_fresh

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


def test_a_row_with_no_id_moves_nothing():
    world = top_down()
    body = add(world, (0, 0))
    moves = world.move_together([-1, body], (3, 0))
    assert np.isnan(moves.position[0]).all()
    assert moves.position[1].tolist() == [3, 0]


@pytest.mark.parametrize("has_crate", [False, True])
def test_a_move_to_where_a_body_is_too_small_for_floats_is_refused(has_crate):
    world = top_down()
    ids = [add(world, (20 * i, 0), pushable=True) for i in range(1 + has_crate)]
    with pytest.raises(ValueError, match="deltas"):
        world.move_together(ids[0], (1e18, 0))
    assert world.position_of(ids).tolist() == [[0, 0], [20, 0]][: len(ids)]


def test_a_long_row_of_slight_overlaps_walks_even_when_it_is_fast():
    world = top_down()
    ids = [add(world, (9.99 * i, 0)) for i in range(30)]
    assert world.move_together(ids, (12, 3)).position[:, 1] == near([3] * 30)


def test_two_balls_that_start_in_each_other_part_and_do_not_bounce():
    world = top_down()
    ids = [add(world, (0, 0), "circle"), add(world, (2, 0), "circle")]
    moves = world.move_together(ids, [(1, 0), (0, 0)], response="bounce")
    assert moves.position[1, 0] - moves.position[0, 0] >= 2 + 10 / 4
    assert not len(moves.contacts)


@in_every_mirror
def test_a_ball_does_not_rebound_through_a_member_of_a_crowd_that_wishes_to_leave(mirror):
    scene = Scene(mirror)
    scene.box(-50, 10, -25, 20)
    ids = [scene.body((0, 0)), scene.body((12, 0)), scene.body((-40, 0))]
    scene.move(ids, [(0, 0), (-2.5, 0), (0, 0)], response="bounce")
    moves = scene.move(
        ids, [(0, 0), (-8, 0), (0, 90)], response=["bounce", "bounce", "crowd"], restitution=9
    )
    assert not moves.crushed
    assert scene.corners(ids[0])[0] >= scene.corners(ids[2])[0] + 10


@pytest.mark.parametrize("spin", [0, 30])
@pytest.mark.parametrize("speed", [-90, -35, 35, 90])
def test_a_fast_ball_stays_in_a_narrow_cage_that_moves(speed, spin):
    """It runs out of bounces in mid-frame. A far wheel divides the frame into sub-steps."""
    world = top_down()
    walls = world.add_segments([(0, -50, 0, 50), (3, -50, 3, 50)]).tolist()
    ball = add(world, (0.5, 0), span=(2, 2))
    wheel, _ = world.add_box((495, -5, 505, 5)), add(world, (510, -5))
    moves = world.move_together(
        [ball, *walls, wheel],
        [(40 + speed, 0), (40, 0), (40, 0), (0, 0)],
        turn=[0, 0, 0, spin],
        response="bounce",
    )
    assert not len(moves.crushed)
    assert 40 <= moves.position[0, 0] <= 41


@pytest.mark.parametrize("sides", [((-10, 60), (20, 60)), ((60, 10), (60, 40))], ids=["V", "<"])
def test_a_ball_at_rest_in_a_wedge_has_the_same_flags_under_another_ball(sides):
    world = swept.World(segments=[(0, 0, *end) for end in sides], up=(0, 1))
    rules = {"response": "bounce", "restitution": 0, "rest_speed": 1}
    ball = world.add_body(0.7 * np.mean(sides, axis=0), (0, 0), radius=5)
    for _ in range(3):
        world.move_together(ball, (0, -900), **rules)
    alone = world.copy().move_together([ball], (0, -0.5), **rules)
    upper = world.add_body(np.add(world.position_of(ball), (0, 10)), (0, 0), radius=5, mask=2)
    world.update(ball, category=2)
    moves = world.move_together([ball, upper], (0, -0.5), **rules)
    for name in "position", "floor_normal", "on_floor", "on_wall", "on_ceiling":
        assert 1.0 * getattr(moves, name)[0] == near(getattr(alone, name)[0])


def test_a_platform_pushes_a_very_long_row_and_crushes_none():
    world = top_down()
    plough = world.add_box((-20, -50, 0, 50))
    ids = [add(world, (10 * i, 0)) for i in range(2000)]
    assert not len(world.move_together([plough, *ids], [(3, 0)] + [(0, 0)] * 2000).crushed)
    assert world.position_of(ids)[:, 0] == near(3 + 10 * np.arange(2000), 1e-6)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_a_long_step_and_leaves_the_world_as_it_was():
    """The blade turns 1,000 times among 2,500 balls, which would take many minutes."""
    code = """
        import os, pickle, signal, subprocess
        import numpy as np
        import swept
        signal.signal(signal.SIGINT, signal.default_int_handler)
        world = swept.World(up=(0, 0))
        blade = world.add_box((-1000, -1, 1000, 1))
        world.add_bodies(np.mgrid[5:500:10, 5:500:10].reshape(2, -1).T, (0, 0), radius=3)
        before = pickle.dumps(world)
        try:
            subprocess.Popen(["sh", "-c", f"sleep 0.1; kill -INT {os.getpid()}"])
            world.move_together(blade, (0, 0), turn=360_000)
        except KeyboardInterrupt:
            print(pickle.dumps(world) == before)
    """
    assert run_fresh(code) == "True"


@pytest.mark.parametrize("kind", ["zone", "body"])
def test_a_body_that_is_crushed_where_it_stands_senses_what_it_is_in(kind):
    world = top_down((10, -50, 20, 50))
    press, body = world.add_box((-20, -50, 0, 50)), add(world, (0, 0))
    sensor = (
        world.add_box((5, 5, 9, 9)) if kind == "zone" else world.add_body((5, 5), (4, 4), mask=0)
    )
    world.update(sensor, sensor=True)
    moves = world.move_together([body, press], [(0, 0), (2, 0)])
    assert (moves.crushed.tolist(), moves.sensed.tolist()) == ([body], [[0, sensor]])
