"""What a World's casts must answer where something is round, or the body is a hull.

A body is (points, radius). The grown Minkowski difference is a disc at each corner and a shifted
copy of each edge. Every one of those is tried, and the first and last times are kept.
"""

from fractions import Fraction
from math import isqrt

from .casts import CORNER, INSIDE, NO_NORMAL, Contact, _face, _first_of, _in_order, ray_contact
from .convex import difference, passage
from .shapes import overlaps_hull
from .surds import Surd
from .vectors import along, apart, bounds_of, cross, dot, exact, minus, outward, padded, ring, whole


def _is_within_reach(height, reach_squared, closed):
    return height < 0 or height**2 < reach_squared + closed


def _disc_crossings(centre, radius, step):
    square = radius**2 * dot(step, step) - cross(step, centre) ** 2
    if square >= 0:
        for sign in -1, 1:
            yield (
                Surd(dot(step, centre), sign, square, dot(step, step)),
                CORNER,
                (centre, sign, square),
            )


def _edge_crossings(a, b, radius, step):
    run = minus(b, a)
    speed, length_squared, ahead = cross(run, step), dot(run, run), dot(run, step)
    if speed:
        square = radius**2 * length_squared
        # How far along the edge it is then, times the edge's length.
        place = Surd(
            cross(run, a) * ahead - dot(a, run) * speed,
            -1 if ahead > 0 else 1,
            square * ahead**2,
            speed,
        )
        if 0 <= place <= length_squared:
            yield Surd(cross(run, a), -1, square, speed), _face(outward(a, b)), outward(a, b)


def _disc_normal(step, centre, sign, square):
    """Its signs are exact."""
    length_squared, ahead = dot(step, step), dot(step, centre)
    parts = [
        Surd(ahead * s - c * length_squared, sign * (1 if s > 0 else -1), square * s * s)
        for s, c in zip(step, centre, strict=True)
    ]
    bits = 128 + isqrt(square * length_squared).bit_length()
    return tuple(part.near(bits) for part in parts)


def round_passage(obstacle, body, radii, step, closed):
    """(enter, leave, [(feature, normal)]) on the whole line of `step`, or None."""
    radii, step, *points = whole(radii, step, *obstacle, *body)
    radius, corners = sum(radii), difference(points[: len(obstacle)], points[len(obstacle) :])
    heights, reach_squared = [cross(step, c) for c in corners], radius**2 * dot(step, step)
    if not all(_is_within_reach(h, reach_squared, closed) for h in (min(heights), -max(heights))):
        return None
    crossings = [found for corner in corners for found in _disc_crossings(corner, radius, step)]
    crossings += [found for a, b in ring(corners) for found in _edge_crossings(a, b, radius, step)]
    enter, leave = min(t for t, *_ in crossings), max(t for t, *_ in crossings)
    feature, way = min((feature, way) for t, feature, way in crossings if t == enter)
    return enter, leave, [(feature, _disc_normal(step, *way) if feature == CORNER else way)]


def _sharp_passage(obstacle, body, step):
    """Where two vertices meet, either normal is right, and the feature is not known."""
    if found := passage(obstacle, body, step):
        enter, leave, normals = found
        features = [(_face(n) if len(normals) == 1 else CORNER, n) for n in normals]
        return Surd.of(enter), Surd.of(leave), features
    return None


def _contact(shape, body, step, reach, closed=False):
    points, radius = body
    starts_in = overlaps_hull(shape, points, radius)
    if not any(step):
        return Contact(0, INSIDE, 1, [NO_NORMAL]) if starts_in else None
    radii = radius, shape.radius
    found = (
        round_passage(part, points, radii, step, closed)
        if any(radii)
        else _sharp_passage(part, points, step)
        for part, bounds in shape.parts
        if not apart(bounds, reach)
    )
    met = [times for times in found if times and times[0] <= 1 and times[1] > 0]
    if not met and not starts_in:
        return None
    leave = min(1, max((leave for _, leave, _ in met), default=1))
    if leave < 1 and shape.kind == "polygon":
        ends = [along(exact(point), exact(step), 1) for point in points]
        leave = 1 if overlaps_hull(shape, ends, radius) else leave
    t = min((enter for enter, *_ in met), default=-1)
    if starts_in or t < 0:  # A ray may start along a flat side.
        return Contact(0, INSIDE, leave, [NO_NORMAL])
    features = [feature for enter, _, features in met if enter == t for feature in features]
    feature, normals = _first_of(features)
    return Contact(t, feature, leave, normals if any(radii) else [normal for _, normal in features])


def _reach(shapes, body, step):
    """Well beyond where the body's core goes, by its radius and the largest of the shapes'."""
    box = bounds_of(body[0])
    room = body[1] + max((shape.radius for shape in shapes.values()), default=0)
    room += 1e-9 * (room + max(map(abs, (*box, *step)))) + 1e-320
    ends = along(box, tuple(map(float, step)), 1)
    return padded(bounds_of([box[:2], box[2:], ends[:2], ends[2:]]), room)


def sweep_all(shapes, body, delta):
    reach = _reach(shapes, body, delta)
    return _in_order(shapes, reach, lambda shape: _contact(shape, body, delta, reach))


def raycast_all(shapes, start, end):
    step = tuple(Fraction(b) - Fraction(a) for a, b in zip(start, end, strict=True))
    point = [start], 0
    reach = _reach(shapes, point, step)

    def contact(shape):
        if shape.radius:
            return _contact(shape, point, step, reach, closed=True)
        return ray_contact(shape, start, end)

    return _in_order(shapes, reach, contact)
