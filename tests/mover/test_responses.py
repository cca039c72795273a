"""Slide, stop and bounce, with what a move reports of them."""

import math

import pytest

from .scenes import (
    UP,
    Scene,
    box,
    in_mirrors,
    in_views,
    near,
    polyline,
    room,
    seeded,
    segment,
    tiles,
)

ROOM = room(0, 0, 100, 100)  # floor, right wall, ceiling, left wall
SIZE = (10, 10)
TOP_DOWN = (0, 0)


@in_views
@pytest.mark.parametrize(
    ("response", "delta", "end", "next_delta", "flags", "contacts"),
    [
        ("slide", (10, 20), (50, 60), (10, 20), "", []),
        ("slide", (20, -80), (60, 0), (20, 0), "floor", [(0, (0, 1))]),
        ("slide", (100, 20), (90, 60), (0, 20), "wall", [(1, (-1, 0))]),
        ("slide", (20, 100), (60, 90), (20, 0), "ceiling", [(2, (0, -1))]),
        ("slide", (-80, -50), (0, 0), (0, 0), "floor wall", [(3, (1, 0)), (0, (0, 1))]),
        ("slide", (-50, -80), (0, 0), (0, 0), "floor wall", [(0, (0, 1)), (3, (1, 0))]),
        ("slide", (60, 90), (90, 90), (0, 0), "wall ceiling", [(2, (0, -1)), (1, (-1, 0))]),
        ("stop", (20, -80), (50, 0), (20, 0), "floor", [(0, (0, 1))]),
        ("stop", (100, 20), (90, 50), (0, 20), "wall", [(1, (-1, 0))]),
        ("bounce", (20, -60), (60, 20), (20, 60), "", [(0, (0, 1))]),
        ("bounce", (80, 20), (60, 60), (-80, 20), "wall", [(1, (-1, 0))]),
        ("bounce", (70, 70), (70, 70), (-70, -70), "wall ceiling", [(2, (0, -1)), (1, (-1, 0))]),
        ("bounce", (360, 0), (40, 40), (360, 0), "wall", [(1, (-1, 0)), (3, (1, 0))]),
    ],
)
def test_in_a_room(view, response, delta, end, next_delta, flags, contacts):
    body = Scene(ROOM, view).body((40, 40), SIZE)
    move = body.move(*delta, response=response)
    assert (body.at, body.next_delta) == (near(end), near(next_delta))
    assert [f for f in ("floor", "wall", "ceiling") if getattr(move, f"on_{f}")] == flags.split()
    exact_corner = delta == (70, 70)  # which rounding may miss
    assert sorted(body.contacts) == sorted(contacts) if exact_corner else body.contacts == contacts
    assert (move.floor_id, body.floor_normal) == ((0, UP) if move.on_floor else (None, (0, 0)))


@in_views
@pytest.mark.parametrize("restitution", [0, 0.5, 1, 2])
def test_a_bounce_keeps_restitution_of_the_motion_into_the_surface(view, restitution):
    body = Scene(ROOM, view).body((40, 40), SIZE)
    move = body.move(20, -60, response="bounce", restitution=restitution)
    assert (body.at, body.next_delta) == (
        near((60, 20 * restitution)),
        near((20, 60 * restitution)),
    )
    assert move.on_floor == (restitution == 0)


@in_views
def test_a_bounce_off_a_slope_is_a_mirror_image(view):
    body = Scene([segment(-99, -99, 99, 99)], view).body((-10, 20), SIZE)
    body.move(0, -50, response="bounce")
    assert (body.at, body.next_delta) == (near((-40, 0)), near((-50, 0)))


@in_mirrors
@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
@pytest.mark.parametrize("delta", [(5, 0), (5, 3), (0, 0)])
def test_leaving_or_following_a_surface_is_no_contact(view, response, delta):
    body = Scene(tiles(range(-2, 3), [-1]), view).body((4, 0), SIZE)
    assert body.move(*delta, response=response).contacts == ()
    assert (body.at, body.next_delta) == ((4 + delta[0], delta[1]), delta)


