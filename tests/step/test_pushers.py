"""A body's contacts list the platforms that pushed it, and its own rules say how it is pushed."""

import pytest

import swept

SIZE, STILL = (8, 8), (0, 0)


def contacts_of_body(boxes, deltas, **options):
    """The first shapes move by `deltas`, and the body is at the origin."""
    world = swept.World(boxes, up=(0, 1))
    body = world.add_body((0, 0), SIZE)
    moves = world.move_together([*range(len(deltas)), body], [*deltas, STILL], **options)
    pairs = zip(moves.contacts.tolist(), moves.contact_normals.tolist(), strict=True)
    return {id: tuple(normal) for (row, id), normal in pairs if row == len(deltas)}


def test_riding_is_no_contact():
    assert contacts_of_body([(-20, -9, 20, 0)], [(3, 2)]) == {}
    assert contacts_of_body([(-20, -9, 20, 0)], [STILL], turn=[5, 0], pivot=(0, 0)) == {}


def test_each_pusher_that_keeps_up_is_listed():
    pistons = [(-9, 0, 0, 2), (-9, 3, 0, 5), (-9, 6, 0, 8)]
    assert contacts_of_body(pistons, [(3, 0), (2, 0), (3, 0)]) == {0: (1, 0), 2: (1, 0)}


def test_a_lift_that_crushes_its_rider_is_listed():
    assert contacts_of_body([(-20, -9, 20, 0), (-20, 9, 20, 20)], [(0, 3)]) == {0: (0, 1)}


@pytest.mark.parametrize(("rules", "y"), [({}, -3), ({"stick": False}, 0), ({"max_slope": 20}, 0)])
def test_its_rules_say_whether_a_pushed_body_follows_a_ramp(rules, y):
    world = swept.World([(-30, -200, 0, 100)], [(-20, 0), (0, 0), (200, -100)], up=(0, 1))
    body = world.add_body((0, 0), SIZE)
    world.move_together([0, body], [(6, 0), STILL], **rules)
    assert world.position_of(body) == pytest.approx((6, y))


def test_a_ball_that_does_not_stick_still_drops_into_a_gap():
    world = swept.World([(-20, 0, 0, 30), (-99, -64, 64, 0), (80, -64, 999, 0)], up=(0, 1))
    ball = world.add_body((8, 8), (0, 0), radius=8)
    world.move_together([0, ball], [(100, 0), STILL], stick=False)
    assert world.position_of(ball) == (72, -8)


def test_each_piston_of_a_press_is_listed_once_and_in_order():
    boxes = [(-9, 0, 0, 2), (-9, 3, 0, 5), (-9, 6, 0, 8), (8, -20, 20, 20)]
    world = swept.World(boxes, up=(0, 1))
    body = world.add_body((0, 0), SIZE)
    moves = world.move_together([0, 1, 2, body], [(1, 0), (2, 0), (3, 0), STILL])
    assert [id for row, id in moves.contacts.tolist() if row == 3 and id < 3] == [0, 1, 2]


def test_a_disc_is_listed_once_though_its_normal_turns():
    world = swept.World(up=(0, 0))
    disc, ball = world.add_circle((0, 12), 5), world.add_body((3, 0), (0, 0), radius=5)
    moves = world.move_together([disc, ball], [(0, -12), STILL])
    assert [id for row, id in moves.contacts.tolist() if row == 1] == [disc]


def test_a_nudge_that_fails_lists_nothing():
    boxes = [(-9, 0, 0, 8), (-9, 9, 0, 20), (8, -99, 20, 99)]
    assert contacts_of_body(boxes, [(3, 0), (3, 0)], nudge=(0, 3)) == {0: (1, 0)}
