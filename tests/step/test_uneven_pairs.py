"""Meetings of bodies that do not see each other alike, are round, or begin in a solid."""

import numpy as np

from .mirrors import Scene, in_every_mirror, near, side_scene

pytestmark = in_every_mirror


def test_a_body_that_ignores_another_is_met_by_it_where_they_touch(mirror):
    """They close 9 at 16 a step. The one that is stopped goes on with the other's contact."""
    scene = Scene(mirror)
    stopped, ghost = scene.body((19, 0)), scene.body((0, 2))
    moves = scene.move([stopped, ghost], [(-8, 0), (8, 0)], ignore=[-1, stopped], may_overlap=True)
    assert scene.corners([stopped, ghost]) == near([(14.5, 0), (8, 2)])
    assert moves.on_wall == [False, False]


def test_a_body_does_not_wait_for_one_that_it_ignores(mirror):
    scene = Scene(mirror)
    ghost, other = scene.body((0, 0)), scene.body((5, 0), span=(10, 20))
    moves = scene.move([ghost, other], [(12, 0), (-12, 0)], ignore=[other, -1], may_overlap=True)
    assert moves.next_delta == near([(12, 0), (-12, 0)])


def test_a_body_clings_to_one_that_is_pushed_with_no_floors(mirror):
    scene = Scene(mirror)
    pusher, crate = scene.body((-10, 0)), scene.body((0, 0), pushable=True)
    rider = scene.body((0, 10), span=(4, 4))
    scene.move([pusher, rider], [(3, 0), (0, 0)], cling=[-1, crate])
    assert scene.corners([crate, rider]) == near([(3, 0), (3, 10)])


def test_a_body_that_clings_to_what_it_does_not_touch_rides_its_floor(mirror):
    scene = side_scene(mirror)
    walker, rider, far = scene.body((0, 0)), scene.body((0, 10)), scene.body((90, 0))
    scene.move([walker, rider], [(3, 0), (0, 0)], cling=[-1, far])
    assert scene.corners(rider) == near((3, 10))


def test_a_crushed_body_is_still_on_its_floor(mirror):
    scene = side_scene(mirror)
    ledge, body = scene.box(-50, 0, 50, 10), scene.body((0, 12))
    moves = scene.move([body, scene.box(-20, 22, 20, 32)], [(0, 0), (0, -4)])
    assert moves.crushed == [body]
    assert moves.floor_id[0] == ledge


def test_a_body_that_leans_on_a_ball_at_a_steep_angle_does_not_ride_it(mirror):
    """The ball's side is 53 degrees steep there."""
    scene = side_scene(mirror)
    ball, box = scene.body((0, 0), "circle"), scene.body((-9, 8))
    scene.move([ball], [(4, 0)])
    assert scene.corners([ball, box]) == near([(4, 0), (-9, 8)])


def test_a_ball_that_falls_past_one_that_rises_keeps_its_height_as_it_pushes(mirror):
    """To a sliding body the side of another is a wall, which changes no rise and no fall."""
    scene = Scene(mirror, up=(0, 1))
    riser, walker = scene.body((0, 0), "circle"), scene.body((-12, 0), "circle")
    moves = scene.move([riser, walker], [(0, 12), (12, 0)])
    assert scene.corners(walker)[1] == near(0)
    assert moves.next_delta[1, 1] == near(0)


def test_a_ball_bounces_in_the_frame_of_a_walker_that_recedes(mirror):
    scene = Scene(mirror)
    ball, walker = scene.body((0, 0), "circle"), scene.body((6, 8), "circle")
    deltas, normal = np.array([(24, 0), (0, 12)]), np.array([0.6, 0.8])
    moves = scene.move([ball, walker], deltas, response=["bounce", "slide"])
    assert moves.next_delta[0] == near(deltas[0] - 2 * ((deltas[0] - deltas[1]) @ normal) * normal)


def test_a_slide_round_two_bodies_never_goes_against_its_delta(mirror):
    scene = Scene(mirror)
    box, ball = scene.body((-10, 10)), scene.body((4, 22), "circle")
    scene.body((4, 0), span=(20, 20))
    moves = scene.move([box, ball], [(24, 12), (-6, 0)])
    assert moves.next_delta[0] @ (24, 12) >= 0


def test_a_ball_that_glances_off_another_keeps_sliding(mirror):
    scene = Scene(mirror)
    slow, fast = scene.body((2, 0), "circle"), scene.body((0, 10), "circle")
    moves = scene.move([slow, fast], [(0, -6), (0, -12)])
    assert moves.next_delta[1, 0] < 0


