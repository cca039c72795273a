"""The rules of `response="crowd"`: spacing, filters, sensors, platforms, state and errors."""

import pickle

import numpy as np
import pytest

import swept

from .stage import FORMS, add, fence, overlapping, same_bits, side_view, top_down

pytest.importorskip("scipy")

from .crowds import (
    JOSTLE,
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
    judged_step,
    lengths,
    ranks,
    step,
    toward,
)


def pairs(table):
    return set(map(tuple, table.tolist()))


# One body, and a few


def course():
    world = top_down((40, 40, 60, 70), (60, 40, 80, 55))
    fence(world, (0, 0, 160, 120))
    world.add_polygon([(100, 20), (140, 30), (110, 60)])
    world.add_circle((110, 90), 12)
    world.add_segment((10, 80, 60, 110))
    world.add_segment((10, 30, 90, 30), one_way=(0, 1))
    world.add_boxes([(20, 50, 30, 60), (85, 60, 95, 100)], sensor=True)
    return world


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("speed", [2, 9, 150])
@pytest.mark.parametrize("nudge", [(0, 0), (3, 3)])
def test_a_lone_body_moves_as_with_slide(form, speed, nudge):
    world, rng, blocked = course(), np.random.default_rng(speed), 0
    body = add(world, (5, 5), form, (10, 14))
    twin = world.copy()
    for delta in np.repeat(rng.uniform(-speed, speed, (20, 2)), 15, axis=0):
        start = world.position_of(body)
        moves = step(world, body, delta, nudge=nudge)
        slid = twin.move_together(body, delta, nudge=nudge)
        for name in "position", "on_wall", "contacts", "contact_normals", "sensed":
            assert getattr(moves, name).tobytes() == getattr(slid, name).tobytes(), name
        assert moves.next_delta == pytest.approx(moves.position - start, abs=1e-12)
        blocked += moves.on_wall
    assert blocked > 10


def test_a_body_far_from_a_throng_moves_as_with_slide():
    world, alone = course(), course()
    body, twin = (add(each, (5, 5), "circle") for each in (world, alone))
    ids = add_balls(world, ranks((300, 0), 6, 6))
    for delta in np.repeat(np.random.default_rng(0).uniform(-6, 6, (20, 2)), 10, axis=0):
        moves = step(world, [body, *ids], [delta, *toward((330, 30), centres(world, ids), 2)])
        assert moves.position[0].tobytes() == alone.move_together(twin, delta).position.tobytes()


def test_a_crowd_that_marches_with_room_to_spare_is_not_held_back():
    world = top_down()
    places = ranks((0, 0), 8, 8, 14)
    moves = step(world, add_balls(world, places), (3, 1))
    assert moves.position.tolist() == (places + np.array((3, 1))).tolist()


@pytest.mark.parametrize("form", ["circle", "box"])
@pytest.mark.parametrize("size", [0.01, 1, 12, 500])
def test_two_that_meet_keep_at_most_a_tenth_of_their_size_apart(form, size):
    world = top_down((-size, -size, 9 * size, 0), (-size, size, 9 * size, 2 * size))
    ids = [add(world, (x * size, 0), form, (size, size)) for x in (0, 4)]
    for _ in range(60):
        step(world, ids, [(size / 8, 0), (-size / 8, 0)])
    assert not overlapping(world, ids)
    assert gap(world, *ids) <= MARGIN * size * (1 + 1e-9)


@pytest.mark.parametrize("way", [(1, 0), (0, 1)])
def test_balls_that_are_exactly_in_line_do_not_overlap_as_they_pass(way):
    world, across = top_down(), np.array(way[::-1])
    ids = add_balls(world, [(0, 0), np.multiply(way, 13)])
    assert not judged_step(world, ids, [np.multiply(way, 6) - 8 * across, 20 * across])[1]
    world.update(ids, position=[(0, 0), np.multiply(way, 13)])
    assert not judged_step(world, ids, [np.multiply(way, 6) + 8 * across, (0, 0)])[1]


def test_each_body_of_a_throng_is_within_a_tenth_of_its_size_of_another():
    world = top_down()
    ids = add_balls(world, ranks((-90, -93), 10, 10, 20))
    places = gather(world, ids, (0, 0), 300).position
    nearest = np.sort(lengths(places[:, None] - places), axis=1)[:, 1]
    assert nearest.max() <= (1 + MARGIN) * SIZE * (1 + 1e-9)


