"""How a crowd flows through doors and round a player, in long runs."""

import numpy as np
import pytest

import swept

from .stage import overlapping, top_down

pytest.importorskip("scipy")

from .crowds import (
    MARGIN,
    SIZE,
    WALK,
    WALL,
    add_balls,
    add_mixed,
    centres,
    doorway,
    gap,
    gather,
    lengths,
    ranks,
    step,
    toward,
)

# Doors


def pass_the_door(world, ids, speed=WALK):
    """Yields those that are still to pass, after each frame. All press at the door's middle."""
    while len(ids):
        places = centres(world, ids)
        deltas = toward((WALL / 2, 0), places, speed)
        deltas[places[:, 0] > 0] = speed, 0
        step(world, ids, deltas)
        gone = centres(world, ids)[:, 0] > WALL + 3 * SIZE
        world.remove(ids[gone])
        ids = ids[~gone]
        yield ids


def assert_all_pass(world, ids, frames, speed=WALK):
    for frame, left in enumerate(pass_the_door(world, ids, speed), 1):
        assert frame < frames or not len(left), f"{len(left)} of {len(ids)} did not pass"
        if frame % 200 == 0 and len(left):
            assert not overlapping(world, left)


@pytest.mark.parametrize("speed", [1, 2, 4])
def test_300_balls_pass_a_door_three_balls_wide(speed):
    world = doorway(36)
    assert_all_pass(world, add_balls(world, ranks((-230, -133), 15, 20)), 2400, speed)


@pytest.mark.parametrize("speed", [1, 2, 4])
@pytest.mark.parametrize("offset", [0, 3.3], ids=["symmetric", "off centre"])
def test_40_balls_pass_a_door_two_balls_wide(offset, speed):
    world = doorway(24)
    assert_all_pass(world, add_balls(world, ranks((-90, offset - 49), 5, 8)), 2400, speed)


@pytest.mark.parametrize(
    ("forms", "sizes"),
    [
        (("circle",), (6, 20)),
        (("box",), (12, 12)),
        (("box",), (6, 16)),
        (("circle", "box"), (6, 18)),
    ],
    ids=["mixed balls", "boxes", "mixed boxes", "balls and boxes"],
)
def test_mixed_sizes_and_boxes_pass_a_door(forms, sizes):
    world = doorway(40)
    assert_all_pass(world, add_mixed(world, ranks((-240, -110), 10, 10, 22), forms, sizes), 2400)


def test_a_crowd_flows_round_a_pillar():
    world = top_down()
    world.add_circle((60, 1), 30)
    ids = add_balls(world, ranks((-130, -63), 10, 10))
    for _ in range(400):
        moves = step(world, ids, (WALK, 0))
    assert moves.position[:, 0].min() > 90


def test_two_crowds_pass_through_each_other():
    world = top_down()
    left, right = (add_balls(world, ranks(corner, 6, 6)) for corner in [(-100, 0), (30, 3)])
    for _ in range(400):
        step(world, [*left, *right], [(WALK, 0)] * 36 + [(-WALK, 0)] * 36)
    assert centres(world, left)[:, 0].min() > centres(world, right)[:, 0].max()


# A player among them


def sliding_row(world, ids, speed):
    """The id of a player, and a function that plays a frame in which it runs along x."""
    player = world.add_body((0, 0), (0, 0), radius=8)
    responses = ["slide"] + ["crowd"] * len(ids)

    def frame(deltas):
        step(world, [player, *ids], [(speed, 0), *deltas], response=responses)

    return player, frame


def top_down_hero(world, ids, speed):
    player = swept.TopDownHero(size=(0, 0), radius=8, speed=speed).spawn(world, (0, 0))

    def frame(deltas):
        player.update(1, 0)
        step(world, ids, deltas)

    return player.id, frame


def charge(make_player, pushable, frames, speed=3):
    """Yields the world, a player and the horde that had closed round it, as it runs along x."""
    world = top_down()
    places = ranks((-168, -165), 25, 25)
    ids = add_balls(world, places[lengths(places) > 16], pushable=pushable)
    player, frame = make_player(world, ids, speed)
    gather(world, ids, (0, 0), 100, 1)
    for _ in range(frames):
        frame(toward(world.position_of(player), centres(world, ids), 1))
        yield world, player, ids


