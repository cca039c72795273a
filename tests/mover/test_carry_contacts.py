"""How `carry` treats bodies that start in a solid, exact fits, narrow wedges, and rounding."""

import math

import numpy as np
import pytest

import swept

from .scenes import TOP_DOWN, UP, near, seeded

SIZE = (8, 8)
FLOOR = (-999, -9, 999, 0)


def side_view(*boxes):
    return swept.World(boxes, up=UP)


def top_down(*boxes, segments=None):
    return swept.World(boxes or None, segments, up=TOP_DOWN)


def test_a_body_that_starts_in_a_lift_is_freed_and_rides_it():
    assert side_view((-20, -9, 20, 0)).carry(0, (3, 1), (0, -2), SIZE) == ((3, 1), False)


def test_a_body_that_rounding_has_put_in_a_sinking_lift_rides_it():
    assert side_view((-20, -9, 20, 0)).carry(0, (3, -1), (0, -1e-7), SIZE) == ((3, -1), False)


def test_a_body_that_rounding_has_lifted_rides_a_lift_and_is_left_alone_on_a_floor():
    assert side_view((-20, -9, 20, 0)).carry(0, (3, -1), (0, 1e-7), SIZE) == ((3, -1), False)
    assert side_view((50, 9, 60, 20), FLOOR).carry(0, (3, 0), (0, 1e-7), SIZE) == ((0, 1e-7), False)


def test_a_crushed_body_does_not_pop_out_through_its_press():
    world = side_view((-20, 5, 20, 6), FLOOR)
    assert world.carry(0, (0, -1), (0, 0), SIZE) == ((0, 0), True)


def test_a_cage_that_rounding_has_shrunk_keeps_its_rider():
    world = side_view((-20, -1, 20, 0), (-20, math.nextafter(8, 0), 2, 9))
    assert world.carry([0, 1], (3, 0), (0, 0), SIZE) == ((3, 0), False)


def test_a_body_that_is_stuck_in_a_solid_passes_freely_through_it():
    assert top_down((-30, -30, 30, 30)).carry(0, (1, 0), (0, 0), SIZE) == ((0, 0), True)
    world = top_down()
    world.add_polygon([(-30, -30), (30, -30), (30, 30), (-30, 30)])
    assert world.carry(0, (50, 0), (0, 0), SIZE) == ((0, 0), False)


def test_a_one_way_lift_leaves_a_body_that_is_part_of_the_way_through():
    world = side_view()
    world.add_box((-20, -4, 20, 1), one_way=UP)
    assert world.carry(0, (0, 0.5), (0, 0), SIZE) == ((0, 0), False)


def test_so_does_a_round_one():
    world = side_view()
    world.add_circle((4, -2), 3, one_way=UP)
    assert world.carry(0, (0, 0.5), (0, 0), SIZE) == ((0, 0), False)


def test_a_one_way_wall_pushes_by_as_little_as_an_ulp():
    world = top_down()
    world.add_box((-9, -9, 5, 20), one_way=(1, 0))
    assert world.carry(0, (math.ulp(5), 0), (5, 0), SIZE) == ((5 + math.ulp(5), 0), False)


def test_the_end_of_a_one_way_platform_passes_through_a_ball():
    world = side_view()
    world.add_segment((-40, -3, -9, -3), one_way=UP)
    assert world.carry(0, (20, 0), (0, 0), (0, 0), radius=5) == ((0, 0), False)


def test_a_one_way_lift_gives_way_before_a_one_way_ceiling():
    world = side_view()
    world.add_segment((-20, 0, 20, 0), one_way=UP)
    world.add_segment((-20, 10, 20, 10), one_way=(0, -1))
    assert world.carry(0, (0, 5), (0, 0), SIZE) == ((0, 2), False)


def test_results_are_exactly_flush(scale):
    """With numbers that round, a body still ends with the very coordinate of what holds it."""
    rng = seeded("flush")
    for _ in range(60 * scale):
        x, y, dx, dy = (rng.uniform(1, 9) for _ in range(4))
        pusher = top_down((-9, -99, x - 0.3, 99))
        assert pusher.carry(0, (dx, dy), (x, y), SIZE) == ((pusher.bounds_of(0)[2], y), False)

        lift = side_view((-99, -9, 99, y), (-20, 0, x - 0.3, 99))
        position, crushed = lift.carry(0, (-dx, dy), (x, y), SIZE)
        assert (position, crushed) == ((x - 0.3, lift.bounds_of(0)[3]), False)

        wall = top_down((-9, -99, x, 99), (0, -9, 99, y - 0.3))
        position, crushed = wall.carry(0, (dx, -dy), (x, y), SIZE, cling=0)
        assert (position, crushed) == ((wall.bounds_of(0)[2], y - 0.3), False)


