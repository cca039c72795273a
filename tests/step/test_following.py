"""What a rider follows, and what a body's result says of its floor once all have moved."""

import pytest

from .mirrors import Scene, in_every_mirror, near, side_scene

pytestmark = in_every_mirror


def test_two_that_cling_to_each_other_do_not_follow_each_other_for_ever(mirror):
    scene = Scene(mirror)
    a, b = scene.body((0, 0)), scene.body((10, 0))
    scene.move([a, b], [(0, 1), (0, 1)], cling=[b, a])
    assert sorted(scene.corners([a, b])[:, 1]) == near([1, 2])


def test_a_body_that_has_made_its_move_still_clings_to_a_crate_that_is_pushed(mirror):
    scene = Scene(mirror)
    rider, crate = scene.body((10, 5)), scene.body((0, 0), pushable=True)
    pusher = scene.body((-2, -10))
    scene.move([rider, pusher], [(0, 1), (0, 4)], cling=[crate, -1])
    assert scene.corners([rider, crate]) == near([(10, 10), (0, 4)])


def test_a_body_that_has_stepped_off_a_crate_does_not_follow_it(mirror):
    scene = side_scene(mirror)
    scene.box(-50, 0, -12, 10)
    rider, crate = scene.body((-13, 10), span=(15, 10)), scene.body((0, 0), pushable=True)
    pusher = scene.body((-11, 0), span=(5, 5))
    scene.move([rider, pusher], [(-8, 0), (9, 0)])
    assert scene.corners([rider, crate]) == near([(-21, 10), (3, 0)])


def test_a_rider_that_a_wall_holds_back_loses_its_floor(mirror):
    scene = side_scene(mirror)
    scene.box(10, 12, 20, 40)
    rider, _ = scene.body((0, 10)), scene.body((0, 0), pushable=True)
    pusher = scene.body((-10, 0), span=(10, 5))
    moves = scene.move([rider, pusher], [(0, 0), (12, 0)])
    assert scene.corners(rider) == near((0, 10))
    assert moves.on_floor == [False, True]


def test_a_crate_that_is_pushed_off_a_ledge_after_its_own_move_has_no_floor(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.box(-50, -10, 2, 0)
    crate, pusher = scene.body((0, 0), pushable=True), scene.body((-10, 0))
    moves = scene.move([crate, pusher], [(0, 0), (4, 0)])
    assert (moves.on_floor, moves.floor_id) == ([False, True], [-1, 0])


@pytest.mark.parametrize("drop_through", [False, True])
def test_a_body_that_comes_under_another_is_its_floor(mirror, drop_through):
    scene = side_scene(mirror)
    above, walker = scene.body((12, 10)), scene.body((0, 0))
    moves = scene.move([above, walker], [(0, 0), (6, 0)], drop_through=drop_through)
    assert moves.floor_id == [walker, 0]


def test_a_crate_that_is_pushed_onto_a_one_way_floor_stands_on_it(mirror):
    """Its row drops through, but that is for its own move, which it has made."""
    scene = Scene(mirror, up=(0, 1))
    scene.box(-50, -10, 2, 0)
    plank = scene.box(2, -1, 50, 0, one_way=scene.flip((0, 1)))
    crate, pusher = scene.body((0, 0), pushable=True), scene.body((-10, 0))
    moves = scene.move([crate, pusher], [(0, 0), (4, 0)], drop_through=True)
    assert scene.corners(crate) == near((4, 0))
    assert moves.floor_id == [plank, 0]


def test_a_stack_with_hairline_gaps_rides_a_platform(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift = scene.box(-50, -4, 50, 0)
    stack = [scene.body((0, 1e-8)), scene.body((0, 10 + 2e-8)), scene.body((0, 20 + 3e-8))]
    scene.move([lift], [(3, 0)])
    assert scene.corners(stack) == near([(3, 0), (3, 10), (3, 20)], 1e-7)


def test_a_ball_that_is_wedged_between_steep_sides_goes_down_with_a_lift(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift = scene.box(-50, -4, 50, 0)
    balls = [scene.body(corner, "circle") for corner in [(0, 0), (16, 0), (8, 6)]]
    scene.move([lift], [(0, -2)])
    assert scene.corners(balls) == near([(0, -2), (16, -2), (8, 4)])


def test_a_ball_on_a_crate_goes_with_a_platform_but_not_with_the_crate_s_own_move(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift = scene.box(-50, -4, 50, 0)
    lower, upper = scene.body((0, 0), span=(30, 10)), scene.body((0, 10), span=(30, 10))
    ball = scene.body((10, 20), "circle")
    options = {"response": ["slide", "bounce"], "rest_speed": 1}
    scene.move([lift, ball], [(3, 0), (0, -0.5)], **options)
    assert scene.corners([lower, upper, ball]) == near([(3, 0), (3, 10), (13, 20)])
    scene.move([upper, ball], [(3, 0), (0, -0.5)], **options)
    assert scene.corners([upper, ball]) == near([(6, 10), (13, 20)])


def test_what_a_platform_and_a_body_carry_adds_up(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift = scene.box(-50, -4, 50, 0)
    mount, rider = scene.body((0, 0)), scene.body((0, 10))
    moves = scene.move([lift, mount, rider], [(1, 2), (3, 0), (-2, 0)])
    assert moves.carried == near([(0, 0), (1, 2), (4, 2)])


def test_a_rider_that_is_pushed_with_its_support_goes_the_distance_once(mirror):
    scene = side_scene(mirror)
    pusher = scene.body((-10, 0), span=(10, 20))
    stack = [scene.body((0, y), pushable=True) for y in (10, 0)]
    scene.move([pusher], [(4, 0)])
    assert scene.corners(stack) == near([(4, 10), (4, 0)])


def test_a_jumper_lifts_its_rider_and_the_crate_that_the_rider_meets(mirror):
    scene = side_scene(mirror)
    jumper, rider = scene.body((0, 0)), scene.body((0, 10))
    crate = scene.body((0, 22), pushable=True)
    scene.move([jumper], [(0, 6)])
    assert scene.corners([jumper, rider, crate]) == near([(0, 6), (0, 16), (0, 26)])


def test_a_platform_carries_a_body_up_through_one_way_bodies_but_not_down(mirror):
    scene = Scene(mirror, up=(0, 1))
    lift, rider = scene.box(0, -4, 10, 0), scene.body((0, 0), span=(20, 10))
    plank = scene.body((15, 12), span=(20, 1), mask=0)
    scene.world.update(plank, one_way=scene.flip((0, 1)))
    scene.move([lift], [(0, 15)])
    assert scene.corners([rider, plank]) == near([(0, 15), (15, 12)])
    scene.move([lift], [(0, -5)])
    assert scene.corners([rider, plank]) == near([(0, 13), (15, 12)])


def test_a_rider_keeps_its_place_far_out_on_a_long_arm(mirror):
    """The stack is found again in each sub-step of the turn."""
    scene = Scene(mirror, up=(0, 1))
    arm = scene.box(0, -4, 500, 0)
    stack = [scene.body((400, 0)), scene.body((400, 10)), scene.body((400, 20))]
    scene.move([arm], [(0, 0)], turn=-20)
    foot = scene.corners(stack[0])
    assert foot == near((375.877, -136.808), 0.05)
    assert scene.corners(stack) == near([(foot[0], foot[1] + rise) for rise in (0, 10, 20)])