def test_a_crowd_stands_flush_against_a_wall():
    world = top_down((100, -500, 120, 500))
    ids = add_balls(world, ranks((0, 0), 4, 6))
    for _ in range(150):
        moves = step(world, ids, (WALK, 0))
    front = np.flatnonzero(moves.position[:, 0] > 100 - SIZE / 2 - MARGIN * SIZE)
    assert len(front) >= 6
    assert moves.position[front, 0] == pytest.approx(100 - SIZE / 2, abs=1e-9)
    assert moves.on_wall[front].all()
    assert {(row, 0) for row in front} <= pairs(moves.contacts)
    assert (moves.contact_normals[moves.contacts[:, 1] == 0] == (-1, 0)).all()


def test_a_slow_throng_is_not_jostled_at_the_speed_of_a_fast_one_elsewhere():
    world = top_down()
    slow, fast = (add_balls(world, ranks((x, -42), 7, 7, SIZE)) for x in (-42, 1000))
    for _ in range(100):
        start = centres(world, slow)
        deltas = [*toward((0, 0), start, 0.05), *toward((1040, 0), centres(world, fast), 8)]
        moves = step(world, [*slow, *fast], deltas)
        assert lengths(moves.position[:49] - start).max() <= JOSTLE * 0.05 + 1e-12


@pytest.mark.parametrize("form", ["circle", "box"])
@pytest.mark.parametrize("pitch", [SIZE, SIZE + 0.5, SIZE + 5])
def test_an_idle_crowd_stays_where_it_is(form, pitch):
    world = top_down()
    ids = add_mixed(world, ranks((0, 0), 5, 5, pitch), [form], (SIZE, SIZE))
    start = world.position_of(ids)
    moves = step(world, ids, (0, 0))
    assert moves.position.tolist() == start.tolist()
    assert not moves.next_delta.any()


def test_idle_members_give_way_to_one_that_walks_through_them():
    world = top_down()
    ids = add_balls(world, [(-30, 31), *ranks((0, 0), 5, 5)])
    for _ in range(300):
        moves = step(world, ids, [(WALK, 0)] + [(0, 0)] * 25)
    assert moves.position[0, 0] > np.median(moves.position[1:, 0]) + 60
    assert not overlapping(world, ids)


def test_idle_members_in_a_door_do_not_block_it():
    world = doorway(36)
    idle = add_balls(world, ranks((-7, -6.5), 3, 2, 13))
    ids = add_balls(world, ranks((-90, -25), 4, 4))
    for _ in range(900):
        places = centres(world, ids)
        deltas = np.where(places[:, :1] > 0, (WALK, 0), toward((WALL / 2, 0), places, WALK))
        moves = step(world, [*ids, *idle], [*deltas, *np.zeros((6, 2))])
    assert moves.position[:16, 0].min() > WALL


@pytest.mark.parametrize("form", ["circle", "box"])
@pytest.mark.parametrize("count", [2, 7, 40])
@pytest.mark.parametrize("delta", [(0, 0), (1, 0.5)], ids=["idle", "walking"])
def test_bodies_on_one_spot_spread_out(form, count, delta):
    world = top_down()
    fence(world, (-8, -8, 1000, 1000))
    ids = add_mixed(world, np.zeros((count, 2)), [form], (SIZE, SIZE))
    for _ in range(300):
        step(world, ids, delta)
    assert not overlapping(world, ids)
    assert world.bounds_of(ids).min() >= -8
    assert np.ptp(centres(world, ids), axis=0).max() < count * SIZE


def test_bodies_on_one_spot_spread_out_though_all_steer_for_it():
    world = top_down()
    ids = add_balls(world, np.zeros((20, 2)))
    gather(world, ids, (0, 0), 300)
    assert not overlapping(world, ids)


# Filters, sensors and platforms


def test_crowds_that_are_masked_from_each_other_move_as_if_alone():
    def make(*categories):
        world, places = top_down(), ranks((0, 0), 5, 5)
        return world, [add_balls(world, places + c, category=c, mask=c) for c in categories]

    world, (first, second) = make(2, 4)
    alone, (ids,) = make(2)
    together = gather(world, [*first, *second], (30, 30), 60)
    assert together.position[:25].tolist() == gather(alone, ids, (30, 30), 60).position.tolist()
    assert overlapping(world, first)