def test_a_rider_does_not_drift_off_its_platform():
    rng, world, position = seeded("drift"), side_view((-20, -9, 20, 0.1)), (0, 0.1)
    for _ in range(300):
        position, _ = world.carry(0, (0, rng.uniform(-9, 9)), position, SIZE)
        assert position[1] == world.bounds_of(0)[3]


def test_a_one_way_slope_leaves_the_body_that_it_pushes_clear_of_it():
    rng = seeded("one-way slope")
    for _ in range(60):
        world = side_view()
        world.add_segment((-50, -20, 50, rng.uniform(-9, 9)), one_way=UP)
        position, _ = world.carry(0, (0, rng.uniform(20, 30)), (0, 0), (0, 0), radius=1)
        assert len(world.query((*position, *position), radius=1)) == 0


def test_a_one_way_wall_does_not_crush_by_rounding():
    rng = seeded("one-way wall")
    for _ in range(60):
        delta = rng.uniform(1, 9)
        world = top_down((-9, -99, 0, 99))
        wall = math.nextafter(delta + 8, 0)
        world.add_box((wall, -99, 99, 99), one_way=(-1, 0))
        assert world.carry(0, (delta, 0), (0, 0), SIZE) == ((delta, 0), False)


def test_a_slot_that_is_an_ulp_too_narrow_holds_a_body_that_comes_round_a_bend():
    slot = [(60, 20, 99, 40), (60, math.nextafter(48, 0), 99, 60)]
    world = top_down((-9, -99, 0, 99), *slot, segments=[(8, 0), (30, 40), (60, 40)])
    (x, y), crushed = world.carry(0, (70, 0), (0, 0), SIZE)
    assert ((x, y), crushed) == (near((52, 40)), True)


def test_such_a_slot_holds_a_rider_back_without_crushing_it():
    rng = seeded("slot")
    for _ in range(60):
        x, delta = rng.uniform(-9, 9), (rng.uniform(65, 80), 0)
        slot = (60.1, -20, 99, 0), (60.1, math.nextafter(8, 0), 99, 60)
        world = side_view((-99, -9, 50, 0), *slot)
        assert world.carry(0, delta, (x, 0), SIZE) == (near((52.1, 0)), False)


def test_a_body_that_two_presses_crush_goes_along_with_their_anvil():
    world = top_down((-9, -9, 0, 4), (-9, 4, 0, 20), (8, -99, 20, 99))
    assert world.carry([0, 1, 2], [(9, 0), (7, 0), (1, 0)], (0, 0), SIZE) == ((1, 0), True)


def test_a_rider_does_not_creep_out_of_a_sharp_wedge():
    rng = seeded("wedge")
    world = swept.World(segments=[(-5.1, 100), (0.1, 0.1), (5.3, 100)], up=UP)
    position = world.move((-4, 95), SIZE, (0, -99)).position
    height = position[1] - world.bounds_of(0)[1]
    for _ in range(2000):
        position, _ = world.carry([0, 1], (rng.uniform(-3, 3), rng.uniform(-3, 3)), position, SIZE)
        assert position[1] - world.bounds_of(0)[1] == pytest.approx(height, abs=2e-11, rel=0)


def test_of_two_presses_the_slower_holds_the_crushed_body():
    for deltas, x in ([(4, 0), (-1, 0)], -1), ([(1, 0), (-4, 0)], 1):
        world = top_down((-9, -99, 0, 99), (8, -99, 20, 99))
        assert world.carry([0, 1], deltas, (0, 0), SIZE) == ((x, 0), True)


@pytest.mark.parametrize("drift", [-0.01, 0.01])
def test_two_sides_of_a_shallow_valley_that_slide_past_do_not_crush(drift):
    world = top_down(segments=[(-100, 2, 100, -2), (-100, -2, 100, 2)])
    ball = world.move((0, 9), (0, 0), (0, -9), radius=4).position
    deltas = [(5 + drift, 0.9), (5 + drift, 1.1)]
    moved = world.carry([0, 1], deltas, ball, (0, 0), radius=4)
    assert moved == (near((drift, ball[1] + 1)), False)


