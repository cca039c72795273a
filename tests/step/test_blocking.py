"""Bodies stop each other, where both their motions put them."""

import numpy as np
import pytest

import swept

from .stage import (
    FALL,
    FORMS,
    Game,
    add,
    corners,
    fence,
    overlapping,
    same_bits,
    side_view,
    top_down,
)


def random_pair(rng, form, whole):
    """Two bodies that start apart, and their deltas. Whole numbers make ties and grazes."""
    while True:
        numbers = rng.uniform(-1, 1, (3, 2, 2)) * [[[15]], [[3]], [[30]]]
        places, spans, deltas = numbers.round() if whole else numbers
        world = top_down()
        ids = [add(world, place, form, span + 8) for place, span in zip(places, spans, strict=True)]
        if not overlapping(world, ids):
            return world, deltas


def pair_hit(world, deltas):
    a, b = ((*world.shape(i).points[0], *np.max(world.shape(i).points, axis=0)) for i in (0, 1))
    radii = {"radius": world.shape(0).radius, "other_radius": world.shape(1).radius}
    return swept.box_box_sweep(a, deltas[0], b, deltas[1], **radii)


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_a_pair_alone_agrees_with_box_box_sweep(form, whole, scale):
    rng, met = np.random.default_rng(1), 0
    for _ in range(300 * min(scale, 20)):
        world, deltas = random_pair(rng, form, whole)
        start, hit = world.position_of([0, 1]), pair_hit(world, deltas)
        stopped = world.copy().move_together([0, 1], deltas, response="stop")
        slid = world.move_together([0, 1], deltas)
        assert not overlapping(world, [0, 1])
        if hit is None:
            assert slid.position == pytest.approx(start + deltas, abs=1e-9)
            assert stopped.position == pytest.approx(start + deltas, abs=1e-9)
            continue
        met += 1
        for row, normal in enumerate([hit.normal, np.negative(hit.normal)]):
            if deltas[row] @ normal < -1e-3 and hit.t < 1:
                assert stopped.position[row] == pytest.approx(
                    start[row] + hit.t * deltas[row], abs=1e-9
                )
                assert [row, 1 - row] in stopped.contacts.tolist()
                assert [row, 1 - row] in slid.contacts.tolist()
    assert met > 30


def test_a_follower_is_held_back_though_its_whole_delta_would_end_flush_with_the_leader():
    world = top_down()
    ids = [world.add_body((0, -2), (6, 7)), world.add_body((-9, -13), (5, 9))]
    moves = world.move_together(ids, [(-29, 21), (-14, 28)])
    assert moves.position == pytest.approx(np.array([(-29, 19), (-23, 10)]))
    assert moves.contacts.tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
@pytest.mark.parametrize("form", FORMS)
def test_a_body_near_no_other_makes_the_ordinary_move(form, response):
    rng = np.random.default_rng(2)
    world = side_view((40, 0, 60, 3), (-60, 0, -50, 50))
    world.add_polygon([(80, 0), (140, 0), (140, 40)])
    world.add_box((0, 0, 20, 30), sensor=True)
    id = add(world, (0, 5), form, (10, 14))
    shape, options = world.shape(id), {"response": response, "step_height": 4}
    size = {"box": (10, 14), "circle": (0, 0), "capsule": (0, 4)}[form]
    for _ in range(300):
        delta = rng.uniform(-9, 9), rng.uniform(-9, 5)
        alone = world.move_batch(
            [world.position_of(id)], size, delta, radius=shape.radius, ignore=id, **options
        )
        assert same_bits(alone, world.move_together([id], delta, **options))


@pytest.mark.parametrize("form", FORMS)
def test_two_that_walk_head_on_come_to_rest(form):
    world = side_view()
    ids = [add(world, (0, 0), form), add(world, (31, 0), form)]
    game = Game(world)
    met = game.play(10, ids, [(2, FALL), (-2, FALL)])
    assert corners(world, ids) == pytest.approx(np.array([(10.5, 0), (20.5, 0)]))
    assert same_bits(met, game.play(5, ids, [(2, FALL), (-2, FALL)]))
    assert met.on_wall.all()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("speed", [0.3, -1.7, 25])
def test_a_queue_keeps_its_full_speed(form, speed):
    world = side_view()
    ids = [add(world, (10 * place, 0), form) for place in np.random.default_rng(3).permutation(25)]
    game, start = Game(world), world.position_of(ids)
    for _ in range(6):
        moves = game.frame(ids, (speed, FALL))
        assert not moves.on_wall.any()
        assert (moves.next_delta == (speed, 0)).all()
    assert world.position_of(ids) - start == pytest.approx(np.tile((6 * speed, 0), (25, 1)))


