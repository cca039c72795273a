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