def test_a_sharp_scoop_that_is_opening_does_not_crush():
    world = top_down(segments=[(-99, 0, 99, 0), (-99, 8 - 99 / 20, 99, 8 + 99 / 20)])
    position, crushed = world.carry([0, 1], [(30, 0), (30, 0.1)], (0.5, 0), SIZE)
    assert (position, crushed) == (near((28, 0)), False)


def test_a_ball_that_a_disc_squeezes_up_a_ramp_ends_touching_both():
    rng = seeded("ramp and disc")
    for _ in range(40):
        rise = rng.uniform(5, 30)
        world = top_down(segments=[(-90, -rise, 90, rise)])
        disc = world.add_circle((-7, 14), 5)
        start = world.move((0, 9), (0, 0), (0, -9), radius=5, response="stop").position
        ball, crushed = world.carry(disc, (0, -rng.uniform(4, 7)), start, (0, 0), radius=5)
        assert not crushed
        assert {id for id, _ in world.touching(ball, (0, 0), radius=5)} == {0, disc}


def test_a_ball_stays_where_a_disc_has_pushed_it_aside():
    for x in np.linspace(2, 9, 20):
        world = top_down()
        world.add_circle((0, 30), 5)
        ball, _ = world.carry(0, (0, -99), (x, 0), (0, 0), radius=5)
        assert 10 <= ball[0] < 10.05


def test_a_body_steps_onto_a_kerb_that_moves():
    world = side_view((-9, 0, 0, 30), (9, 0, 90, 3), FLOOR)
    moved = world.carry([0, 1], [(5, 0), (-1, 0)], (0, 0), SIZE, step_height=4)
    assert moved == ((5, 3), False)


def test_one_push_takes_a_body_up_stairs():
    world = side_view((-9, -9, 0, 99), FLOOR, *((20 * i, 0, 999, 3 * i) for i in (1, 2, 3)))
    assert world.carry(0, (90, 0), (0, 0), SIZE, step_height=4) == ((90, 9), False)


@pytest.mark.parametrize("up", [1, -1])
@pytest.mark.parametrize(("tip", "end"), [(3, 3), (5, -3), (4, None)])
def test_the_shorter_nudge_is_taken_and_a_tie_goes_up(up, tip, end):
    world = swept.World([(8, -99, 20, 99)], [(-20, tip, -1, tip)], up=(0, up))
    moved = world.carry(1, (4, 0), (0, 0), SIZE, nudge=(0, 6))
    assert moved == ((0, 4 * up if end is None else end), False)


def test_a_bar_that_turns_about_the_middle_of_a_box_pushes_it():
    world = top_down(segments=[(-20, -4, 20, -4)])
    body = world.add_body((-4, -4), SIZE)
    assert len(world.move_together(0, (0, 0), turn=3, pivot=(0, 0)).crushed) == 0
    assert list(world.query(world.bounds_of(body))) == [body]


@pytest.mark.parametrize("turn", [4, -4])
def test_a_box_stays_on_a_ramp_that_turns(turn):
    world = swept.World(segments=[(-90, -30, 90, 30)], up=UP)
    start = world.move((20, 40), SIZE, (0, -99)).position
    body = world.add_body(start, SIZE)
    for _ in range(8):
        world.move_together(0, (0, 0), turn=turn, pivot=(0, 0))
        assert world.touching(world.position_of(body), SIZE, ignore=body)


@pytest.mark.parametrize("distance", [1e9, 1e15, 1e17, 1e40, 1e99])
@pytest.mark.parametrize(
    "form", [{"size": SIZE}, {"size": (0, 0), "radius": 4}], ids=["box", "ball"]
)
def test_no_speed_takes_a_rider_through_a_wall(distance, form):
    world = swept.World([(-99, -9, 99, -4)], [(20, -99, 30, 99), (-99, 30, 99, 20)], up=UP)
    start = world.move((0, 5), delta=(0, -20), **form).position
    (x, y), _ = world.carry(0, (distance, distance / 3), start, **form)
    assert x < 30
    assert y < 30


def test_a_press_takes_a_body_through_a_one_way_floor_that_is_a_hair_above_a_solid_one():
    """The leg to the solid is so short that placing the body on the one-way floor undoes it."""
    for ulps in range(1, 40):
        world = side_view((-9, 35, 20, 50), (-99, 0, 99, 27 - ulps * math.ulp(27)))
        world.add_segment((-99, 27, 99, 27), one_way=UP)
        assert world.carry(0, (0, -5), (0, 27), SIZE) == (near((0, 27)), True)
