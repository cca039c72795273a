"""Points and boxes as plain tuples. Sums and products are exact only if the numbers given are."""

import math
from fractions import Fraction

AXES = ((0, 1), (0, -1), (1, 0), (-1, 0))


def exact(values):
    return tuple(map(Fraction, values))


def whole(*points):
    """The points, scaled alike to whole numbers. Signs and times stay, and ints are quick."""
    ratios = [value.as_integer_ratio() for point in points for value in point]
    scale = math.lcm(*[below for _, below in ratios])
    numbers = [above * (scale // below) for above, below in ratios]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def minus(a, b):
    return a[0] - b[0], a[1] - b[1]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


def along(start, step, t):
    """A point or a box, moved by `t` steps."""
    return tuple(value + t * step[i % 2] for i, value in enumerate(start))


def unit(vector):
    """In floats."""
    largest = max(map(abs, vector)) or 1
    x, y = (float(Fraction(part) / largest) for part in vector)
    length = math.hypot(x, y) or 1
    return x / length, y / length


def ring(points):
    """The edges of a closed outline."""
    return list(zip(points, points[1:] + points[:1], strict=True))


def outward(a, b):
    """The normal of an edge of an anticlockwise outline, as long as the edge."""
    return b[1] - a[1], a[0] - b[0]


def box_at(position, size):
    return position[0], position[1], position[0] + size[0], position[1] + size[1]


def padded(box, by):
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def around(box, *margins):
    """A box of floats that holds the exactly padded one. It only rules out what is far away."""
    by = 0.0
    for margin in margins:
        by = math.nextafter(by + math.nextafter(margin, math.inf), math.inf)
    step, down, up = math.nextafter, -math.inf, math.inf
    return (
        step(step(box[0], down) - by, down),
        step(step(box[1], down) - by, down),
        step(step(box[2], up) + by, up),
        step(step(box[3], up) + by, up),
    )


def bounds_of(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def corners_of(box):
    """Anticlockwise, from the min corner."""
    x0, y0, x1, y1 = box
    return (x0, y0), (x1, y0), (x1, y1), (x0, y1)


def apart(a, b):
    """Whether two boxes do not even touch."""
    return a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def boxes_overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