def test_a_body_that_is_put_in_a_slope_does_not_come_out_into_another(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.segment((0, 10), (20, 0))
    scene.body((-11, -10))
    scene.move([scene.body((-4, 3))], [(0, 0)])


def test_a_body_that_is_thrown_out_of_a_wall_by_its_own_move_is_not_carried(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.box(0, 0, 10, 10)
    ids = [scene.body((6, 11)), scene.body((-2, 0), span=(10, 20))]
    assert scene.move(ids, [(0, 0), (0, 0)]).carried[1] == near((0, 0))


def test_a_body_that_climbs_many_steps_at_once_stops_at_a_body_on_the_last(mirror):
    scene = side_scene(mirror)
    for i in range(8):
        scene.box(10 + i, 0, 90, 4 * (i + 1))
    walker, guard = scene.body((0, 0)), scene.body((19, 32))
    scene.move([walker, guard], [(12, 0), (0, 0)], step_height=4)
    assert scene.corners(walker) == near((9, 32))


def test_a_falling_ball_slides_down_a_walking_one_as_down_a_still_one_in_its_frame(mirror):
    """They meet at the very end, on a steep side. Its walk is dropped, and its fall slides."""
    scene = Scene(mirror, up=(0, 1))
    leader, follower = scene.body((2, 0), "circle"), scene.body((16, 10), "circle")
    moves = scene.move([leader, follower], [(-2, 0), (-8, -4)])
    along = np.array([0.6, -0.8])
    assert moves.next_delta[1] == near(along * (along @ (0, -4)) + (-2, 0))


def test_a_body_clings_to_one_that_is_getting_out_of_another(mirror):
    scene = Scene(mirror)
    leaver, rider = scene.body((0, 0), span=(20, 10)), scene.body((20, 0), span=(10, 20))
    scene.body((1, 8))
    scene.move([leaver, rider], [(0, 0), (0, 0)], cling=[-1, leaver])
    assert scene.corners([leaver, rider]) == near([(0, -2), (20, -2)])


def test_a_body_that_is_crushed_in_the_air_has_no_floor(mirror):
    scene = side_scene(mirror)
    piston, body = scene.box(-20, 0, 0, 90), scene.body((0, 40))
    scene.box(10, 0, 30, 90)
    moves = scene.world.move_together([body, piston], scene.flip([(0, 0), (2, 0)]))
    assert moves.crushed.tolist() == [body]
    assert (moves.floor_id[0], *moves.floor_normal[0]) == (-1, 0, 0)


def test_a_ball_that_clings_to_another_goes_with_it_and_does_not_bounce(mirror):
    scene = Scene(mirror)
    ids = [scene.body((0, 0)), scene.body((5, 10))]
    moves = scene.move(ids, [(0, 4), (0, 0)], response="bounce", cling=[-1, ids[0]])
    assert scene.corners(ids) == near([(0, 4), (5, 14)])
    assert moves.next_delta == near([(0, 4), (0, 0)])


def test_a_body_is_not_held_back_by_one_that_ignores_it_and_overtakes_it(mirror):
    scene = Scene(mirror)
    slow, ghost = scene.body((0, 0), span=(20, 20)), scene.body((-2, 3), span=(20, 10))
    scene.move([slow, ghost], [(12, 0), (24, 0)], ignore=[-1, slow], may_overlap=True)
    assert scene.corners([slow, ghost])[:, 0] == near([12, 22])


def test_a_falling_ball_that_runs_into_another_slides_back_down_it(mirror):
    scene = Scene(mirror, up=(0, 1))
    ids = [scene.body((-10, 16), "circle"), scene.body((15, 22), "circle")]
    run, rise = scene.move(ids, [(24, 0), (-24, -6)]).next_delta[1]
    assert rise < 0 < run


def test_a_body_that_is_stuck_in_a_wall_stays_there_when_it_would_meet_another(mirror):
    scene = Scene(mirror)
    passer, stuck = scene.body((0, 0)), scene.body((0, 11))
    scene.body((17, 10))
    scene.box(-5, 12, 15, 32)
    moves = scene.world.move_together([passer, stuck], scene.flip([(-4, 0), (0, -4)]))
    assert moves.stuck.tolist() == [False, True]
    assert scene.corners(stuck) == near((0, 11))


def test_a_body_that_is_put_in_a_lift_does_not_come_out_into_one_above_it(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift, body, above = scene.box(-10, 21, 10, 31), scene.body((0, 24)), scene.body((0, 36))
    scene.move([lift], [(0, 4)])
    assert scene.corners([body, above]) == near([(10, 24), (0, 36)])


def test_a_platform_pushes_two_bodies_that_overlap_no_further_than_its_own_face(mirror):
    scene = Scene(mirror)
    ids = [scene.body((-11, 0)), scene.body((-10, 0))]
    scene.move([scene.box(0, -3, 10, 17)], [(-4, 0)], may_overlap=True)
    assert scene.corners(ids) == near([(-14, 0), (-14, 0)])


def test_a_body_that_clings_to_a_far_wall_does_not_ride_the_body_beside_it(mirror):
    scene = Scene(mirror, up=(0, 1))
    wall, body, faller = scene.box(-20, 0, -4, 10), scene.body((0, 0)), scene.body((10, -5))
    scene.move([body, faller], [(0, 0), (0, -2)], cling=[wall, -1])
    assert scene.corners(body) == near((0, 0))


def test_a_slow_ball_slides_on_one_that_rises_past_it(mirror):
    scene = Scene(mirror, up=(0, 1))
    upper, lower = scene.body((6, 8), "circle"), scene.body((0, 0), "circle")
    deltas, normal = np.array([(0, -2), (-4, 2)]), np.array([0.6, 0.8])
    moves = scene.move([upper, lower], deltas, response="bounce", rest_speed=4)
    assert (moves.next_delta[0] - moves.next_delta[1]) @ normal >= -1e-9


def test_a_body_lists_only_the_platform_that_pushes_it_out_of_the_way_of_another(mirror):
    scene = Scene(mirror)
    slow, fast = scene.box(1, 0, 20, 4), scene.box(0, 5, 20, 10)
    body = scene.body((-10, 0))
    assert scene.move([slow, fast, body], [(-4, 0), (-8, 0), (0, 0)]).contacts[body] == {
        fast: (-1, 0)
    }
