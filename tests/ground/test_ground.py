"""The forms that `ground` takes, and the index inside a `Ground`."""

import copy
import pickle
import random
from itertools import pairwise

import numpy as np
import pytest

import swept
from swept import reference
from tests.geometry.judge import judge
from tests.python.rows import HILL

DROP = (3, 9), (0, -10)
CLIFF = [(0, 5), (10, 5), (10, 0), (20, 0)]


@pytest.mark.parametrize("prepare", [lambda ground: ground, swept.Ground], ids=["plain", "Ground"])
@pytest.mark.parametrize(
    "ground",
    [
        (2, 3, 4, 5),
        [(2, 3), (4, 5)],
        [(2, 3, 4, 5)],
        np.array([2, 3, 4, 5]),
        np.array([(2, 4), (3, 5)], ">f4").T,
        np.array([(2, 3, 4, 5)], "u1"),
        swept.Ground((2, 3, 4, 5)),
    ],
    ids=["segment", "polyline", "segments", "array", "strided", "bytes", "Ground"],
)
def test_every_form_of_ground(ground, prepare):
    for function in (swept.ground_step, swept.ground_step_batch, reference.ground_step):
        step = function(*DROP, prepare(ground))
        assert (tuple(step.position), step.t, step.index) == ((3, 4), 0.5, 0)


@pytest.mark.parametrize("ground", [[], np.zeros((0, 2)), np.zeros((0, 4))], ids=repr)
def test_a_ground_without_lines_stops_nothing(ground):
    for lines in (ground, swept.Ground(ground)):
        assert swept.ground_step(*DROP, lines).position == (3, -1)
        assert swept.slope_move((3, 4), 2, lines, stick=True).position == (5, 4)


def test_segments_are_never_a_polyline():
    segments = [a + b for a, b in pairwise(CLIFF)]
    assert swept.ground_step((10, 2), (-1, 0), CLIFF).hit
    assert not swept.ground_step((10, 2), (-1, 0), segments).hit


def test_a_ground_keeps_its_own_copy_of_the_lines():
    points = np.array(HILL, float)
    ground = swept.Ground(points)
    points += 100
    assert swept.ground_step(*DROP, ground).position == (3, 4)


def test_copies_and_pickles_of_a_ground_are_still_polylines():
    ground = swept.Ground(CLIFF)
    pickles = [pickle.dumps(ground, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in (copy.copy(ground), copy.deepcopy(ground), *map(pickle.loads, pickles)):
        assert swept.ground_step((10, 2), (-1, 0), twin).index == 1


def test_the_index_never_drops_a_line_that_ties(scale):
    """Many lines on a small grid, so that paths run along the edges of the index's boxes."""
    rng = random.Random(0)
    for step in [1.0, 0.1, 1e-310, 1e90] * scale:

        def near(*cells, step=step):
            return tuple(step * (cell + rng.randint(-2, 2)) for cell in cells)

        cells = [(rng.randint(-8, 8), rng.randint(-8, 8)) for _ in range(70)]
        segments = [near(*cell, *cell) for cell in cells]
        ground = swept.Ground(segments)
        for cell in cells[:25]:
            query = {"position": near(*cell), "delta": near(0, 0)}
            judge(
                "ground_step",
                query | {"ground": segments},
                swept.ground_step(**query, ground=ground),
            )


def test_a_ground_of_100_000_lines():
    rng = np.random.default_rng(0)
    xs, ys = np.arange(100_001.0), rng.uniform(0, 3, 100_001)
    ground = swept.Ground(np.column_stack([xs, ys]))
    x = rng.uniform(0, 100_000, 20_000)
    steps = swept.ground_step_batch(np.column_stack([x, np.full_like(x, 9)]), (0, -20), ground)
    assert np.array_equal(steps.index, x.astype(int))
    assert np.allclose(steps.position[:, 1], np.interp(x, xs, ys), rtol=0, atol=1e-9)

    whole = np.hypot(1, np.diff(ys)).sum()
    walk = swept.slope_move((0, ys[0]), whole + 5, ground, stick=True)
    assert walk.t == 1
    assert walk.position == pytest.approx((100_005, ys[-1]), abs=1e-5)
