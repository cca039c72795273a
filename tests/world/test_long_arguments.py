"""Ids and deltas are checked several at a time, which must hide no bad row and refuse no good."""

import math

import numpy as np
import pytest

import swept


@pytest.mark.parametrize("bad", [math.nan, -math.inf, math.nextafter(1e100, math.inf)])
def test_a_bad_number_is_found_at_every_place(bad):
    world = swept.World(np.zeros((11, 4)))
    for place in range(22):
        deltas = np.zeros((11, 2))
        deltas.flat[place] = bad
        with pytest.raises(ValueError, match=f"delta, row {place // 2}: .* must be finite"):
            world.translate(range(11), deltas)
    for place in range(11):
        with pytest.raises(ValueError, match=f"ids, row {place}: "):
            world.remove([10**101 if i == place else i for i in range(11)])


def test_good_numbers_may_add_up_to_more_than_the_limit():
    world = swept.World(np.zeros((11, 4)))
    world.translate(range(11), np.full((11, 2), 1e100))
    assert world.bounds == (1e100,) * 4
