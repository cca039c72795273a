"""Which bodies exchange speed when they meet, and how much."""

import pytest

from .mirrors import Scene, in_every_mirror, near, side_scene

pytestmark = in_every_mirror

WALKER_AND_BALL = ["slide", "bounce"]


def test_a_walker_s_own_restitution_does_not_count(mirror):
    scene = Scene(mirror)
    ids = [scene.body((0, 0)), scene.body((12, 0), "circle")]
    moves = scene.move(ids, [(3, 0), (-1, 0)], response=WALKER_AND_BALL, restitution=[1, 0.5])
    assert moves.next_delta == near([(3, 0), (5, 0)])


def test_a_walker_strikes_any_number_of_balls(mirror):
    scene = Scene(mirror)
    walker = scene.body((0, 0), span=(10, 200))
    balls = [scene.body((10.5 + i / 4, 20 * i), "circle") for i in range(9)]
    moves = scene.move(
        [walker, *balls], [(3, 0)] + [(-1, 0)] * 9, response=["slide"] + ["bounce"] * 9
    )
    assert moves.next_delta == near([(3, 0)] + [(7, 0)] * 9)


@pytest.mark.parametrize(("ahead", "speed"), [("wall", 4), ("crate", 10), ("leader", 10)])
def test_a_walker_gives_a_ball_only_the_speed_that_it_really_has(mirror, ahead, speed):
    scene = Scene(mirror)
    walker, ball = scene.body((0, 0), span=(10, 40)), scene.body((10, 25), "circle")
    if ahead == "wall":
        other = scene.box(10, 0, 20, 10)
    else:
        other = scene.body((10, 0), pushable=ahead == "crate")
    moves = scene.move(
        [walker, ball, other],
        [(3, 0), (-4, 0), (3 * (ahead == "leader"), 0)],
        response=[*WALKER_AND_BALL, "slide"],
    )
    assert moves.next_delta[1] == near((speed, 0))


def test_a_ball_between_a_walker_and_a_wall_is_struck_only_once(mirror):
    scene = Scene(mirror)
    ids = [scene.body((0, 0)), scene.body((11, 0), "circle")]
    scene.box(22, -50, 40, 50)
    moves = scene.move(ids, [(4, 0), (0, 0)], response=WALKER_AND_BALL)
    assert abs(moves.next_delta[1]).max() <= 8


@pytest.mark.parametrize("listed", [False, True])
def test_a_ball_bounces_off_a_still_one_that_does_not_see_it_as_off_a_wall(mirror, listed):
    scene = Scene(mirror)
    ids = [scene.body((0, 0), "circle"), scene.body((12, 0), "circle", mask=0, pushable=True)]
    moves = scene.move(ids[: 1 + listed], [(4, 0), (0, 0)][: 1 + listed], response="bounce")
    assert moves.next_delta[0] == near((-4, 0))
    assert scene.corners(ids) == near([(0, 0), (12, 0)])


def test_a_loose_ball_takes_the_rules_of_its_striker_and_not_of_a_bystander(mirror):
    scene = Scene(mirror)
    bystander, loose = scene.body((12, 10)), scene.body((12, 0), "circle", pushable=True)
    striker = scene.body((0, 0), "circle")
    scene.box(24, -50, 40, 5)
    scene.move([bystander, striker], [(0, 0), (5, 0)], response=WALKER_AND_BALL)
    assert scene.corners([striker, loose]) == near([(2, 0), (13, 0)])


def test_a_loose_ball_rebounds_as_often_as_a_listed_one(mirror):
    """The motion goes to and fro in 4, so 17.5 ends as 1.5 does."""
    scene = Scene(mirror)
    scene.segment((0, -50), (0, 50))
    scene.segment((22, -50), (22, 50))
    striker, loose = scene.body((0, 0), "circle"), scene.body((11, 0), "circle", pushable=True)
    scene.move([striker], [(17.5, 0)], response="bounce")
    assert scene.corners([striker, loose]) == near([(1, 0), (11.5, 0)], 1e-6)


@pytest.mark.parametrize(("way", "flag"), [((1, 0), "on_wall"), ((0, 1), "on_ceiling")])
@pytest.mark.parametrize("response", ["slide", "bounce"])
def test_a_body_that_catches_up_with_another_knows_which_side_it_met(mirror, way, flag, response):
    scene = Scene(mirror, up=(0, 1))
    x, y = way
    ids = [scene.body((0, 0)), scene.body((12 * x, 12 * y))]
    moves = scene.move(ids, [(6 * x, 6 * y), (2 * x, 2 * y)], response=response)
    assert getattr(moves, flag)[0]
    assert moves.contacts == {ids[0]: {ids[1]: (-x, -y)}, ids[1]: {ids[0]: (x, y)}}