@pytest.mark.parametrize("by", ["mask of the body", "mask of the call", "ignore"])
def test_a_wall_that_is_filtered_out_does_not_stop_a_crowd(by):
    world = top_down()
    curtain = world.add_box((70, -500, 74, 500), category=2)
    world.add_box((200, -500, 204, 500))
    ids = add_balls(world, ranks((0, 0), 4, 4, SIZE), mask=1 if by == "mask of the body" else 3)
    options = {"mask of the call": {"mask": 1}, "ignore": {"ignore": curtain}}.get(by, {})
    x = gather(world, ids, (300, 20), 150, **options).position[:, 0]
    assert 80 < x.min() <= x.max() <= 200 - SIZE / 2


def test_each_row_ignores_its_own_shape():
    world = top_down((70, -500, 74, 500))
    ids = add_balls(world, ranks((0, 0), 1, 6, 13))
    for _ in range(100):
        moves = step(world, ids, (WALK, 0), ignore=[0, -1] * 3)
    assert (moves.position[:, 0] > 74).tolist() == [True, False] * 3


def test_members_that_ignore_each_other_pass_through():
    world = top_down()
    ids = add_balls(world, [(0, 0), (30, 0)])
    for _ in range(15):
        moves = step(world, ids, [(2, 0), (-2, 0)], ignore=ids[::-1])
    assert moves.position.tolist() == [[30, 0], [0, 0]]


@pytest.mark.parametrize(("facing", "passes"), [((1, 0), True), ((-1, 0), False)])
def test_a_one_way_wall_stops_a_crowd_from_one_side(facing, passes):
    world = top_down()
    world.add_segment((70, -500, 70, 500), one_way=facing)
    ids = add_balls(world, ranks((0, 0), 4, 4, SIZE))
    x = gather(world, ids, (300, 20), 150).position[:, 0]
    assert x.min() > 70 if passes else x.max() <= 70 - SIZE / 2


def test_a_throng_senses_what_it_overlaps_and_is_not_held_by_it():
    world, bare = top_down(), top_down()
    ids, _ = (add_balls(each, ranks((0, 0), 6, 6)) for each in (world, bare))
    coins = world.add_circles(ranks((20, 10), 5, 3, 25), 2, sensor=True)
    seen = set()
    for _ in range(80):
        start = centres(world, ids)
        deltas = toward((120, 35), start, WALK)
        moves = step(world, ids, deltas)
        assert moves.position.tolist() == step(bare, ids, deltas).position.tolist()
        ends = [lengths(at[:, None] - centres(world, coins)) for at in (start, moves.position)]
        sure, possible = (
            {(row, coins[i]) for row, i in np.argwhere(np.minimum(*ends) < SIZE / 2 + 2 + slack)}
            for slack in (-1e-9, JOSTLE * WALK)
        )
        assert sure <= pairs(moves.sensed) <= possible
        assert len(pairs(moves.sensed)) == len(moves.sensed)
        seen |= set(moves.sensed[:, 1])
    assert len(seen) > len(coins) / 2


def test_a_fast_crowd_senses_what_it_jumps_over():
    world = top_down()
    wire = world.add_segment((100, -50, 100, 100), sensor=True)
    moves = step(world, add_balls(world, ranks((0, 0), 3, 3, 13)), (200, 0))
    assert moves.sensed.tolist() == [[row, wire] for row in range(9)]


@pytest.mark.parametrize("speed", [0, WALK])
def test_a_sensor_that_flies_through_a_throng_is_sensed_by_those_in_its_way(speed):
    world = top_down()
    ids = add_balls(world, ranks((0, 0), 5, 5, 13))
    bullet = world.add_circle((-100, 26), 1, sensor=True)
    deltas = [*toward((26, 26), centres(world, ids), speed), (300, 0)]
    moves = step(world, [*ids, bullet], deltas)
    assert moves.sensed.tolist() == [[row, bullet] for row in range(2, 25, 5)]


def test_a_contact_with_a_body_outside_the_crowd_has_two_sides():
    world = top_down()
    player, member, behind = add_balls(world, [(0, 0), (13, 0), (26, 0)])
    responses = ["slide", "crowd", "crowd"]
    for _ in range(5):
        moves = step(
            world, [player, member, behind], [(0, 0), (-2, 0), (-2, 0)], response=responses
        )
    normals = dict(zip(map(tuple, moves.contacts.tolist()), moves.contact_normals, strict=True))
    assert normals[0, member].tolist() == [-1, 0]
    assert normals[1, player].tolist() == [1, 0]
    assert not {(0, behind), (2, player)} & normals.keys()


