"""The flags tell the truth, and a steady push ends at rest."""

import math
from functools import partial

import pytest

import swept
from tests.oracle import boxes_overlap

from .play import games, keys
from .scenes import (
    PLAYER,
    TOP_DOWN,
    UP,
    Scene,
    all_on_open_floor,
    box,
    flags,
    in_both_games,
    in_images,
    in_views,
    near,
    polygon,
    polyline,
    seeded,
    segment,
)

TUNNEL = [
    box(-100, -16, 0, 0),
    *(polygon((i, i), (i + 16, i), (i + 16, i + 16)) for i in range(0, 64, 16)),
    *(polygon((i - 16, i + 16), (i, i + 32), (i - 16, i + 32)) for i in range(0, 64, 16)),
    box(64, 48, 120, 64),
    box(100, 64, 120, 120),
]


def jump_on_the_spot(body, jumps):
    for _ in range(jumps):
        body.move(0, 12)
        assert any(body.step(0, gravity=0.6).on_floor for _ in range(42)), body.last


@in_images
def test_a_body_that_jumps_on_the_spot_on_a_ramp_jumps_for_ever(view):
    body = Scene([segment(0, -280, 480, -200)], view).standing(4, -200, (12, 16))
    jump_on_the_spot(body, 12)
    assert body.at == near((4, -280 + 16 / 6))


@in_images
def test_it_does_so_on_any_ramp_of_whole_numbers(view, scale):
    rng = seeded("on the spot", view.name)
    for _ in range(12 * scale):
        ramp = segment(0, -rng.randrange(200, 400, 20), 480, -rng.randrange(100, 300, 20))
        jump_on_the_spot(Scene([ramp], view).standing(rng.randrange(460), 0, (12, 16)), 4)


@pytest.mark.parametrize(
    ("size", "form"),
    [
        ((12, 16), {}),
        ((0, 0), {"radius": 5}),
        ((0, 8), {"radius": 5}),
        ((0, 0), {"hull": [(0, -5), (5, 0), (0, 5), (-5, 0)]}),
    ],
)
def test_a_fall_from_any_number_of_ulps_above_a_floor_ends_on_it(size, form, scale):
    rng = seeded("ulps above", size, len(form))
    for _ in range(200 * scale):
        world = swept.World(up=(0, 1))
        world.add_segment((0, -rng.randrange(200, 400, 20), 480, -rng.randrange(100, 300, 20)))
        world.add_circle((-400, -400), 300)
        x = rng.choice([rng.randrange(20, 440)] * 3 + [rng.randrange(-550, -250)])
        x, y = world.move((x, 0), size, (0, -900), **form).position
        for _ in range(24):
            y = math.nextafter(y, 0)
            assert world.move((x, y), size, (0, -0.6), **form).on_floor, (world.shape(0), x, y)


@in_images
@pytest.mark.parametrize(("size", "x"), [((16, 16), -20), ((12, 20), -12), ((20, 12), -30)])
@pytest.mark.parametrize("speed", [2, 1.7, 9])
def test_a_body_passes_a_diagonal_tunnel_that_it_fits_exactly(view, size, x, speed):
    body = Scene(TUNNEL, view).body((x, 0), size)
    assert all(move.on_floor for move in body.run(100, speed, -0.5))
    assert body.at == near((100 - size[0], 64))
    assert all(move.on_floor for move in body.run(math.ceil(135 / speed), -speed, -0.5))
    assert body.y == near(0)


@in_views
@pytest.mark.parametrize("spare", [-0.5, -0.02])
def test_a_body_that_is_too_big_for_the_tunnel_is_told_so(view, spare):
    body = Scene(TUNNEL, view).body((-30, 0), (17, 15 - spare))
    for move in body.run(20, 2, -0.5)[10:]:
        assert (move.on_floor, move.on_wall or move.on_ceiling) == (True, True), body.last
        assert (bool(move.contacts), move.next_delta) == (True, (0, 0)), body.last


@in_views
def test_a_body_with_room_to_spare_in_the_tunnel_meets_no_roof(view):
    body = Scene(TUNNEL, view).body((-30, 0), (17, 14.98))
    moves = body.run(60, 2, -0.5)
    assert all_on_open_floor(moves)
    assert (body.y, any(move.on_ceiling for move in moves)) == (near(64), False)


