"""The user's own rounding is no obstacle: the mover has one tolerance, and never overlaps."""

from itertools import product

import pytest

import swept

from .play import games, keys
from .scenes import (
    PLAYER,
    UP,
    VIEWS,
    Scene,
    all_on_open_floor,
    box,
    flags,
    in_images,
    in_views,
    near,
    polyline,
    segment,
    split,
)

# float32 cannot place a body of this size a million away.
near_the_origin = pytest.mark.parametrize(
    "view", [view for view in VIEWS if not view.offset], ids=lambda view: view.name
)
each_tolerance = pytest.mark.parametrize(
    ("level", "tolerance"),
    [(300, 2 * 2**-15), (1e6, 10 / 2048)],
    ids=["two float32 ulps", "a share of the body"],
)


@in_images
@pytest.mark.parametrize("level", [200, -200, 200.1, -3000.3])
@pytest.mark.parametrize("floor", [box, segment], ids=["box", "segment"])
def test_a_position_kept_in_float32_stands_on_a_one_way_floor(view, level, floor):
    shape = floor(-99, level - 8 * (floor is box), 99, level, one_way=UP)
    body = Scene([shape], view).standing(0, level + 9, (10, 14.4))
    for run in [0] * 10 + [1.3] * 20:
        body.round_to_float32()
        assert all_on_open_floor([body.step(run)]), body.last
        assert body.y == near(level), body.last


@near_the_origin
@pytest.mark.parametrize("one_way", [None, UP], ids=["solid", "one-way"])
@pytest.mark.parametrize("rise", [-300, 7, 100, 300])
def test_a_position_kept_in_float32_keeps_a_slope(view, one_way, rise):
    slope = polyline(*split((100, 200), (400, 200 + rise), 10), one_way=one_way)
    body = Scene(slope, view).standing(250, 600, (10, 14.4))
    for run, fall in product((0, 2.3, -2.3), [0.5] * 15 + [0] * 5):
        body.round_to_float32()
        assert all_on_open_floor([body.move(run, -fall)]), body.last


def test_a_pygame_frect_stands_on_a_one_way_floor():
    rect = pytest.importorskip("pygame").FRect(0, 180, 10, 14.4)
    world, fall = Scene([box(-99, 200, 99, 208, one_way=(0, -1))], up=(0, -1)).world, 0
    for frame in range(60):
        move = world.move(rect.topleft, rect.size, (1, fall + 0.5))
        rect.topleft, fall = move.position, move.next_delta[1]
        assert move.on_floor or frame < 5
    assert rect.bottom == pytest.approx(200, abs=1e-4)


@in_views
@pytest.mark.parametrize("level", [0, -200, -300, 100])
@pytest.mark.parametrize(("frames", "step"), [(100, 0.48), (160, 0.3), (100, -0.48)])
def test_a_rider_walks_off_a_lift_that_came_by_many_small_steps(view, level, frames, step):
    top = level + round(frames * step)
    scene = Scene([box(0, level - 8, 32, level), box(32, level - 99, 199, top)], view)
    body = scene.standing(5, level + 1, PLAYER)
    assert not any(body.carry([0], 0, step) for _ in range(frames))
    assert all_on_open_floor(body.play(30, 2)), body.last
    assert body.at == near((65, top))


@in_images
@each_tolerance
@pytest.mark.parametrize("one_way", [None, UP], ids=["solid", "one-way"])
@pytest.mark.parametrize("lip", [0.9, -0.9], ids=["lip", "drop"])
@pytest.mark.parametrize("stick", [True, False])
def test_a_lip_or_a_drop_within_it_is_walked_over(view, level, tolerance, one_way, lip, stick):
    top = level + lip * tolerance
    shapes = [box(-40, level - 9, 20, level), box(20, level - 9, 99, top, one_way=one_way)]
    body = Scene(shapes, view).standing(0.5, level + 1, PLAYER, stick=stick)
    assert all_on_open_floor(body.play(20, 2)), body.last
    assert body.at == pytest.approx((40.5, top), abs=1e-9, rel=0)


