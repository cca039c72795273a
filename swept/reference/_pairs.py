"""One moving shape against one other.

A move is `start + t * (end - start)` for t from 0 to 1. Each test asks for which t the mover is in
the shape. The answer is an interval, and its first moment is the contact.
"""

from fractions import Fraction
from math import inf
from typing import NamedTuple

from ._arguments import (
    Coordinates,
    read_box,
    read_box_or_point,
    read_radius,
    read_segment,
    read_vector,
)
from ._results import RayHit, SweepHit
from ._round import Core, away_from, intersect
from ._vectors import (
    NO_NORMAL,
    ONE,
    ZERO,
    Box,
    Vector,
    between,
    dot,
    left_of,
    length,
    shifted,
    sign,
    subtract,
    times,
    unit,
)


class _Interval(NamedTuple):
    """The times at which a point is in a region, and the normal of the face it came in by.

    The times are not limited to the move: they may be negative, above 1 or infinite.
    """

    enter: Fraction | float
    leave: Fraction | float
    normal: Vector

    def within_move(self) -> tuple[Fraction, Fraction]:
        return Fraction(max(self.enter, 0)), Fraction(min(self.leave, 1))


_ALWAYS = _Interval(-inf, inf, NO_NORMAL)
_NEVER = _Interval(inf, -inf, NO_NORMAL)


def segment_plane(
    start: Coordinates, end: Coordinates, origin: Coordinates, normal: Coordinates
) -> RayHit | None:
    """Where the segment from `start` to `end` meets the line through `origin` with `normal`."""
    start, end = read_vector(start, "start"), read_vector(end, "end")
    origin, normal = read_vector(origin, "origin"), read_vector(normal, "normal")
    if normal == NO_NORMAL:
        raise ValueError("normal: must not be zero")
    return _cross_line(start, end, origin, normal)


def _cross_line(start: Vector, end: Vector, origin: Vector, normal: Vector) -> RayHit | None:
    # The height over the line changes linearly along the move. The contact is where it is 0.
    first = dot(subtract(start, origin), normal)
    last = dot(subtract(end, origin), normal)
    if first == 0:
        return RayHit(ZERO, ONE if last == 0 else ZERO, NO_NORMAL, start)
    if sign(first) == sign(last):
        return None
    t = first / (first - last)
    return RayHit(t, t, times(unit(normal), sign(first)), between(start, end, t))


def segment_segment(
    start: Coordinates, end: Coordinates, segment: Coordinates, *, radius: float = 0
) -> RayHit | None:
    """Where the segment from `start` to `end` meets `segment`, grown by `radius`.

    Touching is a hit.
    """
    start, end = read_vector(start, "start"), read_vector(end, "end")
    a, b = read_segment(segment, "segment")
    if reach := read_radius(radius, "radius"):
        return _ray_on_round(start, end, [a, b], reach)

    # A segment is the part of its line that lies within its bounds.
    bounds = min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])
    on_line = _cross_line(start, end, a, left_of(subtract(b, a)))
    if on_line is None:
        return None
    in_bounds = _cross_box(start, subtract(end, start), bounds, closed=True)
    t, t_exit = max(on_line.t, in_bounds.enter), min(on_line.t_exit, in_bounds.leave)
    if t > t_exit:
        return None
    return RayHit(Fraction(t), Fraction(t_exit), on_line.normal, between(start, end, Fraction(t)))


def segment_box(
    start: Coordinates, end: Coordinates, box: Coordinates, *, radius: float = 0
) -> RayHit | None:
    """Where the segment from `start` to `end` meets `box`, grown by `radius`. Touching is a hit."""
    start, end, box = read_vector(start, "start"), read_vector(end, "end"), read_box(box, "box")
    if reach := read_radius(radius, "radius"):
        return _ray_on_round(start, end, _corners(box), reach)
    interval = _cross_box(start, subtract(end, start), box, closed=True)
    if not (interval.enter <= interval.leave and interval.enter <= 1 and interval.leave >= 0):
        return None
    t, t_exit = interval.within_move()
    return RayHit(
        t, t_exit, interval.normal if interval.enter >= 0 else NO_NORMAL, between(start, end, t)
    )


def _ray_on_round(start: Vector, end: Vector, core: Core, radius: Fraction) -> RayHit | None:
    found = intersect(start, subtract(end, start), core, radius, closed=True)
    if found is None:
        return None
    return RayHit(found.t, found.t_exit, found.normal, between(start, end, found.t))