def test_a_member_lists_the_player_that_ran_into_it():
    world = top_down()
    player, member = add_balls(world, [(0, 0), (13, 0)], pushable=True)
    moves = step(world, [player, member], [(3, 0), (0, 0)], response=["slide", "crowd"])
    assert (1, player) in pairs(moves.contacts)
    assert moves.carried[1] == pytest.approx((2, 0))
    assert moves.next_delta[1].tolist() == [0, 0]


@pytest.mark.parametrize("speed", [2, 30])
def test_a_platform_pushes_a_crowd_that_walks_against_it(speed):
    world = top_down()
    wall = world.add_segment((-10, -900, -10, 900))
    ids = add_balls(world, ranks((0, 0), 5, 5))
    for _ in range(120 // speed):
        start = centres(world, ids)
        moves = step(world, [*ids, wall], [(-1, 0)] * 25 + [(speed, 0)])
        assert not len(moves.crushed)
        assert not overlapping(world, ids)
        went = moves.position[:25] - start
        assert went == pytest.approx((moves.carried + moves.next_delta)[:25], abs=1e-9)
    assert moves.position[:25, 0].min() >= 110 + SIZE / 2
    assert wall in moves.contacts[:, 1]


def test_a_press_crushes_a_file_of_members_only_when_it_has_no_room():
    world = top_down((0, -9, 99, 0), (0, SIZE, 99, 30), (60, 0, 99, SIZE))
    piston = world.add_box((-50, 0, 0, SIZE))
    ids = add_mixed(world, ranks((2, 0), 4, 1), ["box"], (SIZE, SIZE))
    crushed = [len(step(world, [*ids, piston], [(-1, 0)] * 4 + [(2, 0)]).crushed) for _ in range(7)]
    assert crushed[:6] == [0] * 6
    assert crushed[6]


# No state


def melee():
    world = course()
    places = [
        corner
        for corner in ranks((2, 2), 14, 10, 11)
        if not len(world.query((*corner, *corner + 10)))
    ]
    return world, add_mixed(world, places, ["circle", "box"], (6, 10), pushable=True)


def test_the_order_of_ids_changes_no_bit():
    world, ids = melee()
    responses = ["slide"] * 3 + ["crowd"] * (len(ids) - 3)
    for _ in range(25):
        assert not judged_step(world, ids, toward((90, 70), centres(world, ids), 3), responses)[1]


def restored(world):
    other, ids = melee()
    gather(other, ids, (0, 0), 5)
    other.restore(world.copy())
    return other


@pytest.mark.parametrize(
    "duplicate", [swept.World.copy, restored, lambda world: pickle.loads(pickle.dumps(world))]
)
def test_a_duplicate_of_the_world_goes_on_with_the_same_bits(duplicate):
    world, ids = melee()
    gather(world, ids, (90, 70), 30)
    twin = duplicate(world)
    assert same_bits(gather(world, ids, (20, 100), 30), gather(twin, ids, (20, 100), 30))


def test_every_instruction_set_gives_the_same_bits(isa):
    results = []
    for name in isa, swept._core._isas()[0]:
        swept._core._use_isa(name)
        results.append(gather(*melee(), (90, 70), 40))
    assert same_bits(*results)


# Errors


@pytest.mark.parametrize("response", ["crowd", ["slide", "crowd"]])
def test_a_crowd_needs_a_world_with_no_floors(response):
    for world, options in (side_view(), {}), (top_down(), {"up": (0, 1)}):
        ids = add_balls(world, [(0, 20), (30, 20)])
        with pytest.raises(ValueError, match="up"):
            step(world, ids, (1, 0), response=response, **options)
        assert world.position_of(ids).tolist() == [[0, 20], [30, 20]]


def test_the_up_of_the_call_overrides_that_of_the_world():
    world = side_view()
    moves = step(world, add_balls(world, [(0, 20)]), (1, 0), up=(0, 0))
    assert moves.position.tolist() == [[1, 20]]


def test_crowd_is_no_response_of_the_mover():
    world = top_down()
    with pytest.raises(ValueError, match="response"):
        world.move((0, 0), (4, 4), (1, 0), response="crowd")
    for response in "crowd", ["slide", "crowd"]:
        with pytest.raises(ValueError, match="response"):
            world.move_batch([(0, 0), (9, 0)], (4, 4), (1, 0), response=response)


def test_a_crowd_of_none():
    assert len(step(top_down(), [], (1, 0))) == 0
