"""Exact answers for two convex shapes, from the hull of all the differences of their points."""

from fractions import Fraction
from math import inf

from swept.reference._round import Intersection, away_from, intersect, sides
from swept.reference._vectors import NO_NORMAL, cross, dot, length, subtract, unit

ORIGIN = (Fraction(0), Fraction(0))


def exact(point):
    return tuple(map(Fraction, point))


def hull(points):
    """Counter-clockwise, with no straight vertex."""
    points = sorted(set(map(exact, points)))
    outline = []
    for run in points, points[::-1]:
        chain = []
        for p in run:
            while (
                len(chain) > 1
                and cross(subtract(chain[-1], chain[-2]), subtract(p, chain[-1])) <= 0
            ):
                chain.pop()
            chain.append(p)
        outline += chain[:-1]
    return outline or points


def float_hull(points):
    return [(float(x), float(y)) for x, y in hull(points)]


def corners(box):
    """The points of convex_of_box()."""
    x0, y0, x1, y1 = box
    return list(dict.fromkeys([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]))


def difference(own, other):
    core = hull(subtract(exact(b), exact(a)) for a in own[0] for b in other[0])
    return core, Fraction(own[1]) + Fraction(other[1])


def outward(a, b):
    return b[1] - a[1], a[0] - b[0]


def gap(own, other):
    """The sign is exact, and the value good to over 100 bits."""
    core, radius = difference(own, other)
    away = away_from(core, ORIGIN)
    if away != ORIGIN:
        return (dot(away, away) - radius**2) / (length(away) + radius)
    return -radius - min((dot(a, unit(outward(a, b))) for a, b in sides(core)), default=0)


def gap_along(own, other, normal):
    """How far apart the shapes are in one direction."""
    core, radius = difference(own, other)
    return -radius - max(dot(point, exact(normal)) for point in core)


def delta_of(motion):
    return subtract(exact(motion[:2]), exact(motion[2:]))


def cast(own, motion, other, closed=False):
    """A sharp hit's normal is one of those that meet there."""
    core, radius = difference(own, other)
    delta = delta_of(motion)
    if radius:
        return intersect(ORIGIN, delta, core, radius, closed)
    walls = [(a, outward(a, b)) for a, b in sides(core)]
    if len(core) < 3:
        if not closed:
            return None
        walls += [
            (p, n)
            for p in core
            for n in ((1, 0), (-1, 0), (0, 1), (0, -1))
            if dot(p, n) == max(dot(q, n) for q in core)
        ]
    enter, leave, normal = -inf, inf, NO_NORMAL
    for point, n in walls:
        room, speed = dot(point, n), dot(delta, n)
        if speed > 0:
            leave = min(leave, room / speed)
        elif speed < 0 and room / speed > enter:
            enter, normal = room / speed, unit(exact(n))
        elif speed == 0 and (room < 0 if closed else room <= 0):
            return None
    if enter > 1 or (max(enter, 0) > leave if closed else max(enter, 0) >= leave):
        return None
    return Intersection(max(enter, 0), min(leave, 1), normal if enter >= 0 else NO_NORMAL)
