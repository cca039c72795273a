"""With "bounce", bodies trade their motion as equal masses do."""

import numpy as np
import pytest

from .stage import FORMS, Game, add, fence, side_view, top_down


@pytest.mark.parametrize("form", FORMS)
def test_motion_passes_through_a_row_that_touches(form):
    world = top_down()
    ids = [add(world, (x, 0), form) for x in (-15, 20, 0, 10)]
    start = world.position_of(ids)
    moves = Game(world, response="bounce").frame(ids, [(8, 0), (0, 0), (0, 0), (0, 0)])
    assert moves.next_delta.tolist() == [[0, 0], [8, 0], [0, 0], [0, 0]]
    assert (moves.position - start)[:, 0] == pytest.approx([5, 3, 0, 0])


def test_a_glancing_blow_trades_only_along_the_normal():
    world = top_down()
    ids = [add(world, (0, 0), "circle"), add(world, (13, 6), "circle")]
    moves = world.move_together(ids, [(10, 0), (0, 0)], response="bounce")
    assert moves.next_delta == pytest.approx(np.array([(3.6, -4.8), (6.4, 4.8)]))
    assert moves.position == pytest.approx(np.array([(11.8, 2.6), (21.2, 13.4)]))
    assert moves.contacts.tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("options", "speeds"),
    [({"restitution": 0.5}, [2, 6]), ({"rest_speed": 8}, [4, 4]), ({}, [0, 8])],
)
def test_restitution_and_rest_speed(options, speeds):
    world = top_down()
    ids = [add(world, (0, 0)), add(world, (14, 0))]
    moves = world.move_together(ids, [(8, 0), (0, 0)], response="bounce", **options)
    assert moves.next_delta[:, 0].tolist() == speeds
    assert moves.position[:, 0] == pytest.approx([4 + speeds[0] / 2, 14 + speeds[1] / 2])


def test_a_meeting_at_the_very_end_of_a_frame_is_a_trade():
    world = top_down()
    ids = [add(world, (0, 0)), add(world, (18, 0))]
    moves = world.move_together(ids, [(8, 0), (0, 0)], response="bounce")
    assert moves.next_delta[:, 0].tolist() == [0, 8]


def test_a_body_that_comes_back_from_a_wall_hands_its_motion_on():
    world = top_down((15, -50, 30, 50))
    ids = [add(world, (0, 0)), add(world, (-20, 0))]
    moves = world.move_together(ids, [(30, 0), (0, 0)], response="bounce")
    assert moves.next_delta[:, 0].tolist() == [0, -30]
    assert moves.position[:, 0] == pytest.approx([-10, -30])


@pytest.mark.parametrize(("pushable", "speed", "place"), [(False, -8, 14), (True, 0, 18)])
def test_a_body_that_is_not_listed_is_a_wall_unless_it_is_pushable(pushable, speed, place):
    world = top_down()
    ball, other = add(world, (0, 0)), add(world, (14, 0), pushable=pushable)
    assert world.move_together([ball], (8, 0), response="bounce").next_delta[0, 0] == speed
    assert world.position_of(other)[0] == pytest.approx(place)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("pitch", "speed"), [(25, 4), (25, 30), (11, 4)])
def test_elastic_bounces_keep_the_sum_of_squared_speeds(form, pitch, speed, scale):
    rng, world, room = np.random.default_rng(1), top_down(), (0, 0, 5 * pitch, 5 * pitch)
    fence(world, room)
    ids = [
        add(world, (pitch * (i % 5) + 0.5, pitch * (i // 5) + 0.5), form, (9, 10))
        for i in range(25)
    ]
    deltas = rng.normal(size=(25, 2)) * speed
    game, energy = Game(world, room, response="bounce"), (deltas**2).sum()
    for _ in range(10 * scale):
        deltas = game.frame(ids, deltas).next_delta
        assert (deltas**2).sum() == pytest.approx(energy, rel=1e-9)


def test_a_ball_that_is_dropped_on_another_comes_to_rest():
    world = side_view()
    ids = [add(world, (0, 0)), add(world, (0, 40))]
    game, deltas = Game(world, response="bounce", restitution=0.5, rest_speed=1), np.zeros((2, 2))
    for _ in range(100):
        moves = game.frame(ids, np.add(deltas, (0, -0.5)))
        deltas = moves.next_delta
    assert moves.position == pytest.approx(np.array([(0, 0), (0, 10)]), abs=1e-3)
    assert moves.on_floor.all()
    assert abs(deltas).max() < 1e-3