@in_images
@pytest.mark.parametrize("step", [0.1, -0.1, 0.48, 3])
def test_a_lift_cage_of_exactly_the_body_s_height_does_not_crush(view, step):
    body = Scene([box(-20, -6, 30, 0), box(-20, 14, 30, 20)], view).body((0, 0), PLAYER)
    world, axis = body.scene.world, 0 if view.sideways else 1
    for _ in range(200):
        body.position, crushed = world.carry(
            [0, 1], view.vector((0, step)), body.position, body.size
        )
        assert not crushed, body.position
        # Rounding can leave the cage itself an ulp too low. In any other frame the body is clear.
        low, high = sorted((world.bounds_of(0), world.bounds_of(1)), key=lambda side: side[axis])
        if low[axis + 2] + PLAYER[1] <= high[axis]:
            assert not any(boxes_overlap(body.box, side) for side in (low, high)), body.position
    assert body.at == near((0, 200 * step))


@in_views
@pytest.mark.parametrize("stick", [False, True])
@pytest.mark.parametrize("run", [2, 0.7, 9])
def test_a_run_downhill_into_a_steep_slope_rests_in_the_corner(view, stick, run):
    body = Scene(polyline((-100, 20), (0, 0), (30, 60)), view).standing(
        -40, 30, PLAYER, stick=stick
    )
    moves = body.play(90, run)[-10:]
    assert {(move.position, flags(move)) for move in moves} == {
        (body.position, (True, True, False))
    }
    assert (body.at, body.next_delta) == (near((-100 / 11, 20 / 11)), (0, 0))


@in_views
@in_both_games
def test_a_body_that_was_held_back_says_so(view, up, scale):
    held = 0
    for rng, _, body in games("held back", view, 3 * scale, up):
        # A floor turns a run, which then covers less level ground.
        share = math.cos(math.radians(body.options["max_slope"])) if up == UP else 1
        slack = 2 * body.tolerance / view.unit + 1e-3
        for dx, dy in keys(rng, body, 100):
            (x, y), was_on_floor = body.at, body.attempt(0, 0).on_floor
            move = body.move(dx, dy)
            slowed = dx != 0 and (body.x - x) * math.copysign(1, dx) < share * abs(dx) - slack
            if slowed:
                assert move.on_wall or move.on_ceiling, body.last
            if slowed or (not was_on_floor and math.dist(body.at, (x + dx, y + dy)) > slack):
                held += 1
                assert move.contacts, body.last
                if slowed or dy <= 0:  # A floor may lift a rising body, and take nothing from it.
                    assert body.next_delta != (dx, dy), body.last
            if body.at == (x, y):
                assert body.next_delta == pytest.approx((0, 0), abs=slack), body.last
            if move.on_wall or move.on_ceiling:
                assert move.contacts, body.last
            if not move.contacts and not was_on_floor and not move.on_floor:
                assert body.next_delta == near((dx, dy)), body.last
    assert held > 20


@in_views
def test_a_body_whose_fall_was_stopped_is_on_a_floor(view, scale):
    stopped = 0
    for rng, _, body in games("stopped", view, 3 * scale):
        for dx, dy in keys(rng, body, 100):
            before = body.position
            move = body.move(dx, dy)
            if dy < -0.1 and move.position == before:
                assert move.on_floor, body.last
            drop = body.attempt(0, -rng.choice([0.5, rng.uniform(0.1, 40)]))
            # A body that skids off a steep slope may land and then leave the floor again.
            skid = view.axes(drop.position)[0] - view.axes(body.position)[0]
            if drop.next_delta == (0, 0) and abs(skid) <= body.tolerance:
                stopped += 1
                assert drop.on_floor, (body.last, drop)
    assert stopped > 20


def settles(body, frame):
    """Whether the body stopped getting anywhere. If so, asserts that it is still, bit for bit."""
    trail = [body.at]
    for _ in range(200):
        frame()
        if any(math.dist(body.at, place) < 1e-7 for place in trail[-8:]):
            states = [(move.position, flags(move)) for move in (frame() for _ in range(10))]
            assert len(set(states[2:])) == 1, (body.last, states)
            return True
        trail.append(body.at)
    return False


@in_views
@pytest.mark.parametrize(
    ("up", "stick"), [(UP, True), (UP, False), (TOP_DOWN, True)], ids=["stick", "no stick", "top"]
)
def test_a_steady_push_ends_at_rest(view, up, stick, scale):
    rested = []
    for rng, _, body in games("steady", view, 2 * scale, up, stick=stick):
        for _ in range(5):
            dx = rng.choice([1, -1]) * rng.choice([2, 4, rng.uniform(1.5, 9)])
            dy = rng.choice([-2, -4, rng.uniform(-9, -1), rng.uniform(1, 9)])
            falls = up == UP and rng.random() < 0.5
            frame = partial(body.step, dx) if falls else partial(body.move, dx, dy)
            rested.append(settles(body, frame))
    # The rest are still creeping along a wall that is nearly square to the push.
    assert sum(rested) >= 0.8 * len(rested)