@in_views
def test_a_ball_keeps_its_speed_for_ever(view, scale):
    rng = seeded("ball", view.name)
    walls = ROOM + polyline((20, 0), (50, 25), (80, 0)) + tiles(range(10, 14), range(12, 14), 5)
    body = Scene(walls, view, TOP_DOWN).body((10, 50), (3.3, 3.3))
    angle = rng.uniform(0, 6)
    delta = 13 * math.cos(angle), 13 * math.sin(angle)
    for _ in range(100 * scale):
        body.move(*delta, response="bounce")
        delta = body.next_delta
        assert math.hypot(*delta) == near(13), body.last


@in_mirrors
def test_a_ball_rolls_down_a_corridor_that_it_fits_exactly(view):
    body = Scene(room(0, 0, 100, 10), view, TOP_DOWN).body((0, 0), SIZE)
    body.move(30, 7, response="bounce")
    assert body.at == (30, 0)


@in_mirrors
def test_a_lively_ball_stays_legal_input(view):
    body = Scene(ROOM, view).body((40, 40), SIZE)
    delta = 500, 300
    for _ in range(5):
        body.move(*delta, response="bounce", restitution=1e30)
        delta = body.next_delta
        assert 0 <= min(body.at) <= max(body.at) <= 90


@in_views
@pytest.mark.parametrize("delta", [(0, -80), (0, 80), (80, 0)])
def test_top_down_every_surface_is_a_wall(view, delta):
    move = Scene(ROOM, view, TOP_DOWN).body((40, 40), SIZE).move(*delta, step_height=200)
    assert (move.on_floor, move.on_wall, move.on_ceiling, move.floor_id) == (
        False,
        True,
        False,
        None,
    )


@in_views
def test_top_down_a_body_slides_along_a_slanting_wall(view):
    body = Scene([segment(-80, -60, 80, 60)], view, TOP_DOWN).body((-10, 5), SIZE)
    body.move(0, -30)
    assert (body.at, body.next_delta) == (near((-22, -9)), near((-14.4, -10.8)))


@in_views
def test_top_down_a_wedge_holds_a_body_still(view, scale):
    rng = seeded("top-down wedge", view.name)
    for _ in range(2 * scale):
        walls = polyline((0, rng.uniform(20, 150)), (100, 0), (0, -rng.uniform(20, 150)))
        body = Scene(walls, view, TOP_DOWN).body((0, -4))
        body.run(6, 90, 0)
        place = body.position
        for _ in range(6):
            move = body.move(rng.uniform(1, 50), 0)
            assert (move.position, move.next_delta, move.on_wall) == (place, (0, 0), True), (
                body.last
            )


@in_views
def test_a_jump_slides_along_a_sloping_ceiling(view):
    body = Scene([segment(-80, -60, 80, 60)], view).body((0, -15), SIZE)
    assert body.move(0, 30).on_ceiling
    assert body.at == near((12, -1))


@in_mirrors
def test_a_wall_that_is_only_touched_is_not_reported(view):
    body = Scene(ROOM, view).body((90, 0), SIZE)
    move = body.move(0, -1)
    assert (move.on_floor, move.on_wall, body.contacts) == (True, False, [(0, UP)])


def test_stop_gets_as_far_as_it_can_along_a_floor_that_it_grazes():
    world = Scene([box(-99, 0, 99, 16)]).world
    hair = math.ulp(16)
    assert world.move((0, 16 + hair), SIZE, (8, -2 * hair), response="stop").position == (4, 16)


def test_mask_and_ignore_choose_what_blocks():
    scene = Scene([box(20, 0, 21, 9, category=1), box(40, 0, 41, 9, category=2)])
    for options, x in [
        ({}, 10),
        ({"mask": 2}, 30),
        ({"ignore": 0}, 30),
        ({"mask": 1, "ignore": 0}, 99),
    ]:
        assert scene.body((0, 0), SIZE).move(99, 0, **options).position == (x, 0)


def test_a_move_keeps_no_state_and_leaves_the_world_alone():
    scene = Scene(ROOM)
    before = scene.world.__reduce__()[1:]
    first = scene.world.move((40, 40), SIZE, (70, -90))
    scene.body((3, 3)).run(20, 7, -1)
    assert scene.world.move((40, 40), SIZE, (70, -90)) == first
    assert scene.world.__reduce__()[1:] == before
