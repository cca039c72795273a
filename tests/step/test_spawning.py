"""Many bodies that were put on one point part, and never make a new overlap."""

from fractions import Fraction

import numpy as np
import pytest

import swept

from .stage import fence, overlapping

SIDE = 10
FORMS = {"box": ((SIDE, SIDE), 0), "circle": ((0, 0), SIDE / 2)}


def overlaps(world, ids, form):
    """A table of which pairs overlap. Floats decide all but the close calls."""
    if form == "box":
        x0, y0, x1, y1 = world.bounds_of(ids).T
        before = (x0[:, None] < x1) & (y0[:, None] < y1)
        return np.triu(before & before.T, 1)
    x, y = world.position_of(ids).T
    excess = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 - SIDE**2
    found = np.triu(excess < 0, 1)
    for i, j in zip(*np.nonzero(np.triu(abs(excess) < 1e-9, 1)), strict=True):
        found[i, j] = sum((Fraction(v[i]) - Fraction(v[j])) ** 2 for v in (x, y)) < SIDE**2
    return found


def part(world, ids, form, frames):
    before = overlaps(world, ids, form)
    for _ in range(frames):
        moves = world.move_together(ids, (0, 0))
        assert not len(moves.crushed)
        after = overlaps(world, ids, form)
        assert not (after & ~before).any(), "a pair that had parted overlaps again"
        if not after.any():
            return moves.position
        before = after
    pytest.fail(f"{before.sum()} pairs still overlap after {frames} frames")


@pytest.mark.parametrize("form", FORMS)
def test_a_thousand_part_and_then_stand_still(form):
    world, (size, radius) = swept.World(up=(0, 0)), FORMS[form]
    ids = world.add_bodies(np.full((1000, 2), 100.3), size, radius=radius)
    places = part(world, ids, form, 600)
    assert abs(places - 100.3).max() <= 1.5 * SIDE * 1000**0.5
    assert (world.move_together(ids, (0, 0)).position == places).all()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("side", [1, -1])
def test_bodies_that_part_in_a_corner_stay_inside_it(form, side):
    world, (size, radius) = swept.World(up=(0, 0)), FORMS[form]
    fence(world, (-200, -200, 200, 200))
    ids = world.add_bodies(np.full((40, 2), side * 190 - size[0] / 2), size, radius=radius)
    part(world, ids, form, 300)
    assert not overlapping(world, ids)
    assert abs(world.bounds_of(ids)).max() <= 200


@pytest.mark.parametrize("form", FORMS)
def test_bodies_that_part_do_not_enter_a_bystander(form):
    world, (size, radius) = swept.World(up=(0, 0)), FORMS[form]
    ring = [(12, 0), (-12, 0), (0, 12), (0, -24)]
    ids = world.add_bodies([(0, 0)] * 12 + ring, size, radius=radius)
    part(world, ids, form, 300)
