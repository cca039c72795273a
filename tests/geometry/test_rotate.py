"""rotate: local geometry and a pose, so that nothing drifts."""

import copy
import math
import pickle
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest

import swept

BOX = (0.1, 0.3, 10.7, 4.9)
PI = Decimal("3.14159265358979323846264338327950288419716939937510582097494")


def turned(point, degrees, pivot):
    """To some 50 digits, by the series of the exponential."""
    with localcontext(prec=60):
        degrees = Fraction(degrees) % 360
        angle = PI * degrees.numerator / degrees.denominator / 180
        x, y = (Decimal(p) - Decimal(q) for p, q in zip(point, pivot, strict=True))
        sum_x, sum_y = map(Decimal, pivot)
        for n in range(1, 90):
            sum_x, sum_y = sum_x + x, sum_y + y
            x, y = -y * angle / n, x * angle / n
        return sum_x, sum_y


def assert_one_rounding(points, wanted):
    for found, true in zip(np.ravel(points).tolist(), np.ravel(wanted), strict=True):
        assert abs(Decimal(found) - true) <= math.ulp(found) / 2 + 1e-17


def every_kind():
    world = swept.World(up=(0, 1))
    for radius in 0, 1.5:
        world.add_box(BOX, radius=radius)
        world.add_box((0, 7, 9, 7), radius=radius)
        world.add_segment((1, 2, 30, -4), radius=radius)
        world.add_polygon([(0, 0), (9, 1), (4, 3), (5, 8.5)], radius=radius)
        world.add_circle((3.3, -7), radius)
    return world


def described(world):
    return [(s.kind, s.points, s.radius) for s in map(world.shape, world.ids())]


def test_a_quarter_turn_goes_from_x_toward_y():
    world = swept.World([(1, 0, 5, 2)], [(1, 0, 5, 0)])
    world.rotate([0, 1], 90, (0, 0))
    assert world.shape(0).points == ((-2, 1), (0, 1), (0, 5), (-2, 5))
    assert world.shape(1).points == ((0, 1), (0, 5))
    world.rotate(1, -60, (0, 0))
    assert world.shape(1).points[0] == (math.sqrt(3) / 2, 0.5)


def test_many_turns_end_one_rounding_from_their_sum():
    rng = random.Random(1)
    for _ in range(20):
        world, total = every_kind(), Fraction(0)
        before, pivot = described(world), (rng.uniform(-50, 50), rng.uniform(-50, 50))
        for _ in range(200):
            degrees = rng.uniform(-400, 400)
            world.rotate(world.ids(), degrees, pivot)
            total += Fraction(degrees)
        for (kind, points, radius), after in zip(before, described(world), strict=True):
            assert (kind, radius) == after[::2]
            wanted = [turned(point, total, pivot) for point in points]
            assert_one_rounding(sorted(after[1]), sorted(wanted))
        world._validate()


def test_turns_about_many_pivots_keep_the_size_and_the_course():
    rng = random.Random(2)
    world = swept.World([BOX])
    wanted = world.shape(0).points
    for _ in range(400):
        degrees, pivot = rng.uniform(-9, 9), (rng.uniform(-50, 50), rng.uniform(-50, 50))
        delta = rng.uniform(-1, 1), rng.uniform(-1, 1)
        world.rotate(0, degrees, pivot)
        world.translate(0, delta)
        wanted = [turned(point, degrees, pivot) for point in wanted]
        wanted = [(x + Decimal(delta[0]), y + Decimal(delta[1])) for x, y in wanted]
    a, b, c, _ = points = world.shape(0).points
    assert np.array(points) == pytest.approx(np.array(wanted, float), abs=1e-12)
    rounding = 2 * math.ulp(np.abs(points).max())
    assert (math.dist(a, b), math.dist(b, c)) == pytest.approx((10.6, 4.6), abs=rounding)


