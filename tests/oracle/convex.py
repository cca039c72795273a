"""Convex sets, each given as any points that it is the hull of."""

from fractions import Fraction
from functools import lru_cache

from .vectors import apart, bounds_of, cross, dot, minus, outward, ring, whole


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def side(a, b, point):
    """1 when `point` is to the left of the line from `a` to `b`, 0 on it, -1 to the right."""
    turn = _turn(*whole(a, b, point))
    return (turn > 0) - (turn < 0)


def lies_on(edge, point):
    return not apart(bounds_of(edge), (*point, *point)) and side(*edge, point) == 0


def times_on(edge, start, end):
    """The closed range of times in [0, 1] at which a moving point is on an edge, or None."""
    a, b, start, end = whole(*edge, start, end)
    run, step, offset = minus(b, a), minus(end, start), minus(a, start)
    if _turn(start, end, a) * _turn(start, end, b) > 0:
        return None
    if turn := cross(step, run):
        first = last = Fraction(cross(offset, run), turn)
    else:
        first, last = sorted(Fraction(dot(minus(p, start), step), dot(step, step)) for p in (a, b))
    return (max(first, 0), min(last, 1)) if first <= 1 and last >= 0 else None


def hull(points):
    """The corners, anticlockwise, by Andrew's monotone chain. A flat set has one or two."""
    points, corners = sorted(set(points)), []
    for half in (points, points[::-1]):
        chain = []
        for point in half:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners or points


def difference(obstacle, body):
    """The Minkowski difference: every shift at which the body shares a point with the obstacle."""
    return hull([(x - u, y - v) for x, y in obstacle for u, v in body])


def _surrounds_origin(corners):
    return all(cross(a, b) > 0 for a, b in ring(corners))


def _squared_distance_to_edge(a, b):
    """From the origin, as a numerator and a denominator."""
    run = minus(b, a)
    if dot(a, run) < 0 < dot(b, run):
        return cross(a, b) ** 2, dot(run, run)
    return min(dot(a, a), dot(b, b)), 1


def squared_distance(obstacle, body):
    (one, _), *points = whole((1, 0), *obstacle, *body)
    corners = difference(points[: len(obstacle)], points[len(obstacle) :])
    if _surrounds_origin(corners):
        return 0
    return min(Fraction(*_squared_distance_to_edge(a, b)) for a, b in ring(corners)) / one**2


@lru_cache(maxsize=256)  # A body at rest asks the same in every frame.
def overlap(obstacle, body, radii=(0, 0)):
    """Touching does not count. The two are tuples of points, and are grown by the radii."""
    radii, *points = whole(radii, *obstacle, *body)
    radius = sum(radii)
    corners = difference(points[: len(obstacle)], points[len(obstacle) :])
    distances = (_squared_distance_to_edge(a, b) for a, b in ring(corners))
    return _surrounds_origin(corners) or (
        radius > 0 and any(above < below * radius**2 for above, below in distances)
    )


def passage(obstacle, body, step):
    """(enter, leave, normals) for a body that moves along the whole line of `step`, or None.

    They overlap strictly between the two times. There are two normals where the line enters the
    difference at a corner.
    """
    step, *points = whole(step, *obstacle, *body)
    corners = difference(points[: len(obstacle)], points[len(obstacle) :])
    height = {corner: cross(step, corner) for corner in corners}
    if len(corners) < 3 or not min(height.values()) < 0 < max(height.values()):
        return None
    crossed = [(a, b) for a, b in ring(corners) if height[a] * height[b] <= 0]
    times = [Fraction(cross(a, b), height[b] - height[a]) for a, b in crossed]
    return min(times), max(times), [outward(a, b) for a, b in crossed if height[a] > height[b]]
