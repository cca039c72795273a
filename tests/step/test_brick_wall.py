"""A large wall of bricks keeps its shape on a lift, though each brick rounds in its own way."""

import numpy as np
import pytest

import swept

from .mirrors import near


@pytest.mark.parametrize("delta", [(0, 0.3), (1.1, 0.7), (-0.37, 3.3)])
def test_thirty_rows_of_thirty_bricks_that_are_not_listed_ride_a_lift(delta):
    world = swept.World([(-10, -4, 320, 0)], up=(0, 1))
    bricks = [(10 * i + 4 * (row % 2), 7 * row) for row in range(30) for i in range(30)]
    ids = world.add_bodies(np.random.default_rng(2).permutation(bricks), (10, 7))
    start = world.position_of(ids)
    for frame in range(1, 5):
        assert not len(world.move_together([0], [delta]).crushed)
        assert world.position_of(ids) == near(start + np.multiply(frame, delta))