@in_images
@each_tolerance
def test_a_lip_beyond_it_is_a_wall(view, level, tolerance):
    shapes = [box(-40, level - 9, 20, level), box(20, level - 9, 99, level + 1.1 * tolerance)]
    body = Scene(shapes, view).standing(0.5, level + 1, PLAYER)
    assert body.play(20, 2)[-1].on_wall
    assert body.at == (10, level)


@in_images
@each_tolerance
def test_it_never_lets_a_body_into_a_gap_that_is_too_low(view, level, tolerance):
    shapes = [box(-40, level - 9, 99, level), box(20, level + 14 - tolerance / 4, 99, level + 30)]
    body = Scene(shapes, view).standing(0.5, level + 1, PLAYER)
    assert body.play(20, 2)[-1].on_wall
    assert body.at == (10, level)


@in_images
@each_tolerance
@pytest.mark.parametrize("one_way", [None, UP], ids=["solid", "one-way"])
def test_a_body_within_it_is_on_the_floor_and_any_fall_seats_it(view, level, tolerance, one_way):
    scene = Scene([box(-40, level - 9, 40, level, one_way=one_way)], view)
    for gap in (0.9 * tolerance, -0.9 * tolerance):
        body = scene.body((0, level + gap), PLAYER)
        assert body.tolerance == tolerance
        assert body.attempt(0, 0).on_floor
        assert body.move(0, -tolerance / 100).on_floor
        assert body.at == (0, level)
    assert not scene.body((0, level + 1.1 * tolerance), PLAYER).move(0, 0).on_floor


@in_images
@each_tolerance
def test_a_body_that_is_deeper_in_a_one_way_floor_falls(view, level, tolerance):
    scene = Scene([box(-40, level - 9, 40, level, one_way=UP)], view)
    assert not scene.body((0, level - 1.1 * tolerance), PLAYER).move(0, -0.5).on_floor


@in_images
@each_tolerance
def test_a_slow_rise_is_not_pulled_back(view, level, tolerance):
    body = Scene([box(-40, level - 9, 40, level)], view).body((0, level), PLAYER)
    assert not body.run(8, 0, tolerance / 4)[-1].on_floor
    assert body.y == level + 2 * tolerance


@near_the_origin
def test_passing_the_position_through_float32_changes_no_flag(view, scale):
    for rng, _, body in games("float32", view, 8 * scale):
        for dx, dy in keys(rng, body, 100):
            exact, wanted = body.position, flags(body.attempt(dx, dy))
            body.round_to_float32()
            move = body.move(dx, dy)
            if flags(move) != wanted:
                # A move that ends right at an edge may go either way, with no rounding at all.
                body.position = exact
                shifts = product((-2e-4, 2e-4), repeat=2)
                rivals = {flags(body.attempt(dx + x * bool(dx), dy + y)) for x, y in shifts}
                assert flags(move) in rivals, (exact, body.last)
                body.position = move.position


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("shift", [(0, 0), (1e-6, 0), (1e-6, 5e-7), (1e-6, -5e-7)])
def test_a_jump_into_a_sideways_wedge_stays_in_its_tip(side, shift):
    world = swept.World(segments=[(side * 40, -32), (0, 0), (side * 40, 40)], up=(0, 1))
    tip = (40 / 9 if side > 0 else -40 / 9 - 10, -32 / 9)
    start = (tip[0] + side * (shift[0] + 1e-14), tip[1] + shift[1])
    move = world.move(start, (10, 8), (side * -5, 2))
    assert move.position == pytest.approx(tip, abs=1e-5)
    assert (move.on_floor, move.on_ceiling, move.next_delta) == (True, True, (0, 0))


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("shift", [(0, 0), (1e-6, 0), (0, 1e-6), (1e-6, 1e-6)])
def test_a_body_in_the_corner_of_a_wall_and_a_ceiling_meets_both(side, shift):
    world = swept.World(segments=[(0, -50, 0, 50), (side * -20, 45, side * 20, 5)], up=(0, 1))
    start = (-10 * (side > 0) - side * shift[0], 15 - shift[1])
    move = world.move(start, (10, 10), (side * 6, -1))
    assert (move.on_wall, move.on_ceiling) == (True, True)
    assert move.next_delta == (0, -1)
