"""sweep_pairs equals box_box_sweep on every pair."""

import random

import numpy as np
import pytest

import swept
from tests.strategies import any_lens
from tests.world.scenes import random_box

FIELDS = ("hit", "t", "t_exit", "normal", "box", "depth")


def assert_equals_brute_force(boxes, deltas, **options):
    boxes, deltas = np.array(boxes, float), np.array(deltas, float)
    pairs, hits = swept.sweep_pairs(boxes, deltas, **options)
    every = swept.box_box_sweep_batch(boxes[:, None], deltas[:, None], boxes, deltas)
    collide = np.triu(every.hit, 1)
    assert pairs.dtype == np.int64
    assert pairs.tolist() == np.argwhere(collide).tolist()
    for field in FIELDS:
        assert getattr(hits, field).tobytes() == getattr(every, field)[collide].tobytes()
    return len(pairs)


def test_crowds_full_of_ties(isa, scale):
    rng, found = random.Random(1), 0
    for _ in range(25 * scale):
        lens, count = any_lens(rng), rng.choice((2, 9, 70))
        boxes = [random_box(lens) for _ in range(count)]
        found += assert_equals_brute_force(boxes, [lens.vector(3) for _ in boxes])
    assert found > 100


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("speed", [0, 3, 300])
def test_a_large_crowd(speed, threads):
    rng = np.random.default_rng(speed)
    corners = rng.integers(0, 300, (700, 2)) * 0.1 + 1e9
    boxes = np.hstack([corners, corners + rng.integers(0, 9, (700, 2)) * 0.1])
    deltas = rng.integers(-speed, speed + 1, (700, 2)) * 0.1
    assert assert_equals_brute_force(boxes, deltas, threads=threads) > 20


def test_boxes_that_meet_exactly_at_the_end_of_the_move():
    assert assert_equals_brute_force([(0, 0, 1, 1), (9, 0, 10, 1)], [(5, 0), (-3, 0)]) == 1


def test_paths_that_cross_at_different_times_do_not_collide():
    assert assert_equals_brute_force([(0, 0, 1, 1), (2, -9, 3, -8)], [(10, 0), (0, 10)]) == 0


def test_one_delta_serves_all():
    pairs, hits = swept.sweep_pairs([(0, 0, 2, 2)] * 3 + [(2, 0, 3, 2)], (5, 0))
    assert pairs.tolist() == [[0, 1], [0, 2], [1, 2]]
    assert hits.depth.tolist() == [2, 2, 2]


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_boxes_for_a_pair(count):
    pairs, hits = swept.sweep_pairs([(0, 0, 1, 1)] * count, [(1, 0)] * count)
    assert (pairs.shape, hits.box.shape, type(hits)) == ((0, 2), (0, 4), swept.SweepHits)


def test_boxes_that_meet_where_rounding_cuts_their_paths_short():
    """The still copies make the crowd dense enough to be searched along each path."""
    boxes = np.add([(4, 5, 4, 8), (3, 2, 6, 3), *[(4, 5, 4, 8)] * 70], 2.0**52)
    assert assert_equals_brute_force(boxes, [(-0.265, -1.07), (0.14, 0.997), *[(0, 0)] * 70])


def assert_two_sets_equal_brute_force(boxes, deltas, others, other_deltas, **options):
    boxes, deltas, others = (np.array(given, float) for given in (boxes, deltas, others))
    pairs, hits = swept.sweep_pairs(boxes, deltas, others, other_deltas, **options)
    options["radius"] = np.reshape(options.get("radius", 0), (-1, 1))
    every = swept.box_box_sweep_batch(
        boxes[:, None], deltas[:, None], others, other_deltas, **options
    )
    assert pairs.tolist() == np.argwhere(every.hit).tolist()
    for field in FIELDS:
        assert getattr(hits, field).tobytes() == getattr(every, field)[every.hit].tobytes()
    return len(pairs)


