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


# Deep clusters, which are expanded as a whole


def cluster(world, count=20, corner=(0, 0), **options):
    return world.add_bodies([corner] * count, (SIDE, SIDE), **options)


@pytest.mark.parametrize("response", ["slide", "crowd"])
def test_a_cluster_spreads_by_a_quarter_of_a_side_and_makes_no_move_of_its_own(response):
    world = swept.World(up=(0, 0))
    moves = world.move_together(cluster(world), (3, 0), response=response)
    assert moves.position.min(axis=0).tolist() == [-SIDE / 4] * 2
    assert moves.position.max(axis=0).tolist() == [SIDE / 4] * 2
    assert not moves.next_delta.any()


@pytest.mark.parametrize("apart", [(100, 0), (0, 100)])
def test_each_cluster_spreads_about_its_own_place(apart):
    """Their ids alternate, and the third is too small to be expanded."""
    world = swept.World(up=(0, 0))
    starts = np.multiply.outer([0, 1] * 20 + [2] * 16, apart)
    moves = world.move_together(world.add_bodies(starts, (SIDE, SIDE)), (0, 0))
    for rows in slice(0, 40, 2), slice(1, 40, 2):
        assert moves.carried[rows].min(axis=0).tolist() == [-SIDE / 4] * 2
        assert moves.carried[rows].max(axis=0).tolist() == [SIDE / 4] * 2


def test_sixteen_bodies_on_one_point_walk_while_they_part():
    world = swept.World(up=(0, 0))
    ids = [*cluster(world, 16), *cluster(world, 16, (0, 100))]
    assert world.move_together(ids, (3, 0)).next_delta.any()


def test_bodies_that_overlap_only_at_their_edges_walk_while_they_part():
    world = swept.World(up=(0, 0))
    ids = world.add_bodies([(0, 9 * i) for i in range(20)], (SIDE, SIDE))
    assert world.move_together(ids, (3, 0)).position[:, 0].tolist() == [3] * 20


def test_sensor_bodies_on_one_point_do_not_part():
    world = swept.World(up=(0, 0))
    ids = cluster(world)
    world.update(ids, sensor=True)
    assert world.move_together(ids, (3, 0), response="crowd").position.tolist() == [[3, 0]] * 20


@pytest.mark.parametrize("side", [1, -1])
def test_a_cluster_does_not_spread_into_a_bystander(side):
    world = swept.World(up=(0, 0))
    ids, bystander = cluster(world), world.add_body((side * (SIDE + 1), 0), (SIDE, SIDE))
    moves = world.move_together(ids, (0, 0))
    assert (side * moves.position[:, 0]).max() == 0
    assert (side * moves.position[:, 0]).min() == -SIDE / 4
    assert world.position_of(bystander) == (side * (SIDE + 1), 0)


def test_a_cluster_with_no_room_to_spread_as_a_whole_still_parts():
    world = swept.World(up=(0, 0))
    fence(world, (-1, -1, SIDE + 1, SIDE + 1))
    moves = world.move_together(cluster(world), (0, 0))
    assert np.ptp(moves.position, axis=0).min() > 1


# Two bodies


@pytest.mark.parametrize("side", [1, -1])
def test_a_body_that_a_wall_holds_in_another_leaves_by_the_nearer_side(side):
    """The neighbour that it only touches has no say, and is pushed aside."""
    world = swept.World([(-99, -10, 99, 0)], up=(0, 0))
    body = world.add_body((-10, 0), (20, 10))
    world.add_body((-5 - 3 * side, 5), (10, 10))
    world.add_body((-5 + 15 * side, 0), (10, 10))
    assert world.move_together(body, (0, 0)).position.tolist() == [side * 2.5 - 10, 0]


def test_a_body_that_is_pushed_aside_by_one_that_parts_goes_straight_out_of_its_way():
    world = swept.World(up=(0, 0))
    body = world.add_body((2, 17), (20, 10))
    world.add_body((5, 17), (10, 10))
    below = world.add_body((-8, 6), (10, 10))
    world.move_together(body, (0, 0))
    x, y = world.position_of(below)
    assert (x, y + 10) == pytest.approx((-8, world.position_of(body)[1]))


def test_bodies_that_are_deep_only_in_an_idle_one_walk_while_they_part():
    """A chain of bodies that overlap at their edges lies inside one large body."""
    world = swept.World(up=(0, 0))
    ids = world.add_bodies([(0, 9 * i) for i in range(20)], (SIDE, SIDE))
    world.add_body((-5, -100), (20, 400))
    assert world.move_together(ids, (3, 0)).next_delta.any()


def test_a_body_that_walks_into_one_that_it_overlaps_keeps_the_part_along_its_side():
    world = swept.World(up=(0, 0))
    body = world.add_body((0, 0), (SIDE, SIDE))
    world.add_body((6, -50), (SIDE, 100))
    assert world.move_together(body, (3, 2)).position.tolist() == [-SIDE / 4, 2]


def test_members_of_a_crowd_that_are_nearly_on_one_point_spread_as_a_cluster():
    world = swept.World(up=(0, 0))
    ids = world.add_bodies([(i / 8, 0) for i in range(20)], (SIDE, SIDE))
    moves = world.move_together(ids, (3, 0), response="crowd")
    assert moves.carried[[0, -1], 0].tolist() == [-SIDE / 4, SIDE / 4]