def test_a_queue_too_long_for_recursion_moves():
    world = top_down()
    ids = world.add_bodies([(10 * i, 0) for i in range(30_000)], (10, 10))
    start = world.position_of(ids)
    assert (world.move_together(ids, (3, 0)).position == np.add(start, (3, 0))).all()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
def test_fast_bodies_in_a_corridor_keep_their_order(form, response, scale):
    rng, world, room = np.random.default_rng(4), top_down(), (0, 0, 300, 3)
    fence(world, room)
    ids = [add(world, (25 * i + 5, 0.5), form, (2, 2), pushable=i % 3 == 0) for i in range(12)]
    game = Game(world, room, response=response)
    for _ in range(15 * scale):
        moves = game.frame(ids, rng.normal(size=(12, 2)) * (80, 0.1))
        assert (np.diff(moves.position[:, 0]) > 0).all()


@pytest.mark.parametrize("form", ["box", "circle"])
def test_a_crowd_that_chases_a_point_comes_to_rest(form):
    rng, world = np.random.default_rng(5), top_down()
    cells = rng.permutation(400)[:200]
    ids = [add(world, (14 * (cell % 20) - 140, 14 * (cell // 20) - 140), form) for cell in cells]
    for frame in range(1500):
        start = world.position_of(ids)
        way = -(corners(world, ids) + 5)
        moves = world.move_together(ids, 1.5 * way / np.maximum(np.hypot(*way.T), 1.5)[:, None])
        steps = np.hypot(*(moves.position - start).T)
        assert steps.max() <= 1.5 + 1e-4
        assert frame % 100 or not overlapping(world, ids)
        if steps.max() < 1e-9:
            break
    assert steps.max() < 1e-9
    assert not overlapping(world, ids)
    assert np.hypot(*way.T).max() < 130


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("pushable", [False, True])
def test_a_steady_push_into_a_corner_comes_to_rest_bit_for_bit(form, pushable):
    rng, world = np.random.default_rng(6), top_down()
    fence(world, (0, 0, 100, 200))
    ids = [
        add(
            world,
            (16 * (i % 6) + rng.uniform(1, 5), 20 * (i // 6) + 9),
            form,
            (10, 13),
            pushable=pushable,
        )
        for i in range(36)
    ]
    for _ in range(400):
        rest = world.move_together(ids, (-0.7, -2.3))
    assert same_bits(rest, Game(world).play(2, ids, (-0.7, -2.3)))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [2, 5, 40])
@pytest.mark.parametrize("falls", [False, True])
def test_bodies_at_one_place_part_within_a_second(form, count, falls):
    world = side_view() if falls else top_down()
    ids = [add(world, (0, 0), form) for _ in range(count)]
    for _ in range(60):
        moves = world.move_together(ids, (0, FALL * falls))
    assert not overlapping(world, ids)
    assert abs(corners(world, ids)).max() <= (10 * count if falls else 15 * count**0.5)
    if not falls:
        assert (world.move_together(ids, (0, 0)).position == moves.position).all()


def test_bodies_at_one_place_part_while_they_walk_into_each_other():
    world = top_down()
    ids = [add(world, (0, 0)), add(world, (1, 0))]
    for _ in range(10):
        world.move_together(ids, [(4, 0), (-4, 0)])
    assert np.diff(corners(world, ids)[:, 0]) == pytest.approx(10)


def test_bodies_at_one_place_in_a_shaft_part_along_it():
    world = side_view((-10, 0, 0, 99), (10, 0, 20, 99))
    ids = [add(world, (0, 0)), add(world, (0, 0))]
    for _ in range(60):
        world.move_together(ids, (0, FALL))
    assert sorted(corners(world, ids)[:, 1]) == [0, 10]


def test_masks_and_ignore_choose_what_blocks():
    def end(body, **call):
        world = top_down()
        ids = [add(world, (0, 0), **body), add(world, (20, 0), category=2)]
        return world.move_together(ids, [(40, 0), (0, 0)], **call).position[0, 0]

    assert end({}) == 10
    assert end({"mask": 1}) == end({}, mask=[1, 3]) == end({}, ignore=[1, -1]) == 40


def test_a_body_that_is_a_sensor_is_sensed():
    world = top_down()
    ids = [add(world, (0, 0)), add(world, (20, 0), mask=0)]
    world.update(ids[1], sensor=True)
    moves = world.move_together(ids, [(40, 0), (0, 0)])
    assert moves.position.tolist() == [[40, 0], [20, 0]]
    assert moves.sensed.tolist() == [[0, 1]]