def test_a_body_that_stops_does_so_where_it_catches_up(mirror):
    scene = Scene(mirror)
    ids = [scene.body((0, 0)), scene.body((12, 0), span=(10, 30))]
    scene.move(ids, [(6, 2), (2, 0)], response=["stop", "slide"])
    assert scene.corners(ids) == near([(3, 1), (14, 0)])


def test_a_ball_that_a_wall_speeds_up_meets_a_body_beyond_its_first_reach(mirror):
    scene = Scene(mirror)
    scene.box(-20, -50, 0, 50)
    ball, _ = scene.body((1, 0), "circle"), scene.body((60, 0))
    scene.move([ball], [(-2, 0)], response="bounce", restitution=55)
    assert 0 <= scene.corners(ball)[0] <= 50


def test_a_ball_bounces_off_each_of_two_platforms_at_that_one_s_speed(mirror):
    scene = Scene(mirror)
    other, bat = scene.box(-20, 12, 20, 20), scene.box(-20, -50, 0, 11)
    ball = scene.body((2, 0), "circle")
    moves = scene.move([other, bat, ball], [(8, 0), (3, 0), (-1, 0)], response="bounce")
    assert moves.next_delta[2] == near((7, 0))
    assert scene.corners(ball) == near((5, 0))


@pytest.mark.parametrize(("speed", "after"), [(5, 5), (-3, 7)])
def test_a_ball_that_touches_a_lift_leaves_it_unless_it_is_slow(mirror, speed, after):
    scene = Scene(mirror, up=(0, 1))
    lift, ball = scene.box(-50, -4, 50, 0), scene.body((0, 0), "circle")
    moves = scene.move([lift, ball], [(1, 2), (0, speed)], response="bounce", rest_speed=1)
    assert moves.next_delta[1] == near((0, after))
    assert scene.corners(ball) == near((0, after))


def test_a_ball_rides_a_lift_at_the_lift_s_speed_in_a_step_with_sub_steps(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift, ball = scene.box(-50, -4, 50, 0), scene.body((0, 0), "circle")
    blade = scene.box(200, 0, 220, 1)
    scene.body((215, 15))
    moves = scene.move(
        [lift, ball, blade],
        [(3, 2), (0, 1.5), (0, 0)],
        turn=[0, 0, 20],
        pivot=(200, 0),
        response="bounce",
        rest_speed=1,
    )
    assert moves.next_delta[1] == near((0, 2))
    assert scene.corners(ball) == near((3, 2))


def test_a_bouncing_body_that_clings_goes_with_its_platform(mirror):
    scene = Scene(mirror)
    wall, ball = scene.box(-20, -50, 0, 50), scene.body((0, 0), "circle")
    scene.move([wall, ball], [(3, 4), (0, 0)], response="bounce", cling=[-1, wall])
    assert scene.corners(ball) == near((3, 4))


def test_a_dead_ball_that_lands_on_a_lift_stays_on_it(mirror):
    """They meet halfway through the step."""
    scene = Scene(mirror, up=(0, 1))
    lift, ball = scene.box(-50, -4, 50, 0), scene.body((0, 2), "circle")
    moves = scene.move([lift, ball], [(0, 2), (0, -2)], response="bounce", restitution=0)
    assert scene.corners(ball) == near((0, 2))
    assert moves.floor_id[1] == lift


def test_a_ball_that_lands_on_a_walker_bounces_straight_up(mirror):
    scene = side_scene(mirror)
    ids = [scene.body((0, 0), span=(30, 10)), scene.body((10, 12), "circle")]
    moves = scene.move(ids, [(3, 0), (0, -4)], response=WALKER_AND_BALL)
    assert moves.next_delta[1] == near((0, 4))
    assert scene.corners(ids) == near([(3, 0), (10, 12)])


def test_a_ball_stays_ahead_of_a_bat_that_drives_it_into_a_body(mirror):
    scene = Scene(mirror)
    bat, ball = scene.box(0, 0, 20, 10), scene.body((-5, 10))
    body = scene.body((-5, 21), span=(10, 20))
    assert not scene.move([bat, ball], [(0, 4), (2, 0)], response=WALKER_AND_BALL).crushed
    assert scene.corners([ball, body]) == near([(-3, 14), (-5, 24)])