def test_two_sets_full_of_ties(isa, scale):
    rng, found = random.Random(2), 0
    for _ in range(25 * scale):
        lens, sets = any_lens(rng), []
        for _ in range(2):
            boxes = [random_box(lens) for _ in range(rng.choice((1, 9, 70)))]
            sets += [boxes, [lens.vector(3) for _ in boxes]]
        found += assert_two_sets_equal_brute_force(*sets)
    assert found > 100


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("speed", [0, 3, 300])
def test_round_bullets_against_round_enemies(speed, threads):
    rng = np.random.default_rng(speed)
    bullets, corners = rng.integers(0, 90, (600, 2)) * 0.5, rng.integers(0, 90, (60, 2)) * 0.5
    enemies = np.hstack([corners, corners + rng.integers(0, 3, (60, 2))])
    deltas, steps = rng.integers(-speed, speed + 1, (600, 2)) * 0.5, rng.integers(-2, 3, (60, 2))
    for other_deltas, radii in [
        (steps, {"radius": rng.integers(0, 3, 600) * 0.5, "other_radius": 1.5}),
        ((1, 0), {"other_radius": rng.integers(0, 4, 60) * 0.5}),
        ((0, 0), {"radius": 0.5}),
    ]:
        sets = bullets, deltas, enemies, other_deltas
        assert assert_two_sets_equal_brute_force(*sets, threads=threads, **radii) > 20


def assorted(rng, count, lens):
    """Small boxes on a lattice, where many just touch, and a few that are huge, fast or far off."""
    unit, origin = lens
    corners = rng.integers(0, rng.choice([20, 90, 600], 2), (count, 2))
    sizes, deltas = rng.integers(0, 4, (count, 2)), rng.integers(-2, 3, (count, 2))
    for values, factor in (sizes, 5), (sizes, 200), (deltas, 100), (corners, -9):
        values[rng.random(count) < rng.choice([0, 0.01, 0.1])] *= factor
    return origin + unit * np.hstack([corners, corners + sizes]), unit * deltas


@pytest.mark.parametrize("lens", [(1, 0), (0.1, 1e6), (1e90, 0), (5e-324, 0), (1, 2**52)], ids=str)
def test_assorted_sizes(lens, scale):
    rng, found = np.random.default_rng(3), 0
    for _ in range(6 * scale):
        own, others = (assorted(rng, rng.choice([3, 140, 300]), lens) for _ in range(2))
        found += assert_equals_brute_force(*own) + assert_two_sets_equal_brute_force(*own, *others)
    assert found > 100


def test_others_stand_still_by_default_and_pairs_within_a_set_are_left_out():
    bullets, enemies = [(0, 0, 1, 1)] * 2, [(20, 0, 21, 1), (5, 0, 6, 1), (5, 0, 6, 1)]
    pairs, hits = swept.sweep_pairs(bullets, (8, 0), enemies)
    assert (pairs.tolist(), hits.t.tolist()) == ([[0, 1], [0, 2], [1, 1], [1, 2]], [0.5] * 4)
    assert swept.sweep_pairs(bullets, (8, 0), [])[0].shape == (0, 2)
    assert swept.sweep_pairs([], (8, 0), enemies)[0].shape == (0, 2)
    assert swept.sweep_pairs(bullets, (8, 0), None, (0, 0))[0].tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"other_deltas": (1, 0)}, "other_deltas: needs others"),
        ({"other_radius": 1}, "other_radius: needs others"),
        ({"others": (0, 0, 1, 1)}, r"others: expected shape \(N, 4\)"),
        ({"others": [(0, 0, 1, 1)] * 3, "other_deltas": [(0, 0)] * 2}, "other_deltas of shape"),
        ({"others": [(0, 0, 1, 1)] * 3, "other_radius": [1, 2]}, "other_radius of shape"),
        ({"others": [(0, 0, 1, 1), (2, 0, 1, 1)]}, "others, row 1: .* inverted"),
        ({"others": [(0, 0, 1, 1)], "other_radius": -1}, "other_radius.* negative"),
    ],
)
def test_a_bad_second_set(arguments, message):
    with pytest.raises(ValueError, match=message):
        swept.sweep_pairs([(0, 0, 1, 1)] * 2, (1, 0), **arguments)