@pytest.mark.parametrize(
    "turns", [[0.1] * 3600, [360 / 7] * 7, [0.1, 0.2, -0.3], [-1] * 720, [33.3, 1e20, 80, -33.3]]
)
def test_whole_turns_bring_every_shape_exactly_home(turns):
    world = every_kind()
    for degrees in turns:
        world.rotate(world.ids(), degrees, (17.1, -3.3))
    assert described(world) == described(every_kind())
    assert world.bounds == every_kind().bounds


@pytest.mark.parametrize("count", [900, 1800, 2700])
def test_a_box_that_is_turned_square_is_a_plain_box_again(count):
    world = swept.World([BOX])
    for step in range(count):
        world.rotate(0, 0.1, (step / 100, 1))
    bounds = world.bounds_of(0)
    plain = swept.World([bounds])
    assert world.shape(0).points == plain.shape(0).points
    # A box's corner ranks after a face, and a ray along its side meets the next one.
    ray = (bounds[0] - 5, bounds[1]), bounds[:2]
    assert world.raycast(*ray) == plain.raycast(*ray)


def test_a_tiny_turn_is_not_taken_for_none():
    world = swept.World(segments=[(0, 0, 1, 0)])
    world.rotate(0, 1e-200, (0, 0))
    assert world.shape(0).points[1] == pytest.approx((1, math.radians(1e-200)), rel=1e-15, abs=0)


def test_a_turned_box_collides_as_its_corners_say():
    world = swept.World([(-5, -5, 5, 5)])
    world.rotate(0, 45, (0, 0))
    assert world.query((6, 6, 7, 7)) == []
    assert world.query((0, 0)) == [0]
    hit = world.raycast((10, 10), (0, 0))
    assert (*hit.point, *hit.normal) == pytest.approx([5 * 0.5**0.5] * 2 + [0.5**0.5] * 2)
    assert world.sweep_batch([(-1, 20, 1, 22)], (0, -20)).box[0, 1] == pytest.approx(50**0.5)
    world.update_boxes(0, (0, 0, 7, 7))
    assert world.query((6, 6, 7, 7)) == [0]
    world.rotate(0, 180, (0, 0))
    assert world.bounds == (-7, -7, 0, 0)


def test_each_shape_may_have_its_own_angle_and_pivot():
    world = swept.World(segments=[(0, 0, 1, 0)] * 2)
    world.rotate([0, -1, 1], [90, math.nan, 180], [(0, 0), (math.nan, 0), (1, 0)])
    assert described(world) == [("segment", ((0, 0), (0, 1)), 0), ("segment", ((2, 0), (1, 0)), 0)]


@pytest.mark.parametrize("clone", [copy.copy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_copy_goes_on_as_the_original_does(clone):
    world = every_kind()
    for degrees, pivot in [(0.1, (1, 2)), (29.9, (3, 0.7)), (60, (3, 0.7)), (-7, (0, 0))] * 2:
        twin = clone(world)
        assert described(twin) == described(world)
        for each in world, twin:
            each.rotate(each.ids(), degrees, pivot)
            each.translate(each.ids(), (0.1, 1 / 3))
        assert described(twin) == described(world)
        assert twin.raycast_all((-20, -9), (20, 12)) == world.raycast_all((-20, -9), (20, 12))


@pytest.mark.parametrize(
    ("error", "message", "arguments"),
    [
        (KeyError, "99", ([0, 99], 10, (0, 0))),
        (ValueError, "degrees: .*finite", (0, math.inf, (0, 0))),
        (ValueError, "pivot: .*finite", (0, 10, (math.nan, 0))),
        (ValueError, "degrees: expected one row", ([0, 1], [1, 2, 3], (0, 0))),
        (ValueError, "repeated", ([0, 0], [1, 2], (0, 0))),
        (ValueError, "beyond 1e100", ([0, 1], 180, (9e99, 0))),
    ],
)
def test_a_bad_turn_changes_nothing(error, message, arguments):
    world = every_kind()
    with pytest.raises(error, match=message):
        world.rotate(*arguments)
    assert described(world) == described(every_kind())
