"""With rest_speed, a ball stops bouncing."""

import pytest

from .scenes import PLAYER, TOP_DOWN, UP, Scene, box, in_images, in_views, near, room, segment

FLOOR = box(-99, -9, 99, 0)


@in_views
@pytest.mark.parametrize("restitution", [0.9, 0.5])
@pytest.mark.parametrize("one_way", [None, UP], ids=["solid", "one-way"])
def test_a_ball_under_gravity_comes_to_rest(view, restitution, one_way):
    scene = Scene([box(-99, -9, 99, 0, one_way=one_way)], view)
    body = scene.body((0, 50), PLAYER, response="bounce", restitution=restitution, rest_speed=2)
    moves = body.play(400, 0)
    assert not any(move.on_floor for move in moves[:20])
    assert {(move.position, move.on_floor) for move in moves[-20:]} == {(body.position, True)}
    assert (body.at, body.next_delta) == (near((0, 0)), (0, 0))


@in_images
def test_without_it_the_ball_hops_on(view):
    body = Scene([FLOOR], view).body((0, 50), PLAYER, response="bounce", restitution=0.9)
    assert not all(move.on_floor for move in body.play(400, 0)[-20:])


@in_images
@pytest.mark.parametrize(
    ("height", "fall", "end", "rise"),
    [(1, 1.5, 0, 0), (1, 2, 0, 0), (1, 2.25, 1.25, 2.25), (9.5, 10, 0.5, 10)],
    ids=["slower", "equal", "faster", "fast with little left"],
)
def test_motion_into_a_floor_of_at_most_rest_speed_is_clipped(view, height, fall, end, rise):
    body = Scene([FLOOR], view).body((0, height), PLAYER)
    move = body.move(30, -fall, response="bounce", rest_speed=2)
    assert (body.at, body.next_delta) == (near((30, end)), near((30, rise)))
    assert (move.on_floor, body.contacts) == (rise == 0, [(0, UP)])


@in_views
def test_each_surface_is_judged_by_the_motion_into_it(view):
    body = Scene(room(0, 0, 100, 100), view).body((89, 5), PLAYER)
    assert body.move(1.5, -10, response="bounce", rest_speed=2).on_wall
    assert (body.at, body.next_delta) == (near((90, 5)), near((0, 10)))


@in_views
@pytest.mark.parametrize(("speed", "left"), [(2.4, (-1.152, -0.864)), (2.6, (-2.496, 0.728))])
def test_on_a_slant_only_the_part_along_the_normal_counts(view, speed, left):
    body = Scene([segment(-80, -60, 80, 60)], view, TOP_DOWN).body((-10, 1), PLAYER)
    body.move(0, -speed, response="bounce", rest_speed=2)
    assert body.next_delta == near(left)


@in_images
@pytest.mark.parametrize("response", ["slide", "stop"])
def test_other_responses_ignore_it(view, response):
    body = Scene([FLOOR], view).body((0, 1), PLAYER, response=response)
    assert body.attempt(3, -1.5, rest_speed=2) == body.attempt(3, -1.5)