def _corners(box: Box) -> Core:
    """Four corners, or fewer if the box is flat."""
    xmin, ymin, xmax, ymax = box
    return list(dict.fromkeys([(xmin, ymin), (xmax, ymin), (xmax, ymax), (xmin, ymax)]))


def _cross_box(start: Vector, delta: Vector, box: Box, *, closed: bool) -> _Interval:
    """The slab test: a point is in a box while it is in both the x slab and the y slab."""
    x = _cross_slab(start[0], delta[0], box[0], box[2], (ONE, ZERO), closed)
    y = _cross_slab(start[1], delta[1], box[1], box[3], (ZERO, ONE), closed)
    entered_last = x if x.enter > y.enter else y
    return _Interval(entered_last.enter, min(x.leave, y.leave), entered_last.normal)


def _cross_slab(
    start: Fraction, delta: Fraction, low: Fraction, high: Fraction, axis: Vector, closed: bool
) -> _Interval:
    """When one coordinate is between `low` and `high`, which count as inside if `closed`."""
    if delta > 0:
        return _Interval((low - start) / delta, (high - start) / delta, times(axis, -1))
    if delta < 0:
        return _Interval((high - start) / delta, (low - start) / delta, axis)
    # Without motion on this axis, the point is in the slab either always or never.
    inside = low <= start <= high if closed else low < start < high
    return _ALWAYS if inside else _NEVER


def box_box_sweep(
    box: Coordinates,
    delta: Coordinates,
    other: Coordinates,
    other_delta: Coordinates = (0, 0),
    *,
    radius: float = 0,
    other_radius: float = 0,
) -> SweepHit | None:
    """Where `box`, moving by `delta`, runs into `other`. Touching is not overlapping.

    Either may be a point, and each is grown by its radius.
    """
    box, delta = read_box_or_point(box, "box"), read_vector(delta, "delta")
    other, other_delta = read_box_or_point(other, "other"), read_vector(other_delta, "other_delta")
    reach = read_radius(radius, "radius") + read_radius(other_radius, "other_radius")

    # The Minkowski difference: shrink the mover to its min corner and grow the obstacle by as much.
    # With the relative motion of the two, what is left is a point against a static box.
    corner = box[0], box[1]
    width, height = box[2] - box[0], box[3] - box[1]
    grown = other[0] - width, other[1] - height, other[2], other[3]
    if reach:
        return _sweep_round(box, delta, other_delta, grown, reach)
    interval = _cross_box(corner, subtract(delta, other_delta), grown, closed=False)

    # An empty interval is a graze, and one that ends at 0 is a box that is leaving.
    if not (interval.enter < interval.leave and interval.enter <= 1 and interval.leave > 0):
        return None
    t, t_exit = interval.within_move()
    if interval.enter >= 0:
        return SweepHit(t, t_exit, interval.normal, shifted(box, times(delta, t)), ZERO)
    depth, normal = _minimum_translation(corner, grown)
    return SweepHit(t, t_exit, normal, shifted(box, times(normal, depth)), depth)


def _sweep_round(
    box: Box, delta: Vector, other_delta: Vector, grown: Box, radius: Fraction
) -> SweepHit | None:
    """The box's min corner against `grown`, which takes both radii."""
    corner, core = (box[0], box[1]), _corners(grown)
    found = intersect(corner, subtract(delta, other_delta), core, radius, closed=False)
    if found is None:
        return None
    t, t_exit, normal = found
    if normal != NO_NORMAL:
        return SweepHit(t, t_exit, normal, shifted(box, times(delta, t)), ZERO)
    away = away_from(core, corner)
    if away == (ZERO, ZERO):  # The cores meet, so it must leave the core and then the radius.
        depth, normal = _minimum_translation(corner, grown)
        depth += radius
    else:  # This is radius - length, in a form that avoids cancellation with the rounded root.
        depth, normal = (radius * radius - dot(away, away)) / (radius + length(away)), unit(away)
    return SweepHit(t, t_exit, normal, shifted(box, times(normal, depth)), depth)


def _minimum_translation(point: Vector, box: Box) -> tuple[Fraction, Vector]:
    """The distance to the nearest face, and its normal. Ties go to the first listed."""
    exits = [
        (box[3] - point[1], (ZERO, ONE)),
        (point[1] - box[1], (ZERO, -ONE)),
        (box[2] - point[0], (ONE, ZERO)),
        (point[0] - box[0], (-ONE, ZERO)),
    ]
    return min(exits, key=lambda option: option[0])
