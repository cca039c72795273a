"""A World's shapes, and whether a point or a body is in one."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from .convex import hull, lies_on, overlap, side, squared_distance, times_on
from .poses import translated
from .vectors import (
    apart,
    around,
    bounds_of,
    boxes_overlap,
    corners_of,
    cross,
    outward,
    ring,
    whole,
)


@dataclass(frozen=True)
class Shape:
    kind: str  # "box" (its min and max corners), "segment", "polygon" or "circle" (its centre)
    points: tuple
    category: int = 1
    one_way: tuple | None = None
    sensor: bool = False
    radius: float = 0

    @property
    def solid(self):
        return not self.one_way and not self.sensor

    @cached_property
    def bounds(self):
        """Of the points, without the radius."""
        return bounds_of(self.points)

    @cached_property
    def edges(self):
        """The outline, anticlockwise. A segment's runs there and back."""
        if self.kind == "box":
            return ring(corners_of(self.bounds))
        if self.kind != "polygon":
            return ring(self.points)
        clockwise = sum(cross(a, b) for a, b in ring(whole(*self.points))) < 0
        return [(a, b) for a, b in ring(self.points[:: -1 if clockwise else 1]) if a != b]

    @cached_property
    def normals(self):
        """Outward, one for each edge. Even a box with no width or height has all four."""
        if self.kind == "box":
            return [(0, -1), (1, 0), (0, 1), (-1, 0)]
        return [outward(*whole(*edge)) for edge in self.edges]

    @cached_property
    def parts(self):
        """(points, bounds) of convex sets: a polygon's edges, or else the whole shape."""
        if self.kind == "polygon":
            sets = self.edges
        else:
            sets = [corners_of(self.bounds) if self.kind == "box" else self.points]
        return [(tuple(map(tuple, points)), bounds_of(points)) for points in sets]

    def moved(self, delta):
        return replace(self, points=translated(self.points, delta))


def is_simple(points):
    """Whether each edge of a polygon meets only its two neighbours, and only at its ends."""
    parts = Shape("polygon", tuple(points)).parts
    for i, (edge, bounds) in enumerate(parts):
        joints = {(i + 1) % len(parts): (1, 1), (i - 1) % len(parts): (0, 0)}
        for j, (other, other_bounds) in enumerate(parts):
            near = i != j and not apart(bounds, other_bounds)
            if near and times_on(other, *edge) != joints.get(j):
                return False
    return len(parts) >= 3


def strictly_contains(shape, point):
    """Whether a line straight up from the point crosses the outline an odd number of times."""
    if not boxes_overlap(shape.bounds, (*point, *point)):
        return False
    # Rounding keeps order, so the nearest floats rule out most edges without fractions.
    x, y = map(float, point)
    above = [part for part in shape.edges if min(part)[0] <= x <= max(part)[0]]
    above = [(a, b) for a, b in map(sorted, above) if max(a[1], b[1]) >= y]
    crossings = sum(a[0] <= point[0] < b[0] and side(a, b, point) < 0 for a, b in above)
    return crossings % 2 == 1 and not any(lies_on(edge, point) for edge in above)


def _mean(points):
    *points, (one, _) = whole(*points, (1, 0))
    return tuple(Fraction(sum(values), one * len(points)) for values in zip(*points, strict=True))


def _is_partly_inside(polygon, points):
    """For a body that no edge cuts. Vertices may still divide a flat one into parts in and out."""
    if len(hull(whole(*points))) > 2:
        return strictly_contains(polygon, _mean(points))
    ends = min(points), max(points)
    cuts = sorted([*ends, *(vertex for vertex in polygon.points if lies_on(ends, vertex))])
    return any(strictly_contains(polygon, _mean(pair)) for pair in pairwise(cuts))


def overlaps_hull(shape, points, radius=0):
    """Whether the convex hull of `points`, grown by `radius`, is in a shape. Touching is not."""
    reach, radii = bounds_of(points), (radius, shape.radius)
    if radius or shape.radius:
        reach = around(reach, *radii)
    if not boxes_overlap(shape.bounds, reach):
        return False
    points = tuple(map(tuple, points))
    for part, bounds in shape.parts:
        if boxes_overlap(bounds, reach) and overlap(part, points, radii):
            return True
    return shape.kind == "polygon" and _is_partly_inside(shape, points)


def overlaps(shape, box, radius=0):
    return overlaps_hull(shape, corners_of(box), radius)


def is_within(distance, shape, points, radius=0):
    """Whether the hull of `points`, grown by `radius`, is no further than that from a shape."""
    total = Fraction(distance) + Fraction(radius) + Fraction(shape.radius)
    reach = around(bounds_of(points), total)
    near = (part for part, bounds in shape.parts if not apart(bounds, reach))
    if any(squared_distance(part, points) <= total**2 for part in near):
        return True
    return strictly_contains(shape, points[0])
