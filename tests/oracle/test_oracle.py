"""The oracle itself: values worked by hand, and agreement with `swept.reference`."""

import math
import random
from itertools import product

import pytest

from swept import reference

from . import Shape, bounds_of, is_within, overlaps, overlaps_hull
from .casts import ray_contact, sweep_contact

NOTCHED = Shape("polygon", ((0, 0), (40, 0), (40, 40), (20, 10), (0, 40)))
DIAMOND = ((0, 1), (1, 0), (0, -1), (-1, 0), (0, 0))


@pytest.mark.parametrize(
    ("shape", "points", "gap"),
    [
        (Shape("circle", ((0, 0),), radius=2), [(3, 4)], 3),
        (Shape("box", ((0, 0), (8, 8))), [(11, 12)], 5),
        (Shape("box", ((0, 0), (8, 8)), radius=1), [(11, -9), (11, 20)], 2),
        (Shape("segment", ((-4, -3), (8, 6))), [(-3, 4)], 5),
        (Shape("segment", ((0, 0), (4, 0))), [(7, 0), (9, 0)], 3),
        (Shape("segment", ((5, -9), (5, 9)), radius=0.5), DIAMOND, 3.5),
        (NOTCHED, [(43, 44), (50, 44), (50, 50)], 5),
    ],
)
def test_a_body_grown_by_its_gap_touches_and_does_not_overlap(shape, points, gap):
    less, more = math.nextafter(gap, 0), math.nextafter(gap, 99)
    assert [overlaps_hull(shape, points, r) for r in (less, gap, more)] == [False, False, True]
    assert [is_within(0, shape, points, r) for r in (less, gap, more)] == [False, True, True]
    assert [is_within(d, shape, points) for d in (less, gap, more)] == [False, True, True]


@pytest.mark.parametrize("radius", [0, 0.5])
def test_a_polygon_holds_a_body_that_meets_no_edge_and_its_notch_does_not(radius):
    for (x, y), inside in (((20, 5), True), ((20, 30), False)):
        for points in ([(x, y)], [(x + dx, y + dy) for dx, dy in DIAMOND]):
            assert overlaps_hull(NOTCHED, points, radius) == inside
            assert is_within(0, NOTCHED, points, radius) == inside


def test_a_disc_overlaps_a_box_when_the_nearest_point_is_within_its_radius():
    for x, y, radius in product(range(-5, 8), range(-5, 8), (1, 2, 5)):
        inside = max(-x, x - 2, 0) ** 2 + max(-y, y - 2, 0) ** 2 < radius**2
        assert overlaps(Shape("circle", ((x, y),), radius=radius), (0, 0, 2, 2)) == inside
        assert overlaps(Shape("box", ((0, 0), (2, 2))), (x, y, x, y), radius) == inside


def test_casts_agree_with_the_reference_where_ties_abound(scale):
    rng, hits = random.Random(0), 0
    for _ in range(500 * scale):
        a, b, c, d, delta = ((rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(5))
        box, body = bounds_of((c, d)), (*a, a[0] + 2, a[1] + 1)
        shape = Shape("box", (box[:2], box[2:]))
        pairs = [(sweep_contact(shape, body, delta), reference.box_box_sweep(body, delta, box))]
        # Only in a World is a ray's start alone no hit.
        for contact, hit in (
            (ray_contact(shape, a, b), reference.segment_box(a, b, box)),
            (ray_contact(Shape("segment", (c, d)), a, b), reference.segment_segment(a, b, c + d)),
        ):
            if a != b:
                pairs.append((contact, hit if hit and hit.t_exit > 0 else None))
        for contact, hit in pairs:
            assert (contact and (contact.t, contact.t_exit)) == (hit and (hit.t, hit.t_exit))
            hits += bool(hit)
    assert hits > 200
