"""A horizontal move that turns along the lines it meets.

The scene is mirrored so that y points up and the move goes towards +x. The walk is a chain of
straight legs, each ending where it touches another line. The parts of the lines that leave that
point are half-edges, sorted by angle, and the anchor lies in the sector between two of them. It
turns from the direction that it came from towards straight ahead, and follows the first half-edge
that is in the way.
"""

import math
from fractions import Fraction
from typing import NamedTuple

from ._arguments import (
    Coordinates,
    check_response,
    read_max_slope,
    read_number,
    read_size,
    read_up,
    read_vector,
)
from ._lines import ABOVE, Contact, Line, first_hit
from ._results import Step
from ._scene import Anchors, Mirror
from ._vectors import ONE, ZERO, Vector, add, between, cross, dot, length, subtract, times, unit

# The two tolerances for rounding.
_RESTING_ULPS = 8
_ANGLE_DEGREES = 1e-6

# Pseudo-angles, in quarter turns anticlockwise from straight ahead.
_AHEAD, _UP, _BACK, _DOWN = map(Fraction, range(4))


class _Outcome(NamedTuple):
    place: Vector
    t: Fraction
    contact: Contact | None


class _HalfEdge(NamedTuple):
    """The part of a line that runs from the anchor to one of the line's ends."""

    angle: Fraction
    vector: Vector
    line: Line

    def contact(self, under: bool) -> Contact:
        """Turning clockwise, the anchor meets its left side; from `under`, its right."""
        left = 1 if dot(self.vector, self.line.direction) > 0 else -1
        return Contact(self.line, -left if under else left)


def slope_move(
    position: Coordinates,
    dx: float,
    ground: Coordinates,
    *,
    size: Coordinates = (0, 0),
    anchor: Coordinates = (0.5, 0.5),
    up: Coordinates = (0, 1),
    max_slope: float = 90,
    stick: bool = False,
    response: str = "slide",
) -> Step:
    """Move an object's anchor `dx` along x, spending the distance along the slopes it meets."""
    corner, run = read_vector(position, "position"), read_number(dx, "dx")
    anchors = Anchors(position, read_vector(anchor, "anchor"))
    size, max_slope = read_size(size, "size"), read_max_slope(max_slope)
    check_response(response, "slide", "reset")
    mirror = Mirror(-1 if run < 0 else 1, read_up(up))
    lines = mirror.lines(ground)

    unobstructed_corner = add(corner, (run, ZERO))
    start = mirror.flip(anchors.at(corner, size))
    distance = mirror.flip(anchors.at(unobstructed_corner, size))[0] - start[0]
    if distance == 0:
        return mirror.step(unobstructed_corner, ONE, None)

    move = _slide if response == "slide" else _move_or_reset
    place, t, contact = move(start, distance, lines, max_slope, stick)
    if contact is None:
        return mirror.step(unobstructed_corner, ONE, None)
    if t == 0:
        return mirror.step(corner, t, contact)
    return mirror.step(subtract(mirror.flip(place), anchors.offset(size)), t, contact)


def _slide(
    start: Vector, distance: Fraction, lines: list[Line], max_slope: float, stick: bool
) -> _Outcome:
    if stick:
        start = _snap_to_floor(start, lines, max_slope)
    # The anchor may leave a vertical line that it starts on, unless its open side is behind.
    lines = [
        line
        for line in lines
        if not (line.is_vertical and line.open_side >= 0 and line.contains(start))
    ]
    place, left, contact = start, distance, None
    came_from = None  # The angle back along the last leg.
    under = False  # Whether the anchor is perturbed to below its path, and not to above it.

    while True:
        edges = _half_edges(place, lines)
        edge = _in_the_way(edges, came_from, under)
        if left == 0:
            if edge is None and came_from == _BACK and not under:
                # A horizontal move that ends on a slope's top lands on it, as in `ground_step`.
                edge = next((slope for slope in edges if _BACK < slope.angle < _DOWN), None)
                under = True  # Its top is met by turning anticlockwise.
            return _Outcome(place, ONE, edge.contact(under) if edge else contact)
        if edge is not None:
            contact = edge.contact(under)
            if not _is_walkable(edge.line, max_slope):
                break
            if _UP < edge.angle <= _DOWN:  # It leads back, or straight down.
                if any(other.angle == came_from for other in edges):
                    break  # A wedge, between this line and the one that it was following.
                came_from, under = edge.angle, not under  # Follow the line the other way.
                continue
        elif stick and not under:
            edge = _descent(edges, max_slope)
            if met := edge or _horizontal_crossing(edges, contact):
                contact = met.contact(under)

        leg = (left, ZERO) if edge is None else edge.vector
        leg_length = length(leg)
        fraction = min(_next_touch(place, leg, lines), left / leg_length)
        place = add(place, times(leg, fraction))
        left -= fraction * leg_length
        came_from = _pseudo_angle(times(leg, -1))

    return _Outcome(place, 1 - left / distance, contact)


