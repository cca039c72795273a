"""A moving point against a round shape: all that is within a radius of a convex core.

The path is cut into stretches. On each, the nearest part of the core stays the same corner or side,
and the distance to it only falls or only rises. The cuts are at fractions, so the distances there
decide exactly whether the point gets in. Only the time of the crossing needs a square root.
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


class Visit(NamedTuple):
    """The part of a move that is in the shape. There is no normal if it began inside."""

    t: Fraction
    t_exit: Fraction
    normal: Vector


class _Cut(NamedTuple):
    t: Fraction
    away: Vector  # from the nearest point of the core to the moving point
    excess: Fraction  # the squared distance less the squared radius: negative inside


def sides(core: Core) -> list[tuple[Vector, Vector]]:
    return [(a, b) for a, b in pairwise([*core, core[0]]) if a != b]


def away_from(core: Core, point: Vector) -> Vector:
    """The shortest step from the core to `point`."""
    if len(core) > 2 and all(
        cross(subtract(b, a), subtract(point, a)) >= 0 for a, b in sides(core)
    ):
        return ZERO, ZERO
    steps = [subtract(point, _nearest_on(a, b, point)) for a, b in sides(core)]
    return min(steps, key=lambda step: dot(step, step), default=subtract(point, core[0]))


def _nearest_on(a: Vector, b: Vector, point: Vector) -> Vector:
    side = subtract(b, a)
    return between(a, b, min(max(dot(subtract(point, a), side) / dot(side, side), ZERO), ONE))


def visit(start: Vector, delta: Vector, core: Core, radius: Fraction, closed: bool) -> Visit | None:
    """When `start + t * delta` is in the shape, whose surface counts as inside if `closed`."""

    def cut_at(t: Fraction) -> _Cut:
        away = away_from(core, add(start, times(delta, t)))
        return _Cut(t, away, dot(away, away) - radius * radius)

    # The cuts run from -1 to 2, to show where the path comes from and where it would go on to.
    cuts = [cut_at(t) for t in _cut_times(start, delta, core)]
    inside = [i for i, cut in enumerate(cuts) if (cut.excess <= 0 if closed else cut.excess < 0)]
    if not inside:
        return None

    # The shape is convex, so the path enters just before these cuts and leaves just after them.
    first, last = inside[0], inside[-1]
    before, after = cuts[max(first - 1, 0)], cuts[min(last + 1, len(cuts) - 1)]
    enters_by_end = cuts[first].t <= 1 or (before.t == 1 and before.excess == 0)
    if not enters_by_end or cuts[last].t < 0:
        return None
    t_exit = ONE if cuts[last].t >= 1 else _crossing(after, cuts[last])[0]
    if cuts[first].t < 0 or (cuts[first].t == 0 and cuts[first].excess < 0):
        return Visit(ZERO, t_exit, NO_NORMAL)
    t, normal = _crossing(before, cuts[first])
    return Visit(t, max(t, t_exit), normal)


def _cut_times(start: Vector, delta: Vector, core: Core) -> list[Fraction]:
    """When the point is abreast of a corner, on a side's line, or square to a side at its end."""
    lines = [(corner, delta) for corner in core]  # each a point and a normal
    for a, b in sides(core):
        side = subtract(b, a)
        lines += [(a, left_of(side)), (a, side), (b, side)]
    found = {dot(subtract(p, start), n) / dot(delta, n) for p, n in lines if dot(delta, n)}
    return sorted({t for t in found if -1 < t < 2} | {-ONE, ZERO, ONE, 2 * ONE})


def _crossing(outer: _Cut, inner: _Cut) -> tuple[Fraction, Vector]:
    """The time and the normal at which the stretch between two cuts meets the surface."""
    for cut in outer, inner:
        if cut.excess == 0:
            return cut.t, unit(cut.away)
    # `away` changes steadily, so its length is the radius at a root of a quadratic.
    change = subtract(inner.away, outer.away)
    a, b = dot(change, change), dot(change, outer.away)
    spread = root(b * b - a * outer.excess)
    share = outer.excess / (spread - b)
    least = subtract(outer.away, times(change, b / a))
    return outer.t + share * (inner.t - outer.t), unit(subtract(least, times(change, spread / a)))
