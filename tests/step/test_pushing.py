"""A body shoves pushable bodies ahead of it."""

import numpy as np
import pytest

from .stage import FALL, FORMS, Game, add, corners, side_view, top_down


def crates(world, count, form="box"):
    pusher = add(world, (0, 0), form, (10, 14))
    return [pusher, *(add(world, (10 * (i + 1), 0), pushable=True) for i in range(count))]


def pushing(speed, ids, fall=FALL):
    return [(speed, fall)] + [(0, fall)] * (len(ids) - 1)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("speed", [0.1, 2, 45])
def test_a_chain_goes_at_the_pusher_s_speed(form, speed):
    world = side_view()
    ids = crates(world, 6, form)
    game, start = Game(world), world.position_of(ids)
    for _ in range(5):
        moves = game.frame(ids, pushing(speed, ids))
        assert moves.on_floor.all()
        assert not moves.on_wall.any()
        assert moves.next_delta[0].tolist() == [speed, 0]
        assert [0, ids[1]] in moves.contacts.tolist()
    assert world.position_of(ids) - start == pytest.approx(np.tile((5 * speed, 0), (7, 1)))


def test_a_chain_too_long_for_recursion_moves():
    world = top_down()
    pusher = add(world, (-10, 0))
    ids = world.add_bodies([(10 * i, 0) for i in range(20_000)], (10, 10), pushable=True)
    world.move_together([pusher], (3, 0))
    assert (world.position_of(ids)[:, 0] == 10 * np.arange(20_000) + 3).all()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [1, 3])
def test_crates_are_pushed_over_a_hill_without_a_stall(form, count):
    world = side_view()
    world.add_polygon([(60, 0), (120, 35), (160, 35), (220, 0)])
    ids = crates(world, count, form)
    game = Game(world)
    for _ in range(130):
        before = world.position_of(ids[0])
        moves = game.frame(ids, pushing(2, ids))
        assert moves.on_floor.all()
        assert not moves.on_wall[0]
        assert moves.position[0, 0] - before[0] > 1.5
    assert corners(world, ids)[:, 1] == pytest.approx(0)
    assert np.diff(corners(world, ids)[:, 0]) == pytest.approx(10, abs=1)


def test_a_crate_is_pushed_off_a_ledge():
    world = side_view((-20, 0, 30, 40))
    ids = [add(world, (0, 40)), add(world, (10, 40), pushable=True)]
    game = Game(world)
    floors = [game.frame(ids, pushing(2, ids, -4)).on_floor[1] for _ in range(12)]
    assert floors == [True] * 9 + [False] * 3
    game.play(12, ids, (0, -4))
    assert corners(world, ids).tolist() == [[24, 40], [32, 0]]


def test_a_stack_that_is_pushed_stays_a_stack():
    world = side_view()
    world.add_polygon([(40, 0), (200, 60), (200, 0)])
    stack = [add(world, (10, y), pushable=True) for y in (20, 10, 0)]
    ids = [add(world, (0, 0), span=(10, 20)), *stack]
    Game(world).play(40, ids, pushing(2, ids))
    places = corners(world, stack)
    assert places[0, 0] > 80
    assert places - places[2] == pytest.approx(np.array([(0, 20), (0, 10), (0, 0)]))


def test_a_crate_that_is_not_listed_is_pushed():
    world = side_view()
    pusher, crate = crates(world, 1)
    world.move_together([pusher], (3, FALL))
    assert world.position_of(crate) == (13, 0)


@pytest.mark.parametrize("form", FORMS)
def test_falling_onto_a_body_pushes_nothing(form):
    world = side_view()
    crate, faller = add(world, (0, 20), form, pushable=True), add(world, (3, 40), form)
    start = world.position_of(crate)
    moves = Game(world).play(3, [faller], (0, -30))
    assert world.position_of(crate) == start
    assert moves.floor_id[0] == crate


def test_a_crate_between_two_pushers_stays():
    world = side_view()
    ids = [add(world, (0, 0)), add(world, (10, 0), pushable=True), add(world, (20, 0))]
    moves = Game(world).play(3, ids, [(2, FALL), (0, FALL), (-2, FALL)])
    assert moves.position[:, 0].tolist() == [0, 10, 20]
    assert moves.on_wall.tolist() == [True, False, True]


def test_from_above_a_box_is_pushed_square_to_its_side_and_a_ball_away_from_its_pusher():
    world = top_down()
    ids = [add(world, (0, 0)), add(world, (10, 0), pushable=True)]
    assert Game(world).frame(ids, [(3, 2), (0, 0)]).position.tolist() == [[3, 2], [13, 0]]
    world = top_down()
    ids = [add(world, (0, 0), "circle"), add(world, (8, 6), "circle", pushable=True)]
    moves = Game(world).frame(ids, [(1, 0), (0, 0)])
    assert moves.carried[1] == pytest.approx([0.64, 0.48])
    assert moves.position[0] == pytest.approx([6, 5])