def _move_or_reset(
    start: Vector, distance: Fraction, lines: list[Line], max_slope: float, stick: bool
) -> _Outcome:
    def along(line: Line) -> Vector:
        forward = (ZERO, ONE) if line.is_vertical else unit(line.direction)
        return add(start, times(forward, distance))

    if stick and (
        descent := _descent(_half_edges(_snap_to_floor(start, lines, max_slope), lines), max_slope)
    ):
        end = along(descent.line)
        if first_hit(start, end, lines) is None:
            return _Outcome(end, ONE, Contact(descent.line, ABOVE))

    end = add(start, (distance, ZERO))
    first = first_hit(start, end, lines)
    if first is None:
        return _Outcome(end, ONE, None)
    if not _is_walkable(first.contact.line, max_slope):
        return _Outcome(start, ZERO, first.contact)

    end = along(first.contact.line)
    second = first_hit(start, end, lines)
    if second is None:
        return _Outcome(end, ONE, first.contact)
    return _Outcome(start, ZERO, second.contact)


def _pseudo_angle(vector: Vector) -> Fraction:
    """A number from 0 up to 4 that sorts as the angle does, and needs no trigonometry."""
    x, y = vector
    turn = 1 - x / (abs(x) + abs(y))
    return turn if y >= 0 else 4 - turn


def _half_edges(place: Vector, lines: list[Line]) -> list[_HalfEdge]:
    return [
        _HalfEdge(_pseudo_angle(subtract(end, place)), subtract(end, place), line)
        for line in lines
        if line.contains(place)
        for end in (line.a, line.b)
        if end != place
    ]


def _in_the_way(
    edges: list[_HalfEdge], came_from: Fraction | None, under: bool
) -> _HalfEdge | None:
    """The first half-edge that the anchor meets as it turns towards straight ahead."""
    if came_from is None:  # At the start it is perturbed upward.
        met = [edge for edge in edges if _AHEAD < edge.angle <= _UP]
    elif under:
        met = [edge for edge in edges if edge.angle > came_from]
    else:
        met = [edge for edge in edges if _AHEAD < edge.angle < came_from]
    return min(met, key=lambda edge: edge.angle if under else -edge.angle, default=None)


def _descent(edges: list[_HalfEdge], max_slope: float) -> _HalfEdge | None:
    """The highest line that goes on ahead, if it falls and is not too steep to stick to."""
    ahead = [edge for edge in edges if edge.vector[0] > 0]
    top = max(ahead, key=lambda edge: edge.vector[1] / edge.vector[0], default=None)
    return top if top and top.vector[1] < 0 and _is_walkable(top.line, max_slope) else None


def _horizontal_crossing(edges: list[_HalfEdge], followed: Contact | None) -> _HalfEdge | None:
    """A horizontal line that ends the descent being followed. That counts as a contact."""
    if followed and any(edge.line == followed.line and edge.angle > _DOWN for edge in edges):
        return next((edge for edge in edges if edge.angle == _AHEAD), None)
    return None


def _is_walkable(line: Line, max_slope: float) -> bool:
    cos, sin = unit(line.direction)
    return math.degrees(math.atan2(abs(sin), cos)) <= max_slope + _ANGLE_DEGREES


def _next_touch(place: Vector, leg: Vector, lines: list[Line]) -> Fraction:
    """The fraction of `leg` at which it first touches a line that is not parallel to it, or 1."""
    first = ONE
    for line in lines:
        if approach := cross(leg, line.direction):
            fraction = line.height_of(place) / approach
            if 0 < fraction < first and line.spans(add(place, times(leg, fraction))):
                first = fraction
    return first


def _snap_to_floor(place: Vector, lines: list[Line], max_slope: float) -> Vector:
    """The nearest point of a floor that `place` rests on, or else `place`.

    Often no float lies exactly on a slope, so being a few units in the last place above it counts.
    Only horizontal and falling floors matter: a horizontal move meets a rising one at once.
    """
    candidates = []
    for line in lines:
        falls_ahead = line.b[0] > max(line.a[0], place[0]) and line.b[1] <= line.a[1]
        is_under = line.a[0] <= place[0] and line.height_of(place) < 0
        if is_under or not falls_ahead or not _is_walkable(line, max_slope):
            continue
        fraction = dot(subtract(place, line.a), line.direction) / dot(
            line.direction, line.direction
        )
        nearest = between(line.a, line.b, min(max(fraction, ZERO), ONE))
        gap = length(subtract(place, nearest))
        largest = max(abs(value) for value in (*place, *line.a, *line.b))
        if gap > _RESTING_ULPS * math.ulp(largest):
            continue
        hit = first_hit(place, nearest, lines)
        if hit is None or (hit.t == 1 and hit.contact.is_on_top):
            candidates.append((gap, nearest))
    return min(candidates)[1] if candidates else place
