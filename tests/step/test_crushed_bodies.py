"""What becomes of a body in a press, and of those that meet it there."""

import pytest

from .mirrors import Scene, in_every_mirror, near

pytestmark = in_every_mirror


def press(mirror, **options):
    """A piston, and a body between it and a wall that sticks out above both."""
    scene = Scene(mirror)
    piston = scene.box(-20, 0, 0, 10)
    scene.box(10, 0, 30, 10)
    return scene, piston, scene.body((0, -10), span=(10, 30), **options)


def test_a_crushed_body_makes_no_move_of_its_own(mirror):
    scene, piston, body = press(mirror)
    moves = scene.move([piston, body], [(2, 0), (0, 5)])
    assert moves.crushed == [body]
    assert scene.corners(body) == near((0, -10))
    assert moves.next_delta[1] == near((0, 0))


def test_a_crushed_body_is_stuck(mirror):
    scene, piston, body = press(mirror)
    assert scene.world.move_together([piston, body], scene.flip([(2, 0), (0, 0)])).stuck[1]


@pytest.mark.parametrize(("response", "speed"), [("slide", 0), ("bounce", -6)])
def test_a_crushed_crate_is_a_wall_to_a_walker_and_to_a_ball(mirror, response, speed):
    scene, piston, crate = press(mirror, pushable=True)
    other = scene.body((3, -16), span=(4, 4))
    moves = scene.move([piston, other], [(2, 0), (0, 6)], response=response)
    assert moves.crushed == [crate]
    assert scene.corners(crate) == near((0, -10))
    assert moves.next_delta[1] == near((0, speed))


def test_a_crushed_body_stays_on_its_side_as_a_thin_press_goes_on(mirror):
    scene = Scene(mirror)
    piston, body = scene.segment((0, -50), (0, 50)), scene.body((0, 0))
    scene.box(10, -50, 30, 50)
    for _ in range(4):
        assert scene.move([piston], [(2, 0)]).crushed == [body]
        assert scene.corners(body) == near((0, 0))


def test_a_ball_that_a_bat_pins_to_a_wall_is_crushed_and_not_sped_up(mirror):
    scene = Scene(mirror)
    bat, ball = scene.box(-20, -50, 0, 50), scene.body((0, 0), "circle")
    scene.box(10, -50, 30, 50)
    moves = scene.move([bat, ball], [(2, 0), (-1, 0)], response="bounce")
    assert moves.crushed == [ball]
    assert moves.next_delta[1] == near((0, 0))


def test_a_one_way_floor_gives_way_rather_than_crush_a_stack(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.box(-50, -1, 50, 0, one_way=scene.flip((0, 1)))
    piston = scene.box(-50, 20, 50, 40)
    stack = [scene.body((0, 0)), scene.body((0, 10))]
    assert not scene.move([piston], [(0, -3)]).crushed
    assert scene.corners(stack) == near([(0, -3), (0, 7)], 0.2)


def test_a_one_way_floor_holds_balls_that_have_room_to_roll_apart(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.box(-99, -1, 99, 0, one_way=scene.flip((0, 1)))
    piston = scene.box(-99, 33, 99, 50)
    places = [(0, 0), (12, 0), (24, 0), (6, 8), (18, 8), (12, 16)]
    balls = [scene.body(corner, "circle") for corner in places]
    for _ in range(4):
        assert not scene.move([piston], [(0, -4)]).crushed
    assert scene.corners(balls)[:, 1].min() >= 0


def test_a_body_in_a_wall_stays_stuck_when_another_body_is_near(mirror):
    scene = Scene(mirror)
    scene.box(-99, -99, 99, 99)
    ids = [scene.body((0, 0)), scene.body((11, 0))]
    assert scene.world.move_together(ids, scene.flip([(3, 0), (0, 0)])).stuck.all()


def test_a_body_that_touches_a_crushed_one_is_only_pushed(mirror):
    scene = Scene(mirror, up=(0, 1))
    left, right = scene.box(-32, -5, -22, 15), scene.box(0, 0, 20, 20)
    pinched, above = scene.body((-20, -5), span=(20, 10)), scene.body((-10, 5), span=(10, 20))
    moves = scene.move([left, right, above], [(4, 4), (-8, -2), (0, 4)])
    assert moves.crushed == [pinched]
    assert scene.corners(above) == near((-18, 9))


def test_a_walker_cannot_push_the_middle_of_a_crushed_row_out(mirror):
    scene = Scene(mirror)
    piston = scene.box(-20, 0, 0, 10)
    scene.box(30, 0, 50, 10)
    row = [scene.body((x, 0), pushable=True) for x in (0, 10, 20)]
    walker = scene.body((13, -4), span=(4, 4))
    assert scene.move([piston, walker], [(2, 0), (0, 3)]).crushed == row
    assert scene.corners([row[1], walker]) == near([(10, 0), (13, -4)])
