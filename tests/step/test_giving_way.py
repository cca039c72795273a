"""Whether a body gives way to a push, and in which direction."""

import pytest

from .mirrors import Scene, in_every_mirror, near, side_scene

pytestmark = in_every_mirror


@pytest.mark.parametrize(("pushable", "distance"), [(False, 4), (True, 0)])
def test_only_a_body_that_cannot_be_pushed_pushes_one_that_walks_against_it(
    mirror, pushable, distance
):
    scene = Scene(mirror)
    other, pusher = scene.body((10, 0), pushable=True), scene.body((0, 0), pushable=pushable)
    scene.move([other, pusher], [(-1, 0), (4, 0)])
    assert scene.corners([pusher, other]) == near([(distance, 0), (10 + distance, 0)])


def test_falling_is_no_resistance_to_being_lifted(mirror):
    scene = side_scene(mirror)
    jumper, crate = scene.body((0, 0), pushable=True), scene.body((0, 12), pushable=True)
    scene.move([jumper, crate], [(0, 6), (0, -1)])
    assert scene.corners([jumper, crate]) == near([(0, 6), (0, 16)])


def test_a_jumper_lifts_a_ball_away_from_the_point_that_it_meets(mirror):
    scene = side_scene(mirror)
    jumper, ball = scene.body((0, 0), "circle"), scene.body((6, 8.5), "circle", pushable=True)
    scene.move([jumper], [(0, 1.5)])
    assert scene.corners([jumper, ball]) == near([(0, 1.5), (6.48, 9.14)], 1e-6)


def test_a_platform_presses_a_ball_in_the_air_away_from_the_ball_that_it_pushes(mirror):
    scene = Scene(mirror, up=(0, 1))
    piston = scene.box(0, 18.5, 10, 30)
    upper, lower = scene.body((0, 8.5), "circle"), scene.body((6, 0), "circle")
    scene.move([piston], [(0, -1.5)])
    assert scene.corners([upper, lower]) == near([(0, 7), (6.48, -0.64)], 1e-6)


def test_a_crate_slides_along_a_wall_whatever_its_pusher_s_response(mirror):
    scene = Scene(mirror)
    scene.segment((0, 30), (30, 0))
    pusher, crate = scene.body((0, -20), span=(10, 30)), scene.body((10, 0), pushable=True)
    scene.move([pusher], [(4, 0)], response="stop")
    x, y = scene.corners(crate)
    assert x > 12
    assert x + y == near(10)


def test_a_crate_keeps_ahead_of_a_pusher_on_its_way_up_a_ramp(mirror):
    scene = side_scene(mirror)
    scene.segment((10, 0), (50, 30))
    pusher, crate = scene.body((-6, 0), span=(10, 30)), scene.body((4, 3), pushable=True)
    scene.move([pusher], [(4, 0)])
    assert scene.corners([pusher, crate]) == near([(-2, 0), (8, 6)])


def test_a_body_meets_an_idle_one_among_many(mirror):
    """With so many, the step finds them by searching."""
    scene = Scene(mirror)
    walker = scene.body((0, 0))
    for i in range(12):
        scene.body((20 + 20 * i, 0))
    scene.move([walker], [(50, 0)])
    assert scene.corners(walker) == near((10, 0))


def test_two_that_overlap_part_a_little_in_each_step_and_go_no_deeper(mirror):
    scene = Scene(mirror)
    ids = [scene.body((0, 0)), scene.body((2, 0))]
    scene.world.move_together(ids, scene.flip([(2, 0), (-2, 0)]))
    assert scene.corners(ids) == near([(-2.5, 0), (4.5, 0)])


def test_two_at_one_place_in_a_side_view_part_along_the_floor(mirror):
    scene = side_scene(mirror)
    ids = [scene.body((0, 0), span=(10, 6)) for _ in range(2)]
    for _ in range(8):
        scene.world.move_together(ids, (0, 0))
    (x, y), (other_x, other_y) = scene.corners(ids)
    assert y == other_y == 0
    assert abs(x - other_x) >= 10


def test_two_that_overlap_ride_a_platform_together(mirror):
    places = []
    for delta in (0, 0), (-1, 2):
        scene = Scene(mirror, up=(0, 1))
        lift = scene.box(-50, -4, 50, 0)
        ids = [scene.body((0, 0)), scene.body((2, 0))]
        scene.world.move_together([lift, *ids], scene.flip([delta, (0, 0), (0, 0)]))
        places.append(scene.corners(ids) - delta)
    assert places[1] == near(places[0])


def test_a_ball_that_slides_past_another_pushes_it_no_further_than_it_walks(mirror):
    scene = Scene(mirror, up=(0, 1))
    ids = [scene.body((x, 0), "circle", pushable=True) for x in (0, -10)]
    scene.move(ids, [(-2, 2), (0, 2)])
    assert scene.corners(ids) == near([(-2, 2), (-12, 2)])


@pytest.mark.parametrize(("corner", "delta"), [((10, -5), (-2, 0)), ((11, 0), (-2, -4))])
def test_pushing_at_the_side_of_a_ball_changes_no_rise_and_no_fall(mirror, corner, delta):
    scene = Scene(mirror, up=(0, 1))
    still, ball = scene.body((0, 0), "circle"), scene.body(corner, "circle")
    assert still in scene.move([ball], [delta]).contacts[ball]
    assert scene.corners(ball)[1] == near(corner[1] + delta[1])


def test_a_ball_that_falls_against_the_side_of_another_does_not_climb_it(mirror):
    scene = Scene(mirror, up=(0, 1))
    _, ball = scene.body((0, 0), "circle"), scene.body((11, 5), "circle")
    assert scene.move([ball], [(-8, -2)]).next_delta[0][1] < 0
    assert scene.corners(ball)[1] < 5
