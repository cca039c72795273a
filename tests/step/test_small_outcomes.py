"""Single frames of a few shapes, in which the rules leave one right outcome."""

import pickle

import pytest

pytest.importorskip("scipy")

from .mirrors import near
from .small_scenes import SIDE, TOP, SmallScene, body, line, wall


def played(up, *parts, **options):
    scene = SmallScene(up, *parts, **options)
    assert scene.broken_rules() == []
    return scene


def places(scene, *ids):
    return scene.after.position_of(ids)


def contacts(scene, id):
    return scene.listed(scene.moves.contacts, scene.rows.index(id))


def test_a_body_that_pushes_what_it_clings_to_goes_only_its_delta():
    scene = played(TOP, body(0, 0, 20, 20, pushable=True), body(20, 5, 10, 20, (-4, 0), cling=0))
    assert places(scene, 0, 1) == near([(-4, 0), (16, 5)])


def test_a_body_stops_where_it_meets_one_that_is_masked_from_it():
    scene = played(TOP, body(0, 0, 20, 10, (-4, 0), mask=2), body(-15, 0, 10, 10, (16, 0)))
    assert places(scene, 0, 1) == near([(-4, 0), (-11, 0)])
    assert contacts(scene, 1) == [0]


@pytest.mark.parametrize("ignorer", [0, 1])
def test_a_ball_flies_on_through_one_that_it_ignores(ignorer):
    deltas = (8, 0), (-8, 0)
    ignored = [1, -1] if ignorer == 0 else [-1, 0]
    balls = [body(16 * i, 0, 10, 10, deltas[i], 0, "bounce", ignore=ignored[i]) for i in (0, 1)]
    assert played(TOP, *balls).moves.next_delta[ignorer] == near(deltas[ignorer])


def test_a_body_meets_one_that_a_third_has_turned_into_its_way():
    scene = played(
        TOP, body(20, 5, 10, 10, (24, 12)), body(20, 25, radius=5), body(27, 25, 10, 10, (-12, -6))
    )
    assert contacts(scene, 0) == [2]


def test_a_ball_bounces_off_a_pushable_body_that_has_a_row_of_its_own():
    member = body(0, 0, 10, 20, (0, 0), response="crowd", pushable=True)
    scene = played(TOP, member, body(10, 0, 10, 20, (-12, 0), response="bounce"))
    assert places(scene, 0, 1) == near([(0, 0), (22, 0)])


def test_a_crate_that_is_pushed_out_of_a_balls_way_does_not_bounce():
    walker, crate = body(0, 0, 10, 10, (24, 0)), body(15, 0, 20, 20, pushable=True)
    scene = played(TOP, walker, crate, body(-12, -5, 10, 10, (24, 0), response="bounce"))
    assert places(scene, 0, 1, 2) == near([(24, 0), (34, 0), (12, -5)])


def test_a_crate_that_is_pushed_into_a_balls_way_takes_its_speed():
    walker, crate = body(0, 0, 10, 10, (20, 0)), body(10, 0, 10, 10, pushable=True)
    scene = played(TOP, walker, crate, body(32, 15, 6, 6, (0, -10), response="bounce"))
    assert places(scene, 1, 2) == near([(30, -5), (32, 10)])


@pytest.mark.parametrize("rise", [0, 2])
def test_a_ball_with_a_rider_passes_its_speed_to_a_crate(rise):
    ball = body(5, -10, 20, 10, (4, rise), response="bounce")
    scene = played(SIDE, body(0, 0, 20, 10), ball, body(25, -10, 10, 10, pushable=True))
    assert places(scene, 1, 2) == near([(5, rise - 10), (29, -10)])


def test_a_ball_that_leaves_a_turning_platform_has_its_speed_once():
    platform = line(0, 10, 20, -10, (0, -12), turn=-10)
    scene = played(SIDE, platform, body(0, 15, delta=(0, -12), radius=5, response="bounce"))
    assert scene.moves.next_delta[1] == near((0, -12))


def test_a_rider_follows_in_full_when_what_is_ahead_of_it_is_carried_away():
    rider, tall = body(0, 0, 20, 10, (0, -2)), body(21, -5, 10, 20)
    scene = played(SIDE, rider, tall, body(21, -25, 20, 20, (2, 0)), body(0, -10, 10, 10, (2, 0)))
    assert places(scene, 0, 1) == near([(2, 0), (23, -5)])


@pytest.mark.parametrize("speed", [2, 12])
def test_a_press_takes_a_stack_in_the_air_down_with_no_gaps(speed):
    stack = body(0, -10, 20, 10), body(10, -20, 10, 10), body(0, -30, 20, 10)
    scene = played(SIDE, wall(0, 0, 100, 10, (0, -speed)), *stack)
    assert places(scene, 1, 2, 3)[:, 1] == near([-10 - speed, -20 - speed, -30 - speed])


def test_a_ball_that_is_pressed_at_a_slant_rolls_along_its_floor():
    balls = body(5, 5, radius=5), body(10, 15, radius=5)
    scene = played(SIDE, *balls, body(5, -10, 10, 10), wall(5, 20, 20, 10, (0, -4)))
    assert places(scene, 1, 2) == near([(10, 11), (5, -10)])


