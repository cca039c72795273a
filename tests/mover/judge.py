"""Geometry on fractions, sharing nothing with the library.

Comparing two floats is exact, so only sums and products need fractions.
"""

import math
from fractions import Fraction
from itertools import pairwise


def box_at(position, size):
    return position[0], position[1], position[0] + size[0], position[1] + size[1]


def padded(box, by):
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def bounds_of(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def boxes_overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def side(a, b, point):
    """1 when `point` is to the left of the line from `a` to `b`, 0 on it, -1 to the right."""
    ratios = [value.as_integer_ratio() for value in (*a, *b, *point)]
    common = math.lcm(*(below for _, below in ratios))
    ax, ay, bx, by, x, y = (above * (common // below) for above, below in ratios)
    cross = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return (cross > 0) - (cross < 0)


def segment_overlaps(a, b, box):
    if not boxes_overlap(bounds_of((a, b)), box):
        return False
    if a[0] == b[0] or a[1] == b[1]:
        return True
    x0, y0, x1, y1 = box
    if (a[0] < b[0]) == (a[1] < b[1]):
        y0, y1 = y1, y0
    return side(a, b, (x0, y0)) * side(a, b, (x1, y1)) < 0


def edges_of(shape):
    closed = shape.kind == "polygon"
    return list(pairwise(shape.points + shape.points[:1] if closed else shape.points))


def surrounds(shape, box):
    """For a polygon with no edge in the box: whether the box's centre is inside."""
    x0, y0, x1, y1 = bounds_of(shape.points)
    if not (x0 <= box[0] and y0 <= box[1] and box[2] <= x1 and box[3] <= y1):
        return False
    centre = [(Fraction(box[i]) + Fraction(box[i + 2])) / 2 for i in (0, 1)]
    above = (
        side(min(a, b), max(a, b), centre) < 0
        for a, b in edges_of(shape)
        if min(a[0], b[0]) <= centre[0] < max(a[0], b[0])
    )
    return sum(above) % 2 == 1


def overlaps(shape, box):
    """Whether the inside of `box` has a point of `shape`."""
    if not boxes_overlap(bounds_of(shape.points), box):
        return False
    if shape.kind == "box" or any(segment_overlaps(a, b, box) for a, b in edges_of(shape)):
        return True
    return shape.kind == "polygon" and surrounds(shape, box)


def _times_in_piece(points, sloped, box, delta):
    """The open range of times at which a moving box overlaps a box or a segment, or None."""
    a, b = ([Fraction(value) for value in point] for point in points)
    x0, y0, x1, y1 = map(Fraction, box)
    enter, leave = -math.inf, math.inf
    for u, v in [(1, 0), (0, 1)] + [(a[1] - b[1], b[0] - a[0])] * sloped:
        own = [u * x + v * y for x in (x0, x1) for y in (y0, y1)]
        other = [u * x + v * y for x, y in (a, b)]
        low, high = min(other) - max(own), max(other) - min(own)
        speed = u * Fraction(delta[0]) + v * Fraction(delta[1])
        if speed:
            first, last = sorted((low / speed, high / speed))
            enter, leave = max(enter, first), min(leave, last)
        elif not low < 0 < high:
            return None
    return (enter, leave) if enter < leave else None


def entry_time(shape, box, delta):
    """When a box that starts clear of `shape` begins to overlap it, if before 1; else None."""
    x0, y0, x1, y1 = box
    reach = bounds_of(
        [(x0, y0), (x1, y1), (x0 + delta[0], y0 + delta[1]), box_at((x1, y1), delta)[2:]]
    )
    reach = padded(reach, 4 * math.ulp(max(map(abs, reach))))
    times = []
    for a, b in edges_of(shape):
        if boxes_overlap(bounds_of((a, b)), reach):
            sloped = shape.kind != "box" and a[0] != b[0] and a[1] != b[1]
            inside = _times_in_piece((a, b), sloped, box, delta)
            if inside and inside[0] < 1 and inside[1] > 0:
                times.append(inside[0])
    return min(times, default=None)
