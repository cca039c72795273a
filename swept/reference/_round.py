"""A moving point against a round shape: all that is within a radius of a convex core.

The path is sampled at critical times. Between two samples, the nearest feature of the core stays
the same corner or side, and the distance to it is monotonic. The times are rational, so the
distances there decide exactly whether the point enters. Only the crossing needs a square root.
"""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ._vectors import (
    NO_NORMAL,
    ONE,
    ZERO,
    Vector,
    add,
    between,
    cross,
    dot,
    left_of,
    root,
    subtract,
    times,
    unit,
)

# One point, the two ends of a segment, or the corners of a convex polygon, counter-clockwise.
Core: TypeAlias = list[Vector]


class Intersection(NamedTuple):
    """The part of a move that is in the shape. There is no normal if it began inside."""

    t: Fraction
    t_exit: Fraction
    normal: Vector


class _Sample(NamedTuple):
    t: Fraction
    away: Vector  # from the nearest point of the core to the moving point
    excess: Fraction  # the squared distance less the squared radius: negative inside


def sides(core: Core) -> list[tuple[Vector, Vector]]:
    return [(a, b) for a, b in pairwise([*core, core[0]]) if a != b]


def away_from(core: Core, point: Vector) -> Vector:
    """The shortest vector from the core to `point`."""
    if len(core) > 2 and all(
        cross(subtract(b, a), subtract(point, a)) >= 0 for a, b in sides(core)
    ):
        return ZERO, ZERO
    steps = [subtract(point, _nearest_on(a, b, point)) for a, b in sides(core)]
    return min(steps, key=lambda step: dot(step, step), default=subtract(point, core[0]))


def _nearest_on(a: Vector, b: Vector, point: Vector) -> Vector:
    side = subtract(b, a)
    return between(a, b, min(max(dot(subtract(point, a), side) / dot(side, side), ZERO), ONE))


def intersect(
    start: Vector, delta: Vector, core: Core, radius: Fraction, closed: bool
) -> Intersection | None:
    """When `start + t * delta` is in the shape, whose surface counts as inside if `closed`."""

    def sample_at(t: Fraction) -> _Sample:
        away = away_from(core, add(start, times(delta, t)))
        return _Sample(t, away, dot(away, away) - radius * radius)

    # Sampling from -1 to 2 shows whether a contact at either end is an entry or an exit.
    samples = [sample_at(t) for t in _critical_times(start, delta, core)]
    inside = [
        i
        for i, sample in enumerate(samples)
        if (sample.excess <= 0 if closed else sample.excess < 0)
    ]
    if not inside:
        return None

    # The shape is convex, so the path enters just before these samples and leaves just after them.
    first, last = inside[0], inside[-1]
    before, after = samples[max(first - 1, 0)], samples[min(last + 1, len(samples) - 1)]
    enters_by_end = samples[first].t <= 1 or (before.t == 1 and before.excess == 0)
    if not enters_by_end or samples[last].t < 0:
        return None
    t_exit = ONE if samples[last].t >= 1 else _crossing(after, samples[last])[0]
    if samples[first].t < 0 or (samples[first].t == 0 and samples[first].excess < 0):
        return Intersection(ZERO, t_exit, NO_NORMAL)
    t, normal = _crossing(before, samples[first])
    return Intersection(t, max(t, t_exit), normal)


def _critical_times(start: Vector, delta: Vector, core: Core) -> list[Fraction]:
    """When the point is closest to a corner, crosses a side's line, or changes nearest feature."""
    lines = [(corner, delta) for corner in core]  # each a point and a normal
    for a, b in sides(core):
        side = subtract(b, a)
        lines += [(a, left_of(side)), (a, side), (b, side)]
    found = {dot(subtract(p, start), n) / dot(delta, n) for p, n in lines if dot(delta, n)}
    return sorted({t for t in found if -1 < t < 2} | {-ONE, ZERO, ONE, 2 * ONE})


def _crossing(outer: _Sample, inner: _Sample) -> tuple[Fraction, Vector]:
    """The time and the normal at which the path between two samples meets the surface."""
    for sample in outer, inner:
        if sample.excess == 0:
            return sample.t, unit(sample.away)
    # `away` changes linearly, so its length is the radius at a root of a quadratic.
    change = subtract(inner.away, outer.away)
    a, b = dot(change, change), dot(change, outer.away)
    root_of_discriminant = root(b * b - a * outer.excess)
    share = outer.excess / (root_of_discriminant - b)
    closest = subtract(outer.away, times(change, b / a))
    return outer.t + share * (inner.t - outer.t), unit(
        subtract(closest, times(change, root_of_discriminant / a))
    )