def test_a_body_beside_a_press_is_not_crushed_with_the_one_in_it():
    jaws = wall(0, 0, 60, 20, (12, 12)), wall(0, 41, 20, 10, (0, -6))
    scene = played(SIDE, body(0, 20, 10, 10), body(0, 31, 10, 10), *jaws)
    assert scene.moves.crushed.tolist() == [0]


def test_the_end_of_a_line_crushes_a_box_against_a_wall():
    scene = played(TOP, wall(0, 0, 60, 20), body(65, 0, 20, 20), line(85, 5, 20, -10, (-24, 12)))
    assert scene.moves.crushed.tolist() == [1]


def test_a_body_that_is_freed_from_a_platform_does_not_move_a_one_way_body():
    floor = body(11, 0, 20, 20, one_way=(0, 1))
    scene = played(SIDE, floor, body(16, 22, 10, 10), wall(14, 29, 20, 10, (-4, 0)))
    assert places(scene, 0) == near([(11, 0)])


def test_a_sensor_that_turns_changes_no_position():
    parts = wall(0, 0, 60, 10, (0, -2)), body(3, 7, 10, 10)
    sensor = wall(-2, 14, 10, 10, (-2, 0), turn=-10, sensor=True)
    assert places(played(TOP, *parts, sensor), 1) == near(places(played(TOP, *parts), 1))


def test_a_ledge_with_a_body_on_it_is_no_lip_of_a_gap():
    crate, pusher = body(-11, 0, 10, 20, pushable=True), body(-31, 0, 20, 20, (6, 0))
    scene = played(SIDE, wall(0, 0, 60, 20), crate, body(5, 20, 10, 10), pusher)
    assert places(scene, 1) == near([(-10, 0)])


def test_a_body_that_is_being_carried_is_no_lip_of_a_gap():
    crate, pusher = body(5, 15, 10, 20, pushable=True), body(16, 10, 10, 10, (-2, 0))
    scene = played(SIDE, line(0, 10, 10, -10, (0, -2)), crate, pusher, body(-5, 10, 10, 10))
    assert places(scene, 1) == near([(5, 15)])


def test_a_crates_own_pusher_is_no_lip_of_a_gap():
    crate, pusher = body(0, 10, 10, 20, (0, 6), pushable=True), body(10, 10, 10, 20, (-12, 0))
    scene = played(SIDE, wall(0, 0, 100, 10), crate, pusher, wall(-10, 5, 10, 10))
    assert places(scene, 1, 2) == near([(-10, 16), (0, 10)])


def test_a_member_of_a_crowd_pushes_no_crate_even_beside_a_sensor():
    member = body(-20, 7, 20, 10, (0, -12), response="crowd")
    scene = played(
        TOP, body(0, 0, 10, 10, sensor=True), body(-15, -5, 10, 10, pushable=True), member
    )
    assert places(scene, 1, 2) == near([(-15, -5), (-20, 5)])


def test_an_idle_member_is_not_jostled_from_beyond_its_margin():
    members = [body(*at, delta=(0, 0), radius=5, response="crowd") for at in ((0, 20), (-2, 32))]
    assert places(played(TOP, *members, body(1, 39, radius=5)), 0) == near([(0, 20)])


def test_a_member_that_walks_away_from_a_wall_has_no_contact_with_it():
    member = body(-11, 6, 10, 20, (-6, 0), response="crowd")
    masked = body(-23, 1, 10, 20, (12, 0), response="crowd", mask=2)
    assert contacts(played(TOP, wall(0, 0, 20, 10), member, masked), 1) == []


def test_two_riders_of_one_lift_have_no_contact_with_each_other():
    lift = wall(0, 0, 20, 10, (-6, 6))
    scene = played(SIDE, lift, body(5, 10, 10, 10), body(-5, 11, 10, 10, (-6, 0)))
    assert contacts(scene, 2) == [0]


def test_a_body_that_a_jam_squeezes_aside_senses_what_it_passes():
    """The middle ball leaves the row sideways, right across a thin sensor."""
    balls = [body(5 + 10 * i, i % 2 * 3, delta=(0, 0), radius=5) for i in range(3)]
    jaws = wall(-10, -50, 10, 100, (16, 0)), wall(30, -50, 10, 100)
    plain = played(TOP, *balls, *jaws)
    top = places(plain, 1)[0, 1]
    assert top > 9
    scene = played(TOP, *balls, *jaws, wall(0, top + 4.9, 30, 0.05, sensor=True))
    assert scene.listed(scene.moves.sensed, 1) == [5]


def test_a_step_that_fails_after_a_platform_has_moved_puts_it_back():
    world = SmallScene(TOP, wall(0, 0, 10, 10), body(10, 0, 10, 10)).build()
    before = pickle.dumps(world)
    with pytest.raises(ValueError, match="deltas"):
        world.move_together([0, 1], [(3, 0), (1e18, 0)])
    assert world.bounds_of(0) == (0, 0, 10, 10)
    assert pickle.dumps(world) == before