@pytest.mark.parametrize("make_player", [sliding_row, top_down_hero])
def test_a_player_ploughs_through_a_pushable_horde_at_over_half_its_speed(make_player):
    *_, (world, player, ids) = charge(make_player, True, 40)
    assert world.position_of(player)[0] > 40 * 3 / 2
    assert not overlapping(world, [player, *ids])


@pytest.mark.parametrize("make_player", [sliding_row, top_down_hero])
def test_a_player_comes_out_on_the_far_side_of_a_pushable_horde(make_player):
    *_, (world, player, ids) = charge(make_player, True, 200)
    behind = centres(world, ids)[:, 0] < world.position_of(player)[0]
    assert behind.mean() > 0.95


@pytest.mark.parametrize("make_player", [sliding_row, top_down_hero])
def test_a_horde_that_is_not_pushable_holds_a_player(make_player):
    *_, (world, player, ids) = charge(make_player, False, 40)
    assert lengths(world.position_of(player)) < SIZE
    assert not overlapping(world, [player, *ids])


@pytest.mark.parametrize("make_player", [sliding_row, top_down_hero])
@pytest.mark.parametrize("pushable", [False, True])
def test_a_player_meets_one_idle_member(make_player, pushable):
    world = top_down()
    ids = add_balls(world, [(30, 0)], pushable=pushable)
    player, frame = make_player(world, ids, 3)
    for _ in range(20):
        frame([(0, 0)])
    assert world.position_of(player) == pytest.approx((60 if pushable else 16, 0))


def shiver(path):
    """For each frame and body, how much of its last step it takes back."""
    steps = np.diff(path, axis=0)
    back = -(steps[1:] * steps[:-1]).sum(axis=-1)
    return np.maximum(back, 0) / np.maximum(lengths(steps[1:]), lengths(steps[:-1])).clip(1e-9)


def siege(forms, sizes, speed):
    """The world, and the path of a horde in the two seconds after it has closed round a player."""
    world = top_down()
    player = world.add_body((0, 0), (0, 0), radius=8)
    places = ranks((-200, -197), 20, 20, 20)
    ids = add_mixed(world, places[lengths(places) > 40], forms, sizes, pushable=True)
    path = []
    for _ in range(int(300 / speed) + 240):
        deltas = [(0, 0), *toward((0, 0), centres(world, ids), speed)]
        moves = step(world, [player, *ids], deltas, response=["slide"] + ["crowd"] * len(ids))
        path.append(moves.position)
    return world, np.array(path[-120:])


@pytest.mark.parametrize("speed", [1, 2])
@pytest.mark.parametrize(
    ("forms", "sizes"),
    [(("circle",), (12, 12)), (("circle",), (8, 18)), (("box",), (12, 12))],
    ids=["balls", "mixed balls", "boxes"],
)
def test_a_horde_round_a_standing_player_does_not_shiver(forms, sizes, speed):
    """To and fro by a quarter of a pixel is the least that shows on a screen."""
    _, path = siege(forms, sizes, speed)
    assert (path[:, 0] == 0).all()
    assert lengths(path[-1]).max() < 200
    assert (shiver(path[:, 1:]) > 0.25).mean() < 0.01


@pytest.mark.parametrize("listed", [False, True])
def test_a_crowd_does_not_move_a_body_that_is_not_pushable(listed):
    world = top_down()
    guard = world.add_body((0, 0), (10, 10))
    ids = add_balls(world, ranks((20, -30), 6, 6))
    rows = [guard] * listed
    for _ in range(100):
        deltas = [(0, 0)] * listed + [*toward((5, 5), centres(world, ids), WALK)]
        step(world, [*rows, *ids], deltas, response=["slide"] * listed + ["crowd"] * len(ids))
    assert world.position_of(guard) == (0, 0)
    assert min(gap(world, guard, id) for id in ids) <= MARGIN * SIZE


def test_crowd_rows_move_after_the_others():
    world = top_down()
    member, player = add_balls(world, [(0, 0), (20, 20)])
    moves = step(world, [member, player], [(20, 0), (0, -20)], response=["crowd", "slide"])
    assert moves.position == pytest.approx(np.array([(8, 0), (20, 0)]), abs=1e-9)
