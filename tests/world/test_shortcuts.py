"""Casts that rule shapes and edges out in floats give the bits of those that try them all.

`raycast_all` and `sweep_all` put every shape near the path through the exact cast.
"""

import math

import numpy as np
import pytest

import swept
from tests.geometry import exact

HULL = np.array([(0, 0), (3, 1), (1, 3)])
# A size, a radius and a hull. A ray has no size.
BODIES = {
    "ray": (None, 0, None),
    "box": ((3, 2), 0, None),
    "circle": ((0, 0), 2.5, None),
    "capsule": ((0, 3), 1, None),
    "hull": ((0, 0), 0, HULL),
}
OUTLINES = [
    np.array(points)
    for points in (
        [(0, 0), (4, 0), (0, 3)],
        [(0, 0), (4, -3), (8, 0), (4, 3)],
        [(0, 0), (6, 0), (6, 6), (3, 2), (0, 6)],
    )
]
# A unit and an origin. Whole numbers make exact ties, and the others make near ones.
GRIDS = [(1, 0), (0.1, 0), (1.1, 1e6), (1, 2.0**40), (1e-160, 0), (1e80, 0)]
SIDE = 160


class Casts:
    """Seeded casts on a grid, most of them aimed to graze a vertex."""

    def __init__(self, seed, body, vertices, count):
        rng = np.random.default_rng(seed)
        unit, origin = GRIDS[seed % len(GRIDS)]
        size, radius, hull = BODIES[body]
        self.name = "sweep" if size else "raycast"
        self.options = {"radius": radius * unit} if size else {}
        if hull is not None:
            self.options["hull"] = hull * unit
        way = rng.choice([(1, 0), (0, 1), (1, 1), (3, 4), (4, -3), (7, 2)], count)
        way *= rng.choice([-1, 1], (count, 1))
        aside = way[:, ::-1] * (1, -1) / np.hypot(*way.T)[:, None]
        aim = rng.choice(vertices, count) - rng.integers(2, size=(count, 2)) * (size or 0)
        aim = aim + radius * aside * rng.integers(-1, 2, (count, 1))
        before, after = rng.choice([0, 1, 2, 9, 40], (2, count, 1))
        start, delta = origin + unit * (aim - before * way), unit * (before + after) * way
        if size:
            self.rows = np.hstack([start, start + np.multiply(size, unit)]), delta
        else:
            self.rows = start, start + delta

    def batch(self, world, **options):
        return getattr(world, self.name + "_batch")(*self.rows, **self.options, **options)

    def all_hits(self, world, **options):
        call = getattr(world, self.name + "_all")
        rows = zip(*(column.tolist() for column in self.rows), strict=True)
        return [call(*row, **self.options, **options) for row in rows]


def mixed_world(seed):
    """Boxes, segments and polygons, some of them round, hidden or moved, and their vertices."""
    rng = np.random.default_rng(seed)
    unit, origin = GRIDS[seed % len(GRIDS)]
    world, vertices = swept.World(), []
    for add, ends in ((world.add_boxes, (0, 6)), (world.add_segments, (-6, 7))):
        for options in ({}, {"category": 2}, {"one_way": (0, 1)}, {"radius": unit}):
            starts = rng.integers(0, SIDE, (10 if options else 60, 2))
            pairs = np.hstack([starts, starts + rng.integers(*ends, starts.shape)])
            add(origin + unit * pairs, **options)
            vertices.extend(pairs.reshape(-1, 2))
    for i in range(30):
        points = OUTLINES[i % 3] + rng.integers(0, SIDE, 2)
        world.add_polygon(origin + unit * points, radius=unit * (i < 6))
        vertices.extend(points)
    if rng.integers(2):
        world.remove(world.ids()[::9])
        world.translate(world.ids()[::5], (unit, 0))
    return world, np.array(vertices)


def assert_batch_gives_first_hits(world, casts, **options):
    batch, every = casts.batch(world, **options), casts.all_hits(world, **options)
    assert batch.hit.tolist() == [bool(hits) for hits in every]
    for field in set(batch._fields) - {"hit"}:
        column = getattr(batch, field)
        wanted = np.array([getattr(hits[0], field) for hits in every if hits], column.dtype)
        assert column[batch.hit].tobytes() == wanted.tobytes(), field


@pytest.mark.parametrize("body", BODIES)
def test_a_batch_finds_the_first_of_all_hits(body, scale):
    for seed in range(len(GRIDS) * scale):
        world, vertices = mixed_world(seed)
        casts = Casts(seed, body, vertices, 15 if GRIDS[seed % len(GRIDS)][0] < 1e-9 else 150)
        assert_batch_gives_first_hits(world, casts, mask=1 + 2 * (seed % 2))


def test_long_rays_on_each_instruction_set(isa):
    for seed in (0, 1):
        world, vertices = mixed_world(seed)
        assert_batch_gives_first_hits(world, Casts(seed, "ray", vertices, 400))


@pytest.mark.parametrize("body", ["ray", "box"])
def test_long_casts_into_more_shapes_than_can_be_listed(body):
    world, vertices = mixed_world(0)
    world.add_boxes([(80, 80, 81 + i / 64, 82) for i in range(150)], category=2)
    casts = Casts(0, body, np.vstack([vertices[:9], [(80, 80)] * 9]), 100)
    for mask in (1, 3):
        assert_batch_gives_first_hits(world, casts, mask=mask)


@pytest.mark.parametrize("body", BODIES)
def test_a_polygon_is_entered_and_left_when_its_edges_are(body, scale):
    for seed in range(len(GRIDS) * len(OUTLINES) * scale):
        unit, origin = GRIDS[seed % len(GRIDS)]
        outline = OUTLINES[seed // len(GRIDS) % len(OUTLINES)]
        points = origin + unit * outline
        polygon, edges = swept.World(), swept.World()
        polygon.add_polygon(points)
        edges.add_segments(np.hstack([points, np.roll(points, -1, axis=0)]))
        casts = Casts(seed, body, outline, 10 if unit < 1e-9 else 100)
        batch = casts.batch(polygon)
        for row, hits in enumerate(casts.all_hits(edges)):
            # Only a polygon has an inside, and a ray may start on its outline and leave.
            if batch.t[row] == 0:
                continue
            # Edges that are met at once may each round that time differently.
            first = hits[0].t if hits else np.inf
            assert math.isclose(batch.t[row], first, rel_tol=2**-45), (seed, row)
            if hits and batch.t_exit[row] < 1:
                assert batch.t_exit[row] == max(hit.t_exit for hit in hits), (seed, row)


def test_a_round_body_within_rounding_of_a_segment(scale):
    rng = np.random.default_rng(0)
    for _ in range(10 * scale):
        a, b = rng.uniform(-50, 50, (2, 2))
        world, radius, height = swept.World(), rng.uniform(1, 9), rng.choice([0, 3])
        world.add_segment((*a, *b))
        starts = rng.uniform(-90, 90, (12, 2))
        ways = a + rng.choice([0, 0.3, 0.7], (12, 1)) * (b - a) - starts
        boxes = np.hstack([starts, np.add(starts, (0, height))])
        met = world.sweep_batch(boxes, ways, radius=radius)
        for box in np.nextafter(met.box, np.tile(ways, 2) * np.inf).tolist():
            gap = exact.gap((exact.corners(box), radius), ([tuple(a), tuple(b)], 0))
            assert len(world.query(box, radius=radius)) == (gap < 0)
